"""Routes that only look, and so are open to the TV and the phones."""

import threading
import time
from typing import Any

from flask import Blueprint, Response, current_app, redirect, request
from pydantic_core import to_json
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response as AnyResponse

from rules.game.layout import Coordinate
from server.files.json_file import validate
from server.live.companion import Companion
from server.views.camera import camera_json, health, unread_card
from server.views.chronicle import latest_lines
from server.views.closeup import closeup, probe_spot
from server.views.state import game_json, present_orders
from server.web.exchange import Body, answer, companion, encoded, evening, jpeg, language
from server.web.guard import is_master
from server.words.language import catalogue, say, tell

looking = Blueprint("looking", __name__)
_LINES_OF_STORY = 12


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
    lookout = evening().lookout
    picture = lookout and lookout.reader.watcher and f"{id(lookout)}.{lookout.reader.pictures}"
    position_s = lookout and lookout.video and lookout.position_s
    return answer(
        {"version": _version(companion()), "picture": picture, "now_s": time.time(), "position_s": position_s}
    )


@looking.get("/api/state")
def state() -> Response:
    if demo := companion().demo:
        demo.visit()
    cache: StateCache = current_app.extensions["states"]
    return encoded(cache.state(companion(), language(), is_master()))


@looking.get("/api/table.jpg")
def table_picture() -> Response:
    lookout = evening().lookout
    return jpeg(lookout.reader.top_view_jpeg() if lookout else None)


@looking.get("/api/models/<model_id>")
def model(model_id: str) -> Response:
    game = evening().game
    if model_id not in game.fighters:
        raise NotFound(say("There is no {id} in this game; choose a model on the table.", id=model_id))
    orders = present_orders(game, evening().adviser.advice.orders)
    view = closeup(game, game.fighters[model_id], orders, master=is_master())
    if is_master() and (unread := unread_card(evening().lookout, game, game.fighters[model_id])):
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


class StateCache:
    """The state is encoded once for each change and kind of reader, however many pages ask."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._states: dict[tuple[str, bool], tuple[str, bytes]] = {}

    def state(self, program: Companion, tongue: str, master: bool) -> bytes:
        with self._lock:
            version = _version(program)
            if self._states.get((tongue, master), ("",))[0] != version:
                self._states[tongue, master] = (
                    version,
                    to_json({"version": version, **_state(program, master)}),
                )
            return self._states[tongue, master][1]


def _version(program: Companion) -> str:
    """Changes whenever the state would."""
    now = program.evening
    host, lookout, snapshot = now.host, now.lookout, now.host.snapshot
    game_facts = (
        id(host),
        snapshot.revision,
        now.adviser.serial,
        bool(host.unsaved),
        snapshot.game.clock.left_at(time.time()) <= 0,
    )
    camera_facts = lookout and (
        id(lookout),
        lookout.reader.seen,
        lookout.reader.rings,
        now.camera_height,
        lookout.reader.watcher and lookout.reader.watcher.calibration,
        str(lookout.fault or lookout.reader.fault),
        bool(lookout.recorder),
        lookout.video and lookout.video.speed,
    )
    demo_facts = program.demo and program.demo.playing
    return f"{hash((program.key, game_facts, health(lookout), camera_facts, demo_facts)):x}"


def _state(program: Companion, master: bool) -> dict[str, Any]:
    now = program.evening
    host, lookout, advice = now.host, now.lookout, now.adviser.advice
    snapshot = host.snapshot
    seen = lookout.reader.seen if lookout and health(lookout) in ("watching", "still") else None
    fault = (host.unsaved or now.complaint) if master else None
    return game_json(snapshot.game, advice.orders, advice.charges, seen, time.time()) | {
        "game": host.name,
        "revision": snapshot.revision,
        "decision": snapshot.decision,
        "planning": advice.game is not snapshot.game,
        "can_undo": bool(snapshot.latest),
        "can_redo": snapshot.can_redo,
        "resumed": now.resumed_at == snapshot.decision,
        "story": latest_lines(snapshot.latest, _LINES_OF_STORY),
        "camera": camera_json(now, master=master),
        "demo": program.demo and {"playing": program.demo.playing, "can_leave": program.can_leave_demo},
        "fault": fault and tell(fault),
    }
