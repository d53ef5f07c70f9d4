"""A zombie that senses nobody walks on along its line."""

import math

import numpy as np

from rules.frozen import replace
from rules.geometry import Mask, Vectors, bearing, directions, heading, point
from rules.horde.room import Room
from rules.horde.route import Route, open_goals, route_to
from rules.horde.stop import STEP, best_way
from rules.orders import Hindrance, Order

_SPACING = 0.2  # between the places that are tried on its line, or along the table's edge
_STRETCH = 50  # places on its line that are tried at once: the line may be as long as the table
_AT_THE_EDGE = 0.01
_NEGLIGIBLE_DIGITS = 9  # a heading's part that is 0 to so many digits is only rounding


def shamble(room: Room, urge: Order, move: float) -> Order:
    forward = heading(urge.facing)
    middle = room.scenery.size / 2
    to_edge = _distance_to_edge(room, forward)
    if to_edge < 2 * STEP:
        return replace(urge, facing=bearing(urge.path[0], point(middle)), hindrance=Hindrance.TABLE_EDGE)

    def headings(places: Vectors) -> Vectors:
        return np.where(_meets_edge(room, places, forward), directions(middle - places), forward)

    route = _route(room, forward, move, to_edge)
    way = best_way(room, route, move, headings)
    order = replace(urge, path=room.path(way), detour=route.detour(room, way))
    if _meets_edge(room, np.array(way[-1:]), forward)[0]:
        return replace(order, facing=bearing(order.path[-1], point(middle)), hindrance=Hindrance.TABLE_EDGE)
    if order.length < move - STEP:
        arrived = abs(way[-1] - route.points[-1]) < 2 * STEP
        return replace(order, hindrance=Hindrance.NO_WAY if arrived else Hindrance.NO_ROOM)
    return order


def _route(room: Room, forward: complex, move: float, to_edge: float) -> Route:
    """A way back to a zombie's line, a move on or more, or to the edge if the line is blocked that far."""
    line = _onto_table(room, room.start + forward * np.append(np.arange(move, to_edge, _SPACING), to_edge))
    end = complex(line[0])
    crowded_edge = to_edge <= move and not len(_edge_stops(room, line))
    if not crowded_edge and not room.hit_by(room.start, end):
        return Route.straight(room.start, end)
    goals = line[:0] if crowded_edge else _first_open_stretch(room, line)
    if not len(goals):
        goals = _nearest_edge_stop(room, complex(line[-1]), forward)
    return route_to(room, goals, complex(goals[0]) if len(goals) else end)


def _first_open_stretch(room: Room, line: Vectors) -> Vectors:
    stretches = (open_goals(room, line[n : n + _STRETCH]) for n in range(0, len(line), _STRETCH))
    return next((goals for goals in stretches if len(goals)), line[:0])


def _nearest_edge_stop(room: Room, to: complex, forward: complex) -> Vectors:
    size = room.scenery.size
    east, north = np.arange(0, size.real, _SPACING) + 0j, np.arange(0, size.imag, _SPACING) * 1j
    rim = _onto_table(room, np.concatenate([east, north, size - east, size - north]))
    stops = _edge_stops(room, open_goals(room, rim[_meets_edge(room, rim, forward)]))
    return stops[np.abs(stops - to).argsort(kind="stable")[:1]]


def _edge_stops(room: Room, places: Vectors) -> Vectors:
    return places[room.may_stop(places, directions(room.scenery.size / 2 - places))]


def _distance_to_edge(room: Room, forward: complex) -> float:
    middle = room.scenery.size / 2
    axes = zip(point(middle), point(room.start - middle), point(forward), strict=True)
    return min(
        (math.copysign(1, step) * -offset + half - room.radius) / abs(step)
        for half, offset, step in axes
        if abs(step) > 10**-_NEGLIGIBLE_DIGITS
    )


def _meets_edge(room: Room, places: Vectors, forward: complex) -> Mask:
    """Whether the base is at an edge that it is heading over. Walking along one does not count."""
    middle = room.scenery.size / 2
    offsets = places - middle
    margin = room.radius + _AT_THE_EDGE
    east, north = np.sign(np.round(point(forward), _NEGLIGIBLE_DIGITS))
    return np.asarray(
        (offsets.real * east > middle.real - margin) | (offsets.imag * north > middle.imag - margin)
    )


def _onto_table(room: Room, places: Vectors) -> Vectors:
    east, north = room.scenery.size.real - room.radius, room.scenery.size.imag - room.radius
    return np.asarray(places.real.clip(room.radius, east) + 1j * places.imag.clip(room.radius, north))
