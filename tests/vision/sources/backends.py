"""A webcam behind each of OpenCV's Windows backends, after cap_dshow.cpp and cap_msmf.cpp."""

import weakref
from typing import NamedTuple

import cv2
import numpy as np

from tests.vision.sources.stand_ins import MJPG

YUY2 = cv2.VideoWriter.fourcc(*"YUY2")
WIDTH, HEIGHT, FOURCC = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FOURCC


class Mode(NamedTuple):
    width: int
    height: int
    fourcc: int
    fps: float


VGA_AND_HD = [Mode(640, 480, YUY2, 30), Mode(640, 480, MJPG, 30), Mode(1280, 720, YUY2, 10)]
C270 = [*VGA_AND_HD, Mode(1280, 720, MJPG, 30)]
FULL_HD = [*C270, Mode(1920, 1080, YUY2, 5), Mode(1920, 1080, MJPG, 30)]
C920 = [*FULL_HD, Mode(2304, 1296, YUY2, 2), Mode(2304, 1536, YUY2, 2)]
BRIO = [*FULL_HD, Mode(3840, 2160, MJPG, 30)]
CRAWLS_AT_4K = [*FULL_HD, Mode(3840, 2160, MJPG, 0.7)]
UNCOMPRESSED = [*VGA_AND_HD, Mode(1920, 1080, YUY2, 2)]


class Windows:
    """A laptop with one webcam, and a clock that runs only while the program waits or asks."""

    def __init__(self, modes, backends, waking_s=0):
        self.modes, self.backends, self.waking_s = modes, backends, waking_s
        self.now_s, self.grabs = 0.0, 0
        self._holders = weakref.WeakSet()

    def sleep(self, seconds):
        self.now_s += seconds

    def connect(self, number, backend):
        backend, number = backend or number // 100 * 100, number % 100
        if backend not in self.backends or number != 0 or self._holders:
            return cv2.VideoCapture()
        capture = {cv2.CAP_DSHOW: DirectShow, cv2.CAP_MSMF: MediaFoundation}[backend](self)
        self._holders.add(capture)
        return capture


def taken_at_s(picture):
    return picture.reshape(-1)[:8].view(np.float64)[0]


class _Capture:
    def __init__(self, windows):
        self.windows, self.mode = windows, windows.modes[0]
        self.taken_s = windows.now_s + windows.waking_s

    def isOpened(self):  # noqa: N802
        return True

    def get(self, setting):
        return {WIDTH: self.mode.width, HEIGHT: self.mode.height, FOURCC: self.mode.fourcc}[setting]

    def read(self):
        return self.retrieve() if self.grab() else (False, None)

    def _nearest(self, width, height, then):
        return min(self.windows.modes, key=lambda m: (abs(m.width - width) + abs(m.height - height), then(m)))

    def _picture(self):
        picture = np.zeros((self.mode.height, self.mode.width, 3), np.uint8)
        picture.reshape(-1)[:8].view(np.float64)[0] = self.taken_s
        return picture


class DirectShow(_Capture):
    def __init__(self, windows):
        super().__init__(windows)
        self.asked, self.emptied_s = {}, self.taken_s

    def set(self, setting, value):
        """It restarts once it has both sides, and forgets what it was asked: uncompressed then wins."""
        self.asked[setting] = value
        if setting == FOURCC:
            self.asked |= {WIDTH: self.mode.width, HEIGHT: self.mode.height}
        if WIDTH in self.asked and HEIGHT in self.asked:
            fourcc = self.asked.get(FOURCC, YUY2)
            self.mode = self._nearest(self.asked[WIDTH], self.asked[HEIGHT], lambda m: m.fourcc != fourcc)
            self.asked = {}

    def grab(self):
        self.windows.grabs += 1
        self.windows.sleep(1e-4)
        return True

    def retrieve(self):
        """It keeps the first frame after the last retrieval, and waits a second at most for one."""
        due_s = self.emptied_s + 1 / self.mode.fps
        self.windows.sleep(min(max(due_s - self.windows.now_s, 0), 1))
        if self.windows.now_s < due_s - 1e-9:
            return False, None
        self.taken_s, self.emptied_s = due_s, self.windows.now_s
        return True, self._picture()


class MediaFoundation(_Capture):
    started = False

    def set(self, setting, value):
        """It snaps to the nearest mode after each side. A FOURCC is the format to decode to, so not MJPG."""
        if self.started or setting == FOURCC:
            return
        size = {WIDTH: self.mode.width, HEIGHT: self.mode.height, setting: value}
        self.mode = self._nearest(size[WIDTH], size[HEIGHT], lambda m: (-m.width, abs(m.fps - self.mode.fps)))

    def grab(self):
        self.started = True
        self.windows.grabs += 1
        self.windows.now_s = self.taken_s = max(self.windows.now_s, self.taken_s) + 1 / self.mode.fps
        return True

    def retrieve(self):
        return True, self._picture()
