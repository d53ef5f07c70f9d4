"""Keeps other websites out altogether, and tells who is asking."""

from enum import Flag, auto
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, g, redirect, request
from werkzeug.exceptions import Forbidden
from werkzeug.wrappers import Response as AnyResponse

from server.live.admission import TooManyGuesses, matches
from server.web.exchange import companion
from server.words.language import say

GUESTS_DOOR = "geheimnisnacht.guests_door"
"""Set in the environment of requests that come in by the shared address."""
CAMERA_DOOR = "geheimnisnacht.camera_door"
"""Holds the camera's code, in the environment of requests that come in by https."""
_KEY_COOKIE = "geheimnisnacht_key"
_CODE_COOKIE = "geheimnisnacht_table"
COOKIE_LASTS_S = 400 * 24 * 3600
"""As long as browsers allow."""
_PROTECTIONS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Caller(Flag):
    GAME_MASTER = auto()
    GUEST = auto()
    """A phone or the TV, with the table's code."""
    WITHOUT_THE_CODE = auto()
    """Any other device on the network."""
    PHONE_CAMERA = auto()
    """A device that came in by the camera's door, with the camera's code."""
    AT_THE_CAMERAS_DOOR = auto()
    """A device that came in by the camera's door, without the code."""


def caller() -> Caller:
    if (code := request.environ.get(CAMERA_DOOR)) is not None:
        has_code = matches(request.args.get("code", ""), code)
        return Caller.PHONE_CAMERA if has_code else Caller.AT_THE_CAMERAS_DOOR
    if is_master():
        return Caller.GAME_MASTER
    has_cookie = companion().admission.is_long_code(request.cookies.get(_CODE_COOKIE, ""))
    return Caller.GUEST if has_cookie or "gave_the_code" in g else Caller.WITHOUT_THE_CODE


def is_master() -> bool:
    here = not request.environ.get(GUESTS_DOOR) and _is_loopback(request.remote_addr or "")
    return here or _is_key(request.cookies.get(_KEY_COOKIE, ""))


def refuse_strangers() -> None:
    """Refuses other websites, and any name for this server by which one could pass for it."""
    if not _is_ours(request.host):
        raise Forbidden(say("This server does not answer to that name; use the address that it printed."))
    own_origin = request.headers.get("Origin") in (None, f"{request.scheme}://{request.host}")
    own_site = request.headers.get("Sec-Fetch-Site") in (None, "same-origin", "none")
    if request.path.startswith("/api/") and not (own_origin and own_site):
        raise Forbidden(say("Other websites may not use this server; open its own page."))


def admit_by_code() -> None:
    """Lets in a request whose address holds the table's code, and gives it a cookie for the next ones."""
    if "code" not in request.args or caller() is not Caller.WITHOUT_THE_CODE:
        return
    admission = companion().admission
    long_code = admission.code.long  # read first, so that an old code can never earn a new cookie
    try:
        if not admission.accepts(request.args["code"], request.remote_addr or ""):
            return
    except TooManyGuesses:
        g.must_wait = True
        return
    g.gave_the_code = True

    @after_this_request
    def give_the_cookie(response: Response) -> Response:
        response.set_cookie(_CODE_COOKIE, long_code, COOKIE_LASTS_S, httponly=True, samesite="Lax")
        return response


def must_wait() -> bool:
    """Whether this request's code was not looked at, after too many wrong ones."""
    return "must_wait" in g


def welcome_with_key() -> AnyResponse | None:
    """If the address holds the game master's key, the answer that moves it into a cookie."""
    if not _is_key(request.args.get("key", "")):
        return None
    welcome = redirect("/")
    welcome.set_cookie(_KEY_COOKIE, companion().key, httponly=True, samesite="Lax")
    return welcome


def protect(response: Response) -> Response:
    response.headers.update(_PROTECTIONS)
    return response


def _is_key(text: str) -> bool:
    return matches(text, companion().key)


def _is_ours(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in ("localhost", current_app.config["HOST"].lower()) or bool(ip_address(name))
    except ValueError:
        return False


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
