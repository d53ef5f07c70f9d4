"""What the projector shows while it aligns: plain grey, and then grids of ArUco tags.

No tag is in two grids, so a late frame is never taken for the next pattern's.
"""

from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Picture, Points

TAGS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
"""Not the corner cards' dictionary."""
_GRIDS = (11, 6), (16, 9), (21, 12)
"""Columns and rows. Large tags suit a small picture, and small ones fit between the terrain."""
_CELL_PX = 10
_TAG_PX, _PITCH_PX = 7 * _CELL_PX, 9 * _CELL_PX
_GREY = 150


@dataclass(frozen=True)
class Pattern:
    serial: int
    picture: Picture = field(compare=False)
    """Grey, to be stretched over the whole page."""
    centres: dict[int, Points] = field(compare=False)
    """The centres of the pattern's tags, as shares of the page."""

    def corners_round(self, centre: Points) -> Points:
        """The corners of the tag with this centre, as shares of the page."""
        half = _TAG_PX / 2 / np.array(self.picture.shape[::-1])
        return np.asarray(centre + half * [(-1, -1), (1, -1), (1, 1), (-1, 1)])


@cache
def patterns() -> tuple[Pattern, ...]:
    made = [Pattern(0, np.full((9, 16), _GREY, np.uint8), {})]
    for columns, rows in _GRIDS:
        made.append(_grid(len(made), columns, rows, first_tag=sum(len(each.centres) for each in made)))
    return tuple(made)


def _grid(serial: int, columns: int, rows: int, first_tag: int) -> Pattern:
    picture, centres = np.full((rows * _PITCH_PX, columns * _PITCH_PX), 255, np.uint8), {}
    for tag, (row, column) in enumerate(np.ndindex(rows, columns), first_tag):
        top, left = row * _PITCH_PX + _CELL_PX, column * _PITCH_PX + _CELL_PX
        picture[top : top + _TAG_PX, left : left + _TAG_PX] = TAGS.generateImageMarker(tag, _TAG_PX)
        centres[tag] = np.array([(column + 0.5) / columns, (row + 0.5) / rows])
    return Pattern(serial, picture, centres)
