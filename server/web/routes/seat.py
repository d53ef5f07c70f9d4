"""A player's own seat: taking it or asking for it, signing up, and reporting from it."""

import hashlib
import secrets

from flask import Blueprint, request
from typing_extensions import TypedDict
from werkzeug.exceptions import Forbidden

from rules.commands import AnyCommand
from rules.commands.command import Id
from rules.commands.setup import Enlist
from rules.game.fighter import Note, Player
from rules.play.play import Refusal
from rules.table import ModelId
from server.live.waiting_room import Phone, still_open
from server.views.choices import ChoicesJson, choices
from server.web.exchange import Answer, Body, Nothing, answer, companion, evening, takes_body
from server.web.guard import COOKIE_LASTS_S
from server.web.routes.commands import DecidedJson, host_of
from server.words.language import say

routes = Blueprint("seat", __name__)
_COOKIE = "geheimnisnacht_phone"


class OwnSeatJson(TypedDict):
    game: str
    hero: ModelId | None
    asking: bool
    """The phone waits for the game master's answer."""
    turned_away: bool


@routes.before_request
def _refuse_unless_allowed() -> None:
    if not companion().seats.phones.report:
        raise Forbidden(say("Phones can only look just now; tell the game master your result."))


@routes.get("/api/seat")
def own_seat() -> Answer[OwnSeatJson]:
    """Says where a phone sits. It gets its secret here first, so that no lost answer can lose the seat."""
    secret = request.cookies.get(_COOKIE) or secrets.token_urlsafe(24)
    seats, now, phone = companion().seats, evening().host.snapshot, _phone_with(secret)
    response: Answer[OwnSeatJson] = answer(
        {
            "game": now.name,
            "asking": any(each.phone.id == phone.id for each in still_open(seats.waiting_room.requests, now)),
            "hero": seats.hero_of(phone),
            "turned_away": seats.waiting_room.has_turned_away(phone),
        }
    )
    response.set_cookie(_COOKIE, secret, max_age=COOKIE_LASTS_S, httponly=True, samesite="Lax")
    return response


class _TakeSeat(Body, frozen=True):
    game: str
    hero: Id | None
    """None gives the seat up, or stops asking for one."""


@routes.post("/api/seat")
@takes_body
def take(body: _TakeSeat) -> Answer[OwnSeatJson]:
    companion().seats.take(body.game, _phone(), body.hero)
    return own_seat()


class _SignUp(Body, frozen=True):
    game: str
    player: Player
    note: Note = ""


@routes.post("/api/seat/sign-up")
@takes_body
def sign_up(body: _SignUp) -> Answer[OwnSeatJson]:
    companion().seats.sign_up(body.game, _phone(), Enlist(player=body.player, note=body.note))
    return own_seat()


@routes.get("/api/seat/choices")
def form_choices() -> Answer[ChoicesJson]:
    """What the sign-up form offers, without the two fields that name this machine's files."""
    return answer({**choices(evening().shelf), "profiles_path": "", "profiles_fault": None})


class _SendReport(Body, frozen=True):
    game: str
    seen: int
    command: AnyCommand


@routes.post("/api/seat/commands")
@takes_body
def report(body: _SendReport) -> Answer[DecidedJson]:
    host = host_of(body.game)
    companion().seats.report(body.game, _phone(), body.command, body.seen)
    return answer({"decision": host.snapshot.decision})


class _SeatAnswer(Body, frozen=True):
    request: Id
    yes: bool


@routes.post("/api/seats/answer")
@takes_body
def answer_request(body: _SeatAnswer) -> Answer[Nothing]:
    """The game master lets in a phone that has asked, or turns it away."""
    companion().seats.answer(body.request, yes=body.yes)
    return answer({})


def _phone() -> Phone:
    if not (secret := request.cookies.get(_COOKIE)):
        raise Refusal("no_cookie", "This browser has not kept the seat's cookie; allow cookies, and reload.")
    return _phone_with(secret)


def _phone_with(secret: str) -> Phone:
    return Phone(hashlib.sha256(secret.encode(errors="replace")).hexdigest(), request.remote_addr or "")
