"""A walk toward prey."""

import numpy as np

from rules.frozen import replace
from rules.geometry import Vectors, bearing, centre, directions, heading
from rules.horde.corners import BULGE
from rules.horde.room import Room
from rules.horde.route import Route, open_goals, route_to
from rules.horde.stop import STEP, best_way, way_round
from rules.orders import Hindrance, Order
from rules.table import Model

ALL_ROUND: Vectors = np.exp(2j * np.pi * np.arange(48) / 48)
"""Directions, evenly spread."""


def walk(room: Room, urge: Order, prey: Model, allowance: float) -> Order:
    contact = (room.radius + prey.half_base) * BULGE  # a hair off touching, outside the prey's own corners
    route = _route_to_contact(room, prey, contact)
    arrives = abs(route.points[-1] - centre(prey)) <= contact + STEP

    def headings(places: Vectors) -> Vectors:
        return directions(centre(prey) - places)

    def way_on(there: Room) -> Route:
        return _route_to_contact(there, prey, contact)

    way = best_way(room, route, allowance, headings)
    if len(way) == 1 and arrives and route.length > allowance:
        way = way_round(room, route, allowance, headings, way_on) or way
    path = room.path(way)
    order = replace(urge, path=path, facing=bearing(path[-1], prey.pose.at), detour=route.detour(room, way))
    if not arrives:
        return replace(order, hindrance=Hindrance.NO_WAY)
    return replace(order, hindrance=Hindrance.NO_ROOM) if order.length < allowance - STEP else order


def _route_to_contact(room: Room, prey: Model, contact: float) -> Route:
    ring = centre(prey) + ALL_ROUND * heading(prey.pose.facing) * contact
    nearest = centre(prey) + complex(directions(np.array([room.start - centre(prey)]))[0]) * contact
    if room.fits(nearest, []) and not room.hit_by(room.start, nearest):
        return Route([room.start, nearest], ring)
    return route_to(room, open_goals(room, ring), centre(prey))
