"""Letting phones and the TV look, and players report."""

from flask import Blueprint, Response, request
from pydantic import Field

from rules.commands.command import Id
from server.errors import Problem
from server.web.camera_door import camera_door
from server.web.exchange import Answer, Body, Nothing, answer, companion, qr_code, takes_body
from server.web.sharing import DoorJson, guests_door

routes = Blueprint("sharing", __name__)


class SharingJson(DoorJson):
    code: str
    """The letters that a guest types."""
    long_code: str
    """What the QR code carries in their place."""


@routes.before_app_request
def note_arrival() -> None:
    for url in guests_door().url, camera_door().url:
        guests_door().arrivals.note(url, request.host_url, request.remote_addr)


@routes.get("/api/sharing")
def sharing() -> Answer[SharingJson]:
    door, code = guests_door(), companion().admission.code
    return answer(
        {
            **door.arrivals.door_json(door.address, door.url),
            "code": code.letters,
            "long_code": code.long,
        }
    )


class DoorAddress(Body, frozen=True):
    address: str | None = Field(max_length=60)


@routes.post("/api/sharing")
@takes_body
def share(body: DoorAddress) -> Answer[SharingJson]:
    guests_door().share(body.address)
    companion().admission.remember_address(body.address)
    if body.address is None:
        guests_door().refuse_if_always_on()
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
    if (url := guests_door().url) is None:
        raise Problem("Sharing is off; turn it on first.")
    if whom == "master":
        return qr_code(f"{url}?key={companion().key}")
    return qr_code(f"{url}phone?code={companion().admission.code.long}")
