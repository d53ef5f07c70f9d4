"""The Flask application."""

import mimetypes
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from flask import Flask, g

from server.live.companion import Companion
from server.web import guard
from server.web.access import check_access
from server.web.camera_door import CameraDoor
from server.web.closeup_cache import CloseupCache
from server.web.exchange import language
from server.web.faults import answer_faults
from server.web.receipts import answer_each_id_once
from server.web.routes import BLUEPRINTS
from server.web.sharing import Sharing
from server.web.sizes import limit_the_body
from server.web.state_cache import StateCache
from server.words.language import speaking

_PAGE = Path(__file__).parents[1] / "page"


def create_app(companion: Companion, host: str, port: int) -> Flask:
    # Python asks the Windows registry, which may name types that browsers refuse.
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/html", ".html")
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("image/svg+xml", ".svg")
    app = Flask(__name__, static_folder=_PAGE, static_url_path="/page")
    app.config.update(HOST=host)
    sharing = Sharing(app, host, port)
    states = StateCache(lambda: replace(companion.overview(), shared=sharing.is_on))
    app.extensions.update(companion=companion, states=states, sharing=sharing)
    app.extensions["closeups"] = CloseupCache()
    next_port = port + 1 if 0 < port < 65535 else 0
    app.extensions["camera_door"] = CameraDoor(app, companion.evening.shelf.folder, next_port)
    app.before_request(_speak_the_readers_language)
    app.teardown_request(lambda _error: g.pop("speech", ExitStack()).close())
    app.before_request(guard.refuse_strangers)
    app.before_request(guard.admit_by_code)
    app.before_request(check_access)
    app.before_request(limit_the_body)
    answer_each_id_once(app)
    app.after_request(guard.protect)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    answer_faults(app)
    return app


def _speak_the_readers_language() -> None:
    g.speech = ExitStack()
    g.speech.enter_context(speaking(language()))
