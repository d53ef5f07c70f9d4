"""Webcams and network streams: how to find and open them, and what to say when they fail."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

import cv2

from vision.frames import SourceError
from vision.sources.source import Kind
from vision.sources.specs import source_name

_BACKENDS = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
_FIRST_BACKEND_NUMBER = 100
"""From here up, OpenCV reads a number as a backend plus a camera: 700 is DirectShow's first."""
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_ULTRA_HD, _FULL_HD = (3840, 2160), (1920, 1080)
_LEAST_FPS = 3
_PERMISSION_TRIES = 10
_SCHEMES = "http", "https", "rtsp"
_STREAM_TIMEOUT_MS = 8000
_LINUX_SOCKETS = Path("/dev/v4l/by-path")


@dataclass(frozen=True)
class Camera:
    spec: str
    name: str
    identity: str = field(default="", compare=False)
    """The same from day to day, and different for two webcams of one model."""


def list_cameras() -> list[Camera]:
    """The cameras that the system knows of, found without opening any."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        # Asked for one backend only, or it lists each camera once for every backend.
        found = {camera.index: camera for camera in enumerate_cameras(_backend())}
    except Exception:  # It calls into each system's own libraries, and a number can still be typed.
        return []
    cameras = []
    for number, camera in sorted(found.items()):
        name = camera.name or source_name(str(number))
        cameras.append(Camera(str(number), name, f"{name} at {_lasting_path(getattr(camera, 'path', None))}"))
    return cameras


def _lasting_path(path: str | None) -> str | None:
    """Windows and macOS give one. On Linux /dev/video0 is only a number, but a link names its socket."""
    links = (link for link in sorted(_LINUX_SOCKETS.glob("*")) if str(link.resolve()) == path)
    return next(map(str, links), path)


@dataclass(frozen=True)
class Webcam:
    spec: str
    connect: Callable[[int, int], cv2.VideoCapture] = cv2.VideoCapture
    warm_up_s: float = 0.7
    kind: ClassVar[Kind] = "camera"
    patience_s: ClassVar[float] = 30.0
    """Windows can take seconds over each setting."""

    def open(self) -> cv2.VideoCapture | None:
        capture = self._connect_once_allowed()
        if not capture.isOpened():
            return None
        # A camera answers with its nearest size. Most then give their best, but some a poor or slow one.
        _ask_for(capture, _ULTRA_HD)
        if _warm_up(capture, self.warm_up_s) < _LEAST_FPS or _rows(capture) < _FULL_HD[1]:
            _ask_for(capture, _FULL_HD)
            _warm_up(capture, self.warm_up_s)
        return capture

    def not_opened(self) -> SourceError:
        if sys.platform == "darwin":
            return SourceError(
                "Camera {number} is missing, busy or not allowed; plug it in, and allow your terminal"
                " under System Settings > Privacy & Security > Camera.",
                number=int(self.spec),
            )
        return SourceError(
            "Camera {number} is missing, busy or not allowed; plug it in, close other programs that use it,"
            " or try another number.",
            number=int(self.spec),
        )

    def stopped(self) -> SourceError:
        return SourceError(
            "Camera {number} has stopped sending new pictures; check its cable and lens cover.",
            number=int(self.spec),
        )

    def _connect_once_allowed(self) -> cv2.VideoCapture:
        number = int(self.spec)
        backend = _backend() if number < _FIRST_BACKEND_NUMBER else cv2.CAP_ANY
        # macOS refuses while it is still asking the user for permission.
        for _ in range(_PERMISSION_TRIES if sys.platform == "darwin" else 0):
            if (capture := self.connect(number, backend)).isOpened():
                return capture
            time.sleep(self.warm_up_s)
        return self.connect(number, backend)


@dataclass(frozen=True)
class Stream:
    spec: str
    warm_up_s: float = 0.3
    kind: ClassVar[Kind] = "stream"
    patience_s: ClassVar[float] = 15.0

    def __post_init__(self) -> None:
        if self._url().partition(":")[0] not in _SCHEMES:
            raise SourceError(
                "{name} is an unknown kind of stream; use an address that begins with http://, https://"
                " or rtsp://.",
                name=source_name(self.spec),
            )

    def open(self) -> cv2.VideoCapture | None:
        timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS]
        timeouts += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, _STREAM_TIMEOUT_MS]
        capture = cv2.VideoCapture(self._url(), cv2.CAP_FFMPEG, timeouts)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture if _warm_up(capture, self.warm_up_s) else None

    def not_opened(self) -> SourceError:
        return SourceError(
            "{name} does not answer with video; check the address and any password, and that the camera"
            " is on this network.",
            name=source_name(self.spec),
        )

    def stopped(self) -> SourceError:
        return SourceError(
            "{name} has stopped sending new pictures; check the camera and its network.",
            name=source_name(self.spec),
        )

    def _url(self) -> str:
        scheme, colon, rest = self.spec.strip().partition(":")
        return scheme.lower() + colon + rest


Device = Webcam | Stream


def _backend() -> int:
    return _BACKENDS.get(sys.platform, cv2.CAP_ANY)


def _ask_for(capture: cv2.VideoCapture, size: tuple[int, int]) -> None:
    # Uncompressed, USB carries only a few large frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, _MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    if capture.get(cv2.CAP_PROP_FOURCC) != _MJPG:  # Some drivers forget the format when the size changes.
        capture.set(cv2.CAP_PROP_FOURCC, _MJPG)


def _warm_up(capture: cv2.VideoCapture, seconds: float) -> float:
    """Throw away the first frames, which are dark, garbled or old. Gives their rate, or 0 if they fail."""
    if not capture.grab():
        return 0
    started, frames = time.perf_counter(), 0
    while capture.grab():
        frames += 1
        if (elapsed := time.perf_counter() - started) >= seconds:
            return frames / elapsed
    return 0


def _rows(capture: cv2.VideoCapture) -> int:
    """Of a real frame: the size that a driver reports may be just the one that it was asked for."""
    decoded, picture = capture.read()
    return len(picture) if decoded else 0
