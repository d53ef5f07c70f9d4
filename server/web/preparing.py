"""Routes for getting an evening ready: the kit, the horde's size, and sharing."""

import time
from typing import cast

from flask import Blueprint, Response, current_app, request
from pydantic import Field

from server.errors import Problem
from server.files.json_file import validate
from server.live.forecast import Forecast
from server.printing.pdf import kit_pdf
from server.web.exchange import Body, answer, body, companion, download, evening, qr_code
from server.web.sharing import Sharing, addresses
from vision.kit.codes import HEROES, USUAL_HEROES, USUAL_ZOMBIES, ZOMBIES

preparing = Blueprint("preparing", __name__)


class _Kit(Body, frozen=True):
    heroes: int = Field(default=USUAL_HEROES, ge=0, le=len(HEROES))
    zombies: int = Field(default=USUAL_ZOMBIES, ge=0, le=len(ZOMBIES))
    squares: bool = False
    lang: str = "en"


@preparing.get("/api/kit.pdf")
def kit() -> Response:
    wish = validate(request.args.to_dict(), _Kit)
    return download(kit_pdf(wish.heroes, wish.zombies, squares=wish.squares), "geheimnisnacht-kit.pdf")


@preparing.get("/api/forecast")
def forecast() -> Response:
    running = companion().forecast
    return answer({"forecast": running and running.report()})


@preparing.post("/api/forecast")
def start_forecast() -> Response:
    companion().stop_forecast()
    companion().forecast = Forecast(evening().game, time.time())
    return forecast()


@preparing.post("/api/forecast/cancel")
def cancel_forecast() -> Response:
    companion().stop_forecast()
    return forecast()


@preparing.get("/api/sharing")
def sharing() -> Response:
    return answer({"addresses": addresses(), "address": _sharing().address, "url": _sharing().url})


class _Address(Body, frozen=True):
    address: str | None = Field(max_length=60)


@preparing.post("/api/sharing")
def share() -> Response:
    _sharing().share(body(_Address).address)
    return sharing()


@preparing.get("/api/sharing/<any(phone, master):whom>.svg")
def sharing_code(whom: str) -> Response:
    if (url := _sharing().url) is None:
        raise Problem("Sharing is off; turn it on first.")
    return qr_code(f"{url}phone" if whom == "phone" else f"{url}?key={companion().key}")


def _sharing() -> Sharing:
    return cast(Sharing, current_app.extensions["sharing"])
