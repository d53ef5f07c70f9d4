"""Reads JSON that a person may have typed, and says in one sentence what is wrong with it."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import NoReturn, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from server.errors import Problem
from server.files.reading import excerpt, naming, read_bytes

T = TypeVar("T", bound=BaseModel)
MOST_VALUES = 500_000
"""The largest table file has 350,000. A third of them may be lists and objects, which take more memory."""
_MOST_KEYS = 100
"""The most keys in one object. An error is built for every key that is unknown."""


class FromANewerRelease(Problem):
    """A file of a later version, which may well be sound."""


def read_json(path: Path, model_type: type[T]) -> T:
    with naming(path):
        return parse_json(read_bytes(path), model_type)


def read_if_sound(path: Path, model_type: type[T]) -> T | None:
    """A file's content, or None if the file is missing or damaged. For what is soon made again."""
    try:
        return read_json(path, model_type)
    except Problem:
        return None


def parse_json(data: bytes, model_type: type[T], most_values: int = MOST_VALUES) -> T:
    # Counted in the bytes, since they take forty times as much memory once they are parsed.
    if data.count(b",") > most_values or data.count(b"[") + data.count(b"{") > most_values // 3:
        raise _too_many_values()
    content = _parse(data)
    _refuse_if_newer(content, model_type)
    return validate(content, model_type)


def validate(content: object, model_type: type[T]) -> T:
    try:
        return model_type.model_validate(content)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        # A misspelt key also makes the right one go missing, and the misspelling is the better clue.
        raise _explain(next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])) from error


def _refuse_if_newer(content: object, model_type: type[BaseModel]) -> None:
    """Refuses a newer version by that cause, before any of its new keys can be blamed."""
    version = content.get("version") if isinstance(content, dict) else None
    field = model_type.model_fields.get("version")
    if field and isinstance(version, int) and version > max(get_args(field.annotation)):
        raise FromANewerRelease("it comes from a newer Geheimnisnacht, so update this one")


def _explain(fault: ErrorDetails) -> Problem:
    place, kind, limits = _place(fault["loc"]), fault["type"], fault.get("ctx", {})
    facts = {"place": place, "value": _quote(fault["input"])}
    if kind == "missing":
        return Problem("{place} is missing, so add it", place=place)
    if kind == "extra_forbidden":
        return Problem("{place} is not a known key, so check its spelling or remove it", place=place)
    if kind == "value_error":
        return Problem("in {place}, {cause}", place=place, cause=limits["error"])
    if kind == "too_short":
        return Problem(
            "{place} is too short, so give at least {least}", place=place, least=limits["min_length"]
        )
    if kind in ("too_long", "string_too_long"):
        return Problem("{place} is too long, so give at most {most}", place=place, most=limits["max_length"])
    if kind == "greater_than":
        return Problem("{place} should be above {least}, not {value}", least=f"{limits['gt']:g}", **facts)
    if kind == "greater_than_equal":
        return Problem("{place} should be at least {least}, not {value}", least=f"{limits['ge']:g}", **facts)
    if kind == "less_than_equal":
        return Problem("{place} should be at most {most}, not {value}", most=f"{limits['le']:g}", **facts)
    if kind in ("enum", "literal_error"):
        return Problem("{place} should be {choices}, not {value}", choices=limits["expected"], **facts)
    if kind.startswith(("float_", "finite_")):
        return Problem("{place} should be a number, not {value}", **facts)
    if kind.startswith("int_"):
        return Problem("{place} should be a whole number, not {value}", **facts)
    if kind.startswith("bool_"):
        return Problem("{place} should be true or false, not {value}", **facts)
    if kind.startswith("string_"):
        return Problem("{place} should be a name in ordinary letters, not {value}", **facts)
    if kind in ("list_type", "tuple_type"):
        return Problem("{place} should be a list in square brackets, not {value}", **facts)
    return Problem("{place} cannot be {value}, so correct it", **facts)


def _place(location: tuple[int | str, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{excerpt(step)}" for step in location)
    return "".join(steps).removeprefix(".") or "JSON"


def _quote(value: object) -> str:
    """The value as JSON spells it."""
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    return f'"{excerpt(value)}"' if isinstance(value, str) else excerpt(json.dumps(value, default=str))


def _parse(data: bytes) -> object:
    try:
        # Given bytes, this takes the byte-order marks and the UTF-16 that Notepad and PowerShell write.
        return json.loads(data, object_pairs_hook=_members, parse_constant=_refuse_constant)
    except UnicodeDecodeError as error:
        raise Problem("it is not Unicode text, so save it as JSON in UTF-8") from error
    except json.JSONDecodeError as error:
        raise Problem(
            "it is not valid JSON at line {line}, column {column}, so correct it there",
            line=error.lineno,
            column=error.colno,
        ) from error
    except RecursionError as error:
        raise Problem("its brackets are nested too deeply, so check that it is the right file") from error
    except ValueError as error:
        raise Problem("it holds a number with thousands of digits, so shorten that") from error


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """An object with its keys in lower case, as all of ours are, so that any case may be typed."""
    if len(pairs) > _MOST_KEYS:
        raise _too_many_values()
    members = {sys.intern(key.lower()): value for key, value in pairs}
    if len(members) < len(pairs):
        [(key, _)] = Counter(key.lower() for key, _ in pairs).most_common(1)
        raise Problem("the key {key} occurs twice in one object, so remove one", key=_quote(key))
    return members


def _too_many_values() -> Problem:
    return Problem("it holds too many values, so check that it is the right file")


def _refuse_constant(name: str) -> NoReturn:
    raise Problem("it holds {name}, so put an ordinary number in its place", name=name)
