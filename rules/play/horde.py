"""The horde's frozen orders: giving them, rolling for them, and ticking them off."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache

import shapely

from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.game import events
from rules.game.fighter import NUDGE_IN
from rules.game.landing import (
    awaits_dice,
    charge_arrives,
    has_landed,
    is_at_its_ghost,
    needs_a_hand,
    real_place,
)
from rules.game.state import HORDE_PHASES, Game, Outcome, Phase
from rules.geometry import base_gap
from rules.horde import plan_horde, replan
from rules.horde.manoeuvres import walk_order
from rules.orders import STAYING, Action, Order
from rules.play.harm import inflict
from rules.play.play import Play
from rules.table import Model, ModelId, Pose

_MAY_OVERLAP_IN = 3
"""Bases whose centres are farther apart than this are not measured."""

preview = lru_cache(2)(plan_horde)
"""The page has usually planned this very table already, so freezing the orders costs nothing."""


def unrolled(game: Game) -> list[Order]:
    return [order for order in game.pending if awaits_dice(order)]


def reconsider(
    play: Play,
    changed: Collection[ModelId] | None = None,
    dice: Mapping[ModelId, tuple[int, int]] = {},
    *,
    new_charges: bool = True,
) -> None:
    """New orders for the `changed` zombies, or for all that are still to move."""
    game = play.game
    if game.phase not in HORDE_PHASES:
        return
    models = tuple(
        replace(model, charge_dice=dice.get(model.id, model.charge_dice)) for model in game.table.models
    )
    pending = game.pending
    changed = {order.id for order in pending} if changed is None else set(changed) - game.carried_out
    changed &= {zombie.id for zombie in game.zombies}
    if changed:
        orders = replan(replace(game.table, models=models), pending, changed, new_charges=new_charges)
        # A zombie that has rolled keeps its dice, even while it has no charge to use them on.
        rolled = {model.id: model.charge_dice for model in models}
        play.emit(events.OrdersGiven(orders=tuple(replace(order, dice=rolled[order.id]) for order in orders)))


def roll_charges(play: Play, only: ModelId | None = None) -> None:
    """Rolls for the chargers that have no dice yet, or `only` for one.

    A charge that fails leaves its face free, which may let another zombie charge and roll in turn.
    """
    while orders := [order for order in unrolled(play.game) if only in (None, order.id)]:
        rolls = {order.id: play.cup.roll(2, order.id, Purpose.CHARGE, order.needs) for order in orders}
        take_dice(play, {zombie: (first, second) for zombie, (first, second) in rolls.items()})


def take_dice(play: Play, dice: Mapping[ModelId, tuple[int, int]]) -> None:
    """Gives chargers their dice.

    The horde is replanned once the last charger's dice are in. Until then, only these orders change.
    That keeps the other arrows still while players are rolling, and answers each of them quickly.
    """
    game = play.game
    waiting = {order.id for order in unrolled(game)}
    if game.phase is Phase.HORDE_CHARGE and dice.keys() < waiting:
        orders = (_with_dice(game, o, dice[o.id]) if o.id in dice else o for o in game.pending)
        play.emit(events.OrdersGiven(orders=tuple(orders)))
    else:
        reconsider(play, dice=dice)


def _with_dice(game: Game, order: Order, dice: tuple[int, int]) -> Order:
    assert order.target
    assert order.needs
    if sum(dice) >= order.needs:
        return replace(order, dice=dice, reached=True)
    zombie, prey = (game.model(game.fighters[model]) for model in (order.id, order.target))
    stumble = walk_order(game.table, zombie, prey, max(dice))
    return replace(order, dice=dice, reached=False, path=stumble.path, facing=stumble.facing)


def carry_out(play: Play, order: Order, landed: Pose | None = None) -> None:
    """Ticks off an order, and gives new ones to the zombies that this one is now in the way of.

    `landed` is where it was really put.
    """
    astray = landed is not None and not is_at_its_ghost(play.game, order, landed.at)
    pose = _record_move(play, order, landed)
    if pose != order.end:
        model = play.game.model(play.game.fighters[order.id])
        blocked = {other.id for other in play.game.pending if _blocks(play.game, model, other, astray)}
        reconsider(play, blocked, new_charges=False)


def _record_move(play: Play, order: Order, landed: Pose | None) -> Pose:
    """Moves a zombie, ticks off its order, and gives the place that is stored.

    A charger that arrives is always stored flush, and one that is put elsewhere starts no fight.
    """
    arrives = order.reached and (landed is None or charge_arrives(play.game, order, landed.at))
    pose = order.end if arrives or landed is None else landed
    if pose != play.game.fighters[order.id].pose:
        play.emit(events.Moved(id=order.id, pose=pose))
    play.emit(events.CarriedOut(id=order.id))
    if arrives and order.target:
        play.emit(events.Engaged(hero=order.target, zombie=order.id))
    return pose


def tick_off_early_movers(play: Play) -> None:
    """Ticks off the zombies that already stand on their ghosts.

    Players move a charger by their own dice before the game master has heard of them.
    """
    for zombie in [play.game.fighters[order.id] for order in play.game.pending]:
        order = play.game.pending_for(zombie.id)
        lies = play.game.sightings.get(zombie.marker)
        if order and lies and needs_a_hand(play.game, order) and has_landed(play.game, order, lies):
            carry_out(play, order, lies)


def finish_moves(play: Play) -> None:
    """Ends the horde's moves. Each zombie is taken where the camera has it, or else to be on its ghost."""
    roll_charges(play)
    for order in play.game.pending:
        zombie = play.game.fighters[order.id]
        landed = zombie.pose if order.action in STAYING else real_place(play.game, zombie, play.in_view)
        _record_move(play, order, landed)
    obeyed = [o.id for o in play.game.orders if o.overruled and o.target == play.game.fighters[o.id].prey]
    play.emit(*(events.Overruled(id=zombie, prey=None) for zombie in obeyed))
    caught = [fight for fight in play.game.fights if play.game.fighters[fight.hero].fleeing]
    inflict(play, {(fight.zombie, fight.hero): Outcome(fate=Fate.DEAD) for fight in caught})


def follow_the_table(play: Play, changed: Collection[ModelId] | None = None) -> None:
    """Brings the frozen orders up to date, after the game master has changed something."""
    reconsider(play, changed)
    if play.game.phase is Phase.HORDE_MOVE:
        roll_charges(play)


def _blocks(game: Game, model: Model, order: Order, astray: bool) -> bool:
    """Whether a model that has been put down is in the way of another's order.

    One that is near its ghost blocks only a place that it covers, or every slip would move the arrows.
    """
    if len(order.path) < 2 or order.action is Action.CHARGE:
        return False
    mover = replace(game.model(game.fighters[order.id]), pose=order.end)
    too_near = NUDGE_IN if astray else 0
    if math.dist(model.pose.at, order.end.at) < _MAY_OVERLAP_IN and base_gap(model, mover) <= too_near:
        return True
    width = model.half_base + mover.half_base
    return astray and shapely.LineString(order.path).distance(shapely.Point(model.pose.at)) < width
