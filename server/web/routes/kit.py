"""The kit and the players' paper, to print."""

from flask import Blueprint, Response
from pydantic import Field

from server.printing.handout import handout_pdf
from server.printing.pdf import kit_pdf
from server.web.exchange import Body, download, evening, query
from vision.kit.codes import HEROES, USUAL_HEROES, USUAL_ZOMBIES, ZOMBIES

routes = Blueprint("kit", __name__)


class _Kit(Body, frozen=True):
    heroes: int = Field(default=USUAL_HEROES, ge=0, le=len(HEROES))
    zombies: int = Field(default=USUAL_ZOMBIES, ge=0, le=len(ZOMBIES))
    squares: bool = False


@routes.get("/api/kit.pdf")
def kit() -> Response:
    wish = query(_Kit)
    return download(kit_pdf(wish.heroes, wish.zombies, squares=wish.squares), "geheimnisnacht-kit.pdf")


@routes.get("/api/players.pdf")
def handout() -> Response:
    return download(handout_pdf(evening().host.snapshot.game), "geheimnisnacht-players.pdf")
