"""Cards for the phases in which models move."""

from collections.abc import Iterator, Sequence

from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.combat.profile import Rule
from rules.commands.command import Result
from rules.commands.movement import CarryOut, Charge, Declare, Flee, RollCharges, StandAndShoot, TakeTest
from rules.commands.overrides import SetNoise
from rules.game.charges import chargers_of, is_free, may_charge, may_flee, must_test_to_march
from rules.game.fighter import NUDGE_IN, Deed, Fighter
from rules.game.shots import parting_shot
from rules.game.state import Game, Phase
from rules.geometry import base_gap, bearing
from rules.horde.charge import roll_needed
from rules.orders import Action, Order
from rules.play.horde import needs_a_hand
from rules.table import Side
from server.views.cards import Button, Card, Row, roll_button, rolls_of, titled
from server.words.language import N_, inches, listing, say
from server.words.names import namer
from server.words.needs import charge_needs, shot_needs
from server.words.orders import instruction

_SIDES = N_("North side"), N_("East side"), N_("South side"), N_("West side")


def mover_card(game: Game, fighter: Fighter, charges: Sequence[Order]) -> Card:
    """A hero or a player's zombie: how far it has come, its tests, and the charges open to it."""
    charges = charges if may_charge(game, fighter) else ()
    rows = [*_tests(game, fighter, bool(charges)), *_charge_rows(game, fighter, charges)]
    buttons = [noise_button(fighter)] if fighter.side is Side.HERO else []
    return Card(
        titled(game, fighter),
        _progress(game, fighter),
        rows,
        buttons,
        rolls_of(game, [fighter.id]),
        fighter.id,
    )


def noise_button(hero: Fighter) -> Button:
    return Button(say("Noisy"), SetNoise(id=hero.id, noisy=not hero.acted), "follow_noise", hero.acted)


def reaction_cards(game: Game) -> Iterator[Card]:
    """One for each hero who is being charged."""
    for hero in game.heroes:
        if chargers := chargers_of(game, hero):
            rows = [row for zombie in chargers for row in _charger_rows(game, hero, zombie)]
            flee = [roll_button(Flee(id=hero.id), say("Flee"))] if may_flee(game, hero) else []
            detail = say("Is fleeing.") if hero.fleeing else say("Holds, unless you say otherwise.")
            rolls = rolls_of(game, [hero.id, *(zombie.id for zombie in chargers)])
            yield Card(titled(game, hero), detail, rows, flee, rolls, hero.id)


def horde_cards(game: Game) -> Iterator[Card]:
    """The moves that are left, by the side of the table from which they are easiest to reach."""
    name, sides = namer(game), dict[str, list[Row]]((side, []) for side in _SIDES)
    left = {order.id: order for order in game.pending if needs_a_hand(game, order)}
    for order in left.values():
        first = [name(other) for other in order.waits_for if other in left]
        detail = say("after {names}", names=listing(first)) if first else ""
        done = Button(say("Done"), CarryOut(id=order.id), "check")
        row = Row(f"{name(order.id)}: {instruction(order, name)}", detail, [done], order.id, order.action)
        sides[_SIDES[round(bearing(game.layout.middle, order.path[0]) / 90) % 4]].append(row)
    return (Card(say(side), rows=rows) for side, rows in sides.items() if rows)


def _progress(game: Game, fighter: Fighter) -> str:
    move, moved = game.profile_of(fighter).move, fighter.distance_moved
    if fighter.fleeing:
        return say("Is fleeing.")
    if fighter.did(Deed.CHARGED):
        return say("Has charged.")
    facts = {
        "moved": inches(moved if moved > NUDGE_IN else 0),
        "move": inches(move),
        "march": inches(2 * move),
    }
    marches = fighter.side is Side.HERO and not fighter.did(Deed.FAILED_MARCH)
    if moved > move * (1 + marches) + NUDGE_IN:
        return say("Has moved {moved}, which is too far.", **facts)
    return (
        say("Moved {moved} of {move}, or {march} marching.", **facts)
        if marches
        else say("Moved {moved} of {move}.", **facts)
    )


def _tests(game: Game, hero: Fighter, can_charge: bool) -> Iterator[Row]:
    profile = game.profile_of(hero)
    if game.phase is not Phase.HEROES_MOVE or hero.side is not Side.HERO or not is_free(game, hero):
        return
    marching = hero.distance_moved > profile.move + NUDGE_IN and not hero.did(
        Deed.CHARGED, Deed.FLED_ON, Deed.RALLIED
    )
    if hero.fleeing and not hero.did(Deed.FLED_ON):
        yield _test_row(game, hero, TakeTest(id=hero.id, test=Purpose.RALLY), say("Rally"))
    elif marching and must_test_to_march(game, hero) and not hero.did(Deed.MARCHED, Deed.FAILED_MARCH):
        yield _test_row(game, hero, TakeTest(id=hero.id, test=Purpose.MARCH), say("March near the enemy"))
    elif can_charge and hero.did(Deed.RAGED):
        yield Row(say("Frenzied: must charge"))
    elif can_charge and profile.has(Rule.FRENZY) and not hero.did(Deed.RESTRAINED):
        yield _test_row(
            game, hero, TakeTest(id=hero.id, test=Purpose.RESTRAINT), say("Frenzied: charge, or test")
        )


def _test_row(game: Game, hero: Fighter, test: TakeTest, text: str) -> Row:
    passed, failed = (test.model_copy(update={"passed": result}) for result in (True, False))
    buttons = [Button(say("Passed"), passed), Button(say("Failed"), failed, rolls=True), roll_button(test)]
    return Row(text, say("{leadership} or less on 2D6", leadership=game.profile_of(hero).leadership), buttons)


def _charge_rows(game: Game, fighter: Fighter, charges: Sequence[Order]) -> Iterator[Row]:
    for order in charges:
        target, needs = str(order.target), order.needs or 0
        if fighter.side is Side.HERO:
            buttons = _charge_buttons(fighter.id, target)
        else:
            buttons = [
                Button(say("Declare"), Declare(id=fighter.id, target=target), pressed=fighter.aim == target)
            ]
        yield Row(say("Charge {target}", target=namer(game)(target)), charge_needs(needs), buttons, target)


def _charge_buttons(charger: str, target: str) -> list[Button]:
    made_it = Button(say("Made it"), Charge(id=charger, target=target, made_it=True))
    return [made_it, roll_button(Charge(id=charger, target=target))]


def _charger_rows(game: Game, hero: Fighter, zombie: Fighter) -> Iterator[Row]:
    name = namer(game)
    order = game.pending_for(zombie.id)
    if order is None:
        needs = roll_needed(base_gap(game.model(hero), game.model(zombie)), game.profile_of(zombie).move)
        yield Row(
            name(zombie.id),
            charge_needs(needs),
            _charge_buttons(zombie.id, hero.id),
            zombie.id,
            Action.CHARGE,
        )
    elif order.dice:
        yield Row(name(zombie.id), instruction(order, name), [], zombie.id, Action.CHARGE)
        return
    else:
        roll = roll_button(RollCharges(id=zombie.id))
        yield Row(name(zombie.id), charge_needs(order.needs or 0), [roll], zombie.id, Action.CHARGE)
    if shot := parting_shot(game, hero, zombie):
        outcomes = {say("Missed"): None, say("Down"): Fate.DOWN, say("Dead"): Fate.DEAD}
        shoot = StandAndShoot(id=hero.id, target=zombie.id)
        taps = [
            Button(text, shoot.model_copy(update={"result": Result(fate=fate)}), fate)
            for text, fate in outcomes.items()
        ]
        text = say("Stand and shoot at {target}", target=name(zombie.id))
        yield Row(text, shot_needs(shot), [*taps, roll_button(shoot)], zombie.id, "shot")
