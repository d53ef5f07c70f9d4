"""Compass bearings and square bases.

Array code writes a place or a direction as the complex number east + north * 1j, so that turning is
multiplying and a length is `abs`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from rules.table import Model, Point

Floats = NDArray[np.float64]
Vectors = NDArray[np.complex128]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

SQUARE = np.array([1 - 1j, -1 - 1j, -1 + 1j, 1 + 1j])
"""A base's corners clockwise from the front right, once multiplied by its heading and half its width."""
_CORNERS: list[complex] = SQUARE.tolist()
_DIAGONAL = math.sqrt(2)
_FEW_PAIRS = 6
"""Up to so many gaps are quicker to measure one by one than as arrays."""
_NO_LENGTH = 1e-100
_SLACK = 1e-9  # for rounding


def bearing(origin: Point, to: Point) -> float:
    """The compass bearing from one place to another: 0 is north and 90 is east."""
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


def heading(facing: float) -> complex:
    """A bearing as a vector of length 1."""
    angle = math.radians(facing)
    return complex(math.sin(angle), math.cos(angle))


def centre(model: Model) -> complex:
    return complex(model.pose.x, model.pose.y)


def point(vector: complex) -> Point:
    return float(vector.real), float(vector.imag)


def coordinates(vectors: Vectors) -> Floats:
    """The same places with x and y along a new last axis, as shapely takes them."""
    return np.ascontiguousarray(vectors)[..., None].view(np.float64)


def vectors(xy: Floats) -> Vectors:
    return np.asarray(xy[..., 0] + 1j * xy[..., 1], np.complex128)


def directions(offsets: Vectors) -> Vectors:
    """Each offset scaled to length 1. One of no length points east."""
    return np.asarray(np.exp(1j * np.arctan2(offsets.imag, offsets.real)))


def misses(starts: Vectors, legs: Vectors, places: Vectors) -> Floats:
    """How near straight legs come to places. The three arrays broadcast."""
    legs = legs + _NO_LENGTH  # a leg of no length must point somewhere
    lengths = np.abs(legs)
    beside = (places - starts) * (lengths / legs)
    return np.abs(beside - np.minimum(np.maximum(beside.real, 0.0), lengths))


def base_corners(model: Model) -> tuple[Point, ...]:
    """The corners of a model's base, clockwise from the front right."""
    return tuple(map(point, centre(model) + SQUARE * heading(model.pose.facing) * model.half_base))


def base_gap(a: Model, b: Model) -> float:
    """The shortest gap between two square bases, and 0 if they touch or overlap."""
    front_a, front_b = heading(a.pose.facing) * a.half_base, heading(b.pose.facing) * b.half_base
    return square_gap(centre(b) - centre(a), front_a, front_b)


def is_within(a: Model, b: Model, gap: float) -> bool:
    """Whether `base_gap` is no more than this. Mostly the centres alone tell."""
    spare = (math.hypot(a.pose.x - b.pose.x, a.pose.y - b.pose.y) - gap) / (a.half_base + b.half_base)
    return spare <= 1 or (spare <= _DIAGONAL and base_gap(a, b) <= gap + _SLACK)


def are_near(offset: complex, front_a: complex, front_b: complex, gap: float) -> bool:
    """`is_within`, for bases as `square_gap` takes them."""
    spare = (abs(offset) - gap) / (abs(front_a) + abs(front_b))
    return spare <= 1 or (spare <= _DIAGONAL and square_gap(offset, front_a, front_b) <= gap)


def square_gap(offset: complex, front_a: complex, front_b: complex) -> float:
    """`square_gaps` for one pair, on which arrays would take five times as long."""
    gap, parted = math.inf, False
    for own, other in (front_a, front_b), (front_b, front_a):
        half = abs(own)
        middle, front = offset * (half / own), other * (half / own)
        parted |= max(abs(middle.real), abs(middle.imag)) > half + abs(front.real) + abs(front.imag)
        for corner in _CORNERS:
            at = middle + corner * front
            east, north = abs(at.real) - half, abs(at.imag) - half
            gap = min(gap, math.hypot(east if east > 0 else 0, north if north > 0 else 0))
    return gap if parted else 0.0


def square_gaps(offsets: Vectors, fronts_a: Vectors, fronts_b: Vectors) -> Floats:
    """`base_gap` for arrays of one shape.

    An offset runs from centre a to centre b, and a front from a centre to the middle of its front edge.
    """
    if offsets.ndim == 1 and len(offsets) <= _FEW_PAIRS:
        return np.array(list(map(square_gap, offsets.tolist(), fronts_a.tolist(), fronts_b.tolist())))
    own, other = np.array([fronts_a, fronts_b]), np.array([fronts_b, fronts_a])
    half = np.abs(own)
    upright = half / own  # each base in turn is set upright, and the other's corners are measured to it
    middle, front = offsets * upright, other * upright
    corners = middle + np.multiply.outer(SQUARE, front)
    outside = np.hypot(np.maximum(np.abs(corners.real) - half, 0), np.maximum(np.abs(corners.imag) - half, 0))
    spread = np.abs(front.real) + np.abs(front.imag)
    parted = np.maximum(np.abs(middle.real), np.abs(middle.imag)) > half + spread
    return np.where(parted.any(axis=0), outside.min(axis=(0, 1)), 0.0)
