"""The table mostly stands still. This tells cheaply when it is worth another look."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.model import Calibration

CELLS_ACROSS = 110
NOTICEABLE = 14
"""A change of this many 8-bit levels in one cell, once exposure is allowed for."""


class Stillness:
    def __init__(self, calibration: Calibration) -> None:
        corners = np.array(calibration.corners)
        origin = corners.min(0).clip(0, np.subtract(calibration.frame_size, 16)).astype(int)
        extent = (np.minimum(corners.max(0), calibration.frame_size) - origin).clip(min=16)
        cell = max(2, int(extent.max() / CELLS_ACROSS))
        self._size = columns, rows = (extent // cell).clip(min=1).astype(int).tolist()
        self._crop = np.s_[origin[1] : origin[1] + rows * cell, origin[0] : origin[0] + columns * cell]
        # People move all round the table, and that is no change.
        self._on_table = np.zeros((rows, columns), np.uint8)
        cv2.fillConvexPoly(self._on_table, ((corners - origin) / cell).round().astype(np.int32), 1)
        self._before: Picture | None = None

    def broken_by(self, frame: Picture) -> bool:
        """Whether the table differs from the last frame for which this was true."""
        now = cv2.resize(frame[self._crop], self._size, interpolation=cv2.INTER_AREA)
        if self._before is not None and not self._differ(self._before, now):
            return False
        self._before = now
        return True

    def _differ(self, before: Picture, now: Picture) -> bool:
        was, is_now = (np.add(cv2.mean(cells, self._on_table), 1) for cells in (before, now))
        evened = cv2.transform(before, np.diag((is_now / was)[:3]))
        return cv2.norm(evened, now, cv2.NORM_INF, self._on_table) > NOTICEABLE
