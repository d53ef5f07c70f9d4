"""Who may call each route. One that is not listed here is refused to all."""

from flask import request
from werkzeug.exceptions import Forbidden

from server.web.exchange import Answer, answer
from server.web.faults import FaultJson
from server.web.guard import Caller, caller, must_wait
from server.words.language import say

NOBODY = Caller(0)
MASTER = Caller.GAME_MASTER
MASTER_OR_CAMERA = MASTER | Caller.PHONE_CAMERA
ANY_PAGE = MASTER | Caller.GUEST
ANY_BROWSER = ANY_PAGE | Caller.WITHOUT_THE_CODE
_BY_THE_CAMERAS_DOOR = Caller.PHONE_CAMERA | Caller.AT_THE_CAMERAS_DOOR
EVERYBODY = ANY_BROWSER | _BY_THE_CAMERAS_DOOR

ACCESS = {
    "static": EVERYBODY,
    "pages.words": EVERYBODY,
    "pages.game_masters_page": ANY_BROWSER,
    "pages.onlookers_page": ANY_BROWSER,
    "pages.camera_page": MASTER_OR_CAMERA,
    "state.pulse": ANY_PAGE,
    "state.state": ANY_PAGE,
    "state.speech": ANY_PAGE,
    "state.table_picture": ANY_PAGE,
    "state.model": ANY_PAGE,
    "state.probe": ANY_PAGE,
    "browser_camera.frame": MASTER_OR_CAMERA,
    "browser_camera.photo": MASTER,
    "browser_camera.phone_camera": MASTER,
    "browser_camera.open_the_door": MASTER,
    "browser_camera.phone_camera_code": MASTER,
    "camera": MASTER,
    "commands": MASTER,
    "demo": MASTER,
    "forecast": MASTER,
    "games": MASTER,
    "kit": MASTER,
    "layouts": MASTER,
    "profiles": MASTER,
    "projector": MASTER,
    "recordings": MASTER,
    "terrain": MASTER,
    "seat.own_seat": ANY_PAGE,
    "seat.take": ANY_PAGE,
    "seat.sign_up": ANY_PAGE,
    "seat.answer_request": MASTER,
    "seat.form_choices": ANY_PAGE,
    "seat.report": ANY_PAGE,
    "sharing": MASTER,
}
"""By the route's file in `routes`, and its function. A file that is all the game master's is listed whole."""


def check_access() -> Answer[FaultJson] | None:
    # With no such route, a page is let through to be told so.
    in_its_file = ACCESS.get(request.blueprint or "", NOBODY)
    allowed = ACCESS.get(request.endpoint, in_its_file) if request.endpoint else ANY_PAGE
    asking = caller()
    if asking in allowed:
        return None
    if asking is Caller.WITHOUT_THE_CODE and Caller.GUEST in allowed:
        return _ask_for_the_code()
    if asking not in _BY_THE_CAMERAS_DOOR:
        raise Forbidden(say("Only the game master can do that; use the game master's laptop."))
    if Caller.PHONE_CAMERA in allowed:
        raise Forbidden(say("This code is no longer good; scan the code on the laptop again."))
    raise Forbidden(say("This address only takes a phone's pictures; scan the code on the laptop again."))


def _ask_for_the_code() -> Answer[FaultJson]:
    if must_wait():
        error = say("Too many wrong codes have been tried; wait a minute, or scan the QR code.")
        return answer({"code": "too_many_guesses", "error": error}, 429)
    if "code" in request.args:
        error = say("That is not this table's code; ask the game master for it.")
        return answer({"code": "wrong_code", "error": error}, 403)
    error = say("This table has a code; ask the game master for it, and add it to the address as ?code=.")
    return answer({"code": "no_code", "error": error}, 403)
