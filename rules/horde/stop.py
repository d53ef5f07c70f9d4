"""Where a walk ends: the legal spot within reach from which the remaining way is shortest."""

from collections.abc import Callable

import numpy as np

from rules.geometry import Floats, Indices, Vectors, directions
from rules.horde.room import Room
from rules.horde.route import Route

Headings = Callable[[Vectors], Vectors]
"""Which way the zombie would face at each place."""

STEP = 0.05
"""The inches between the places that are tried along a way."""
_WORTH_A_MOVE = 0.1
_WORTH_A_SIDESTEP = 0.2
"""How many inches nearer its goal a move, or a step off the route, must bring a zombie."""
_SPOTS = np.concatenate(
    [ring / 12 * np.exp(2j * np.pi * np.arange(6 * ring) / (6 * ring)) for ring in range(1, 13)]
)
"""Places spread evenly over a circle of radius 1."""
_SEARCHES = 4
"""How many spots get a real search, for a zombie that is stuck."""
_REJOIN_AFTER = np.array([0.75, 1.5, 3])
"""How far beyond this move a sidestep may lead back to the route."""
_SLACK = 1e-9  # for rounding


def best_way(room: Room, route: Route, allowance: float, headings: Headings) -> list[complex]:
    """The way to walk, from the start. It is only the start if no legal spot is any better."""
    allowance -= abs(room.start - room.stands_at)
    farthest = min(allowance, route.length)
    along = _last_stop(room, route, farthest, headings)
    if along < farthest and (aside := _sidestep(room, route, allowance, along, headings)):
        return aside
    return route.until(along)


def way_round(
    room: Room, route: Route, allowance: float, headings: Headings, way_on: Callable[[Room], Route]
) -> list[complex]:
    """A way for a zombie that is stuck behind a mob, or an empty list.

    No straight line leads on, so the likeliest spots get a real search.
    """
    goal = route.points[-1]
    to_beat = route.length - _WORTH_A_SIDESTEP
    spots = room.start + _SPOTS * (allowance - abs(room.start - room.stands_at))
    spots = spots[np.abs(spots - goal) < to_beat]
    spots = spots[room.may_stop(spots, headings(spots))]
    spots = spots[room.clear(np.full(len(spots), room.start), spots)]
    for spot in spots[np.abs(spots - goal).argsort(kind="stable")[:_SEARCHES]].tolist():
        onward = way_on(room.from_place(spot))
        if onward.length < to_beat and abs(onward.points[-1] - goal) < allowance:
            return [room.start, spot]
    return []


def _last_stop(room: Room, route: Route, farthest: float, headings: Headings) -> float:
    marks = np.arange(farthest, _WORTH_A_MOVE, -STEP)
    for batch in (marks[:1], marks[1:]):  # in the open, the first is legal
        places = route.at(batch)
        if len(legal := batch[room.may_stop(places, headings(places))]):
            return float(legal[0])
    return 0.0


def _sidestep(room: Room, route: Route, allowance: float, along: float, headings: Headings) -> list[complex]:
    """A way off the route, to a spot clearly better than the one `along` it. Empty if there is none."""
    to_beat = route.length - along - _WORTH_A_SIDESTEP
    spots = room.start + _SPOTS * allowance * directions(np.array(route.points[1] - room.start))
    spots = spots[np.abs(spots - route.points[-1]) < to_beat + np.abs(route.goals - route.points[-1]).max()]
    targets, remaining = _ways_on(route, spots, allowance)
    hopeful = (remaining.min(axis=1) < to_beat).nonzero()[0]
    hopeful = hopeful[room.may_stop(spots[hopeful], headings(spots[hopeful]))]
    if not len(hopeful):
        return []
    spots, targets, remaining = spots[hopeful], targets[hopeful], remaining[hopeful]
    turn_off = _turn_offs(room, route, spots, allowance)
    spot, target = np.nonzero((remaining < to_beat) & (turn_off >= 0)[:, None])
    best = room.first_clear(remaining[spot, target], spots[spot], targets[spot, target])
    if best is None:
        return []
    return [*route.points[: turn_off[spot[best]] + 1], complex(spots[spot[best]])]


def _ways_on(route: Route, spots: Vectors, allowance: float) -> tuple[Vectors, Floats]:
    """For each spot: places to go on to, on the route or at a goal, and the whole remaining way by each."""
    marks = np.concatenate([route.marks[1:], np.minimum(allowance + _REJOIN_AFTER, route.length)])
    marks = np.unique(marks)
    goals = route.goals[np.abs(route.goals - spots[:, None]).argmin(axis=1)]
    targets = np.column_stack([np.broadcast_to(route.at(marks), (len(spots), len(marks))), goals])
    return targets, np.abs(targets - spots[:, None]) + np.append(route.length - marks, 0)


def _turn_offs(room: Room, route: Route, spots: Vectors, allowance: float) -> Indices:
    """For each spot, the first of the route's points from which it can walk straight there, or -1."""
    points = np.array(route.points[:-1])
    spot, turn_off = np.nonzero(np.abs(spots[:, None] - points) + route.marks[:-1] <= allowance + _SLACK)
    clear = room.clear(points[turn_off], spots[spot])
    first = np.full(len(spots), len(points))
    np.minimum.at(first, spot[clear], turn_off[clear])
    return np.where(first < len(points), first, -1)
