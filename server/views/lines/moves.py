"""A line for each player's model while they move."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.combat.dice import Purpose
from rules.combat.profile import Rule
from rules.commands.movement import Charge, Declare, FallShort, TakeTest
from rules.commands.overrides import SetNoise
from rules.game.charges import is_free, may_charge, must_test_to_march
from rules.game.fighter import NUDGE_IN, Deed, Fighter
from rules.game.state import Game, Phase
from rules.horde.charge import LEAST_ROLL
from rules.orders import Order
from rules.table import ModelId, Side
from server.views.cards import Button, Card, Row, name_and_marker, roll_button, rolls_of
from server.words.directions import face_charged
from server.words.language import inches, say
from server.words.names import namer
from server.words.needs import charge_needs

_AT_ITS_PREY_IN = 2.5
"""From the end of a charge's run: collars touching, put down roughly, perhaps on another face."""
_LONG_SHOT = 11
"""A charge that needs this much comes off once in twelve tries at best, and few players try it."""


def mover_card(game: Game, fighter: Fighter, charges: Sequence[Order]) -> Card:
    """How far a model has come, and the one charge or test that is likeliest to need a tap."""
    if not may_charge(game, fighter):
        charges = ()
    more = mover_in_full(game, fighter, charges)
    gaps = {order.target: math.dist(fighter.pose.at, order.end.at) for order in charges if fighter.has_moved}
    arrived = [row for row in more.rows if gaps.get(row.model, math.inf) <= _AT_ITS_PREY_IN]
    must_charge = fighter.did(Deed.RAGED)
    long_shots = {order.target for order in charges if (order.needs or 0) >= _LONG_SHOT and not must_charge}
    likeliest = sorted(arrived, key=lambda row: gaps[row.model]) or [
        row for row in more.rows if row.model not in long_shots
    ]
    rows = [_in_brief(row) for row in likeliest[:1]]
    buttons = [replace(button, bare=True) for button in more.buttons]
    return Card(more.title, _brief_progress(game, fighter), rows, buttons, model=fighter.id, more=more)


def mover_in_full(game: Game, fighter: Fighter, charges: Sequence[Order]) -> Card:
    rows = [*_tests(game, fighter, can_charge=bool(charges))]
    rows += [_charge_row(game, fighter, order) for order in charges]
    buttons = [noise_button(fighter)] if fighter.side is Side.HERO else []
    rolls = rolls_of(game, [fighter.id])
    return Card(name_and_marker(game, fighter), _progress(game, fighter), rows, buttons, rolls, fighter.id)


def noise_button(hero: Fighter) -> Button:
    return Button(
        say("Noisy"), SetNoise(id=hero.id, noisy=not hero.acted), "follow_noise", pressed=hero.acted
    )


def charge_buttons(charger: ModelId, target: ModelId, needs: int) -> list[Button]:
    """The buttons that settle a player's own charge: made it, failed, or roll."""
    return [
        Button(say("Made it"), Charge(id=charger, target=target, made_it=True), "check"),
        Button(say("Failed"), FallShort(id=charger, target=target), "close", disabled=needs <= LEAST_ROLL),
        roll_button(Charge(id=charger, target=target)),
    ]


def _in_brief(row: Row) -> Row:
    return replace(
        row,
        buttons=[
            replace(button, bare=button.icon == "dice")
            for button in row.buttons
            if not isinstance(button.command, Declare)
        ],
    )


def _hindrance(game: Game, fighter: Fighter) -> str | None:
    """Why a model has no ordinary move to make, if it has none."""
    if fighter.down:
        return say("Is down.")
    if fighter.fleeing:
        return say("Is fleeing.")
    if fighter.did(Deed.CHARGED):
        return say("Has charged.") if game.enemies_of(fighter.id) else say("Fell short.")
    return None if is_free(game, fighter) else say("Is in a fight.")


def _went_too_far(game: Game, fighter: Fighter) -> bool:
    move = game.profile_of(fighter).move
    return fighter.distance_moved > (2 * move if fighter.may_march else move) + NUDGE_IN


def _distances(game: Game, fighter: Fighter) -> dict[str, str]:
    move, moved = game.profile_of(fighter).move, fighter.distance_moved
    return {
        "moved": inches(moved if moved > NUDGE_IN else 0),
        "move": inches(move),
        "march": inches(2 * move),
    }


def _brief_progress(game: Game, fighter: Fighter) -> str:
    if hindrance := _hindrance(game, fighter):
        return hindrance
    if _went_too_far(game, fighter):
        return say("{moved}: too far", **_distances(game, fighter))
    return say("{moved} of {move}", **_distances(game, fighter))


def _progress(game: Game, fighter: Fighter) -> str:
    if hindrance := _hindrance(game, fighter):
        return hindrance
    if _went_too_far(game, fighter):
        return say("Has moved {moved}, which is too far.", **_distances(game, fighter))
    if fighter.may_march:
        return say("Moved {moved} of {move}, or {march} marching.", **_distances(game, fighter))
    return say("Moved {moved} of {move}.", **_distances(game, fighter))


def _tests(game: Game, hero: Fighter, *, can_charge: bool) -> Iterator[Row]:
    profile = game.profile_of(hero)
    if game.phase is not Phase.HEROES_MOVE or hero.side is not Side.HERO or not is_free(game, hero):
        return
    ran_for_another_reason = hero.did(Deed.CHARGED, Deed.FLED_ON, Deed.RALLIED)
    marching = hero.distance_moved > profile.move + NUDGE_IN and not ran_for_another_reason
    if hero.fleeing and not hero.did(Deed.FLED_ON):
        yield _test_row(game, hero, TakeTest(id=hero.id, test=Purpose.RALLY), say("Rally"))
    elif marching and must_test_to_march(game, hero) and not hero.did(Deed.MARCHED, Deed.FAILED_MARCH):
        yield _test_row(game, hero, TakeTest(id=hero.id, test=Purpose.MARCH), say("March test"))
    elif can_charge and profile.has(Rule.FRENZY) and not hero.did(Deed.RESTRAINED, Deed.RAGED):
        yield _test_row(game, hero, TakeTest(id=hero.id, test=Purpose.RESTRAINT), say("Hold back"))


def _test_row(game: Game, hero: Fighter, test: TakeTest, text: str) -> Row:
    passed = test.model_copy(update={"passed": True})
    failed = test.model_copy(update={"passed": False})
    buttons = [
        Button(say("Passed"), passed, "check"),
        Button(say("Failed"), failed, "close", rolls=True),
        roll_button(test),
    ]
    return Row(text, say("{leadership} or less on 2D6", leadership=game.profile_of(hero).leadership), buttons)


def _charge_row(game: Game, fighter: Fighter, order: Order) -> Row:
    target = str(order.target)
    needs = order.needs or 0
    buttons = charge_buttons(fighter.id, target, needs)
    if fighter.side is Side.ZOMBIE:  # its prey may want to react first
        buttons.append(
            Button(say("Declare"), Declare(id=fighter.id, target=target), pressed=fighter.aim == target)
        )
    name = namer(game)(target)
    text = (
        say("Must charge {target}", target=name)
        if fighter.did(Deed.RAGED)
        else say("Charge {target}", target=name)
    )
    # The charges on offer may be a moment old, and their target gone.
    prey = game.fighters.get(target)
    return Row(text, charge_needs(needs, face_charged(order, prey.pose) if prey else ""), buttons, target)
