"""What the camera's stand has done lately: held still, swayed, or shaken too much."""

from collections import deque

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.location import BUMP_IN, TableLocation
from calibration.model import Calibration, size_of
from calibration.sway import Shift
from vision.frames import Frame

REMEMBERED_S = 3.0
_WIDE_SWING_IN = 0.25
"""Either way. At three swings a second, that smears a marker by a sixth of an inch in a 1/30 s exposure."""
_SELDOM = 0.25
"""A swinging picture is seldom caught in the middle. One that jumps aside by being torn often is."""
_STEADY_AFTER_S, _AT_REST_AFTER_S = 0.5, 2.0
"""Once steady, a camera is worth no measuring until its picture's edges stir."""
_FEWEST_SWINGS = 4
"""A knock is one swing, and to put the camera back is a second."""
_SAMPLES_ACROSS, _STEEPEST = 40, 160
_HARDLY_PX, _MOST = 1 / 3, 0.7
"""A shift of one pixel, about a bump, leaves at most 0.6 of the edges so little changed.

Heavy noise leaves fewer too, so a noisy camera is measured in every frame.
"""


class _Edges:
    """A few pixels on the table's steepest edges, which change at the least shift of the picture."""

    def __init__(self, picture: Picture, shift: Shift) -> None:
        self.shift = shift
        left, top, width, height = cv2.boundingRect(shift.corners.astype(np.float32))
        spots = np.linspace((left, top), (left + width, top + height), _SAMPLES_ACROSS).astype(int)
        x, y = (each.ravel() for each in np.meshgrid(*spots.clip(0, np.subtract(size_of(picture), 2)).T))
        levels = picture[y, x, 1].astype(int)
        steps = np.abs(picture[y + 1, x + 1, 1] - levels)
        steepest = np.argsort(steps)[-_STEEPEST:]
        self._pixels, self._levels = (y[steepest], x[steepest], 1), levels[steepest]
        self._most_change = _HARDLY_PX * steps[steepest]

    def are_in_place(self, picture: Picture, calibration: Calibration) -> bool:
        if calibration != self.shift.calibration or size_of(picture) != calibration.frame_size:
            return False
        return bool((np.abs(picture[self._pixels] - self._levels) < self._most_change).mean() > _MOST)


class Stand:
    """Remembers where the table lay in the last few seconds' frames."""

    def __init__(self) -> None:
        self._shifts: deque[tuple[float, Shift]] = deque()
        self._rest: tuple[float, Shift] | None = None
        self._edges: _Edges | None = None
        self.is_at_rest = False

    def measure(self, frame: Frame, location: TableLocation | None) -> Shift | None:
        """The frame's shift, if it can be told."""
        edges = self._edges
        if edges and location and edges.are_in_place(frame.picture, location.calibration):
            self._note(frame.time_s, edges.shift)
            return edges.shift
        shift = location.shift_of(frame.picture) if location else None
        self._note(frame.time_s, shift)
        is_steady = self._rest is not None and frame.time_s - self._rest[0] >= _STEADY_AFTER_S
        self._edges = _Edges(frame.picture, shift) if shift and is_steady else None
        return shift

    def _note(self, now_s: float, shift: Shift | None) -> None:
        while self._shifts and not 0 <= now_s - self._shifts[0][0] <= REMEMBERED_S:
            self._shifts.popleft()
        if shift is None:
            self.wait_for_rest()
            return
        self._shifts.append((now_s, shift))
        if not self._rest or now_s < self._rest[0] or shift.inches_from(self._rest[1].corners) > BUMP_IN / 2:
            self._rest = now_s, shift
        self.is_at_rest = now_s - self._rest[0] >= _AT_REST_AFTER_S

    def wait_for_rest(self) -> None:
        """Lets none of the stillness so far count."""
        self._rest, self._edges, self.is_at_rest = None, None, False

    @property
    def shakes_too_much(self) -> bool:
        """Whether the picture keeps going far to one side, and then far to the other."""
        shifts = [shift for _, shift in self._shifts]
        if not shifts:
            return False
        middle = np.median([shift.corners for shift in shifts], axis=0)
        if np.mean([shift.inches_from(middle) <= BUMP_IN for shift in shifts]) > _SELDOM:
            return False
        far = [shift.corners - middle for shift in shifts if shift.inches_from(middle) > _WIDE_SWING_IN]
        # Against the last swing and not the last frame, since a fast camera goes round in small steps.
        swings = far[:1]
        for offset in far:
            if np.vdot(offset, swings[-1]) < 0:
                swings.append(offset)
        return len(swings) > _FEWEST_SWINGS
