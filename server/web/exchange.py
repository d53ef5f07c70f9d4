"""What every route needs: the program, the request's body, and answers."""

import functools
from collections.abc import Callable
from io import BytesIO
from typing import Generic, TypeVar, cast, get_type_hints

import segno
from flask import Response, current_app, request, send_file
from pydantic import BaseModel
from pydantic_core import to_json
from typing_extensions import TypedDict

from server.errors import Problem
from server.files.json_file import parse_json, validate
from server.files.reading import excerpt
from server.live.companion import Companion
from server.live.evening import Evening
from server.words.language import Language

T = TypeVar("T")
B = TypeVar("B", bound=BaseModel)


class Body(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


class Answer(Response, Generic[T]):
    """JSON that holds a `T`. The page's types are generated from the routes that declare one."""

    default_mimetype = "application/json"


class Nothing(TypedDict):
    pass


class BadBody(Problem):
    """A request's body that cannot be used. Its cause names the value that is at fault, if one is."""


def companion() -> Companion:
    return cast(Companion, current_app.extensions["companion"])


def evening() -> Evening:
    return companion().evening


def refuse_in_demo() -> None:
    if companion().demo:
        raise Problem(
            "The demo has a camera of its own; leave it, or run geheimnisnacht serve, to use yours."
        )


def language() -> Language:
    return "pl" if request.args.get("lang") == "pl" else "en"


def takes_body(route: Callable[..., Answer[T]]) -> Callable[..., Answer[T]]:
    """Hands the route its parameter `body`, checked against the type that it declares."""
    body_type = get_type_hints(route)["body"]

    @functools.wraps(route)
    def with_body(**parts_of_path: object) -> Answer[T]:
        return route(body=_body(body_type), **parts_of_path)

    return with_body


def _body(model_type: type[B]) -> B:
    try:
        return parse_json(request.get_data(), model_type)
    except Problem as cause:
        raise BadBody("That cannot be used: {cause}.", cause=cause) from cause


def query(model_type: type[B]) -> B:
    """The request's query, checked against this type. Any route may be given `lang`."""
    return validate({name: value for name, value in request.args.items() if name != "lang"}, model_type)


def uploads_name() -> str:
    return excerpt(request.args.get("name", "?"))


def answer(content: T, status: int = 200) -> Answer[T]:
    return Answer(to_json(content), status)


def jpeg(content: bytes | None) -> Response:
    return Response(content, mimetype="image/jpeg") if content else Response(status=204)


def qr_code(url: str) -> Response:
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", scale=8, light="white")
    return Response(picture.getvalue(), mimetype="image/svg+xml")


def download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
