"""Where one zombie may pass and where it may stop, at its moment of the phase."""

import copy
import math
from itertools import pairwise

import numpy as np
import shapely

from rules.geometry import Floats, Indices, Mask, Vectors, are_near, coordinates, misses, point, square_gaps
from rules.horde.corners import BULGE, SPARE, Corner, round_base, round_piece
from rules.horde.crowd import Crowd
from rules.horde.scenery import Piece, Scenery, nearest_place
from rules.table import ModelId, Point

KEEP_APART = 1.0
"""The least gap between bases outside a fight."""
_TOUCH = 1e-6  # an overlap of less than this is only a touch
_WADES_OUT_IN = 1.5
"""A model that is put down by eye may end so far inside a pond or a roughly traced outline."""
_FIRST_BATCH = 128  # how many of the cheapest ways are tried before the rest


class Room:
    """The moving base is a point, and everything else is grown by the base's radius.

    Obstacles are numbered: first the crowd's rows, then the walls.
    """

    def __init__(self, scenery: Scenery, crowd: Crowd, zombie: ModelId) -> None:
        self.scenery = scenery
        self.crowd = crowd
        self._row = crowd.rows[zombie]
        self.radius = float(crowd.radii[self._row])
        self.first_wall = len(crowd.ids)
        self.stands_at = complex(crowd.centres[self._row])
        self._centres = np.concatenate([crowd.centres, scenery.walls.centres])
        self._circles = np.concatenate([crowd.radii, scenery.walls.spreads]) + self.radius
        self._circles[self._row] = -math.inf
        self._reach = np.concatenate([crowd.radii, np.zeros(len(scenery.walls.each))]) + self.radius
        self.start = self._step_out()
        self.pressed = self._pressed_against()
        # The camera may show a base a little inside something. It may go on from there, but no deeper.
        self._leeway = self._reach.copy()
        for obstacle, distance in self.pressed.items():
            self._leeway[obstacle] = min(self._reach[obstacle], max(distance, 2 * _TOUCH))

    def from_place(self, at: complex) -> "Room":
        """The room that the zombie would have if it stood there."""
        crowd = copy.copy(self.crowd)
        crowd.centres = crowd.centres.copy()
        crowd.centres[self._row] = at
        return Room(self.scenery, crowd, crowd.ids[self._row])

    def name(self, obstacle: int) -> str:
        if obstacle < self.first_wall:
            return self.crowd.ids[obstacle]
        return self._wall(obstacle).terrain.name

    def corners(self, obstacle: int) -> list[Corner]:
        if obstacle >= self.first_wall:
            return round_piece(self._wall(obstacle), self.radius)
        return round_base(*self.crowd.base(obstacle), float(self._reach[obstacle]))

    def path(self, way: list[complex]) -> tuple[Point, ...]:
        """A way from `start` as the path of an order."""
        return tuple(map(point, [self.stands_at, *way[1:]]))

    def near(self, at: complex, distance: float) -> Indices:
        """The obstacles that might be touched within this distance of a place."""
        return (np.abs(self._centres - at) < self._circles + distance).nonzero()[0]

    def models_near(self, places: Vectors, distance: float) -> set[int]:
        """The models that the base would touch within this distance of any of the places."""
        models = self._models_near_all(places, distance)
        touched = np.abs(self._centres[models] - places[:, None]) < self._reach[models] + distance
        return set(models[touched.nonzero()[1]].tolist())

    def hit_by(self, start: complex, end: complex) -> list[int]:
        """The models in the way of one straight leg or, if there are none, the walls."""
        length = abs(end - start)
        beside = (self._centres - start) * (length / (end - start) if length else 1)
        miss = np.abs(beside - np.minimum(np.maximum(beside.real, 0.0), length))
        near = (miss < self._circles).nonzero()[0].tolist()
        models = [n for n in near if n < self.first_wall and miss[n] < self._leeway[n] - _TOUCH]
        walls = [] if models else [n for n in near if n >= self.first_wall]
        if not (walls := [n for n in walls if not self._wall(n).is_clear_of(start, end, self.radius)]):
            return models
        leg = shapely.linestrings([point(start), point(end)])
        return [wall for wall in walls if leg.distance(self._wall(wall).shape) < self._leeway[wall] - _TOUCH]

    def clear(self, starts: Vectors, ends: Vectors) -> Mask:
        """Which of many straight legs have nothing in their way."""
        return self._untouched(starts, ends, self._leeway)

    def first_clear(self, costs: Floats, *stages: Vectors) -> int | None:
        """The cheapest of many ways that is clear, where way i runs through each stage's place i."""
        waiting, batch = costs.argsort(kind="stable"), _FIRST_BATCH
        while len(waiting):
            ways, waiting = waiting[:batch], waiting[batch:]
            for starts, ends in pairwise(stages):
                ways = ways[self.clear(starts[ways], ends[ways])]
            if len(ways):
                return int(ways[0])
            batch *= 4
        return None

    def on_table(self, places: Vectors) -> Mask:
        middle = self.scenery.size / 2
        offsets = places - middle
        margin = self.radius - _TOUCH
        return (np.abs(offsets.real) <= middle.real - margin) & (np.abs(offsets.imag) <= middle.imag - margin)

    def fits(self, at: complex, near: list[int]) -> bool:
        """Whether the base would be on the table there, and touch none of the `near` obstacles."""
        size, margin = self.scenery.size, self.radius - _TOUCH
        if not (margin <= at.real <= size.real - margin and margin <= at.imag <= size.imag - margin):
            return False
        return all(self._distance(each, at, self.radius) >= self._reach[each] - _TOUCH for each in near)

    def roomy(self, places: Vectors) -> Mask:
        """Where the base would be outside every polygon of corners, so that a search can get there."""
        return self.on_table(places) & self._untouched(places, None, self._reach * BULGE)

    def may_stop(self, places: Vectors, headings: Vectors) -> Mask:
        """Where a walk may end."""
        if len(places) == 1:  # as it is at the end of most walks, and arrays would take thrice as long
            at, front = complex(places[0]), complex(headings[0]) * self.radius
            near = self.near(at, KEEP_APART + self.radius + self.crowd.widest).tolist()
            bases = (self.crowd.base(model) for model in near if model < self.first_wall)
            is_crowded = any(are_near(other - at, front, its, KEEP_APART) for other, its in bases)
            return np.array([not is_crowded and self.fits(at, near)])
        legal = self.on_table(places)
        legal[self._crowded(places, headings * self.radius, KEEP_APART)] = False
        legal[legal] = self._untouched(places[legal], None, self._reach)
        return legal

    def _crowded(self, places: Vectors, fronts: Vectors, gap: float) -> Indices:
        """The places where the square base would be no more than `gap` from another."""
        models = self._models_near_all(places, gap + self.radius + self.crowd.widest)
        offsets = self.crowd.centres[models] - places[:, None]
        spare = (np.abs(offsets) - gap) / self._reach[models]
        crowded = spare <= 1
        # Only between the circles inside and outside the squares does it matter how they are turned.
        place, model = np.nonzero(~crowded & (spare <= math.sqrt(2)))
        if len(place):
            gaps = square_gaps(offsets[place, model], fronts[place], self.crowd.fronts[models[model]])
            crowded[place, model] = gaps <= gap
        return crowded.nonzero()[0]

    def _wall(self, obstacle: int) -> Piece:
        return self.scenery.walls.each[obstacle - self.first_wall]

    def _distance(self, obstacle: int, at: complex, within: float) -> float:
        """The distance to a model's centre, or to a wall. One that is not `within` reach may be infinite."""
        if obstacle < self.first_wall:
            return abs(complex(self._centres[obstacle]) - at)
        if self._wall(obstacle).is_clear_of(at, at, within):
            return math.inf
        return float(shapely.distance(shapely.points(point(at)), self._wall(obstacle).shape))

    def _near_all(self, places: Vectors, distance: float) -> Indices:
        if not len(places):
            return np.empty(0, np.intp)
        middle = (places[0] + places[len(places) // 2]) / 2  # any place will do, and this one is quick
        spreads = np.abs(places - middle)
        return self.near(middle, spreads[spreads.argmax()] + distance)

    def _models_near_all(self, places: Vectors, distance: float) -> Indices:
        near = self._near_all(places, distance)
        return near[near < self.first_wall]

    def _untouched(self, starts: Vectors, ends: Vectors | None, reach: Floats) -> Mask:
        """Which legs keep out of every obstacle's `reach` or, with no `ends`, which places."""
        clear = np.ones(len(starts), bool)
        near = self._near_all(starts if ends is None else np.concatenate([starts, ends]), self.radius)
        if not len(near):
            return clear
        at, centres = starts[:, None], self._centres[near]
        miss = np.abs(centres - at) if ends is None else misses(at, ends[:, None] - at, centres)
        models = int(near.searchsorted(self.first_wall))
        clear[(miss[:, :models] < reach[near[:models]] - _TOUCH).nonzero()[0]] = False
        for column, wall in enumerate(near[models:].tolist(), models):
            if len(rows := (clear & (miss[:, column] < self._circles[wall] * BULGE)).nonzero()[0]):
                if ends is None:
                    shapes = np.asarray(shapely.points(coordinates(starts[rows])))
                else:
                    legs = coordinates(np.column_stack([starts[rows], ends[rows]]))
                    shapes = np.asarray(shapely.linestrings(legs))
                clear[rows] = shapely.distance(shapes, self._wall(wall).shape) >= reach[wall] - _TOUCH
        return clear

    def _step_out(self) -> complex:
        """Where ways begin: where it stands or, if its centre is just inside a wall, just outside."""
        at = self.stands_at
        for wall in self.near(at, 0).tolist():
            if wall >= self.first_wall and self._distance(wall, at, 0) == 0:
                step = nearest_place(self._wall(wall).shape.boundary, at) - at
                if 0 < abs(step) <= max(self.radius, _WADES_OUT_IN):
                    return at + step * (1 + SPARE / abs(step))
        return at

    def _pressed_against(self) -> dict[int, float]:
        """What the base touches or nearly touches where it starts, and how far its centre is from each."""
        near = self.near(self.start, self.radius).tolist()
        distances = {each: self._distance(each, self.start, self.radius * BULGE) for each in near}
        return {obstacle: gap for obstacle, gap in distances.items() if gap < self._reach[obstacle] * BULGE}
