"""A third door, by https, through which a phone may send pictures and do nothing else."""

import secrets
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server
from pydantic import BaseModel, Field

from server.errors import Problem
from server.files.json_file import read_json
from server.files.newer import save_unless_newer
from server.web import sharing
from server.web.certificate import ensure_certificate
from server.web.guard import CAMERA_DOOR, GUESTS_DOOR

_TIMEOUT_S = 3
"""A connection that says nothing holds up the others for this long."""
_THREADS = 6
_LOOPBACK = "127.0.0.1"


class _Opening(BaseModel, frozen=True, extra="forbid"):
    """It is saved while the door is open, so that the phone finds its way back after a restart."""

    version: Literal[1] = 1
    address: str
    port: int = Field(ge=0, le=65535)
    code: str = Field(min_length=16)


class _QuietServer(Server):
    def error_log(self, *_: object, **__: object) -> None:
        """A phone breaks off every connection until its owner has accepted the certificate."""


class CameraDoor:
    def __init__(self, app: WSGIApplication, folder: Path, port: int) -> None:
        """When it is opened, it takes that port if that is free, and else any."""
        self._app, self._port = app, port
        self._saved_at, self._certificate = folder / "phone-camera.json", folder / "phone-camera.pem"
        self._lock = threading.RLock()
        self._server: Server | None = None
        self._opening: _Opening | None = None

    @property
    def address(self) -> str | None:
        return self._opening.address if self._opening else None

    @property
    def url(self) -> str | None:
        opening = self._opening
        return (
            f"https://{opening.address}:{opening.port}/camera?start&code={opening.code}" if opening else None
        )

    def open(self, address: str) -> None:
        with self._lock:
            if address != self.address:
                self._listen(_Opening(address=address, port=self._port, code=secrets.token_urlsafe(12)))

    def open_as_it_was_left(self) -> None:
        """Opens it as at the last run, unless the laptop is on another network now."""
        with self._lock, suppress(Problem):
            self._listen(read_json(self._saved_at, _Opening))

    def shut(self) -> None:
        """Closes it for good, and forgets the phone's code."""
        with self._lock:
            self.close()
            self._saved_at.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            server, self._server, self._opening = self._server, None, None
            if server:
                server.stop()

    def _listen(self, wish: _Opening) -> None:
        if wish.address not in (_LOOPBACK, *sharing.addresses()):
            raise Problem(
                "{host} is not an address of this machine; choose one from the list.", host=wish.address
            )
        self.close()
        ensure_certificate(self._certificate, wish.address)
        server = self._bound(wish.address, wish.port) or self._bound(wish.address, 0)
        if server is None:
            raise Problem(
                "No port can be opened for the phone; check the firewall, or choose another address."
            )
        self._server, self._opening = server, wish.model_copy(update={"port": server.bind_addr[1]})
        threading.Thread(target=server.serve, name="camera door", daemon=True).start()
        with suppress(Problem):  # it is open all the same, until the program stops
            save_unless_newer(self._saved_at, self._opening.model_dump_json())

    def _bound(self, address: str, port: int) -> Server | None:
        server = _QuietServer(
            (address, port), self._as_camera, _THREADS, timeout=_TIMEOUT_S, shutdown_timeout=1
        )
        server.ssl_adapter = BuiltinSSLAdapter(str(self._certificate), str(self._certificate))
        try:
            server.prepare()
        except OSError:
            return None
        return server

    def _as_camera(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        code = self._opening.code if self._opening else secrets.token_urlsafe()
        return self._app(environ | {GUESTS_DOOR: True, CAMERA_DOOR: code}, start_response)
