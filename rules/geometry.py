"""Compass bearings and square bases."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.table import Model, Point

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]


def bearing(origin: Point, to: Point) -> float:
    """0 is north and 90 is east."""
    return compass(math.degrees(math.atan2(to[0] - origin[0], to[1] - origin[1])))


def compass(degrees: float) -> float:
    """The same bearing, at least 0 and below 360."""
    return degrees % 360 % 360  # once is not enough: -1e-20 % 360 rounds to 360


def turn(from_deg: float, to_deg: float) -> float:
    """The shorter turn between two bearings, from -180 to 180. Clockwise is positive."""
    return (to_deg - from_deg + 180) % 360 - 180


def ahead(at: Point, facing: float, distance: float) -> Point:
    angle = math.radians(facing)
    return at[0] + distance * math.sin(angle), at[1] + distance * math.cos(angle)


def base_corners(model: Model) -> tuple[Point, ...]:
    """Clockwise from the front right."""
    reach = model.half_base * math.sqrt(2)
    return tuple(ahead(model.pose.at, model.pose.facing + angle, reach) for angle in (45, 135, 225, 315))


def base_gap(a: Model, b: Model) -> float:
    """The shortest gap between two square bases, and 0 if they touch or overlap."""
    offset = np.array(complex(*b.pose.at) - complex(*a.pose.at))
    return float(
        square_gaps(offset, heading(a.pose.facing), a.half_base, heading(b.pose.facing), b.half_base)
    )


def heading(facing: float) -> complex:
    """A bearing as a unit vector, east + north * 1j."""
    return complex(*ahead((0, 0), facing, 1))


def square_gaps(
    offset: ArrayLike, heading_a: ArrayLike, half_a: ArrayLike, heading_b: ArrayLike, half_b: ArrayLike
) -> Floats:
    """`base_gap` for whole arrays. `offset` runs from centre a to centre b, as east + north * 1j."""
    gap_a, apart_a = _corner_gaps(
        np.divide(offset, heading_a), np.divide(heading_b, heading_a), half_a, half_b
    )
    gap_b, apart_b = _corner_gaps(
        np.divide(offset, heading_b), np.divide(heading_a, heading_b), half_b, half_a
    )
    return np.where(apart_a | apart_b, np.minimum(gap_a, gap_b), 0.0)


def _corner_gaps(
    centre: NDArray[np.complex128], spin: NDArray[np.complex128], half: ArrayLike, other_half: ArrayLike
) -> tuple[Floats, Mask]:
    """How near another square's corners come to an upright one, and whether a side of this parts the two."""
    corners = centre + np.multiply.outer(
        [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j], np.broadcast_to(spin * other_half, centre.shape)
    )
    east, north = np.abs(corners.real) - half, np.abs(corners.imag) - half
    gap = np.hypot(np.maximum(east, 0), np.maximum(north, 0)).min(axis=0)
    spread = (np.abs(spin.real) + np.abs(spin.imag)) * other_half
    return gap, np.maximum(np.abs(centre.real), np.abs(centre.imag)) > spread + half
