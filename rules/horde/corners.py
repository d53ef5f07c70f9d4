"""The places where a shortest way may bend: the corners of a polygon drawn just outside each obstacle."""

import cmath
import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.horde.scenery import Piece

SPARE = 0.002
"""How much a way keeps clear of what it grazes, so that rounding never makes it touch."""
BULGE = 1.09
"""No corner lies farther from its obstacle than this many times the distance that must be kept."""
GRAZE = 1e-9
_SHARPEST = math.pi / 4
_ROUNDING_RAD = 1e-6


class Corner(NamedTuple):
    at: complex
    back: complex
    on: complex
    """The directions of the polygon's sides, into the corner and out of it. They are conjugated."""

    def grazed_by(self, ray: complex) -> bool:
        """Whether a line along `ray` touches the polygon here without entering it."""
        return (ray * self.back).imag * (ray * self.on).imag <= GRAZE

    def ways_out(self, way_in: complex) -> tuple[complex, complex]:
        """The rightmost and leftmost directions in which a taut string could go on. They are conjugated."""
        straight_on = way_in.conjugate()
        anticlockwise = (way_in * (self.back + self.on)).real > 0
        return (straight_on, self.on) if anticlockwise else (-self.back, straight_on)


def _round(pivot: complex, reach: float, outward: complex, sweep: float) -> Iterator[Corner]:
    """The corners anticlockwise round part of a circle, beginning in the direction `outward`."""
    count = math.ceil(sweep / _SHARPEST - _ROUNDING_RAD)
    half_step = cmath.rect(1, sweep / count / 2)
    for _ in range(count):
        middle = outward * half_step
        after = middle * half_step
        at = pivot + middle * (reach + SPARE) / half_step.real
        yield Corner(at, (outward * 1j).conjugate(), (after * 1j).conjugate())
        outward = after


def round_base(at: complex, front: complex, reach: float) -> list[Corner]:
    """An octagon, with flat sides before the base's faces, so that it keeps gaps between bases open."""
    return list(_round(at, reach, front / abs(front), math.tau))


@lru_cache(256)
def round_piece(piece: Piece, reach: float) -> list[Corner]:
    corners: list[Corner] = []
    for ring in piece.rings:
        points = ring[:-1].tolist()
        for before, at, after in zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True):
            side = at - before
            sweep = cmath.phase((after - at) * side.conjugate())
            if sweep > _ROUNDING_RAD:
                corners += _round(at, reach, side / abs(side) * -1j, sweep)
    return corners
