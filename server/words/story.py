"""The game's events in plain words."""

from collections.abc import Iterator

from rules.combat.dice import Roll
from rules.game import events
from rules.game.brawls import is_horde
from rules.game.events import Event
from rules.game.fighter import Deed
from rules.game.history import Step
from rules.game.state import Ending, Phase, Wave
from rules.table import ModelId, Side
from server.words.findings import finding_line
from server.words.language import N_, listing, say, say_count
from server.words.names import EDGES, PURPOSES, Namer, ending_name, namer
from server.words.needs import roll_name
from server.words.reports import tapped

_DEEDS = {
    Deed.NOISE: N_("{name} makes a noise."),
    Deed.SHOT: N_("{name} shoots."),
    Deed.STOOD_AND_SHOT: N_("{name} stands and shoots."),
    Deed.FLED_A_CHARGE: N_("{name} flees."),
    Deed.FLED_ON: N_("{name} runs on."),
}


def lines_of(step: Step, *, dice: bool = False) -> Iterator[str]:
    lines = _what_happened(step, dice)
    match step.entry.events:
        case (events.Reported(id=player), *_):
            name = _namer_over(step)
            for line in [*lines, *tapped(step, player, name)] or [say("Done.")]:
                yield say("{name}'s phone: {line}", name=name(player), line=line)
        case (events.Concluded(), *_):
            finding = finding_line(step)
            yield say("Seen on the table: {line}", line=finding)
            yield from (line for line in lines if line not in finding)
        case _:
            yield from lines


def line_of(step: Step, event: Event) -> str:
    """One event of a step in words, or nothing if it has none."""
    name = _namer_over(step)
    line = _of_a_model(event, name) if isinstance(event, events.ModelEvent) else _of_the_game(event, name)
    return line or ""


def wave_line(wave: Wave) -> str:
    edges = listing(say(EDGES[edge]) for edge in wave.edges)
    return say_count(
        "{count} zombie arrives: {edges}.", "{count} zombies arrive: {edges}.", wave.due, edges=edges
    )


def _what_happened(step: Step, dice: bool) -> Iterator[str]:
    after = step.after
    happenings = step.entry.events
    name = _namer_over(step)
    if after.phase is Phase.SETUP:
        happenings = tuple(e for e in happenings if isinstance(e, events.Entered) and e.fighter.player)
    if step.settles_the_table and happenings:
        taken = any(isinstance(event, events.Moved) for event in happenings)
        yield say("The table is taken as it is.") if taken else say("The game keeps its own places.")
        return
    by_hand = all(
        isinstance(event, events.Moved | events.Parted | events.OrdersGiven) for event in happenings
    )
    newcomers_are_told = any(isinstance(event, events.Arrived | events.CameBack) for event in happenings)
    for event in happenings:
        match event:
            case events.Rolled() if dice:
                yield _roll(event.roll, name)
            case events.Moved() if by_hand:
                yield say("{name} is moved by hand.", name=name(event.id))
            case events.PhaseBegan(phase=Phase.HORDE_MOVE):
                for order in after.orders:
                    if order.reached:
                        yield say(
                            "{name} charges {target}.", name=name(order.id), target=name(str(order.target))
                        )
            case events.Engaged() if step.before.phase is Phase.HORDE_MOVE:
                continue  # told as a charge, since the camera ticks most of them off
            case events.Overruled() if step.before.phase is not after.phase or after.phase_closed:
                continue  # it is only carried over, or spent
            case events.Entered() if newcomers_are_told:
                continue  # a wave is told as it is called, and a body that is left is no news
            case events.Restored() | events.LaidOut() if step.conclusion:
                continue  # it is not the game master's doing
            case events.Ended(ending=Ending()):
                yield f"{ending_name(after)}."
            case _:
                if line := line_of(step, event):
                    yield line


def _namer_over(step: Step) -> Namer:
    """What to call each model in a step. A hero keeps its name in the one in which the horde takes it."""

    def name(model_id: ModelId) -> str:
        was = step.before.fighters.get(model_id)
        lost = was and was.side is Side.HERO and is_horde(step.after.fighters.get(model_id, was))
        return namer(step.before if lost else step.after)(model_id)

    return name


def _roll(roll: Roll, name: Namer) -> str:
    return f"{name(roll.who)}, {roll_name(roll.purpose, roll.needs)}: {listing(map(str, roll.dice))}"


def _of_the_game(event: Event, name: Namer) -> str | None:
    match event:
        case events.RoundBegan():
            return say("Round {round} begins.", round=event.round)
        case events.Entered():
            return say("{name} joins the game.", name=name(event.fighter.id))
        case events.Engaged():
            return say(
                "{hero} and {zombie} close in combat.", hero=name(event.hero), zombie=name(event.zombie)
            )
        case events.Parted():
            return say("{hero} and {zombie} part.", hero=name(event.hero), zombie=name(event.zombie))
        case events.Ended():
            return say("The game goes on.")
        case events.LaidOut():
            return say("The terrain is changed.")
        case events.WaveCalled():
            return wave_line(event.wave)
        case events.ScenarioSet():
            return say("The evening's rules are changed.")
        case events.RulesSet():
            return say("The house rules are changed.")
    return None


def _of_a_model(event: events.ModelEvent, name: Namer) -> str | None:
    who = name(event.id)
    match event:
        case events.Did() if event.deed in _DEEDS:
            return say(_DEEDS[event.deed], name=who)
        case events.Silenced():
            return say("{name} has kept quiet.", name=who)
        case events.Charged(reached=True):
            return say("{name} charges {target}.", name=who, target=name(event.target))
        case events.Charged():
            return say("{name} charges {target}, and falls short.", name=who, target=name(event.target))
        case events.Tested(passed=True):
            return say("{name} passes the {test}.", name=who, test=say(PURPOSES[event.test]))
        case events.Tested():
            return say("{name} fails the {test}.", name=who, test=say(PURPOSES[event.test]))
        case events.Infected():
            return say_count(
                "{name} has {count} infection token.",
                "{name} has {count} infection tokens.",
                event.tokens,
                name=who,
            )
        case events.WoundsSet():
            return say_count(
                "{name} has {count} wound left.", "{name} has {count} wounds left.", event.wounds, name=who
            )
        case events.KnockedDown(by=str(by)):
            return say("{by} knocks {name} down.", name=who, by=name(by))
        case events.KnockedDown():
            return say("{name} is knocked down.", name=who)
        case events.StoodUp():
            return say("{name} stands up.", name=who)
        case events.Killed(by=str(by), side=Side.HERO):
            return say("{by} kills {name}.", name=who, by=name(by))
        case events.Killed(by=str(by)):
            return say("{by} destroys {name}.", name=who, by=name(by))
        case events.Killed() | events.Withdrawn():
            return say("{name} is taken off the table.", name=who)
        case events.Turned(steered=True):
            return say("{name} turns, and hunts the living.", name=who)
        case events.Turned():
            return say("{name} turns, and is lost to the horde.", name=who)
        case events.CameBack():
            return say("{name} comes back as a new hero.", name=who)
        case events.Restored():
            return say("The game master brings {name} back.", name=who)
        case events.Overruled(prey=str(prey)):
            return say("The game master sends {name} after {target}.", name=who, target=name(prey))
        case events.Overruled():
            return say("{name} follows its own senses again.", name=who)
        case events.ScoreCorrected():
            return say("The game master corrects the kills of {name}.", name=who)
        case events.Bound():
            return say("{name} now stands on marker {marker}.", name=who, marker=event.marker)
    return None
