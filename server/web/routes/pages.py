"""The pages themselves, and their words."""

from flask import Blueprint, Response, current_app, redirect
from werkzeug.wrappers import Response as AnyResponse

from server.web.exchange import Answer, answer, language
from server.web.guard import is_master, welcome_with_key
from server.words.language import catalogue

routes = Blueprint("pages", __name__)


@routes.get("/")
def game_masters_page() -> AnyResponse:
    if welcome := welcome_with_key():
        return welcome
    return current_app.send_static_file("index.html") if is_master() else redirect("/phone")


@routes.get("/tv")
@routes.get("/phone")
def onlookers_page() -> Response:
    return current_app.send_static_file("index.html")


@routes.get("/camera")
def camera_page() -> Response:
    return current_app.send_static_file("camera.html")


@routes.get("/api/words")
def words() -> Answer[dict[str, list[str]]]:
    return answer(catalogue(language()))
