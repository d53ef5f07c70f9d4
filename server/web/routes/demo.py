"""Entering, pausing and leaving the demo, and switching its projector."""

from typing import Literal

from flask import Blueprint

from server.web.exchange import Answer, Body, Nothing, answer, companion, takes_body

routes = Blueprint("demo", __name__)


class _DemoWish(Body, frozen=True):
    wish: Literal["enter", "leave", "play", "pause", "projector_on", "projector_off"]


@routes.post("/api/demo")
@takes_body
def demo(body: _DemoWish) -> Answer[Nothing]:
    wish, program = body.wish, companion()
    if wish == "enter":
        program.enter_demo()
    elif wish == "leave":
        program.leave_demo()
    elif program.demo and wish in ("projector_on", "projector_off"):
        program.demo.switch_projector(on=wish == "projector_on")
    elif program.demo:
        program.demo.playing = wish == "play"
    return answer({})
