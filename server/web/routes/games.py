"""Saved games: listing, beginning, opening, importing and exporting them."""

from flask import Blueprint, Response, request
from typing_extensions import TypedDict

from rules.game.history import History
from rules.game.tales import night_of
from server.errors import Problem
from server.files import exports
from server.files.reading import naming
from server.printing.story.pdf import story_pdf
from server.views.chronicle import StoryJson, SummaryJson, story_json, summary
from server.web.exchange import (
    Answer,
    Body,
    Nothing,
    answer,
    companion,
    download,
    evening,
    takes_body,
    uploads_name,
)
from server.words.language import tell

routes = Blueprint("games", __name__)
_GAMES_A_PAGE = 12


class ListedGameJson(SummaryJson):
    name: str


class UnreadableGameJson(TypedDict):
    name: str
    fault: str
    can_rescue: bool


class GamesJson(TypedDict):
    games: list[ListedGameJson | UnreadableGameJson]
    count: int


@routes.get("/api/games")
def games() -> Answer[GamesJson]:
    names, first = evening().shelf.game_names(), max(0, request.args.get("from", 0, int))
    return answer(
        {"games": [_listed(name) for name in names[first : first + _GAMES_A_PAGE]], "count": len(names)}
    )


def _listed(name: str) -> ListedGameJson | UnreadableGameJson:
    try:
        return {"name": name, **evening().read_game(name, summary)}
    except Problem as problem:
        offer = evening().shelf.rescue_offer(name)
        return {"name": name, "fault": tell(offer or problem), "can_rescue": offer is not None}


class _NewGame(Body, frozen=True):
    same_players: bool = False
    game: str | None = None
    """The game that the page saw."""


@routes.post("/api/games")
@takes_body
def new_game(body: _NewGame) -> Answer[Nothing]:
    companion().seats.start_again(same_players=body.same_players, seen=body.game)
    return answer({})


@routes.post("/api/games/import")
def import_game() -> Answer[ListedGameJson]:
    with naming(uploads_name()):
        entries = exports.import_game(request.get_data())
    return answer({"name": evening().shelf.new_game(entries), **summary(History(entries))})


@routes.post("/api/games/<name>/open")
def open_game(name: str) -> Answer[Nothing]:
    evening().open_game(name)
    return answer({})


@routes.post("/api/games/<name>/rescue")
def rescue_game(name: str) -> Answer[ListedGameJson]:
    rescued = evening().rescue_game(name)
    return answer({"name": rescued, **evening().read_game(rescued, summary)})


@routes.get("/api/games/<name>/story")
def story(name: str) -> Answer[StoryJson]:
    return answer(evening().read_game(name, story_json))


@routes.get("/api/games/<name>/export")
def export_game(name: str) -> Response:
    return download(exports.export_game(evening().entries_of(name)), f"geheimnisnacht-{name}.json")


@routes.get("/api/games/<name>/results")
def results(name: str) -> Response:
    return download(
        evening().read_game(name, lambda past: exports.results_csv(past.game)), f"results-{name}.csv"
    )


@routes.get("/api/games/<name>/story.pdf")
def printed_story(name: str) -> Response:
    # Only the reading holds the game up, and not the drawing.
    night = evening().read_game(name, night_of)
    return download(story_pdf(night), f"story-{name}.pdf")
