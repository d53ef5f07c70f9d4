"""What a request is answered when it cannot be met."""

from typing import NotRequired

from flask import Flask
from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from calibration.errors import TranslatableError
from rules.play.play import Refusal
from server.errors import Problem
from server.files.journal import NotSaved
from server.web.exchange import Answer, BadBody, answer
from server.words.language import say, tell


class FaultJson(TypedDict):
    code: str
    error: str
    field: NotRequired[str]
    """The key of the value that is at fault."""
    of_field: NotRequired[str]
    """The same cause, with {field} where the page puts its own name for that value."""


def answer_faults(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: _refused(refusal.code, tell(refusal), 409))
    app.register_error_handler(NotSaved, lambda fault: _refused("not_saved", tell(fault), 507))
    app.register_error_handler(OSError, _disk_fault)
    app.register_error_handler(BadBody, _bad_body)
    app.register_error_handler(TranslatableError, lambda fault: _refused("bad_input", tell(fault), 400))
    app.register_error_handler(HTTPException, _http_fault)


def _disk_fault(error: OSError) -> Answer[FaultJson]:
    if error.filename is None:
        raise error
    message = say(
        "{name} cannot be opened ({cause}); check that its folder has room and is yours to write to.",
        name=error.filename,
        cause=error.strerror,
    )
    return _refused("not_saved", message, 507)


def _bad_body(fault: BadBody) -> Answer[FaultJson]:
    content: FaultJson = {"code": "bad_input", "error": tell(fault)}
    cause = fault.fields["cause"]
    if isinstance(cause, Problem) and "place" in cause.fields:
        content["field"] = str(cause.fields["place"]).rpartition(".")[2]
        clause = tell(Problem(cause.template, **{**cause.fields, "place": "{field}"}))
        content["of_field"] = f"{clause[0].upper()}{clause[1:]}."
    return answer(content, 400)


def _http_fault(fault: HTTPException) -> Answer[FaultJson]:
    too_large = isinstance(fault, RequestEntityTooLarge)
    message = (
        say("That file is too large; check that it is the right one.") if too_large else fault.description
    )
    return _refused(fault.name.lower().replace(" ", "_"), message or fault.name, fault.code or 500)


def _refused(code: str, message: str, status: int) -> Answer[FaultJson]:
    return answer({"code": code, "error": message}, status)
