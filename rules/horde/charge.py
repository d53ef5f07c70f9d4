"""A charge: straight ahead, one turn of up to 90 degrees, and straight on to a free face of the prey."""

import math
from collections.abc import Callable

import numpy as np

from rules.frozen import replace
from rules.geometry import Vectors, are_near, base_gap, bearing, centre, directions, heading
from rules.horde.room import Room
from rules.horde.walk import walk
from rules.orders import Action, NoCharge, Order
from rules.table import HouseRules, Model

BEST_ROLL = 12
LEAST_ROLL = 2
_FACES = 1, -1j, -1, 1j
_STEP = 0.1  # between the places where a turn is tried
_NUDGE = 0.02  # bases that overlap by less than this only touch
_SLACK = 1e-9  # for rounding


def roll_needed(distance: float, move: float) -> int:
    return max(LEAST_ROLL, math.ceil(distance - move - _SLACK))


def charge_odds(needs: int) -> float:
    return sum(a + b >= needs for a in range(1, 7) for b in range(1, 7)) / 36


def charge(room: Room, urge: Order, prey: Model, needs: int, rules: HouseRules) -> Order:
    """A charge if there is a run, and otherwise the urge as it was, with the reason."""
    berths = free_berths(room, prey)
    if not len(berths):
        return replace(urge, no_charge=NoCharge.NO_FREE_FACE)
    run = _shortest_run(room, None if rules.all_round_sight else heading(urge.facing), berths, prey)
    if not run:
        return replace(urge, no_charge=NoCharge.NO_RUN)
    path = room.path(run)
    return replace(urge, action=Action.CHARGE, needs=needs, path=path, facing=bearing(path[-1], prey.pose.at))


def as_rolled(room: Callable[[], Room], order: Order, prey: Model, dice: tuple[int, int] | None) -> Order:
    """A charge with its dice, if they are in. One that falls short stumbles by the higher."""
    if not dice:
        return order
    order = replace(order, dice=dice, reached=sum(dice) >= (order.needs or 0))
    return order if order.reached else walk(room(), order, prey, max(dice))


def chase(room: Room, urge: Order, zombie: Model, prey: Model, rules: HouseRules) -> Order:
    """A declared charge whose prey has fled. Zombies don't redirect, so one that can't arrive stumbles."""
    distance = base_gap(zombie, prey)
    urge = replace(urge, distance=distance)
    needs = roll_needed(distance, rules.zombie_move)
    if needs <= BEST_ROLL:
        order = charge(room, urge, prey, needs, rules)
        if order.action is Action.CHARGE:
            return order
    return replace(urge, action=Action.CHARGE, needs=max(needs, BEST_ROLL + 1))


def free_berths(room: Room, prey: Model) -> Vectors:
    """Where the charger's centre would be, flush against each face that has room."""
    at, forward, reach = centre(prey), heading(prey.pose.facing), prey.half_base + room.radius
    near = room.near(at, reach + room.radius + room.crowd.widest).tolist()
    bases = [room.crowd.base(model) for model in near if model < room.first_wall]

    def is_free(face: complex) -> bool:
        berth, front = at + face * reach, face * (room.radius - _NUDGE)
        # Wide bases on neighbouring faces of a narrow one overlap at the corners, yet each face takes one.
        return room.fits(berth, near) and not any(
            are_near(other - berth, front, its_front, 0)
            and not are_near(other - at, forward * prey.half_base, its_front, _NUDGE)
            for other, its_front in bases
        )

    faces = (side * forward for side in _FACES)
    return np.array([at + face * reach for face in faces if is_free(face)], np.complex128)


def _shortest_run(room: Room, forward: complex | None, berths: Vectors, prey: Model) -> list[complex]:
    """The shortest run to a berth, or an empty list. With no `forward`, it may set off in any direction."""
    direct = _direct_run(room, forward, berths)
    to_beat = abs(direct[-1] - room.start) if direct else math.inf
    berths = berths[np.abs(berths - room.start) < to_beat - _STEP]
    if not len(berths):
        return direct
    forwards = np.array([forward]) if forward else _grazing_headings(room, berths)
    turns, ends = _turning_points(room, forwards, berths, centre(prey))
    lengths = np.abs(turns - room.start) + np.abs(ends - turns)
    shorter = lengths < to_beat
    turns, ends = turns[shorter], ends[shorter]
    best = room.first_clear(lengths[shorter], ends, turns, np.full(len(turns), room.start))
    return direct if best is None else [room.start, complex(turns[best]), complex(ends[best])]


def _direct_run(room: Room, forward: complex | None, berths: Vectors) -> list[complex]:
    for berth in sorted(berths.tolist(), key=lambda berth: abs(berth - room.start)):
        ahead = forward is None or ((berth - room.start) / forward).real >= -_SLACK
        if ahead and not room.hit_by(room.start, berth):
            return [room.start, berth]
    return []


def _grazing_headings(room: Room, berths: Vectors) -> Vectors:
    """The directions worth setting off in: those that graze a corner.

    The first leg of a shortest run grazes something, or else it could cut its corner.
    """
    middle = (room.start + complex(berths.mean())) / 2
    reach = float(np.abs(berths - middle).max()) + room.radius
    corners = [corner for obstacle in room.near(middle, reach).tolist() for corner in room.corners(obstacle)]
    grazed = [corner.at for corner in corners if corner.grazed_by(corner.at - room.start)]
    places = np.array([at for at in grazed if abs(at - middle) < reach], np.complex128)
    places = places[room.clear(np.full(len(places), room.start), places)]
    return directions(places - room.start)


def _turning_points(
    room: Room, forwards: Vectors, berths: Vectors, prey_at: complex
) -> tuple[Vectors, Vectors]:
    """Pairs of a place to turn and a berth, where the turn is at most 90 degrees and is before that face."""
    abreast = ((berths - room.start) / forwards[:, None]).real[..., None]
    steps = np.arange(_STEP, abreast.max(initial=0) + _STEP, _STEP)
    turns = room.start + forwards[:, None, None] * np.minimum(steps, abreast)
    ends = np.broadcast_to(berths[:, None], turns.shape)
    usable = (steps < abreast + _STEP) & (((turns - ends) * (ends - prey_at).conj()).real >= -_SLACK)
    usable &= room.on_table(turns) & (abreast > 0)
    return turns[usable], ends[usable]
