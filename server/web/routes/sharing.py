"""Letting phones and the TV look, and players report."""

from typing import cast

from flask import Blueprint, Response, current_app
from pydantic import Field

from rules.commands.command import Id
from server.errors import Problem
from server.web.exchange import Answer, Body, Nothing, answer, companion, qr_code, takes_body
from server.web.sharing import DoorJson, Sharing, addresses

routes = Blueprint("sharing", __name__)


class SharingJson(DoorJson):
    code: str
    """The letters that a guest types."""
    long_code: str
    """What the QR code carries in their place."""


@routes.get("/api/sharing")
def sharing() -> Answer[SharingJson]:
    door, code = _sharing(), companion().admission.code
    return answer(
        {
            "addresses": addresses(),
            "address": door.address,
            "url": door.url,
            "code": code.letters,
            "long_code": code.long,
        }
    )


class _SharingAddress(Body, frozen=True):
    address: str | None = Field(max_length=60)


@routes.post("/api/sharing")
@takes_body
def share(body: _SharingAddress) -> Answer[SharingJson]:
    _sharing().share(body.address)
    companion().admission.remember_address(body.address)
    if body.address is None:
        _sharing().refuse_if_always_on()
    return sharing()


@routes.post("/api/sharing/new-code")
def change_code() -> Answer[SharingJson]:
    companion().admission.change_code()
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
    if whom == "master":
        return qr_code(f"{url}?key={companion().key}")
    return qr_code(f"{url}phone?code={companion().admission.code.long}")


def _sharing() -> Sharing:
    return cast(Sharing, current_app.extensions["sharing"])
