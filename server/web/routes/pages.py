"""The pages themselves, and their words."""

from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from server.web.exchange import Answer, answer, language
from server.web.guard import Caller, caller, is_master, welcome_with_key
from server.words.language import catalogue

routes = Blueprint("pages", __name__)


@routes.get("/")
def game_masters_page() -> AnyResponse:
    if welcome := welcome_with_key():
        return welcome
    if caller() is Caller.WITHOUT_THE_CODE:
        return current_app.send_static_file("code.html")
    return current_app.send_static_file("index.html") if is_master() else redirect("/phone")


@routes.get("/tv")
@routes.get("/phone")
def onlookers_page() -> AnyResponse:
    if caller() is Caller.WITHOUT_THE_CODE:
        return current_app.send_static_file("code.html")
    if "code" in request.args:  # the cookie holds it, and the address is there for anybody to read
        rest = urlencode({name: value for name, value in request.args.items() if name != "code"})
        return redirect(f"{request.path}?{rest}" if rest else request.path)
    return current_app.send_static_file("index.html")


@routes.get("/camera")
def camera_page() -> Response:
    return current_app.send_static_file("camera.html")


@routes.get("/api/words")
def words() -> Answer[dict[str, list[str]]]:
    return answer(catalogue(language()))
