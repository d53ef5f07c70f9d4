"""Undoing a step that phones or the camera have since buried: all is undone, and theirs is said again."""

from collections.abc import Sequence

from rules.combat.dice import MoreDice
from rules.game.events import Entered, Rolled
from rules.game.history import Entry, History, Step, spent_markers
from rules.game.state import Game
from rules.play.play import Refusal, moved_on
from rules.play.witness import caught_up
from server.live.decisions import Decision


def undo_beneath(history: History, steps: int, later: Sequence[Decision], now_s: float) -> list[Decision]:
    """The decisions that take back `steps` steps from beneath the `later` ones. Nothing changes.

    If those steps began a phase, what has been said in it goes with them, and the undo is all there is.
    """
    undo = Entry(kind="undo", time_s=now_s, steps=steps + len(later))
    undone = history.undone_by(undo)
    meant, kept = undone[:steps], undone[steps:]
    decisions = [Decision(caught_up(history, undo))]
    if not later:
        return decisions
    if any(step.begins_a_phase for step in meant):
        if any(step.begins_a_phase for step in kept):
            raise moved_on()
        return decisions
    trial = history.fork()
    trial.add(decisions[0].entry)
    for decision in later:
        decisions.append(_said_again(decision, trial.game))
        trial.add(decisions[-1].entry)
    if _loses_a_move(meant, kept, history.game, trial.game):
        raise _built_on()
    return decisions


def _said_again(decision: Decision, game: Game) -> Decision:
    assert decision.again
    try:
        entry = decision.again(game)
    except (Refusal, MoreDice) as error:
        raise _built_on() from error
    if _upshot(entry) != _upshot(decision.entry):
        raise _built_on()
    return Decision(entry, decision.commands, decision.again)


def _upshot(entry: Entry) -> list[object]:
    """What must come out as before: the rolls, which players have seen, and the ids, by which they sit."""
    return [
        event.fighter.id if isinstance(event, Entered) else event
        for event in entry.events
        if isinstance(event, Entered | Rolled)
    ]


def _loses_a_move(meant: Sequence[Step], kept: Sequence[Step], before: Game, after: Game) -> bool:
    """Whether a model would get a ghost to go back to, though no step that was meant had moved it."""
    spent = {marker for step in kept for marker in spent_markers(step, before)}
    spent -= {marker for step in meant for marker in spent_markers(step, before)}
    return any(
        each.marker in spent and each.id in after.fighters and after.fighters[each.id].pose != each.pose
        for each in before.in_play
    )


def _built_on() -> Refusal:
    return Refusal(
        "out_of_date", "A phone or the camera has just built on that step; check the story, and undo again."
    )
