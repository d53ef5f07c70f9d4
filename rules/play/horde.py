"""The horde's frozen orders: giving them, rolling for them, and ticking them off."""

import math
from collections.abc import Collection, Mapping
from functools import lru_cache
from statistics import median_low

import shapely

from rules.combat.dice import Purpose
from rules.frozen import replace
from rules.game import events
from rules.game.clues import OUT_OF_SIGHT, Sign
from rules.game.doubts import hidden_clue, horde_table, is_unreadable
from rules.game.fighter import NUDGE_IN, Fighter, is_near
from rules.game.landing import (
    awaits_dice,
    charge_arrives,
    charge_as_it_stands,
    is_at_its_ghost,
    real_place,
)
from rules.game.state import HORDE_PHASES, Game, Phase
from rules.geometry import base_gap
from rules.horde import plan_horde, replan
from rules.horde.charge import BEST_ROLL, LEAST_ROLL
from rules.horde.manoeuvres import free_face, walk_order
from rules.orders import NO_DIE, Action, Order
from rules.play.play import Play
from rules.table import Model, ModelId, Pose, Side

_MAY_OVERLAP_IN = 3
"""Bases whose centres are farther apart than this are not measured."""

_planned = lru_cache(2)(plan_horde)
"""The page has usually planned this very table already, so freezing the orders costs nothing."""


def preview(game: Game) -> tuple[Order, ...]:
    """The orders that the horde would get if they froze now."""
    return _planned(horde_table(game))


def unrolled(game: Game) -> list[Order]:
    return [order for order in game.pending if awaits_dice(order)]


def rest_the_risen(play: Play) -> None:
    """Gives no move in this horde's turn to a zombie that the present command has raised, stood up or freed.

    All of that happens after the horde's move.
    """
    before, game = play.before, play.game
    if before.phase not in HORDE_PHASES or game.phase not in HORDE_PHASES:
        return
    for zombie in game.zombies:
        was = before.fighters.get(zombie.id, zombie)
        is_freed = before.enemies_of(zombie.id) and not game.enemies_of(zombie.id)
        has_risen = was.side is Side.HERO or (was.down and not zombie.down)
        if (has_risen or is_freed) and zombie.id not in game.carried_out:
            play.emit(events.CarriedOut(id=zombie.id))


def reconsider(
    play: Play,
    changed: Collection[ModelId] | None = None,
    dice: Mapping[ModelId, tuple[int, int]] = {},
    *,
    new_charges: bool = True,
) -> None:
    """New orders for the `changed` zombies, or for all that are still to move."""
    rest_the_risen(play)
    game = play.game
    if game.phase not in HORDE_PHASES:
        return
    table = horde_table(game)
    models = tuple(replace(each, charge_dice=dice.get(each.id, each.charge_dice)) for each in table.models)
    # An undo may have brought back the order of a zombie that has gone since.
    on_the_table = {model.id for model in models}
    pending = [order for order in game.pending if order.id in on_the_table]
    changed = {order.id for order in game.pending} if changed is None else set(changed) - game.carried_out
    changed &= {zombie.id for zombie in game.zombies}
    if dice:
        changed -= under_way(play)
    if changed:
        orders = replan(replace(table, models=models), pending, changed, new_charges=new_charges)
        # A zombie that has rolled keeps its dice, even while it has no charge to use them on.
        rolled = {model.id: model.charge_dice for model in models}
        play.emit(events.OrdersGiven(orders=tuple(replace(order, dice=rolled[order.id]) for order in orders)))


def under_way(play: Play) -> set[ModelId]:
    """The walkers that somebody has picked up. Others' dice come too late to change their orders.

    Once the moves have begun, one that is out of sight is likely to be under a hand.
    """
    game = play.game
    have_begun = game.carried_out or any(game.sign_of(zombie) is Sign.MOVED for zombie in game.zombies)

    def is_picked_up(zombie: Fighter) -> bool:
        return game.sign_of(zombie) in (Sign.LIFTED, Sign.MOVED) or bool(
            have_begun and is_hidden(play, zombie)
        )

    walks = (order for order in game.pending if order.action is not Action.CHARGE and len(order.path) > 1)
    return {order.id for order in walks if is_picked_up(game.fighters[order.id])}


def is_hidden(play: Play, zombie: Fighter) -> bool:
    """Whether a camera that is watching the table, and has seen this zombie, does not see it now."""
    clue = play.game.clues.get(zombie.marker)
    if clue and clue.sign in OUT_OF_SIGHT:
        return not is_unreadable(play.game, zombie)
    has_been_seen = zombie.marker in play.game.sightings
    return bool(play.in_view) and has_been_seen and real_place(play.game, zombie, play.in_view) is None


def uncalled(game: Game) -> list[Order]:
    """The charges that have no dice, and whose zombies the camera has not seen moved."""
    return [order for order in unrolled(game) if charge_as_it_stands(game, order) is None]


def left_to_roll(play: Play) -> list[Order]:
    """The charges that the program may roll unasked: those whose zombies still stand where they did."""
    return [order for order in uncalled(play.game) if not is_hidden(play, play.game.fighters[order.id])]


def roll_charges(play: Play) -> None:
    """Rolls the charges that are left.

    A charge that fails leaves its face free, which may let another zombie charge and roll in turn.
    """
    while orders := left_to_roll(play):
        roll(play, orders)


def roll(play: Play, orders: Collection[Order]) -> None:
    rolls = {order.id: play.cup.roll(2, order.id, Purpose.CHARGE, order.needs) for order in orders}
    take_dice(play, {zombie: (first, second) for zombie, (first, second) in rolls.items()})


def called_dice(order: Order, made_it: bool) -> tuple[int, int]:
    """Dice to stand for a charge of which we are told only whether it made it.

    Nobody tells us the higher die of a failed charge, so it stumbles as far as most such do.
    A charge that cannot fail makes it, and one that cannot arrive fails, whatever is said of "the rest".
    """
    needs = order.needs or BEST_ROLL
    if needs <= LEAST_ROLL or (made_it and needs <= BEST_ROLL):
        return BEST_ROLL, NO_DIE
    faces = range(1, 7)
    higher_dice = [max(a, b) for a in faces for b in faces if a + b < needs]
    return median_low(higher_dice), NO_DIE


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


def as_called(game: Game, order: Order, made_it: bool) -> Order | None:
    """A charge's order with the result that the table shows, whatever was rolled. None if it has no room."""
    dice = called_dice(order, made_it)
    if not made_it or order.ends_in_contact:
        return _with_dice(game, order, dice)
    zombie, prey = (game.model(game.fighters[model]) for model in (order.id, str(order.target)))
    berth = free_face(game.table, zombie, prey)
    if berth is None:
        return None
    return replace(order, dice=dice, reached=True, path=(zombie.pose.at, berth.at), facing=berth.facing)


def carry_out(play: Play, order: Order, landed: Pose | None = None) -> None:
    """Ticks off an order, and gives new ones to the zombies that this one is now in the way of.

    `landed` is where it was really put.
    """
    astray = landed is not None and not is_at_its_ghost(play.game, order, landed.at)
    pose = record_move(play, order, landed)
    if pose != order.end:
        model = play.game.model(play.game.fighters[order.id])
        blocked = {other.id for other in play.game.pending if _blocks(play.game, model, other, astray)}
        reconsider(play, blocked, new_charges=False)


def record_move(play: Play, order: Order, landed: Pose | None) -> Pose:
    """Moves a zombie, ticks off its order, and gives the place that is stored.

    A charger that arrives is always stored flush, and one that is put elsewhere starts no fight.
    """
    arrives = order.reached and (landed is None or charge_arrives(play.game, order, landed.at))
    zombie, pose = play.game.fighters[order.id], landed or order.end
    if arrives:
        pose = _berth(play.game, order, pose)
    if pose != zombie.pose or play.game.sign_of(zombie) is Sign.MOVED:
        play.emit(events.Moved(id=order.id, pose=pose))
    if pose != zombie.pose and not (landed or arrives) and is_unreadable(play.game, zombie):
        play.emit(events.Noticed(marker=zombie.marker, clue=hidden_clue(play.game)))
    play.emit(events.CarriedOut(id=order.id))
    if order.id in play.game.owed:
        play.emit(events.Owed(id=order.id, order=None))
    if arrives and order.target:
        play.emit(events.Engaged(hero=order.target, zombie=order.id))
    return pose


def _berth(game: Game, order: Order, landed: Pose) -> Pose:
    """The flush place of a charger that has arrived: as planned, unless it was put against another face."""
    if is_at_its_ghost(game, order, landed.at):
        return order.end
    charger = replace(game.model(game.fighters[order.id]), pose=landed)
    return free_face(game.table, charger, game.model(game.fighters[str(order.target)])) or order.end


def follow_the_table(play: Play, changed: Collection[ModelId] | None = None) -> None:
    """Brings the frozen orders up to date, after the game master has changed something."""
    reconsider(play, changed)
    if play.game.phase is Phase.HORDE_MOVE:
        roll_charges(play)


def _blocks(game: Game, model: Model, order: Order, astray: bool) -> bool:
    """Whether a model that has been put down is in the way of another's order.

    One that is near its ghost blocks only a place that it covers, or every slip would move the arrows.
    """
    if len(order.path) < 2:
        return False
    if order.action is Action.CHARGE:  # only a charger that has taken its face
        return bool(model.engaged_with) and is_near(model.pose, order.end, degrees=180)
    mover = replace(game.model(game.fighters[order.id]), pose=order.end)
    too_near = NUDGE_IN if astray else 0
    if math.dist(model.pose.at, order.end.at) < _MAY_OVERLAP_IN and base_gap(model, mover) <= too_near:
        return True
    width = model.half_base + mover.half_base
    return astray and shapely.LineString(order.path).distance(shapely.Point(model.pose.at)) < width
