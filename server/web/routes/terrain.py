"""Terrain that the camera traces."""

from flask import Blueprint
from typing_extensions import TypedDict

from rules.game.layout import Coordinate
from rules.game.state import Phase
from rules.game.tracing import is_listed
from server.camera.stills import Still
from server.web.exchange import Answer, Body, Nothing, answer, evening, takes_body
from server.web.routes.commands import host_of
from server.words.language import tell
from server.words.shipped import distinct_name

routes = Blueprint("terrain", __name__)


@routes.post("/api/terrain/mat")
def remember_the_mat() -> Answer[Nothing]:
    evening().tracer.remember_the_mat(evening().host.name, *_stills_and_height())
    return answer({})


class _Trace(Body, frozen=True):
    game: str
    afresh: bool = False
    """Every piece is sought, and the layout loses those that are not found."""


class TracingJson(TypedDict):
    has_mat: bool
    photos: int
    unlisted: int
    """How many pieces stand on the table that the layout lacks, and that have not been added unasked."""
    astray: list[str]
    """The names of the outlines in which the camera sees no piece, or one that lies to a side."""
    fault: str | None


@routes.post("/api/terrain/trace")
@takes_body
def trace(body: _Trace) -> Answer[TracingJson]:
    tracer, layout = evening().tracer, evening().game.layout
    if not tracer.mats.has((layout.width, layout.depth)):
        return answer({"has_mat": False, "photos": 0, "unlisted": 0, "astray": [], "fault": None})
    tracing = tracer.trace(host_of(body.game), *_stills_and_height(), afresh=body.afresh)
    game = evening().game
    astray = tracing.astray(game.layout) if game.phase is Phase.SETUP and not tracing.fault else []
    return answer(
        {
            "has_mat": True,
            "photos": tracing.search.photos if tracing.search else 0,
            "unlisted": sum(not is_listed(game.layout, each) for each in tracing.unlisted),
            "astray": [distinct_name(each, game.layout) for each in astray],
            "fault": tell(tracing.fault) if tracing.fault else None,
        }
    )


class _Tap(Body, frozen=True):
    game: str
    at: tuple[Coordinate, Coordinate]


class TappedJson(TypedDict):
    key: str


@routes.post("/api/terrain/tap")
@takes_body
def tap(body: _Tap) -> Answer[TappedJson]:
    return answer({"key": evening().tracer.tap(host_of(body.game), *_stills_and_height(), body.at)})


def _stills_and_height() -> tuple[tuple[Still, ...], float | None]:
    """The table at rest, and the camera's height if the user has given it."""
    return evening().rig.in_use().stills, evening().link.status.camera_height
