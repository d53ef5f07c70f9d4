"""What the camera's stand has done lately: held still, swayed, or shaken too much."""

from collections import deque
from itertools import pairwise

import numpy as np

from calibration.location import BUMP_IN
from calibration.sway import Shift

REMEMBERED_S = 3.0
_WIDE_SWING_IN = 0.25
"""Either way. At three swings a second, that smears a marker by a sixth of an inch in a 1/30 s exposure."""
_SELDOM = 0.25
"""A swinging picture is seldom caught in the middle. One that jumps aside by being torn often is."""
_AT_REST_AFTER_S = 2.0
_FEWEST_SWINGS = 4
"""A knock is one swing, and to put the camera back is a second."""


class Stand:
    """Remembers where the table lay in the last few seconds' frames."""

    def __init__(self) -> None:
        self._shifts: deque[tuple[float, Shift]] = deque()
        self._rest: tuple[float, Shift] | None = None
        self.is_at_rest = False

    def note(self, now_s: float, shift: Shift | None) -> None:
        """Takes in a frame's shift, or None if that could not be measured."""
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
        self._rest, self.is_at_rest = None, False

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
        return sum(float(np.vdot(one, following)) < 0 for one, following in pairwise(far)) >= _FEWEST_SWINGS
