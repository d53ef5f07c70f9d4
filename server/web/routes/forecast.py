"""How many zombies?"""

import time

from flask import Blueprint
from typing_extensions import TypedDict

from server.live.forecast import ForecastJson, Premises
from server.web.exchange import Answer, answer, companion, evening

routes = Blueprint("forecast", __name__)


class LatestForecastJson(TypedDict):
    forecast: ForecastJson | None


@routes.get("/api/forecast")
def forecast() -> Answer[LatestForecastJson]:
    running = companion().forecast
    return answer({"forecast": running.as_json() if running else None})


@routes.post("/api/forecast")
def start_forecast() -> Answer[LatestForecastJson]:
    companion().start_forecast(Premises.about(evening().game, time.time()))
    return forecast()


@routes.post("/api/forecast/cancel")
def cancel_forecast() -> Answer[LatestForecastJson]:
    companion().stop_forecast()
    return forecast()
