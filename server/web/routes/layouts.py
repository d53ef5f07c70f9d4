"""Saved layouts of terrain."""

from flask import Blueprint, Response, request
from typing_extensions import TypedDict

from rules.game.layout import Layout
from server.files import exports
from server.files.reading import naming
from server.web.exchange import Answer, Body, Nothing, answer, download, evening, takes_body, uploads_name

routes = Blueprint("layouts", __name__)


class LayoutsJson(TypedDict):
    names: list[str]


@routes.get("/api/layouts")
def layouts() -> Answer[LayoutsJson]:
    return answer({"names": evening().shelf.layout_names()})


class _SaveLayout(Body, frozen=True):
    name: str
    replace: bool = True
    """If not, a name that is taken is refused as `layout_exists`."""


@routes.post("/api/layouts")
@takes_body
def save_layout(body: _SaveLayout) -> Answer[Nothing]:
    evening().shelf.save_layout(body.name.strip(), evening().game.layout, replace=body.replace)
    return answer({})


@routes.get("/api/layouts/<name>")
def saved_layout(name: str) -> Answer[Layout]:
    return answer(evening().shelf.read_layout(name))


@routes.post("/api/layouts/<name>/delete")
def delete_layout(name: str) -> Answer[Nothing]:
    evening().shelf.delete_layout(name)
    return answer({})


@routes.get("/api/layout/export")
def export_layout() -> Response:
    return download(exports.export_layout(evening().game.layout), "layout.json")


@routes.post("/api/layout/read")
def read_layout() -> Answer[Layout]:
    with naming(uploads_name()):
        return answer(exports.import_layout(request.get_data()))
