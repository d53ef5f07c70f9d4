"""A third door, by https, through which a phone may send pictures and do nothing else."""

import secrets
import ssl
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import current_app
from pydantic import BaseModel, Field

from server.errors import Problem
from server.files.json_file import read_json
from server.files.newer import refuse_if_newer, save_unless_newer
from server.files.saving import discard
from server.web import sharing
from server.web.certificate import ensure_certificate
from server.web.guard import CAMERA_DOOR, GUESTS_DOOR
from server.web.listener import Listener
from server.web.sizes import MOST_FRAME_MEGABYTES

_LOOPBACK = "127.0.0.1"


class _Opening(BaseModel, frozen=True, extra="forbid"):
    """Where the door is open. This is saved, so that the phone finds its way back after a restart."""

    version: Literal[1] = 1
    address: str
    port: int = Field(ge=0, le=65535)
    code: str = Field(min_length=16)


class CameraDoor:
    def __init__(self, app: WSGIApplication, folder: Path, port: int) -> None:
        """When the door is opened, it takes `port` if that is free, and else any."""
        self._app, self._port = app, port
        self._saved_at, self._certificate = folder / "phone-camera.json", folder / "phone-camera.pem"
        self._lock = threading.RLock()
        self._server: Listener | None = None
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
                self._listen(_Opening(address=address, port=self._port, code=_new_code()))

    def open_as_it_was_left(self) -> None:
        """Opens the door as at the last run, unless the laptop is on another network now."""
        with self._lock, suppress(Problem):
            self._listen(read_json(self._saved_at, _Opening))

    def change_the_code(self) -> None:
        """Makes a new code. Once another camera is chosen, the phone must not take over again unasked."""
        with self._lock:
            if self._opening:
                self._keep(self._opening.model_copy(update={"code": _new_code()}))
            else:
                self._forget_the_saved_code()

    def shut(self) -> None:
        """Closes the door for good, and forgets the phone's code."""
        with self._lock:
            self.close()
            with suppress(Problem):
                refuse_if_newer(self._saved_at)
                self._saved_at.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            server, self._server, self._opening = self._server, None, None
            if server:
                server.close()

    def _listen(self, wish: _Opening) -> None:
        if wish.address not in (_LOOPBACK, *sharing.addresses()):
            raise sharing.not_our_address(wish.address)
        self.close()
        ensure_certificate(self._certificate, wish.address)
        server = _listener_at(wish.address, wish.port) or _listener_at(wish.address, 0)
        if server is None:
            raise Problem(
                "No port can be opened for the phone; check the firewall, or choose another address."
            )
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self._certificate)
        server.serve(self._as_camera, MOST_FRAME_MEGABYTES + 1, tls)  # so that the route words the refusal
        self._server = server
        self._keep(wish.model_copy(update={"port": server.port}))

    def _keep(self, opening: _Opening) -> None:
        self._opening = opening
        try:
            save_unless_newer(self._saved_at, opening.model_dump_json())
        except Problem:  # it is open all the same until the program stops, and no older code may outlast that
            self._forget_the_saved_code()

    def _forget_the_saved_code(self) -> None:
        with suppress(Problem):
            refuse_if_newer(self._saved_at)
            discard(self._saved_at)

    def _as_camera(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        code = self._opening.code if self._opening else secrets.token_urlsafe()
        return self._app(environ | {GUESTS_DOOR: True, CAMERA_DOOR: code}, start_response)


def camera_door() -> CameraDoor:
    return cast(CameraDoor, current_app.extensions["camera_door"])


def _new_code() -> str:
    return secrets.token_urlsafe(12)


def _listener_at(address: str, port: int) -> Listener | None:
    with suppress(Problem):
        return Listener(address, port)
    return None
