"""What the game master should do now."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.commands.movement import CallCharge, RollCharges
from rules.commands.phases import Advance, RollFor
from rules.game.fighter import MarkerId
from rules.game.landing import charge_as_it_stands, left_standing, needs_a_hand
from rules.game.state import (
    COMBAT_PHASES,
    HORDE_PHASES,
    ONE_DIE_PHASES,
    REFORM_PHASES,
    STAND_PHASES,
    TALLIED_PHASES,
    Game,
    Phase,
)
from rules.orders import Order
from rules.play.flow import yet_to_roll
from rules.play.horde import unrolled
from rules.play.outlook import Outlook, outlook
from rules.table import ModelId
from server.views.cards import Button, Card, roll_button
from server.views.evenings import unfairness_text
from server.views.lines.fights import brawl_cards, reform_cards
from server.views.lines.horde import horde_cards, reaction_cards
from server.views.lines.just_the_horde import act_cards
from server.views.lines.moves import mover_card
from server.views.lines.shooting import shooter_cards
from server.views.lines.single_dice import beside_card, single_die_cards
from server.words.language import N_, listing, say, say_count
from server.words.names import namer, phase_name

Charges = Mapping[ModelId, Sequence[Order]]

_HINTS = {
    Phase.SETUP: N_('Heroes within 6" of the centre. Zombies within 6" of an edge, facing in.'),
    Phase.INFECTION: N_("Each hero with tokens rolls a die. Tap those who turn."),
    Phase.HEROES_MOVE: N_("Charges first, then moves. Whoever moves or turns is heard."),
    Phase.SHOOTING: N_("Roll to hit, then to wound. Tap a miss too: a shot is heard."),
    Phase.STEERED_MOVE: N_("Players move their own zombies, or declare a charge."),
    Phase.HORDE_CHARGE: N_(
        "Ask for reactions, then roll. With a camera, a moved charger is marked by itself."
    ),
    Phase.HORDE_MOVE: N_(
        "Everybody moves the zombies near them to their ghosts. A charger's collar touches its prey's."
    ),
    **dict.fromkeys(STAND_PHASES, N_("Each rolls a die. Tap those who stand.")),
    **dict.fromkeys(
        COMBAT_PHASES,
        N_(
            "Roll to hit, then to wound; the victim rolls to save. Each hit on a hero is a token."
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
    warning: str
    """What to say once, before the large button is let move on."""


def panel(game: Game, charges: Charges, now_s: float, in_view: Collection[MarkerId] = ()) -> Panel:
    ahead = outlook(game, now_s, in_view)
    return Panel(
        title=phase_name(game, game.phase),
        hint=_hint(game, in_view),
        cards=[*phase_cards(game, charges), *(beside_card(game, then) for then in ahead.beside)],
        buttons=_for_the_rest(game),
        advance=Button(_advance_label(game, ahead), Advance(past=tuple(then.phase for then in ahead.passed))),
        next=" ".join([*_reminders(game, ahead), _next(game, ahead)]).strip(),
        warning=_warning(game, ahead, in_view),
    )


def _reminders(game: Game, ahead: Outlook) -> list[str]:
    """What the large button would pass over."""
    untold = {then.phase for then in ahead.beside if yet_to_roll(then)}
    stands, infects = not untold.isdisjoint(STAND_PHASES), Phase.INFECTION in untold
    due = {
        N_("Rolls no dice."): game.phase in ONE_DIE_PHASES and not untold,
        N_("Heroes may turn to face."): any(then.phase in REFORM_PHASES for then in ahead.passed),
        N_("Roll to stand up first."): stands and not infects,
        N_("Roll for infection first."): infects and not stands,
        N_("Roll the dice above first."): stands and infects,
    }
    return [say(text) for text, is_due in due.items() if is_due]


def _next(game: Game, ahead: Outlook) -> str:
    if game.phase is Phase.SETUP and (unfairness := unfairness_text(game)):
        return unfairness
    if ahead.stops == (None,):
        return ""
    first, *others = (_stop_name(game, phase) for phase in ahead.stops)
    if others:
        return say("Next: {phase} or {other}, as the dice fall", phase=first, other=others[0])
    return say("Next: {phase}", phase=first)


def _stop_name(game: Game, phase: Phase | None) -> str:
    if phase is None:
        return say("The end of the game")
    if phase is Phase.HORDE_CHARGE and not game.options.just_the_horde:
        return say("The horde's turn")  # whether it begins with charges is known only once it is planned
    return phase_name(game, phase)


def _hint(game: Game, in_view: Collection[MarkerId]) -> str:
    if game.options.just_the_horde and game.phase is Phase.HEROES_MOVE:
        if in_view:
            return say("Just play: move the heroes, then the zombies. Tap only who shot.")
        return say("Mark who shot. Tap a model on the table when it falls, stands, dies or turns.")
    return say(_HINTS[game.phase])


def _warning(game: Game, ahead: Outlook, in_view: Collection[MarkerId]) -> str:
    if game.wave.due and Phase.HORDE_CHARGE in ahead.stops and game.phase not in HORDE_PHASES:
        return say_count(
            "{count} zombie of the wave is still to arrive.",
            "{count} zombies of the wave are still to arrive.",
            game.wave.due,
        )
    left = left_standing(game, in_view) if game.phase is Phase.HORDE_MOVE else []
    names = listing(namer(game)(zombie.id) for zombie in left)
    return say("Nobody has moved {names}.", names=names) if left else ""


def _advance_label(game: Game, ahead: Outlook) -> str:
    if game.phase is Phase.SETUP:
        return say("Begin the game")
    upcoming = ahead.stops[0]
    if ahead.stops == (None,):
        return say("End the game")
    if game.phase is Phase.HORDE_CHARGE:
        unknown = any(charge_as_it_stands(game, order) is None for order in unrolled(game))
        return say("Roll and move the horde") if unknown else say("Move the horde")
    if game.phase is Phase.HORDE_MOVE:
        left = [order for order in game.pending if needs_a_hand(game, order)]
        if left:
            return say_count("All done ({count} left)", "All done ({count} left)", len(left))
    if upcoming is None or len(ahead.stops) > 1:
        return say("Move on")
    if list(Phase).index(upcoming) <= list(Phase).index(game.phase):
        return say("Next round")
    if game.options.just_the_horde:
        return say("Move the horde")
    return say("Freeze the orders") if upcoming is Phase.HORDE_CHARGE else say("Move on")


def _for_the_rest(game: Game) -> list[Button]:
    """What settles everybody who has no result yet. These stay in place when nobody is left."""
    if game.phase in TALLIED_PHASES:
        return [roll_button(RollFor(and_beside=True), say("Roll the rest"))]
    if game.phase is not Phase.HORDE_CHARGE:
        return []
    settled = not unrolled(game)
    return [
        Button(say("The rest made it"), CallCharge(made_it=True), "check", disabled=settled),
        Button(say("The rest failed"), CallCharge(made_it=False), "close", disabled=settled),
        roll_button(RollCharges(), say("Roll the rest"), disabled=settled),
    ]


def phase_cards(game: Game, charges: Charges) -> Iterable[Card]:
    phase = game.phase
    if game.options.just_the_horde and phase is Phase.HEROES_MOVE:
        return act_cards(game)
    if phase in (Phase.HEROES_MOVE, Phase.STEERED_MOVE):
        movers = game.heroes if phase is Phase.HEROES_MOVE else [z for z in game.zombies if z.steered]
        return [*(mover_card(game, f, charges.get(f.id, ())) for f in movers), *reaction_cards(game)]
    if phase is Phase.HORDE_CHARGE:
        return reaction_cards(game)
    if phase is Phase.HORDE_MOVE:
        return horde_cards(game)
    if phase is Phase.SHOOTING:
        return shooter_cards(game)
    if phase in COMBAT_PHASES:
        return brawl_cards(game)
    if phase in REFORM_PHASES:
        return reform_cards(game)
    return single_die_cards(game)
