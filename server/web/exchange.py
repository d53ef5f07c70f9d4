"""What every route needs: the program, the request's body, and answers."""

from io import BytesIO
from typing import TypeVar, cast

import segno
from flask import Response, current_app, request, send_file
from pydantic import BaseModel
from pydantic_core import to_json

from server.errors import Problem
from server.files.json_file import parse_json
from server.live.companion import Companion
from server.live.evening import Evening
from server.words.language import Language

T = TypeVar("T", bound=BaseModel)


class Body(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    pass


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


def body(model_type: type[T]) -> T:
    try:
        return parse_json(request.get_data(), model_type)
    except Problem as cause:
        raise Problem("That cannot be used: {cause}.", cause=cause) from cause


def answer(content: object = None, status: int = 200) -> Response:
    return encoded(to_json({} if content is None else content), status)


def encoded(content: bytes, status: int = 200) -> Response:
    return Response(content, status, mimetype="application/json")


def jpeg(content: bytes | None) -> Response:
    return Response(content, mimetype="image/jpeg") if content else Response(status=204)


def qr_code(url: str) -> Response:
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", scale=8, light="white")
    return Response(picture.getvalue(), mimetype="image/svg+xml")


def download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
