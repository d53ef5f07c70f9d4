"""The Flask application."""

import mimetypes
from contextlib import ExitStack
from pathlib import Path

from flask import Flask, Response, g
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from calibration.errors import TranslatableError
from rules.play.play import Refusal
from server.files.journal import NotSaved
from server.files.reading import MOST_MEGABYTES
from server.live.companion import Companion
from server.web import guard
from server.web.access import check_access
from server.web.camera_door import CameraDoor
from server.web.closeup_cache import CloseupCache
from server.web.exchange import answer, language
from server.web.routes import BLUEPRINTS
from server.web.sharing import Sharing
from server.web.state_cache import StateCache
from server.words.language import say, speaking, tell

_PAGE = Path(__file__).parents[1] / "page"


def create_app(companion: Companion, host: str, port: int) -> Flask:
    # Python asks the Windows registry, which may name types that browsers refuse.
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/html", ".html")
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__, static_folder=_PAGE, static_url_path="/page")
    app.config.update(HOST=host, MAX_CONTENT_LENGTH=MOST_MEGABYTES * 2**20)
    app.extensions.update(
        companion=companion, states=StateCache(companion.overview), sharing=Sharing(app, host, port)
    )
    app.extensions["closeups"] = CloseupCache()
    app.extensions["camera_door"] = CameraDoor(
        app, companion.evening.shelf.folder, port + 1 if 0 < port < 65535 else 0
    )
    app.before_request(_speak_the_readers_language)
    app.teardown_request(lambda _error: g.pop("speech", ExitStack()).close())
    app.before_request(guard.refuse_strangers)
    app.before_request(check_access)
    app.after_request(guard.protect)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.register_error_handler(Refusal, lambda refusal: _refused(refusal.code, tell(refusal), 409))
    app.register_error_handler(NotSaved, lambda fault: _refused("not_saved", tell(fault), 507))
    app.register_error_handler(TranslatableError, lambda fault: _refused("bad_input", tell(fault), 400))
    app.register_error_handler(HTTPException, _http_fault)
    return app


def _speak_the_readers_language() -> None:
    g.speech = ExitStack()
    g.speech.enter_context(speaking(language()))


def _http_fault(fault: HTTPException) -> Response:
    too_large = isinstance(fault, RequestEntityTooLarge)
    message = (
        say("That file is too large; check that it is the right one.") if too_large else fault.description
    )
    return _refused(fault.name.lower().replace(" ", "_"), message or fault.name, fault.code or 500)


def _refused(code: str, message: str, status: int) -> Response:
    return answer({"code": code, "error": message}, status)
