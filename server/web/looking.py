"""Routes that only look, and so are open to the TV and the phones."""

import time
from typing import cast

from flask import Blueprint, Response, current_app, redirect, request
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response as AnyResponse

from rules.game.layout import Coordinate
from server.camera.status import TablePicture
from server.files.json_file import validate
from server.views.camera import unread_card
from server.views.closeup import closeup, probe_spot
from server.views.state import present_orders
from server.web.exchange import Body, answer, companion, encoded, evening, jpeg, language
from server.web.guard import is_master
from server.web.state_cache import StateCache
from server.words.language import catalogue, say

looking = Blueprint("looking", __name__)


@looking.get("/")
def game_masters_page() -> AnyResponse:
    return current_app.send_static_file("index.html") if is_master() else redirect("/phone")


@looking.get("/tv")
@looking.get("/phone")
def onlookers_page() -> Response:
    return current_app.send_static_file("index.html")


@looking.get("/api/words")
def words() -> Response:
    return answer(catalogue(language()))


@looking.get("/api/pulse")
def pulse() -> Response:
    """Small enough to ask for several times a second. It tells a page what to fetch afresh."""
    feed = evening().rig.feed
    picture, frame = (feed.picture, feed.frame) if feed else (None, None)
    return answer(
        {
            "version": _states().version(),
            "picture": picture and picture.version,
            "now_s": time.time(),
            "position_s": frame.time_s if feed and frame and feed.status.playback else None,
        }
    )


@looking.get("/api/state")
def state() -> Response:
    if demo := companion().demo:
        demo.visit()
    return encoded(_states().state(language(), is_master()))


@looking.get("/api/table.jpg")
def table_picture() -> Response:
    picture = _table_picture()
    return jpeg(picture.jpeg if picture else None)


@looking.get("/api/models/<model_id>")
def model(model_id: str) -> Response:
    game = evening().game
    if model_id not in game.fighters:
        raise NotFound(say("There is no {id} in this game; choose a model on the table.", id=model_id))
    orders = present_orders(game, evening().adviser.advice.orders)
    view = closeup(game, game.fighters[model_id], orders, master=is_master())
    unread = is_master() and unread_card(
        _table_picture(), evening().link.status, game, game.fighters[model_id]
    )
    if unread:
        view["cards"].insert(1, unread)
    return answer(view)


class _Spot(Body, frozen=True):
    x: Coordinate
    y: Coordinate
    hero: str | None = None
    lang: str = "en"


@looking.get("/api/probe")
def probe() -> Response:
    spot, game = validate(request.args.to_dict(), _Spot), evening().game
    return answer(probe_spot(game, spot.x, spot.y, next((h for h in game.heroes if h.id == spot.hero), None)))


def _table_picture() -> TablePicture | None:
    feed = evening().rig.feed
    return feed.picture if feed else None


def _states() -> StateCache:
    return cast(StateCache, current_app.extensions["states"])
