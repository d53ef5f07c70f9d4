"""Which of a table's corners was its south-west one, when the table is found anew."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from calibration.model import Calibration
from vision.tracking.observation import Expectation, Sighting

_SAME_CORNER = 0.25
"""A share of the table's shorter side. Corners that lie further off are those of some other table."""
_IN_PLACE_IN = 1.5
_FEWEST_WITNESSES = 2


def turns_of(calibration: Calibration) -> list[Calibration]:
    """The calibration itself, and then the same corners with each other one as the south-west."""
    corners = np.array(calibration.corners)
    return [calibration, *(calibration.with_corners(np.roll(corners, by, axis=0)) for by in (1, 2, 3))]


def turned_like(calibration: Calibration, old: Calibration) -> Calibration | None:
    """The turn that has its corners about where `old` has them, in the same picture."""
    nearest = min(turns_of(calibration), key=old.offset_from)
    return nearest if old.offset_from(nearest) < _SAME_CORNER * min(old.table) else None


def turned_by_markers(
    calibration: Calibration,
    standing: Sequence[Expectation],
    read: Callable[[Calibration], Sequence[Sighting]],
) -> Calibration | None:
    """The turn by which most of the markers that are `read` stand where the game has them."""
    places = {each.marker: (each.x, each.y) for each in standing}
    if len(places) < _FEWEST_WITNESSES:
        return None
    for turn in turns_of(calibration):
        gaps = [math.dist((s.x, s.y), places[s.marker]) for s in read(turn) if s.marker in places]
        in_place = sum(gap < _IN_PLACE_IN for gap in gaps)
        if in_place >= _FEWEST_WITNESSES and in_place > len(gaps) / 2:
            return turn
    return None
