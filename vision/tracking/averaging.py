"""A still table gives many frames, and their average shows a marker that noise hides in each one."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.location import TableLocation
from calibration.model import Calibration
from vision.frames import Frame
from vision.tracking.changes import Changes

_NOISY = 4
"""The median change of a still pixel between frames, in 8-bit levels. Below it, averaging gains nothing."""
_SPARSELY = np.s_[::24, ::24]
_FRAMES, _APART_S = 12, 0.09
_FEWEST_FRAMES, _LONGEST_S = 3, 2.5
"""A slow source makes do with fewer frames."""
_REST_S, _REST_AFTER_A_CHANGE_S = 5.0, 1.0


class Averager:
    """Adds up a noisy source's frames for a second or two, and then rests."""

    def __init__(self, changes: Changes, calibration: Calibration) -> None:
        self._changes, self._calibration = changes, calibration
        self._untorn: Picture | None = None
        self._location: TableLocation | None = None
        self._sum: Picture | None = None
        self._count = 0
        self._moved = changes.changed_beyond_noise()
        self._has_changed, self._is_noisy = True, False
        self._last_pixels: Picture | None = None
        self._began_s = self._added_s = self._ended_s = -np.inf

    def trust(self, frame: Frame) -> None:
        """Keeps a verified frame, against which torn ones are told."""
        self._untorn, self._location = frame.picture, None

    def note(self, frame: Frame) -> None:
        """Adds the frame to the average, if one is due. Call it for every frame, after `Changes.note`."""
        if self._is_noisy or self._count:
            changed = self._changes.changed_beyond_noise()
            self._moved |= changed
            self._has_changed |= bool(changed.any())
        pixels = frame.picture[self._changes.window][_SPARSELY][..., 1].astype(np.int16)
        if self._last_pixels is not None:
            change = pixels - self._last_pixels
            self._is_noisy = bool(np.median(np.abs(change - change.mean())) >= _NOISY)
        self._last_pixels = pixels
        if self._wants_a_frame(frame.time_s) and self._is_untorn(frame):
            self._add(frame)

    def is_ready(self, now_s: float) -> bool:
        is_overdue = now_s - self._began_s >= _LONGEST_S
        return self._count >= (_FEWEST_FRAMES if is_overdue else _FRAMES)

    def finish(self, frame: Frame) -> Picture:
        """The frame, with the average in place of every part that has not changed meanwhile."""
        assert self._sum is not None
        picture = frame.picture.copy()
        mean = cv2.convertScaleAbs(self._sum, alpha=1 / self._count)
        is_still = ~self._changes.pixels_near(self._moved)
        np.copyto(picture[self._changes.window], mean, where=is_still[..., None])
        self._sum, self._count, self._ended_s = None, 0, frame.time_s
        return picture

    def _is_untorn(self, frame: Frame) -> bool:
        if self._untorn is None:
            return False
        self._location = self._location or TableLocation.of(self._untorn, self._calibration)
        return not self._location.tears(frame.picture).share

    def _wants_a_frame(self, now_s: float) -> bool:
        if self._count:
            return now_s - self._added_s >= _APART_S
        rest_s = _REST_AFTER_A_CHANGE_S if self._has_changed else _REST_S
        return self._is_noisy and now_s - self._ended_s >= rest_s

    def _add(self, frame: Frame) -> None:
        table = frame.picture[self._changes.window]
        if self._sum is None:
            self._sum, self._began_s = np.zeros(table.shape, np.float32), frame.time_s
            self._moved, self._has_changed = self._changes.changed_beyond_noise(), False
        cv2.accumulate(table, self._sum)
        self._count += 1
        self._added_s = frame.time_s
