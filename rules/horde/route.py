"""A whole way to somewhere, however long, of which a zombie then walks the first few inches."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.geometry import Floats, Vectors, coordinates, point, vectors
from rules.horde.room import Room
from rules.horde.scenery import nearest_place
from rules.horde.search import Search
from rules.orders import Detour

_PATIENCE = (100, 400, 1600, 6400, 25600)
"""How many legs a search tries before each check that its goal can be reached at all."""
_AS_NEAR = 0.1
"""Places that differ by less than this in their distance from something are equally near it."""
_NOTICEABLE = 0.25
"""A way that strays no farther than this from the straight line is no detour."""


@dataclass(frozen=True, eq=False)
class Route:
    points: list[complex]
    goals: Vectors
    """Every place that would have done as the route's end."""
    rounds: tuple[int, ...] = ()
    """The obstacle at each bend."""

    @classmethod
    def straight(cls, start: complex, end: complex) -> "Route":
        return cls([start, end], np.array([end]))

    @cached_property
    def marks(self) -> list[float]:
        """How far along the route each point lies."""
        return list(accumulate((abs(b - a) for a, b in pairwise(self.points)), initial=0.0))

    @property
    def length(self) -> float:
        return self.marks[-1]

    def at(self, distances: Floats) -> Vectors:
        return np.asarray(np.interp(distances, self.marks, np.array(self.points)), np.complex128)

    def until(self, distance: float) -> list[complex]:
        passed = [place for place, mark in zip(self.points, self.marks, strict=True) if mark < distance]
        return [*passed, complex(self.at(np.array([distance]))[0])]

    def detour(self, room: Room, way: list[complex]) -> Detour | None:
        """What bends the route most, if the part walked strays enough from the straight line to notice."""
        start, line = self.points[0], self.points[-1] - self.points[0]

        def astray(place: complex) -> float:
            return abs(((place - start) * line.conjugate()).imag)

        if not self.rounds or max(map(astray, way)) <= _NOTICEABLE * abs(line):
            return None
        bend = max(range(len(self.rounds)), key=lambda bend: astray(self.points[bend + 1]))
        before, at, after = self.points[bend : bend + 3]
        turns_right = ((after - at) * (at - before).conjugate()).imag < 0
        obstacle = self.rounds[bend]
        return Detour(room.name(obstacle), obstacle >= room.first_wall, "left" if turns_right else "right")


def open_goals(room: Room, places: Vectors) -> Vectors:
    """The places that have room, and are not shut off from the zombie by terrain."""
    places = places[room.roomy(places)]
    region = room.scenery.region(room.start, room.radius)
    return places[shapely.intersects_xy(region, places.real, places.imag)]


def route_to(room: Room, goals: Vectors, aim: complex) -> Route:
    """The shortest way to any goal or, if there is none, to the reachable place nearest `aim`."""
    barring: set[int] = set()
    if len(goals) and (route := _shortest(room, goals, barring)):
        return route
    while True:
        known = len(barring)
        goals = _nearest_reachable(room, aim, barring)
        if len(goals) and (route := _shortest(room, goals, barring)):
            return route
        if len(barring) == known:
            return Route.straight(room.start, room.start)


def _shortest(room: Room, goals: Vectors, barring: set[int]) -> Route | None:
    """The shortest way to any goal. If there is none, the models that shut it are added to `barring`."""
    search = Search(room, goals)
    for patience in _PATIENCE:
        if bends := search.run(patience):
            points = [*(bend.corner.at for bend in bends), bends[-1].goal]
            return Route(points, goals, tuple(bend.obstacle for bend in bends[1:]))
        # A search for a goal that is shut in would try the whole table, so a long one stops to ask if it is.
        barring |= {obstacle for obstacle in search.met if obstacle < room.first_wall}
        places = shapely.multipoints(coordinates(goals))
        if search.exhausted or not shapely.dwithin(_region(room, barring), places, _AS_NEAR):
            break
    return None


def _region(room: Room, barring: set[int]) -> BaseGeometry:
    """Where the zombie could get to, were the `barring` models the only ones."""
    bases = tuple(tuple(point(corner.at) for corner in room.corners(model)) for model in sorted(barring))
    return room.scenery.region(room.start, room.radius, bases)


def _nearest_reachable(room: Room, aim: complex, barring: set[int]) -> Vectors:
    """The reachable places nearest `aim`. Any model that stands there or at the aim joins `barring`."""
    barring |= room.models_near(np.array([aim]), 2 * room.radius)
    while True:
        places = _nearest_places(_region(room, barring), aim)
        if (standing_there := room.models_near(places, 0)) <= barring:
            return places
        barring |= standing_there


def _nearest_places(region: BaseGeometry, aim: complex) -> Vectors:
    if region.is_empty:
        return np.empty(0, np.complex128)
    nearest = nearest_place(region, aim)
    reach = abs(nearest - aim) + _AS_NEAR
    rim = shapely.clip_by_rect(region.boundary, *shapely.Point(point(aim)).buffer(reach, 1).bounds)
    places = vectors(shapely.get_coordinates(shapely.segmentize(rim, _AS_NEAR)))
    return np.append(places[np.abs(places - aim) <= reach], nearest)
