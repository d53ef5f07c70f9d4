"""A waitress server on one address, in a thread, which can be stopped."""

import errno
import logging
import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server

from server.errors import Problem

_THREADS = 24
"""Every page waits while a new state is made, and a command must still find a thread free."""


class Listener:
    def __init__(self, host: str, port: int) -> None:
        """Takes the port at once, so that one in use is reported before anything else is started."""
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
                raise Problem(
                    "Port {port} is in use or barred; stop the other program, or give --port another number.",
                    port=port,
                ) from error
            raise Problem(
                "{host} is not an address of this machine; choose one that is, such as 127.0.0.1.", host=host
            ) from error
        self.host, self.port = host, int(self._socket.getsockname()[1])
        self._channels: dict[int, Any] = {}
        self._server: Any = None

    @property
    def url(self) -> str:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    def serve(self, app: WSGIApplication, most_megabytes: int) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self._server = create_server(
            app,
            map=self._channels,
            sockets=[self._socket],
            threads=_THREADS,
            connection_limit=400,
            max_request_body_size=most_megabytes * 2**20,
            ident="Geheimnisnacht",
        )
        threading.Thread(target=self._server.run, name="listener", daemon=True).start()

    def close(self) -> None:
        if self._server is None:
            self._socket.close()
            return
        closed = threading.Event()

        def hang_up() -> None:
            wasyncore.close_all(self._channels)
            closed.set()

        self._server.task_dispatcher.shutdown(timeout=0.3)
        self._server.trigger.pull_trigger(hang_up)
        closed.wait(0.5)
