"""Keeps other websites out altogether, and lets phones look but not touch."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, current_app, redirect, request
from werkzeug.exceptions import Forbidden
from werkzeug.wrappers import Response as AnyResponse

from server.web.exchange import companion
from server.words.language import say

GUESTS_DOOR = "geheimnisnacht.guests_door"
"""Set in the environment of requests that come in by the shared address."""
CAMERA_DOOR = "geheimnisnacht.camera_door"
"""Holds the camera's code, in the environment of requests that come in by https."""
_OPEN_AT_THE_CAMERA_DOOR = "static", "looking.words", "sending_frames.camera_page", "sending_frames.frame"
_KEY_COOKIE = "geheimnisnacht_key"
_PROTECTIONS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none';"
    " form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def is_master() -> bool:
    here = not request.environ.get(GUESTS_DOOR) and _is_loopback(request.remote_addr or "")
    return here or _is_key(request.cookies.get(_KEY_COOKIE, ""))


def refuse_strangers() -> AnyResponse | None:
    """A name that is not ours is how another website would pass for this one."""
    if not _is_ours(request.host):
        raise Forbidden(say("This server does not answer to that name; use the address that it printed."))
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    foreign = origin not in (None, f"{request.scheme}://{request.host}") or site not in (
        None,
        "same-origin",
        "none",
    )
    if foreign and request.path.startswith("/api/"):
        raise Forbidden(say("Other websites may not use this server; open its own page."))
    if CAMERA_DOOR in request.environ and request.endpoint not in _OPEN_AT_THE_CAMERA_DOOR:
        raise Forbidden(say("This address only takes a phone's pictures; scan the code on the laptop again."))
    if request.path == "/" and _is_key(request.args.get("key", "")):
        welcome = redirect("/")
        welcome.set_cookie(_KEY_COOKIE, companion().key, httponly=True, samesite="Lax")
        return welcome
    return None


def require_master() -> None:
    if not is_master():
        raise Forbidden(say("Only the game master can do that; use the game master's laptop."))


def require_master_or_camera() -> None:
    if (code := request.environ.get(CAMERA_DOOR)) is None:
        require_master()
    elif not _matches(request.args.get("code", ""), code):
        raise Forbidden(say("This code is no longer good; scan the code on the laptop again."))


def protect(response: Response) -> Response:
    response.headers.update(_PROTECTIONS)
    return response


def _is_key(text: str) -> bool:
    return _matches(text, companion().key)


def _matches(text: str, secret: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), secret.encode())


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
