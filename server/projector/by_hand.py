"""Aligning with no camera: four marks are put on the corners of some part of the table."""

from enum import StrEnum

import numpy as np

from calibration.alignment import Alignment, aligned_by
from calibration.arrays import Points
from calibration.model import table_corners
from rules.table import Point

Marks = tuple[Point, Point, Point, Point]
"""South-west, south-east, north-east and north-west, as shares of the page."""
_ANY_TABLE = 1, 1


class Part(StrEnum):
    """The part of the table whose corners take the marks, since a projector may not reach the table's own."""

    WHOLE = "whole"
    SOUTH = "south"
    NORTH = "north"
    WEST = "west"
    EAST = "east"
    MIDDLE = "middle"


_BOUNDS = {
    Part.WHOLE: ((0, 0), (1, 1)),
    Part.SOUTH: ((0, 0), (1, 0.5)),
    Part.NORTH: ((0, 0.5), (1, 1)),
    Part.WEST: ((0, 0), (0.5, 1)),
    Part.EAST: ((0.5, 0), (1, 1)),
    Part.MIDDLE: ((0.25, 0.25), (0.75, 0.75)),
}
"""The south-west and north-east corners of each, as shares of the table."""


def corners_of(part: Part, width: float, depth: float) -> Points:
    first, last = np.array(_BOUNDS[part]) * (width, depth)
    return np.asarray(first + table_corners(*(last - first)))


def aligned_by_marks(part: Part, marks: Marks) -> Alignment:
    first, last = np.array(_BOUNDS[part])
    whole = (table_corners(*_ANY_TABLE) - first) / (last - first)
    return aligned_by(aligned_by(marks).to_page(whole, _ANY_TABLE))
