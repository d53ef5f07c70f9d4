"""A webcam: how to open it at its best size, and what to say when it fails."""

import importlib
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.frames import SourceError
from vision.sources.backends import backend_named_by, webcam_backends
from vision.sources.capture import Wanted, newest_pictures, warm_up
from vision.sources.source import Kind

Size = tuple[int, int]
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_ULTRA_HD, _FULL_HD, _HD = (3840, 2160), (1920, 1080), (1280, 720)
_LEAST_FPS = 3
"""A Logitech C920 offers its largest size at 2."""
_FIRST_READS = 5
"""DirectShow waits only a second for a frame, and a camera may take longer to wake."""
_PERMISSION_TRIES = 90
"""Over a minute, for someone to notice the question, read it and answer."""
_NOT_YET_ANSWERED = 0


@dataclass(frozen=True)
class Webcam:
    spec: str
    connect: Callable[[int, int], cv2.VideoCapture] = cv2.VideoCapture
    warm_up_s: float = 0.7
    longest_repeat_s: float = 10.0
    """An unplugged camera may repeat its last frame for ever.

    A phone that stands in for a webcam repeats a still table too, but only until its next key frame.
    """
    any_size: bool = False
    """For a thumbnail: the webcam is opened as it comes, since every size that is tried restarts it."""
    kind: ClassVar[Kind] = "camera"
    patience_s: ClassVar[float] = {"darwin": 120.0, "win32": 60.0}.get(sys.platform, 30.0)
    """macOS asks for permission, and Windows can take seconds over each setting."""
    stall_s: ClassVar[float] = 1.5

    def pictures(self, wanted: Wanted) -> Iterator[Picture]:
        if (capture := self.open()) is None:
            return
        take = _directshow_pictures if self._backend() == cv2.CAP_DSHOW else newest_pictures
        last: Picture | None = None
        new_at_s = 0.0
        for picture in take(capture, wanted):
            now_s = time.perf_counter()
            if last is None or not np.array_equal(picture, last):
                last, new_at_s = picture, now_s
            if now_s - new_at_s <= self.longest_repeat_s:
                yield picture

    def open(self) -> cv2.VideoCapture | None:
        """Opens the webcam at 1080p, unless a larger size keeps up too, or only a smaller one does.

        Each size gets a fresh capture, as Media Foundation refuses a new size after the first frame.
        """
        if self.any_size:
            return self._once_warm(self._connect_once_allowed())
        if (capture := self._open_at(_FULL_HD)) is None:
            return None
        rows = _rows(capture)
        if 0 < rows < _FULL_HD[1]:  # It answered with its nearest size, so it has no better.
            warm_up(capture, self.warm_up_s)
            return capture
        if rows and self._keeps_up(capture):
            size, rows_to_beat = _ULTRA_HD, rows
        else:
            size, rows_to_beat = _HD, 0
        del capture  # That frees the camera, which cannot be opened twice.
        return self._open_if_better(size, rows_to_beat) or self._once_warm(self._open_at(_FULL_HD))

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

    def _open_if_better(self, size: Size, rows_to_beat: int) -> cv2.VideoCapture | None:
        capture = self._open_at(size)
        return capture if capture and _rows(capture) > rows_to_beat and self._keeps_up(capture) else None

    def _once_warm(self, capture: cv2.VideoCapture | None) -> cv2.VideoCapture | None:
        if capture is None or not capture.isOpened() or not _rows(capture):
            return None
        warm_up(capture, self.warm_up_s)
        return capture

    def _keeps_up(self, capture: cv2.VideoCapture) -> bool:
        """Whether frames come fast enough.

        It warms the camera up too. Timing `grab` would measure nothing on DirectShow.
        """
        started, frames = time.perf_counter(), 0
        while capture.read()[0]:
            frames += 1
            if (elapsed := time.perf_counter() - started) >= self.warm_up_s:
                return frames / elapsed >= _LEAST_FPS
        return False

    def _open_at(self, size: Size) -> cv2.VideoCapture | None:
        capture = self._connect_once_allowed()
        if not capture.isOpened():
            return None
        self._ask_for_mjpg(capture)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._ask_for_mjpg(capture)  # DirectShow forgets the format when the size changes.
        return capture

    def _ask_for_mjpg(self, capture: cv2.VideoCapture) -> None:
        """Asks for compressed frames. Uncompressed, USB carries only a few large frames a second."""
        # Media Foundation chooses for itself, and would take this for the format to decode to.
        if self._backend() != cv2.CAP_MSMF and capture.get(cv2.CAP_PROP_FOURCC) != _MJPG:
            capture.set(cv2.CAP_PROP_FOURCC, _MJPG)

    def _backend(self) -> int:
        return backend_named_by(int(self.spec)) or webcam_backends()[0]

    def _connect_once_allowed(self) -> cv2.VideoCapture:
        number = int(self.spec)
        backend = cv2.CAP_ANY if backend_named_by(number) else self._backend()
        # macOS refuses while it is still asking the user for permission.
        for _ in range(_PERMISSION_TRIES if sys.platform == "darwin" else 0):
            if (capture := self.connect(number, backend)).isOpened():
                return capture
            if _permission_is_settled():
                break
            time.sleep(self.warm_up_s)
        return self.connect(number, backend)


def _permission_is_settled() -> bool:
    """Whether macOS has its answer, so that a missing or forbidden camera is reported at once."""
    try:
        macos = importlib.import_module("AVFoundation")  # It comes with cv2_enumerate_cameras.
        status = macos.AVCaptureDevice.authorizationStatusForMediaType_(macos.AVMediaTypeVideo)
    except (ImportError, AttributeError):
        return False
    return bool(status != _NOT_YET_ANSWERED)


def _directshow_pictures(capture: cv2.VideoCapture, wanted: Wanted) -> Iterator[Picture]:
    """Pictures on demand. DirectShow's `grab` returns at once, so `newest_pictures` would spin."""
    while wanted(None) and capture.grab():
        capture.retrieve()  # It has kept the first frame after the last one taken, however old that is.
        decoded, picture = capture.retrieve()
        if decoded:
            yield picture


def _rows(capture: cv2.VideoCapture) -> int:
    """The height of a real frame, or 0. A driver may report just the size that it was asked for."""
    for _ in range(_FIRST_READS):
        decoded, picture = capture.read()
        if decoded:
            return len(picture)
    return 0
