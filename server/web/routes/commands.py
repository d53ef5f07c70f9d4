"""The game master's decisions, and taking them back."""

from typing import Annotated, Literal, NotRequired, Self

from flask import Blueprint
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from rules.combat.dice import MoreDice
from rules.commands import AnyCommand
from server.live.host import Host
from server.web.exchange import Answer, Body, answer, companion, evening, takes_body
from server.words.language import say
from server.words.names import namer
from server.words.needs import roll_name

routes = Blueprint("commands", __name__)


class _SendCommand(Body, frozen=True):
    game: str
    decision: int | None = None
    """The command is refused unless this is the latest."""
    seen: int | None = None
    """The last decision that the sender saw. Later ones refuse the command only if they conflict."""
    command: AnyCommand
    dice: list[Annotated[int, Field(ge=1, le=6)]] | None = Field(default=None, max_length=2000)

    @model_validator(mode="after")
    def _says_what_it_saw(self) -> Self:
        if (self.decision is None) == (self.seen is None):
            raise ValueError("give either decision or seen")
        return self


class _Steps(Body, frozen=True):
    game: str
    decision: int
    kind: Literal["undo", "redo"]
    steps: int = Field(default=1, ge=1)
    noticed: int | None = None
    """The last decision that the sender has had time to read. An undo passes over others' later steps."""


class DecidedJson(TypedDict):
    decision: int
    more_dice: NotRequired[int]
    text: NotRequired[str]


@routes.post("/api/commands")
@takes_body
def command(body: _SendCommand) -> Answer[DecidedJson]:
    """Gives a command. If its typed dice run out, nothing happens, and the answer asks for more."""
    host = host_of(body.game)
    try:
        host.command(body.command, body.decision, body.dice, seen=body.seen)
    except MoreDice as more:
        asked = f"{namer(host.snapshot.game)(more.who)}: {roll_name(more.purpose, more.needs)}"
        return answer({"more_dice": more.count, "text": asked, "decision": host.snapshot.decision})
    return answer({"decision": host.snapshot.decision})


@routes.post("/api/steps")
@takes_body
def step(body: _Steps) -> Answer[DecidedJson]:
    host = host_of(body.game)
    if body.kind == "redo":
        host.redo(body.steps, body.decision)
    elif host.undo(body.steps, body.decision, body.noticed):
        text = say("What had just been reported in that phase went back with it; Redo brings it back.")
        return answer({"decision": host.snapshot.decision, "text": text})
    return answer({"decision": host.snapshot.decision})


def host_of(game: str) -> Host:
    """The host, if that game is still the open one. Whoever asks for the demo's takes it over."""
    if demo := companion().demo:
        demo.playing = False
    return evening().host_of(game)
