"""The game master's decisions, and taking them back."""

from typing import Annotated, Literal, NotRequired

from flask import Blueprint
from pydantic import Field
from typing_extensions import TypedDict

from rules.combat.dice import MoreDice
from rules.commands import AnyCommand
from rules.play.play import Refusal
from server.live.host import Host
from server.web.exchange import Answer, Body, answer, companion, evening, takes_body
from server.words.names import namer
from server.words.needs import roll_name

routes = Blueprint("commands", __name__)


class _Decision(Body, frozen=True):
    game: str
    decision: int
    """The last that the page saw."""


class _SendCommand(_Decision, frozen=True):
    command: AnyCommand
    dice: list[Annotated[int, Field(ge=1, le=6)]] | None = Field(default=None, max_length=2000)


class _Steps(_Decision, frozen=True):
    kind: Literal["undo", "redo"]
    steps: int = Field(default=1, ge=1)


class DecidedJson(TypedDict):
    decision: int
    more_dice: NotRequired[int]
    text: NotRequired[str]


@routes.post("/api/commands")
@takes_body
def command(body: _SendCommand) -> Answer[DecidedJson]:
    """With typed dice that run out, nothing happens, and the answer asks for the next ones."""
    host = _host(body)
    try:
        host.command(body.command, body.decision, body.dice)
    except MoreDice as more:
        asked = f"{namer(host.snapshot.game)(more.who)}: {roll_name(more.purpose, more.needs)}"
        return answer({"more_dice": more.count, "text": asked, "decision": body.decision})
    return answer({"decision": host.snapshot.decision})


@routes.post("/api/steps")
@takes_body
def step(body: _Steps) -> Answer[DecidedJson]:
    host = _host(body)
    host.step(body.kind, body.steps, body.decision)
    return answer({"decision": host.snapshot.decision})


def _host(decision: _Decision) -> Host:
    """Whoever gives the demo a command takes it over."""
    if demo := companion().demo:
        demo.playing = False
    host = evening().host
    if decision.game != host.name:
        raise Refusal("out_of_date", "The game has moved on; check the table and try again.")
    return host
