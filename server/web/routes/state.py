"""The game in hand, as every page sees it."""

import time
from typing import cast

from flask import Blueprint, Response, current_app
from typing_extensions import TypedDict
from werkzeug.exceptions import NotFound

from rules.game.layout import Coordinate
from server.camera.status import TablePicture
from server.views.camera import unread_card
from server.views.closeup import CloseupJson, ProbeJson, probe_spot
from server.views.speech import SpeechJson, speech_json
from server.views.state import StateJson, present_orders
from server.web.closeup_cache import CloseupCache
from server.web.exchange import Answer, Body, answer, companion, evening, jpeg, language, query
from server.web.guard import is_master
from server.web.state_cache import StateCache
from server.words.language import say

routes = Blueprint("state", __name__)


class PulseJson(TypedDict):
    version: str
    picture: str | None
    now_s: float
    position_s: float | None


@routes.get("/api/pulse")
def pulse() -> Answer[PulseJson]:
    """Small enough to ask for several times a second. It tells a page what to fetch afresh."""
    feed = evening().rig.feed
    picture, frame = (feed.picture, feed.frame) if feed else (None, None)
    return answer(
        {
            "version": _states().version(),
            "picture": picture.version if picture else None,
            "now_s": time.time(),
            "position_s": frame.time_s if feed and frame and feed.status.playback else None,
        }
    )


@routes.get("/api/state")
def state() -> Answer[StateJson]:
    if demo := companion().demo:
        demo.visit()
    return _states().state(language(), is_master())


@routes.get("/api/speech")
def speech() -> Answer[SpeechJson]:
    return answer(speech_json(companion().overview(), time.time(), master=is_master()))


@routes.get("/api/table.jpg")
def table_picture() -> Response:
    picture = _table_picture()
    return jpeg(picture.jpeg if picture else None)


@routes.get("/api/models/<model_id>")
def model(model_id: str) -> Answer[CloseupJson]:
    game = evening().game
    if model_id not in game.fighters:
        raise NotFound(say("There is no {id} in this game; choose a model on the table.", id=model_id))
    orders = present_orders(game, evening().adviser.advice.orders)
    view = _closeups().closeup(game, model_id, orders, language(), master=is_master())
    unread = is_master() and unread_card(
        _table_picture(), evening().link.status, game, game.fighters[model_id]
    )
    if unread:
        summary, *others = view["cards"]
        view = {**view, "cards": [summary, unread, *others]}
    return answer(view)


class _Spot(Body, frozen=True):
    x: Coordinate
    y: Coordinate
    hero: str | None = None


@routes.get("/api/probe")
def probe() -> Answer[ProbeJson]:
    spot, game = query(_Spot), evening().game
    return answer(probe_spot(game, spot.x, spot.y, next((h for h in game.heroes if h.id == spot.hero), None)))


def _table_picture() -> TablePicture | None:
    feed = evening().rig.feed
    return feed.picture if feed else None


def _closeups() -> CloseupCache:
    return cast(CloseupCache, current_app.extensions["closeups"])


def _states() -> StateCache:
    return cast(StateCache, current_app.extensions["states"])
