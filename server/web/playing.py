"""Routes that change the game in hand."""

from typing import Annotated, Literal

from flask import Blueprint, Response
from pydantic import Field

from rules.combat.dice import MoreDice
from rules.commands import AnyCommand
from rules.play.play import Refusal
from server.live.host import Host
from server.web.exchange import Body, answer, body, companion, evening
from server.words.names import namer
from server.words.needs import roll_name

playing = Blueprint("playing", __name__)


class _Decision(Body, frozen=True):
    game: str
    decision: int
    """The last that the page saw."""


class _Order(_Decision, frozen=True):
    command: AnyCommand
    dice: list[Annotated[int, Field(ge=1, le=6)]] | None = Field(default=None, max_length=2000)


class _Steps(_Decision, frozen=True):
    kind: Literal["undo", "redo"]
    steps: int = Field(default=1, ge=1)


@playing.post("/api/commands")
def command() -> Response:
    """With typed dice that run out, nothing happens, and the answer asks for the next ones."""
    order = body(_Order)
    host = _host(order)
    try:
        host.command(order.command, order.decision, order.dice)
    except MoreDice as more:
        asked = f"{namer(host.snapshot.game)(more.who)}: {roll_name(more.purpose, more.needs)}"
        return answer({"more_dice": more.count, "text": asked, "decision": order.decision})
    return answer({"decision": host.snapshot.decision})


@playing.post("/api/steps")
def step() -> Response:
    steps = body(_Steps)
    host = _host(steps)
    host.step(steps.kind, steps.steps, steps.decision)
    return answer({"decision": host.snapshot.decision})


class _Demo(Body, frozen=True):
    wish: Literal["enter", "leave", "play", "pause"]


@playing.post("/api/demo")
def demo() -> Response:
    wish, program = body(_Demo).wish, companion()
    if wish == "enter":
        program.enter_demo()
    elif wish == "leave":
        program.leave_demo()
    elif program.demo:
        program.demo.playing = wish == "play"
    return answer()


def _host(decision: _Decision) -> Host:
    """Whoever gives the demo a command takes it over."""
    if demo := companion().demo:
        demo.playing = False
    host = evening().host
    if decision.game != host.name:
        raise Refusal("out_of_date", "The game has moved on; check the table and try again.")
    return host
