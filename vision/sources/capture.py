"""Keeps up with one of OpenCV's live captures."""

import time
from collections.abc import Callable, Iterator

import cv2

from calibration.arrays import Picture

Wanted = Callable[[float | None], bool]
"""Whether a picture is waited for. It waits that many seconds for this to be so; with None, for ever."""
_RETRY_S = 0.02
_MOST_FAILURES = 50
_SHORTEST_GRAB_S = 0.001


def newest_pictures(capture: cv2.VideoCapture, wanted: Wanted) -> Iterator[Picture]:
    """Grabs every frame, so that none grows stale in a buffer, but decodes only those that are waited for."""
    failures = 0
    while failures < _MOST_FAILURES:
        if not capture.grab():
            failures += 1
            time.sleep(_RETRY_S)
            continue
        failures = 0
        if wanted(0):
            decoded, picture = capture.retrieve()
            if decoded:
                yield picture


def warm_up(capture: cv2.VideoCapture, seconds: float) -> None:
    """Throw away the first frames, which are dark, garbled or old."""
    deadline = time.perf_counter() + seconds
    while capture.grab() and time.perf_counter() < deadline:
        time.sleep(_SHORTEST_GRAB_S)  # DirectShow's returns at once.
