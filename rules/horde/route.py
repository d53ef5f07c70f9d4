"""A whole way to somewhere, however long, of which a zombie then walks the first few inches."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
import shapely

from rules.geometry import Floats, Vectors, point, vectors
from rules.horde.room import Room
from rules.horde.search import Search
from rules.orders import Detour

_PATIENCE = (60, 250, 1000, 4000, 16000)
AS_NEAR = 0.1
"""Places that differ by less than this in their distance from something are equally near it."""
_NOTICEABLE = 0.25


@dataclass(frozen=True, eq=False)
class Route:
    points: list[complex]
    goals: Vectors
    """Every place that would have done as its end."""
    rounds: tuple[int, ...] = ()
    """The obstacle at each bend."""

    @classmethod
    def straight(cls, start: complex, end: complex) -> "Route":
        return cls([start, end], np.array([end]))

    @cached_property
    def marks(self) -> list[float]:
        """How far along it each point lies."""
        return list(accumulate((abs(b - a) for a, b in pairwise(self.points)), initial=0.0))

    @property
    def length(self) -> float:
        return self.marks[-1]

    def at(self, distances: Floats) -> Vectors:
        return np.interp(distances, self.marks, np.array(self.points, np.complex128))

    def until(self, distance: float) -> list[complex]:
        passed = [place for place, mark in zip(self.points, self.marks, strict=True) if mark < distance]
        return [*passed, complex(self.at(np.array([distance]))[0])]

    def detour(self, room: Room, way: list[complex]) -> Detour | None:
        """What takes the route farthest from the straight line, if the part walked strays enough to notice."""
        start, line = self.points[0], self.points[-1] - self.points[0]

        def astray(place: complex) -> float:
            return abs(((place - start) * line.conjugate()).imag)

        if not self.rounds or max(map(astray, way)) <= _NOTICEABLE * abs(line):
            return None
        bend = max(range(len(self.rounds)), key=lambda bend: astray(self.points[bend + 1]))
        before, at, after = self.points[bend : bend + 3]
        turns_right, obstacle = ((after - at) * (at - before).conjugate()).imag < 0, self.rounds[bend]
        return Detour(room.name(obstacle), obstacle >= room.first_wall, "left" if turns_right else "right")


def open_goals(room: Room, places: Vectors) -> Vectors:
    """Those of the places that are free, and not shut off from the zombie by terrain."""
    places = places[room.free(places)]
    region = room.scenery.region(room.start, room.radius)
    return places[shapely.intersects_xy(region, places.real, places.imag)]


def route_to(room: Room, goals: Vectors, aim: complex) -> Route:
    """The shortest way to any goal or, if there is none, to the reachable place nearest `aim`."""
    barring: set[int] = set()
    for attempt, patience in enumerate(_PATIENCE):
        # A search for a goal that is shut in would try the whole table, so a long one stops to ask if it is.
        if attempt or not len(goals):
            goals = _nearest_reachable(room, aim, barring)
        if not len(goals):
            break
        search = Search(room, goals)
        if bends := search.run(patience):
            points = [*(bend.corner.at for bend in bends), bends[-1].goal]
            return Route(points, goals, tuple(bend.obstacle for bend in bends[1:]))
        models = {obstacle for obstacle in search.met if obstacle < room.first_wall}
        if attempt and search.exhausted and models <= barring:
            break
        barring |= models
    return Route.straight(room.start, room.start)


def _nearest_reachable(room: Room, aim: complex, barring: set[int]) -> Vectors:
    """Goes by terrain and the `barring` models alone, to which it adds any that stand on its answer."""
    barring |= room.models_near(np.array([aim]), 2 * room.radius)
    while True:
        bases = tuple(tuple(point(corner.at) for corner in room.corners(model)) for model in sorted(barring))
        places = _nearest_places(room.scenery.region(room.start, room.radius, bases), aim)
        if (standing_there := room.models_near(places, 0)) <= barring:
            return places
        barring |= standing_there


def _nearest_places(region: shapely.Geometry, aim: complex) -> Vectors:
    if region.is_empty:
        return np.empty(0, np.complex128)
    nearest = complex(*shapely.shortest_line(region, shapely.Point(point(aim))).coords[0])
    reach = abs(nearest - aim) + AS_NEAR
    rim = shapely.clip_by_rect(
        region.boundary, *point(aim - reach * (1 + 1j)), *point(aim + reach * (1 + 1j))
    )
    places = vectors(shapely.get_coordinates(shapely.segmentize(rim, AS_NEAR)))
    return np.append(places[np.abs(places - aim) <= reach], nearest)
