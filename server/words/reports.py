"""What a player has tapped on their phone, where the story would have no other line for it."""

from collections.abc import Iterator

from rules.combat.charts import Fate
from rules.game import events
from rules.game.history import Step
from rules.game.reckoning import line_of
from rules.game.reports import holds_fire
from rules.game.state import REFORM_PHASES, EarlyDie, Game, Outcome, Phase
from rules.table import ModelId
from server.words.language import N_, listing, say, say_count
from server.words.names import Namer

_FATES = {
    Fate.DOWN: N_("knocked down"),
    Fate.DEAD: N_("dead"),
    Fate.TURNS: N_("turns"),
    Fate.STANDS: N_("stands up"),
}


def tapped(step: Step, player: ModelId, name: Namer) -> Iterator[str]:
    game = step.after
    kinds = {type(event) for event in step.entry.events}
    if early := [event.die for event in step.entry.events if isinstance(event, events.ToldEarly)]:
        line = _early_line(early[0], name(player))
        yield say("{results} (rolled).", results=line) if events.Rolled in kinds else f"{line}."
    elif holds_fire(game, player):
        yield say("Holds fire.")
    elif events.Aimed in kinds and not kinds & {events.Charged, events.Did}:
        yield say("Picks {target}.", target=name(str(game.fighters[player].aim)))
    elif events.Tallied in kinds:
        line = _line(game, player, name)
        yield say("{results} (rolled).", results=line) if events.Rolled in kinds else f"{line}."
    elif events.Seated in kinds:
        yield say("Signs up.")
    elif game.phase in REFORM_PHASES and events.Moved in kinds:
        yield say("Turns to face the enemy.")
    elif game.phase is Phase.HORDE_CHARGE:
        yield from _charges(step, player, name)


def _early_line(die: EarlyDie, who: str) -> str:
    if die.fate:
        return f"{who}: {say(_FATES[die.fate])}"
    return say("Safe") if die.phase is Phase.INFECTION else say("Stays down")


def _line(game: Game, player: ModelId, name: Namer) -> str:
    """All of a player's results in this phase, as they now stand."""
    results = []
    for actor, subject in line_of(game, player):
        if harms := listing(_harms(game.tally[actor, subject])):
            who = name(actor) if actor == subject else f"{name(actor)} \N{RIGHTWARDS ARROW} {name(subject)}"
            results.append(f"{who}: {harms}")
    if results:
        return "; ".join(results)
    return say("Nothing") if line_of(game, player) else say("Rubbed out")


def _harms(outcome: Outcome) -> Iterator[str]:
    if outcome.tokens:
        yield say_count("{count} token", "{count} tokens", outcome.tokens)
    if outcome.wounds:
        yield say_count("{count} wound", "{count} wounds", outcome.wounds)
    if outcome.fate:
        yield say(_FATES[outcome.fate])


def _charges(step: Step, player: ModelId, name: Namer) -> Iterator[str]:
    before = {order.id: order.dice for order in step.before.orders}
    for order in step.after.orders:
        if order.target == player and order.dice and order.dice != before.get(order.id):
            text = N_("{name} makes its charge.") if order.reached else N_("{name} falls short.")
            yield say(text, name=name(order.id))
