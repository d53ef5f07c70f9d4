"""The night's great moments: a hero's turning, a kill and a wave."""

from collections.abc import Iterator, Sequence
from typing import Literal

from typing_extensions import TypedDict

from rules.game import events
from rules.game.history import Step
from rules.game.state import Phase
from rules.table import ModelId, Point, Side
from server.words.story import line_of

MomentKind = Literal["turning", "kill", "wave"]


class MomentJson(TypedDict):
    key: str
    """The same in every language, and if the moment is undone and happens again in its round."""
    kind: MomentKind
    time_s: float
    model: ModelId | None
    """Who turned, or was destroyed."""
    at: Point | None
    """Where that model stood."""
    sentence: str


def moments_json(steps: Sequence[Step]) -> list[MomentJson]:
    """The moments of these steps, the oldest first."""
    return [moment for step in steps if step.after.phase is not Phase.SETUP for moment in _moments(step)]


def _moments(step: Step) -> Iterator[MomentJson]:
    for event in step.entry.events:
        match event:
            case events.Turned():
                yield _moment(step, "turning", line_of(step, event), event.id)
            # A hero who is killed turns in the same step, and that is the moment.
            # A zombie that nobody killed may only have been withdrawn.
            case events.Killed(side=Side.ZOMBIE, by=str()):
                yield _moment(step, "kill", line_of(step, event), event.id, event.by)
            case events.WaveCalled():
                yield _moment(step, "wave", line_of(step, event))


def _moment(
    step: Step, kind: MomentKind, sentence: str, model: ModelId | None = None, by: ModelId | None = None
) -> MomentJson:
    fighter = step.before.fighters.get(model or "")
    return {
        "key": " ".join(filter(None, (str(step.after.round), kind, model, by))),
        "kind": kind,
        "time_s": step.entry.time_s,
        "model": model,
        "at": (round(fighter.pose.x, 3), round(fighter.pose.y, 3)) if fighter else None,
        "sentence": sentence,
    }
