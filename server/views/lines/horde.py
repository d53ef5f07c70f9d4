"""The horde's turn: a line for each hero who is charged, and then the moves to make."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.charts import Fate
from rules.commands.command import Result
from rules.commands.movement import CallCharge, CarryOut, Flee, RollCharges, StandAndShoot
from rules.game.charges import chargers_of, may_flee
from rules.game.fighter import Fighter, is_near
from rules.game.landing import charge_as_it_stands, needs_a_hand
from rules.game.shots import parting_shot
from rules.game.state import Game
from rules.geometry import base_gap, bearing
from rules.horde.charge import BEST_ROLL, LEAST_ROLL, roll_needed
from rules.orders import Action, Order
from rules.table import ModelId, Pose, by_number
from server.views.cards import Button, Card, Row, name_and_marker, roll_button, rolls_of
from server.views.lines.moves import charge_buttons
from server.views.orders import places_of
from server.words.directions import face_charged, instruction
from server.words.language import N_, listing, say
from server.words.names import Namer, namer
from server.words.needs import charge_needs, shot_needs

_SIDES = N_("North side"), N_("East side"), N_("South side"), N_("West side")
_LONGEST_NAME = 14
"""Names are cut as on the table's drawing. With longer ones, forty moves would not fit a screen."""


def reaction_cards(game: Game) -> Iterator[Card]:
    for hero in game.heroes:
        if chargers := chargers_of(game, hero):
            yield _reaction_card(game, hero, chargers)


def horde_cards(game: Game) -> Iterator[Card]:
    """The moves, by the side of the table from which they are easiest to reach. Made ones stay listed."""
    name = _short_namer(game)
    places = places_of(game)
    sides: dict[str, list[Row]] = {side: [] for side in _SIDES}
    moves = {order.id: order for order in game.orders if _is_a_move(game, order)}
    for order in sorted(moves.values(), key=lambda order: by_number(order.id)):
        first = [name(other) for other in order.waits_for if other in moves]
        detail = say("after {names}", names=listing(first)) if first else ""
        made = not needs_a_hand(game, order)
        command = None if made else CarryOut(id=order.id)
        done = Button(say("Done"), command, "check", pressed=made, disabled=made, bare=True)
        text = f"{name(order.id)}: {instruction(order, places, name)}"
        icon = "close" if order.action is Action.CHARGE and order.reached is False else order.action
        row = Row(text, detail, [done], order.id, icon, key=order.id, faded=made)
        quarter = round(bearing(game.layout.middle, order.path[0]) / 90) % len(_SIDES)
        sides[_SIDES[quarter]].append(row)
    return (Card(say(side), rows=rows) for side, rows in sides.items() if rows)


def _short_namer(game: Game) -> Namer:
    def short(model_id: ModelId) -> str:
        name = namer(game)(model_id)
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"

    return short


def _is_a_move(game: Game, order: Order) -> bool:
    stood = Pose(*order.path[0], game.fighters[order.id].start.facing)
    return bool(order.reached) or needs_a_hand(game, order) or not is_near(stood, order.end)


def _reaction_card(game: Game, hero: Fighter, chargers: list[Fighter]) -> Card:
    charges = [_charge_row(game, hero, zombie) for zombie in chargers]
    shots = [row for zombie in chargers for row in _shot_rows(game, hero, zombie)]
    more = Card(
        name_and_marker(game, hero),
        say("Is fleeing.") if hero.fleeing else say("Holds, unless you say otherwise."),
        [*shots, *charges],
        [roll_button(Flee(id=hero.id), say("Flee"), disabled=not may_flee(game, hero))],
        rolls_of(game, [hero.id, *(zombie.id for zombie in chargers)]),
        hero.id,
    )
    rows = [_in_brief(row) for row in charges]
    if hero.fleeing:
        state = say("Is fleeing.")
    elif shots:
        state = say("May shoot.")
    else:
        state = ""
    return Card(more.title, state, rows, model=hero.id, more=more)


def _needs(game: Game, hero: Fighter, zombie: Fighter) -> int:
    if order := game.pending_for(zombie.id):
        return order.needs or 0
    return roll_needed(base_gap(game.model(hero), game.model(zombie)), game.profile_of(zombie).move)


def _in_brief(row: Row) -> Row:
    return replace(row, buttons=[button for button in row.buttons if not button.rolls], icon=None)


def _charge_row(game: Game, hero: Fighter, zombie: Fighter) -> Row:
    needs = _needs(game, hero, zombie)
    order = game.pending_for(zombie.id)
    if order is None:
        buttons = charge_buttons(zombie.id, hero.id, needs)
    else:
        made_it = CallCharge(id=zombie.id, made_it=True)
        failed = CallCharge(id=zombie.id, made_it=False)
        reached = order.reached if order.dice else charge_as_it_stands(game, order)
        buttons = [
            Button(say("Made it"), made_it, "check", pressed=reached is True, disabled=needs > BEST_ROLL),
            Button(say("Failed"), failed, "close", pressed=reached is False, disabled=needs <= LEAST_ROLL),
            roll_button(RollCharges(id=zombie.id), disabled=order.dice is not None),
        ]
    face = face_charged(order, hero.pose) if order and order.ends_in_contact else ""
    return Row(namer(game)(zombie.id), charge_needs(needs, face), buttons, zombie.id, Action.CHARGE)


def _shot_rows(game: Game, hero: Fighter, zombie: Fighter) -> Iterator[Row]:
    """Stand and shoot, which comes before the charger's dice."""
    shot = None if game.model(zombie).charge_dice else parting_shot(game, hero, zombie)
    if shot:
        outcomes = {say("Missed"): None, say("Down"): Fate.DOWN, say("Dead"): Fate.DEAD}
        shoot = StandAndShoot(id=hero.id, target=zombie.id)
        taps = [
            Button(text, shoot.model_copy(update={"result": Result(fate=fate)}), fate)
            for text, fate in outcomes.items()
        ]
        text = say("Stand and shoot at {target}", target=namer(game)(zombie.id))
        yield Row(text, shot_needs(shot), [*taps, roll_button(shoot)], zombie.id, "shot")
