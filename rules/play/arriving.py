"""Zombies being put down where their orders send them: early, on time or late."""

from rules.combat.charts import Fate
from rules.game import events
from rules.game.clues import Clue, Sign
from rules.game.fighter import Fighter, is_bump
from rules.game.landing import (
    awaits_dice,
    charge_arrives,
    charge_as_it_stands,
    charge_shown,
    has_landed,
    is_a_real_move,
    is_at_its_ghost,
    is_untouched,
    needs_a_hand,
    obeys,
    real_place,
)
from rules.game.state import HORDE_PHASES, Game, Outcome, Phase
from rules.orders import STAYING, Action, Order
from rules.play import doubting, horde, moving
from rules.play.harm import inflict
from rules.play.play import Play
from rules.table import Pose


def early_movers(game: Game) -> list[Fighter]:
    """The zombies that have been moved as the preview says, before the orders froze."""
    moved = [zombie for zombie in game.zombies if game.sign_of(zombie) in (Sign.MOVED, Sign.RESTED)]
    if not moved or game.phase in HORDE_PHASES:
        return []
    orders = {order.id: order for order in horde.preview(game)}
    lying = ((zombie, game.sightings.get(zombie.marker, zombie.pose)) for zombie in moved)
    return [z for z, lies in lying if not is_bump(z.pose, lies) and obeys(game, orders[z.id], lies)]


def set_off(game: Game) -> list[Fighter]:
    """The zombies that have been moved before the orders froze, if that means that the horde's turn is on."""
    movers = early_movers(game)
    return movers if are_enough(game, movers) else []


def are_enough(game: Game, movers: list[Fighter]) -> bool:
    """Whether the early movers are two or more, or the only one with a move. One may be a slip."""
    if len(movers) != 1:
        return bool(movers)
    return sum(is_a_real_move(game, order) for order in horde.preview(game)) <= 1


def land(play: Play, order: Order, lies: Pose, *, by_hand: bool = False) -> bool:
    """Ticks off an order if its zombie, lying so, has carried it out. Says whether it has.

    The camera's word on a charge waits for the reactions, and the game master's, given `by_hand`, does not.
    """
    game = play.game
    made_it = charge_shown(game, order, lies)
    # In Just the horde, the program's dice only stand in for the players' own.
    table_tells = game.options.just_the_horde or (
        awaits_dice(order) and (by_hand or game.phase is Phase.HORDE_MOVE)
    )
    is_news = made_it is not order.reached or not (made_it or has_landed(game, order, lies))
    if table_tells and made_it is not None and is_news:
        return _call(play, order, lies, made_it)
    is_carried_out = needs_a_hand(game, order) and has_landed(game, order, lies)
    if not (is_carried_out or (made_it and order.reached)):
        return False
    horde.carry_out(play, order, lies)
    return True


def _call(play: Play, order: Order, lies: Pose, made_it: bool) -> bool:
    """Takes a charge's result from where its zombie lies. Says whether there was room for that."""
    called = horde.as_called(play.game, order, made_it)
    if called is None:
        return False
    others = (each for each in play.game.pending if each.id != order.id)
    play.emit(events.OrdersGiven(orders=(called, *others)))
    horde.carry_out(play, called, lies)
    if order.ends_in_contact != made_it:  # a face is freed, or taken
        rivals = {each.id for each in play.game.pending if each.target == order.target}
        horde.reconsider(play, rivals - horde.under_way(play))
    return True


def mend(play: Play, zombie: Fighter, lies: Pose) -> bool:
    """Follows a zombie that was left short at first, and is then put where its order could take it."""
    game = play.game
    order = next((order for order in game.orders if order.id == zombie.id), None)
    if order is None or zombie.id not in game.carried_out or game.enemies_of(zombie.id):
        return False
    prey = game.hero(order.target)
    if charge_arrives(game, order, lies.at):
        horde.carry_out(play, order, lies)
    elif prey and charge_shown(game, order, lies) and (game.options.just_the_horde or order.is_called):
        play.emit(events.Moved(id=zombie.id, pose=lies))
        moving.close_in(play, prey.id, zombie.id)
    elif is_at_its_ghost(game, order, lies.at):
        play.emit(events.Moved(id=zombie.id, pose=lies))
    else:
        return False
    return True


def land_late(play: Play, zombie: Fighter, lies: Pose) -> bool:
    """Follows a zombie that makes a move which it still owes. Says whether it has."""
    game, order = play.game, play.game.owed.get(zombie.id)
    if order is None or zombie.down or game.enemies_of(zombie.id):
        return False
    made_it = charge_shown(game, order, lies)
    if made_it is None and not obeys(game, order, lies):
        return False
    if game.phase.turn is not zombie.side and early_movers(game):
        return False  # the others have set off, so this is its move of the present round
    play.emit(events.Owed(id=zombie.id, order=None), events.Moved(id=zombie.id, pose=lies, start=lies))
    if game.phase in HORDE_PHASES:
        play.emit(events.CarriedOut(id=zombie.id))
    if made_it and (prey := game.hero(order.target)):
        moving.close_in(play, prey.id, zombie.id)
    return True


def tick_off_early_movers(play: Play) -> None:
    """Ticks off the zombies that already stand on their ghosts. Walkers go first: they hang on no dice."""
    for first in sorted(play.game.pending, key=lambda order: order.needs is not None):
        zombie, order = play.game.fighters[first.id], play.game.pending_for(first.id)
        lies = play.game.sightings.get(zombie.marker)
        if not (order and lies) or is_bump(zombie.pose, lies) or land(play, order, lies):
            continue
        if zombie.marker not in play.game.clues and obeys(play.game, order, lies):
            doubting.note(play, zombie.marker, Clue(Sign.MOVED, play.game.round))  # it shows its dice


def settle_charges(play: Play) -> None:
    """Gives every charge its result: as its zombie stands if it has been moved, and else by the dice."""
    while orders := horde.unrolled(play.game):
        calls = {order: charge_as_it_stands(play.game, order) for order in orders}
        dice = {order.id: horde.called_dice(order, made) for order, made in calls.items() if made is not None}
        if dice:
            horde.reconsider(play, dice=dice)
        doubting.doubt_hidden_chargers(play)
        horde.roll_charges(play)


def finish_moves(play: Play) -> None:
    """Ends the horde's moves. Each zombie is taken where the camera has it, or else to be on its ghost."""
    doubting.doubt_the_lifted(play, has_set_off=False)
    settle_charges(play)
    for order in play.game.pending:
        game, zombie = play.game, play.game.fighters[order.id]
        if order.action in STAYING:
            play.emit(events.CarriedOut(id=order.id))
            continue
        landed = real_place(game, zombie, play.in_view)
        pose = horde.record_move(play, order, landed)
        if is_a_real_move(game, order) and is_bump(zombie.pose, pose):
            play.emit(events.Owed(id=order.id, order=order))
    _follow_the_bumped_prey(play)
    obeyed = [o.id for o in play.game.orders if o.overruled and o.target == play.game.fighters[o.id].prey]
    play.emit(*(events.Overruled(id=zombie, prey=None) for zombie in obeyed))
    caught = [fight for fight in play.game.fights if play.game.fighters[fight.hero].fleeing]
    inflict(play, {(fight.zombie, fight.hero): Outcome(fate=Fate.DEAD) for fight in caught})


def _follow_the_bumped_prey(play: Play) -> None:
    """A hero keeps its place while charges aim at it. If none has arrived, a bump since then counts."""
    game = play.game
    charged = {order.target for order in game.orders if order.action is Action.CHARGE}
    for hero in game.heroes:
        is_left_alone = hero.id in charged and not (game.enemies_of(hero.id) or game.clue_of(hero))
        lies = game.sightings.get(hero.marker, hero.pose)
        if is_left_alone and is_bump(hero.pose, lies) and not is_untouched(hero.pose, lies):
            play.emit(events.Moved(id=hero.id, pose=lies))
