"""A camera that hunts for its focus comes back too gently to count as a change, so that is watched apart."""

import math
from collections import deque

import cv2

from calibration.arrays import Picture

_ROWS = 100
_FINE_BLUR, _WIDE_BLUR = 0.0012, 0.005
"""Of the table's width in the picture: about a fifth of a marker's slot, and a whole one."""
_PLAINLY_SHARPER = 1.15
"""Noise alone changes the measure by up to a twentieth either way."""
_STILL_SHARPENING = 1.04
"""From one frame to the next. Then a better one is about to come."""
_FAR_SOFTER = 1.25
"""A moving arm, and the compression that it brings, soften the picture by up to a fifth."""
_LONGEST_HUNT_S = 2.0
"""A picture that stays soft for longer is as good as it will get."""


class Focus:
    """Tells when the picture has gone soft, and when it is sharp enough again to be worth reading anew."""

    def __init__(self) -> None:
        self._now = self._before = 0.0
        self._softest_read = math.inf
        self._recent: deque[tuple[float, float]] = deque()
        """The time and the sharpness of each frame."""

    def note(self, table: Picture, now_s: float) -> None:
        """Takes in the table's part of a frame."""
        self._before, self._now = self._now, _sharpness(table)
        self._recent.append((now_s, self._now))
        while not 0 <= now_s - self._recent[0][0] < _LONGEST_HUNT_S:
            self._recent.popleft()

    def note_a_scan(self, *, is_whole: bool) -> None:
        self._softest_read = self._now if is_whole else min(self._softest_read, self._now)

    @property
    def is_hunting(self) -> bool:
        """Whether the picture is far softer than it was a moment ago."""
        return any(sharpness > _FAR_SOFTER * self._now for _, sharpness in self._recent)

    @property
    def has_come_back(self) -> bool:
        """Whether the picture is plainly sharper than it was when any part of it was last read."""
        return _PLAINLY_SHARPER * self._softest_read < self._now < _STILL_SHARPENING * self._before


def _sharpness(table: Picture) -> float:
    """How many times steeper some rows are under a fine blur than under a wide one, whatever the light."""
    height, width = table.shape[:2]
    green = cv2.extractChannel(table[:: max(1, height // _ROWS)], 1)
    slopes = cv2.subtract(green[:, 1:], green[:, :-1], dtype=cv2.CV_32F)
    fine, wide = (_spread(slopes, blur * width) for blur in (_FINE_BLUR, _WIDE_BLUR))
    return fine / max(wide, 1e-6)


def _spread(rows: Picture, blur_px: float) -> float:
    """The rows' standard deviation, once they are blurred. `GaussianBlur` and `std` take twice as long."""
    weights = cv2.getGaussianKernel(2 * math.ceil(3 * blur_px) + 1, blur_px).T
    return float(cv2.meanStdDev(cv2.filter2D(rows, -1, weights))[1].item())
