"""Single moves by the horde's rules of sight and room, for heroes and for zombies that players steer."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rules.frozen import replace
from rules.geometry import Vectors, base_gap, bearing, centre, heading, point
from rules.horde.charge import BEST_ROLL, charge, free_berths, roll_needed
from rules.horde.crowd import Crowd
from rules.horde.room import Room
from rules.horde.scenery import Scenery, scenery_of
from rules.horde.sight import look, may_be_in_arc
from rules.horde.stop import STEP
from rules.horde.walk import ALL_ROUND, walk
from rules.orders import Action, Order
from rules.table import HouseRules, Model, Point, Pose, Side, Table

_RINGS_AT_ONCE = 12
_HEROES_RULES = HouseRules()


def in_sight(table: Table, model: Model, others: Sequence[Model]) -> list[Model]:
    all_round, scenery = _rules_for(table, model).all_round_sight, scenery_of(table)
    others = [other for other in others if all_round or may_be_in_arc(model, other)]
    known = _seen_from(scenery, model.pose, all_round)
    if new := [other for other in others if (other.pose, other.base_mm) not in known]:
        seen, _ = look(Crowd([model]), Crowd(new), scenery.screens, all_round)
        known.update(zip([(other.pose, other.base_mm) for other in new], seen[0].tolist(), strict=True))
    return [other for other in others if known[other.pose, other.base_mm]]


@lru_cache(64)
def _seen_from(scenery: Scenery, eye: Pose, all_round: bool) -> dict[tuple[Pose, float], bool]:
    """Whether each base that has been looked for is seen from here. Charges and shots ask for the same."""
    return {}


@lru_cache(256)  # the panel, each phone and the charge itself ask for the same run
def charge_order(table: Table, model: Model, prey: Model, move: float) -> Order | None:
    """The charge at `prey`, or None if it is too far or has no run. The caller judges sight."""
    urge = _urge(model, prey)
    needs = roll_needed(urge.distance or 0, move)
    if needs > BEST_ROLL:
        return None
    order = charge(_room(table, model), urge, prey, needs, _rules_for(table, model))
    return order if order.action is Action.CHARGE else None


def walk_order(table: Table, model: Model, prey: Model, allowance: float) -> Order:
    return walk(_room(table, model), _urge(model, prey), prey, allowance)


def flight(table: Table, model: Model, facing: float, distance: float) -> Pose:
    """Where a flight ends: straight through everything, on until it stands clear or meets the edge."""
    room = _room(table, model)
    line = centre(model) + heading(facing) * np.arange(0, abs(room.scenery.size), STEP)
    line = line[room.on_table(line)]
    stops = line[room.may_stop(line, np.full(len(line), heading(facing)))]
    if not len(stops):
        return replace(model.pose, facing=facing)
    far_enough = stops[np.abs(stops - centre(model)) >= distance - STEP / 2]
    return Pose(*point(far_enough[0] if len(far_enough) else stops[-1]), facing)


def step_clear(table: Table, model: Model) -> Pose:
    """The nearest spot that is 1" from every other model and outside terrain, if there is one."""
    room = _room(table, model)
    radii = np.arange(0, abs(room.scenery.size), STEP)
    if len(_legal(room, model, np.array([centre(model)]))):
        return model.pose
    for first in range(1, len(radii), _RINGS_AT_ONCE):
        spots: Vectors = centre(model) + np.outer(radii[first : first + _RINGS_AT_ONCE], ALL_ROUND).ravel()
        if len(legal := _legal(room, model, spots)):
            return Pose(*point(legal[0]), model.pose.facing)
    return model.pose


def spots_within(table: Table, model: Model, allowance: float) -> list[Point]:
    """Some legal places at the end of a straight walk of this length."""
    room = _room(table, model)
    spots = _legal(room, model, centre(model) + allowance * ALL_ROUND[::3])
    return [point(spot) for spot in spots[room.clear(np.full(len(spots), room.start), spots)]]


def free_face(table: Table, model: Model, prey: Model) -> Pose | None:
    """The place flush against the nearest face of `prey` that has room, if any has."""
    berths = free_berths(_room(table, model), prey)
    if not len(berths):
        return None
    at = point(berths[np.abs(berths - centre(model)).argmin()])
    return Pose(*at, bearing(at, prey.pose.at))


def _legal(room: Room, model: Model, spots: Vectors) -> Vectors:
    return spots[room.may_stop(spots, np.full(len(spots), heading(model.pose.facing)))]


def _room(table: Table, model: Model) -> Room:
    """The room for `model` to move in. It replaces its namesake, so a move can be judged from its start."""
    others = [other for other in table.models if other.id != model.id]
    return Room(scenery_of(table), Crowd([model, *others]), model.id)


def _urge(model: Model, prey: Model) -> Order:
    stay = Order(model.id, Action.ADVANCE, (model.pose.at,), model.pose.facing)
    return replace(stay, target=prey.id, distance=base_gap(model, prey), sees=(prey.id,))


def _rules_for(table: Table, model: Model) -> HouseRules:
    return table.house_rules if model.side is Side.ZOMBIE else _HEROES_RULES
