"""A webcam and a network camera that misbehave to order. Apart, so that child processes can import them."""

import itertools
import os
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer

import cv2
import numpy as np

SIZE_PROPERTIES = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_PART = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%%b\r\n"


@dataclass
class StandInCamera:
    """Its pictures begin with their frame's number, process's id, and how many have been decoded."""

    best: tuple[int, int] = (64, 48)
    fallback: tuple[int, int] = (64, 48)
    """What it gives when asked for more than its best."""
    slow_above_rows: int = 10_000
    forgets_format: bool = False
    refusals: int = 0
    fault: str | None = None
    good_frames: int = 0
    """How many it decodes before the fault."""

    def __post_init__(self):
        self.settings = {}
        self.grabbed = self.decoded = 0

    def __call__(self, number, backend):
        os.write(2, b"a driver's chatter\n")
        self.refusals -= 1
        return self

    def isOpened(self):  # noqa: N802
        return self.refusals < 0

    def set(self, setting, value):
        self.settings[setting] = value
        if self.forgets_format and setting in SIZE_PROPERTIES:
            self.settings[cv2.CAP_PROP_FOURCC] = 0

    def get(self, setting):
        return self.settings.get(setting, -1)

    @property
    def size(self):
        asked = tuple(self.get(setting) for setting in SIZE_PROPERTIES)
        return asked if asked <= self.best else self.fallback

    def grab(self):
        time.sleep(600 if self._is("blocked") else 0.4 if self.size[1] > self.slow_above_rows else 0.002)
        self.grabbed += not self._is("frozen")
        return not self._is("unplugged")

    def retrieve(self):
        self.decoded += not self._is("frozen")
        picture = np.zeros((*self.size[::-1], 3), np.uint8)
        picture.reshape(-1)[:24].view(np.int64)[:] = self.grabbed, os.getpid(), self.decoded
        return True, picture

    def read(self):
        return self.retrieve() if self.grab() else (False, None)

    def _is(self, fault):
        return self.fault == fault and self.decoded >= self.good_frames


def numbers_in(frame):
    return dict(
        zip(
            ("grabbed", "pid", "decoded"), frame.picture.reshape(-1)[:24].view(np.int64).tolist(), strict=True
        )
    )


def _changing_colour(number):
    return cv2.imencode(".jpg", np.full((120, 160, 3), (200, number * 8 % 256, 30), np.uint8))[1].tobytes()


class _MjpegHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        if not self.server.admits(self.headers.get("Authorization", "")):
            self._begin(401, "WWW-Authenticate", self.server.challenge)
        elif self.path in self.server.files:
            self._send_file(*self.server.files[self.path])
        else:
            self._send_frames()

    def _begin(self, status, header, value):
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()

    def _send_file(self, label, content):
        self._begin(200, "Content-Type", label)
        self.wfile.write(content)
        while self.server.repeats_files and not self.server.finished.wait(self.server.interval_s):
            self.wfile.write(content)

    def _send_frames(self):
        self._begin(self.server.status, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
        for number in itertools.count():
            if self.server.status != 200 or self.server.finished.wait(self.server.interval_s):
                return
            if not self.server.stalled.is_set():
                jpeg = self.server.jpeg(number)
                self.server.frames_sent += 1
                self.wfile.write((self.server.part or _PART % len(jpeg)) % jpeg)

    def log_message(self, *_):
        pass


class _MjpegServer(ThreadingHTTPServer):
    """It streams at every path but those in `files`, which maps a path to a content type and a content."""

    def __init__(self, status):
        super().__init__(("127.0.0.1", 0), _MjpegHandler)
        self.status = status
        self.paths, self.frames_sent = [], 0
        self.interval_s, self.jpeg, self.part = 0.01, _changing_colour, None
        self.files, self.repeats_files = {}, False
        self.admits, self.challenge = lambda _authorization: True, 'Basic realm="camera"'
        self.stalled, self.finished = threading.Event(), threading.Event()
        self.address = f"127.0.0.1:{self.server_port}"

    def handle_error(self, *_):
        """The reader hangs up mid-frame whenever it is closed."""


@contextmanager
def _running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


@contextmanager
def mjpeg_server(status=200, tls=None) -> Iterator[_MjpegServer]:
    server = _MjpegServer(status)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    with _running(server):
        try:
            yield server
        finally:
            server.finished.set()


@contextmanager
def one_answer(answer):
    """The address of a server that says this to everyone."""

    def respond(connection, *_):
        connection.recv(4096)
        connection.sendall(answer)

    server = TCPServer(("127.0.0.1", 0), respond)
    with _running(server):
        yield f"127.0.0.1:{server.server_address[1]}"


def self_signed(folder):
    # Here, to keep it out of every child process that imports a stand-in.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Phone")
    unsigned = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1)
    )
    certificate = unsigned.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM)
    path = folder / "phone.pem"
    path.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()) + certificate)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context
