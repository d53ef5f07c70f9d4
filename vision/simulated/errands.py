"""When each figure is fetched, and where its hand is at any moment."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from shapely import LineString

from vision.kit.shapes import Spot
from vision.simulated.layout import TABLE_INCHES, Figure

HANDS = 4
_REACH_S, _PAUSE_S, _CARRY_S = 0.55, 0.12, 0.7
_STAGGER_S = 0.4
_OVERLAP_INCHES = 1.12
"""A base's diagonal."""
_SLIP_INCHES, _SLIP_DEGREES = 0.03, 1.5


@dataclass(frozen=True)
class Move:
    marker: str
    path: tuple[Spot, ...]
    """Ends where the figure is put down. It may leave out the start, and is empty for a turn on the spot."""
    facing: float
    down: bool = False
    """The figure is left on its side."""
    held_s: float = 0
    """For so long on its way, the figure is held off the table."""
    pocketed: bool = False
    """The figure leaves the table for good."""


@dataclass(frozen=True)
class Grip:
    """Where a hand is at one moment."""

    hand: int
    spot: Spot
    """What it reaches for."""
    way_in: tuple[float, float]
    """The arm's bearing, and how many inches in from the table's edge it began its work."""
    reach: float
    """From 0 off the table to 1 at the spot."""
    lift: float = 0
    """From 0 to 1 at the top of a carried figure's flight."""
    carried: Figure | None = None


@dataclass(frozen=True)
class Lean:
    """An arm that reaches across the table, rests there, and moves nothing."""

    hand: int
    start_s: float
    spot: Spot
    rest_s: float

    @property
    def end_s(self) -> float:
        return self.start_s + self.rest_s + 2 * _REACH_S

    def grip_at(self, time_s: float) -> Grip:
        reach = _eased(min(time_s - self.start_s, self.end_s - time_s) / _REACH_S)
        return Grip(self.hand, self.spot, _way_in(self.spot, self.hand), reach)


@dataclass(frozen=True)
class Errand:
    """One hand's trip: in, along the path with the figure, and out."""

    hand: int
    start_s: float
    before: Figure
    by_way_of: tuple[Spot, ...]
    after: Figure
    held_s: float = 0
    pocketed: bool = False

    @property
    def lifts_s(self) -> float:
        return self.start_s + _REACH_S + _PAUSE_S

    @property
    def lands_s(self) -> float:
        return self.lifts_s + _CARRY_S + self.held_s

    @property
    def end_s(self) -> float:
        return self.lands_s if self.pocketed else self.lands_s + _PAUSE_S + _REACH_S

    def grip_at(self, time_s: float) -> Grip:
        figure = self.figure_at(time_s)
        way_in = _way_in((self.before.x, self.before.y), int(figure.marker[1:]))
        if not self.lifts_s < time_s < self.lands_s:
            reach = _eased(min(time_s - self.start_s, self.end_s - time_s) / _REACH_S)
            return Grip(self.hand, (figure.x, figure.y), way_in, reach)
        aloft_s = (
            time_s - self.lifts_s if self.pocketed else min(time_s - self.lifts_s, self.lands_s - time_s)
        )
        reach = 1 - _eased(aloft_s / _REACH_S) if self.held_s or self.pocketed else 1
        lift = math.sin(math.pi * min(0.5, aloft_s / _CARRY_S))
        return Grip(self.hand, (figure.x, figure.y), way_in, reach, lift, figure)

    def figure_at(self, time_s: float) -> Figure:
        done = _eased((time_s - self.lifts_s) / (self.lands_s - self.lifts_s))
        way = LineString([(self.before.x, self.before.y), *self.by_way_of, (self.after.x, self.after.y)])
        spot = way.interpolate(done * way.length)
        turn = (self.after.facing - self.before.facing + 180) % 360 - 180
        return replace(self.before, x=spot.x, y=spot.y, facing=(self.before.facing + done * turn) % 360)


def plan(
    moves: Sequence[Move],
    figures: Mapping[str, Figure],
    under_way: Sequence[Errand],
    now_s: float,
    chance: np.random.Generator,
) -> list[Errand]:
    """The errands under way, followed by one for each move."""
    errands, waiting = list(under_way), list(moves)
    standing = {**figures, **{errand.after.marker: errand.after for errand in errands}}
    while waiting:
        move = waiting.pop(_next_move(waiting, standing))
        hand, start_s = _first_free_hand(errands, move.marker, now_s)
        before = standing[move.marker]
        standing[move.marker] = _put_down(before, move, chance)
        errands.append(
            Errand(hand, start_s, before, move.path[:-1], standing[move.marker], move.held_s, move.pocketed)
        )
    return errands


def _next_move(waiting: Sequence[Move], standing: Mapping[str, Figure]) -> int:
    markers = [move.marker for move in waiting]
    for index, move in enumerate(waiting):
        others = (standing[marker] for marker in markers if marker != move.marker)
        if move.marker not in markers[:index] and not any(_lands_on(move, other) for other in others):
            return index
    # They are all in each other's way. The second is lifted before the first lands, so they can swap.
    return 0


def _lands_on(move: Move, other: Figure) -> bool:
    return bool(move.path) and math.dist(move.path[-1], (other.x, other.y)) < _OVERLAP_INCHES


def _first_free_hand(errands: Sequence[Errand], marker: str, now_s: float) -> tuple[int, float]:
    free_s = [max((e.end_s for e in errands if e.hand == hand), default=now_s) for hand in range(HANDS)]
    turn_s = (e.end_s if e.after.marker == marker else e.start_s + _STAGGER_S for e in errands)
    return int(np.argmin(free_s)), max(min(free_s), now_s, *turn_s)


def _put_down(figure: Figure, move: Move, chance: np.random.Generator) -> Figure:
    x, y = move.path[-1] if move.path else (figure.x, figure.y)
    east, north, twist = chance.uniform(-1, 1, 3).tolist()
    facing = (move.facing + twist * _SLIP_DEGREES) % 360
    return Figure(figure.marker, x + east * _SLIP_INCHES, y + north * _SLIP_INCHES, facing, move.down)


def _way_in(spot: Spot, habit: int) -> tuple[float, float]:
    """The arm's bearing from the nearest edge, a little askew by `habit`, and how far in the spot lies."""
    x, y = spot
    gaps = {0: y, 90: x, 180: TABLE_INCHES - y, 270: TABLE_INCHES - x}
    bearing = min(gaps, key=lambda edge: gaps[edge])
    return bearing - 14 + habit * 11 % 24, gaps[bearing]


def _eased(share: float) -> float:
    return (1 - math.cos(math.pi * min(1, max(0, share)))) / 2
