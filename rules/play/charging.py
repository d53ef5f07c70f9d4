"""Charges as people tell of them: declared by a player, or settled by real dice."""

from rules.game import events
from rules.game.charges import chargers_of, charges_open, may_charge
from rules.game.state import Phase
from rules.play import flow, horde, moving
from rules.play.play import Play, Refusal
from rules.table import ModelId, Side


def declare_charge(play: Play, charger: str, target: str) -> None:
    """Checks a player's charge, unless it was declared before, and has a fleeing prey run on."""
    play.require_phase(Phase.HEROES_MOVE, Phase.STEERED_MOVE)
    fighter, prey = play.fighter(charger), play.fighter(target)
    declared = fighter in chargers_of(play.game, prey) and may_charge(play.game, fighter)
    if not (declared and prey.side is Side.HERO):
        name_the_prey(play, charger, target)
    flow.flee_again(play)


def name_the_prey(play: Play, charger: str, target: str) -> None:
    fighter = play.fighter(charger)
    if fighter.side is play.fighter(target).side:
        raise Refusal("same_side", "Nobody may attack their own side; choose an enemy.")
    # Another player's charge may have got in its way since, and neither could have known.
    as_seen = play.seen.fighters.get(charger)
    was_open = as_seen and may_charge(play.game, fighter) and any(charges_open(play.seen, as_seen, target))
    if not (was_open or any(charges_open(play.game, fighter, target))):
        raise Refusal(
            "no_charge",
            "{id} cannot charge {target} now; choose one of the charges offered.",
            id=charger,
            target=target,
        )
    play.emit(events.Aimed(id=charger, target=target))


def call(play: Play, zombie: ModelId, made_it: bool) -> None:
    """Takes the table's word for whether one of the horde's chargers made it."""
    made = (each for each in play.game.orders if each.id == zombie and each.id in play.game.carried_out)
    if charge := next((each for each in made if each.needs and each.target), None):
        # Its zombie has been moved already, so only the fight is left to settle.
        set_fight(play, str(charge.target), zombie, engaged=made_it)
        return
    order = play.game.pending_for(zombie)
    # One whose run has just been blocked keeps the result, in case it gets its charge back.
    if order is None or order.target is None:
        raise Refusal("no_order", "{id} is not charging; choose a zombie that is.", id=zombie)
    if order.reached is not made_it:
        horde.take_dice(play, {order.id: horde.called_dice(order, made_it)})
        horde.follow_the_table(play, ())


def call_the_rest(play: Play, made_it: bool) -> None:
    """Calls the unknown charges. One that fails frees its face for another, which is called the same."""
    while orders := horde.uncalled(play.game):
        horde.reconsider(play, dice={order.id: horde.called_dice(order, made_it) for order in orders})


def set_fight(play: Play, hero: ModelId, zombie: ModelId, *, engaged: bool) -> None:
    play.fighter(hero, Side.HERO)
    if engaged == (play.fighter(zombie, Side.ZOMBIE) in play.game.enemies_of(hero)):
        return
    if engaged:
        moving.close_in(play, hero, zombie)
    else:
        play.emit(events.Parted(hero=hero, zombie=zombie))
    horde.follow_the_table(play)
