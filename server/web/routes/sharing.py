"""Letting phones and the TV look, and players report."""

from typing import cast

from flask import Blueprint, Response, current_app
from pydantic import Field

from rules.commands.command import Id
from server.errors import Problem
from server.web.exchange import Answer, Body, Nothing, answer, companion, qr_code, takes_body
from server.web.sharing import DoorJson, Sharing, addresses

routes = Blueprint("sharing", __name__)


@routes.get("/api/sharing")
def sharing() -> Answer[DoorJson]:
    return answer({"addresses": addresses(), "address": _sharing().address, "url": _sharing().url})


class _SharingAddress(Body, frozen=True):
    address: str | None = Field(max_length=60)


@routes.post("/api/sharing")
@takes_body
def share(body: _SharingAddress) -> Answer[DoorJson]:
    _sharing().share(body.address)
    companion().home_seats.remember_address(body.address)
    return sharing()


class _AllowReports(Body, frozen=True):
    allowed: bool


@routes.post("/api/seats")
@takes_body
def allow_reports(body: _AllowReports) -> Answer[Nothing]:
    companion().seats.allow(body.allowed)
    return answer({})


class _FreeSeat(Body, frozen=True):
    game: str
    hero: Id


@routes.post("/api/seats/free")
@takes_body
def free_seat(body: _FreeSeat) -> Answer[Nothing]:
    companion().seats.free(body.game, body.hero)
    return answer({})


@routes.get("/api/sharing/<any(phone, master):whom>.svg")
def sharing_code(whom: str) -> Response:
    if (url := _sharing().url) is None:
        raise Problem("Sharing is off; turn it on first.")
    return qr_code(f"{url}phone" if whom == "phone" else f"{url}?key={companion().key}")


def _sharing() -> Sharing:
    return cast(Sharing, current_app.extensions["sharing"])
