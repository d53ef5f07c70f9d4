"""Which moves must wait for which, when many hands move the horde at once."""

import numpy as np

from rules.frozen import replace
from rules.geometry import Floats, Mask, Vectors, heading, misses, square_gaps
from rules.horde.crowd import Crowd
from rules.horde.room import KEEP_APART
from rules.orders import Order
from rules.table import Table


def with_waits(table: Table, moves: list[Order]) -> list[Order]:
    """The moves, each with the earlier zombies whose old place is on its way or crowds its end."""
    movers = [order for order in moves if len(order.path) > 1]
    if not movers:
        return moves
    models = {model.id: model for model in table.models}
    old = Crowd([models[order.id] for order in movers])
    in_the_way = _distances(movers, old.centres) < old.radii + old.radii[:, None]
    waits = np.tril(in_the_way | _crowds_end(movers, old), -1)
    first = {
        order.id: tuple(old.ids[n] for n in row.nonzero()[0])
        for order, row in zip(movers, waits, strict=True)
    }
    return [replace(order, waits_for=first.get(order.id, ())) for order in moves]


def _distances(movers: list[Order], places: Vectors) -> Floats:
    """The distance from each mover's path to each place."""
    starts = np.array([complex(*at) for order in movers for at in order.path[:-1]])[:, None]
    legs = np.array([complex(*at) for order in movers for at in order.path[1:]])[:, None] - starts
    first_legs = np.cumsum([0, *(len(order.path) - 1 for order in movers[:-1])])
    return np.minimum.reduceat(misses(starts, legs, places), first_legs)


def _crowds_end(movers: list[Order], old: Crowd) -> Mask:
    offsets = old.centres - np.array([complex(*order.path[-1]) for order in movers])[:, None]
    fronts = np.array([heading(order.facing) for order in movers]) * old.radii
    near: Mask = np.abs(offsets) < KEEP_APART + 2 * (old.radii + old.radii[:, None])
    mover, other = near.nonzero()
    near[near] = square_gaps(offsets[near], fronts[mover], old.fronts[other]) < KEEP_APART
    return near
