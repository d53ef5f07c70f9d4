"""What the game master should do now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.commands.movement import RollCharges
from rules.commands.phases import Advance, Roll
from rules.game.charges import is_free
from rules.game.state import COMBAT_PHASES, REFORM_PHASES, STAND_PHASES, TALLIED_PHASES, Game, Phase
from rules.orders import Order
from rules.play.flow import next_phase
from rules.play.horde import needs_a_hand, unrolled
from rules.table import ModelId
from server.views import fights, moves
from server.views.cards import Button, Card, roll_button
from server.words.language import N_, say, say_count
from server.words.names import PHASES

Charges = Mapping[ModelId, Sequence[Order]]

_HINTS = {
    Phase.SETUP: N_('Heroes within 6" of the centre. Zombies within 6" of an edge, facing in.'),
    Phase.INFECTION: N_("Each hero with tokens rolls a die. Tap those who turn."),
    Phase.HEROES_MOVE: N_("Charges first, then moves. Whoever moves or turns is heard."),
    Phase.SHOOTING: N_("Everybody rolls at once. Tap a miss too: a shot is heard."),
    Phase.STEERED_MOVE: N_("Players move their own zombies, or declare a charge."),
    Phase.HORDE_CHARGE: N_("The orders are frozen. Ask for reactions, then roll."),
    Phase.HORDE_MOVE: N_("Everybody moves the zombies near them onto their ghosts."),
    **dict.fromkeys(STAND_PHASES, N_("Each rolls a die. Tap those who stand.")),
    **dict.fromkeys(
        COMBAT_PHASES,
        N_(
            "Everybody rolls at once. Each hit on a hero is a token."
            " After the last wound, heroes die on 5+ and zombies on 6."
        ),
    ),
    **dict.fromkeys(REFORM_PHASES, N_("A hero who is fought from one side may turn to face it.")),
}


@dataclass(frozen=True)
class Panel:
    title: str
    hint: str
    cards: Sequence[Card]
    buttons: Sequence[Button]
    advance: Button
    next: str


def panel(game: Game, charges: Charges, now_s: float) -> Panel:
    upcoming = next_phase(game)
    if game.phase is not Phase.SETUP and game.clock.stops_play_at(now_s):
        advance, then = say("End the game"), ""
    else:
        advance, then = _advance_label(game, upcoming), say("Next: {phase}", phase=say(PHASES[upcoming]))
    return Panel(
        say(PHASES[game.phase]),
        say(_HINTS[game.phase]),
        list(_cards(game, charges)),
        _roll_all(game),
        Button(advance, Advance()),
        then,
    )


def _advance_label(game: Game, upcoming: Phase) -> str:
    if game.phase is Phase.SETUP:
        return say("Begin the game")
    if game.phase is Phase.HORDE_CHARGE:
        return say("Roll and move the horde") if unrolled(game) else say("Move the horde")
    if game.phase is Phase.HORDE_MOVE and (left := sum(needs_a_hand(game, order) for order in game.pending)):
        return say_count("All done ({count} left)", "All done ({count} left)", left)
    if list(Phase).index(upcoming) <= list(Phase).index(game.phase):
        return say("Next round")
    return say("Freeze the orders") if upcoming is Phase.HORDE_CHARGE else say("Move on")


def _roll_all(game: Game) -> list[Button]:
    if game.phase in TALLIED_PHASES:
        return [roll_button(Roll(), say("Roll the rest") if game.tally else say("Roll for everybody"))]
    return [roll_button(RollCharges(), say("Roll all charges"))] if unrolled(game) else []


def _cards(game: Game, charges: Charges) -> Iterable[Card]:
    phase = game.phase
    if phase in (Phase.HEROES_MOVE, Phase.STEERED_MOVE):
        movers = (f for f in game.players if f in game.in_play and f.side is phase.turn and is_free(game, f))
        steered = (f for f in movers if phase is Phase.HEROES_MOVE or f.steered)
        return [
            *moves.reaction_cards(game),
            *(moves.mover_card(game, f, charges.get(f.id, ())) for f in steered),
        ]
    if phase is Phase.HORDE_CHARGE:
        return moves.reaction_cards(game)
    if phase is Phase.HORDE_MOVE:
        return moves.horde_cards(game)
    if phase is Phase.SHOOTING:
        return fights.shooter_cards(game)
    if phase in COMBAT_PHASES:
        return fights.brawl_cards(game)
    return fights.reform_cards(game) if phase in REFORM_PHASES else fights.single_die_cards(game)
