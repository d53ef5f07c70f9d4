"""A waitress server on one address, in a thread, which can be stopped."""

import errno
import logging
import socket
import ssl
import threading
import time
from collections import Counter
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from server.errors import Problem

_THREADS = 24
"""Every page waits while a new state is made, and a command must still find a thread free."""
_MOST_WAITING = 48
"""Connections with no request in hand. With every door full, a save must still get one of macOS's 256 file
handles, and each connection may take a second for its body."""
_MOST_HEADER_BYTES = 2**15
_TLS_RECORD_BYTES = 2**14


class _Connection(HTTPChannel):
    """A connection that makes room for itself, so that silent ones neither pile up nor keep anybody out."""

    def __init__(self, server: Any, *arguments: Any, **options: Any) -> None:
        waiting = [each for each in server.active_channels.values() if not each.requests]
        if len(waiting) >= _MOST_WAITING:
            held = Counter(each.addr[0] for each in waiting)
            # The longest silent, of the device that holds most. A browser opens another when it needs one.
            min(waiting, key=lambda each: (-held[each.addr[0]], each.last_activity)).handle_close()
        super().__init__(server, *arguments, **options)

    def received(self, data: bytes) -> bool:
        """Hangs up on requests that are sent without waiting for answers, which no browser does.

        Each answer that nobody reads would keep its file open.
        """
        has_data = super().received(data)
        if len(self.requests) > 1:
            self.handle_close()
        return has_data


class _SecureConnection(_Connection):
    """A connection whose handshake is made by its first reads, none of which waits."""

    def handle_read(self) -> None:
        assert self.socket
        try:
            # A whole record, since what was left of one would not wake the listener.
            data = self.socket.recv(_TLS_RECORD_BYTES)
        except (ssl.SSLWantReadError, ssl.SSLWantWriteError):
            return
        except OSError:  # a phone breaks off every connection until its owner has accepted the certificate
            data = b""
        if data:
            self.last_activity = time.time()
            self.received(data)
        else:
            self.handle_close()

    def send(self, data: bytes, do_close: bool = True) -> int:
        try:
            return super().send(data, do_close)
        except (ssl.SSLWantReadError, ssl.SSLWantWriteError):
            return 0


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

    def serve(self, app: WSGIApplication, most_megabytes: int, tls: ssl.SSLContext | None = None) -> None:
        if tls:
            self._socket = tls.wrap_socket(self._socket, server_side=True, do_handshake_on_connect=False)
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self._server = create_server(
            app,
            map=self._channels,
            sockets=[self._socket],
            threads=_THREADS,
            connection_limit=_MOST_WAITING + _THREADS,
            log_socket_errors=False,
            url_scheme="https" if tls else "http",
            max_request_body_size=most_megabytes * 2**20,
            max_request_header_size=_MOST_HEADER_BYTES,
            ident="Geheimnisnacht",
        )
        self._server.channel_class = _SecureConnection if tls else _Connection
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
