"""Routes for what is kept: games, layouts and profiles."""

from typing import Any

from flask import Blueprint, Response, request

from server.errors import Problem
from server.files import exports
from server.files.profile_file import parse_profiles
from server.files.reading import excerpt, naming, within_limit
from server.files.saving import save
from server.views.choices import choices
from server.views.chronicle import chapters, summary
from server.web.exchange import Body, answer, body, download, evening
from server.words.language import tell

keeping = Blueprint("keeping", __name__)
_GAMES_A_PAGE = 12


@keeping.get("/api/games")
def games() -> Response:
    names, first = evening().shelf.game_names(), max(0, request.args.get("from", 0, int))
    return answer(
        {"games": [_listed(name) for name in names[first : first + _GAMES_A_PAGE]], "count": len(names)}
    )


def _listed(name: str) -> dict[str, Any]:
    try:
        return {"name": name, **evening().read_game(name, summary)}
    except Problem as problem:
        return {"name": name, "fault": tell(problem)}


class _NewGame(Body, frozen=True):
    same_players: bool = False


@keeping.post("/api/games")
def new_game() -> Response:
    evening().start_again(same_players=body(_NewGame).same_players)
    return answer()


@keeping.post("/api/games/import")
def import_game() -> Response:
    request.max_content_length = exports.MOST_GAME_MEGABYTES * 2**20
    with naming(_uploads_name()):
        entries = exports.import_game(request.get_data())
    return answer({"name": evening().shelf.new_game(entries)})


@keeping.post("/api/games/<name>/open")
def open_game(name: str) -> Response:
    evening().open_game(name)
    return answer()


@keeping.get("/api/games/<name>/story")
def story(name: str) -> Response:
    return answer(
        evening().read_game(name, lambda past: {"layout": past.game.layout, "chapters": chapters(past)})
    )


@keeping.get("/api/games/<name>/export")
def export_game(name: str) -> Response:
    return download(exports.export_game(evening().entries_of(name)), f"geheimnisnacht-{name}.json")


@keeping.get("/api/games/<name>/results")
def results(name: str) -> Response:
    return download(
        evening().read_game(name, lambda past: exports.results_csv(past.game)), f"results-{name}.csv"
    )


@keeping.get("/api/layouts")
def layouts() -> Response:
    return answer({"names": evening().shelf.layout_names()})


class _Named(Body, frozen=True):
    name: str


@keeping.post("/api/layouts")
def save_layout() -> Response:
    evening().shelf.save_layout(body(_Named).name.strip(), evening().game.layout)
    return answer()


@keeping.get("/api/layouts/<name>")
def saved_layout(name: str) -> Response:
    return answer(evening().shelf.read_layout(name))


@keeping.get("/api/layout/export")
def export_layout() -> Response:
    return download(exports.export_layout(evening().game.layout), "layout.json")


@keeping.post("/api/layout/read")
def read_layout() -> Response:
    with naming(_uploads_name()):
        return answer(exports.import_layout(request.get_data()))


@keeping.get("/api/choices")
def form_choices() -> Response:
    return answer(choices(evening().shelf))


@keeping.post("/api/profiles")
def import_profiles() -> Response:
    """The user's earlier table is kept beside the new one."""
    data, path = request.get_data(), evening().shelf.profiles_path
    with naming(_uploads_name()):
        count = len(parse_profiles(within_limit(data)))
    if path.is_file():
        save(path.with_name("profiles-before.csv"), path.read_bytes())
    save(path, data)
    return answer({"count": count})


def _uploads_name() -> str:
    return excerpt(request.args.get("name", "?"))
