"""Reads a JSON file that a person may have typed, and says in one sentence what is wrong with it."""

import json
from collections import Counter
from pathlib import Path
from typing import NoReturn, TypeVar

from pydantic import BaseModel, ValidationError

from server.errors import Problem

T = TypeVar("T", bound=BaseModel)

MAX_MEGABYTES = 5
_LONGEST_QUOTE = 40
_EXPECTED = {
    "model_type": "an object in curly brackets",
    "dict_type": "an object in curly brackets",
    "list_type": "a list in square brackets",
    "tuple_type": "a list in square brackets",
}


def read_json(path: Path, model_type: type[T], what: str) -> T:
    """The file's content as a `model_type`. `what` names its kind in messages, such as "table file"."""
    try:
        return model_type.model_validate(_parse(_text(path)))
    except ValidationError as error:
        raise Problem(f"Cannot use the {what} {path}: {explain(error)}.") from error
    except Problem as error:
        raise Problem(f"Cannot read the {what} {path}: {error}.") from error


def explain(error: ValidationError) -> str:
    """The first fault, as a clause with no full stop: `models[2].x is missing, so add it`."""
    faults = error.errors(include_url=False)
    # A misspelt key also makes the right one go missing, and the misspelling is the better clue.
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    place, kind = _place(fault["loc"]), fault["type"]
    if kind == "missing":
        return f"{place} is missing, so add it"
    if kind == "extra_forbidden":
        return f"{place} is not a known key, so check its spelling or remove it"
    if kind == "value_error":
        cause = str(fault["ctx"]["error"]).rstrip(".")
        return f"in {place}, {cause}" if fault["loc"] else cause
    if kind in ("too_short", "too_long"):
        limits = fault["ctx"]
        wanted = (
            f"at least {limits['min_length']}" if kind == "too_short" else f"at most {limits['max_length']}"
        )
        return f"{place} has the wrong number of entries, so give {wanted}"
    demand = f"should be {_EXPECTED[kind]}" if kind in _EXPECTED else fault["msg"].partition(" ")[2]
    if not demand.startswith("should"):
        return f"{place} is wrong ({fault['msg']}), so correct it"
    return f"{place} {demand}, not {_quote(fault['input'])}"


def _place(location: tuple[int | str, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{_quote(step)[1:-1]}" for step in location)
    return "".join(steps).removeprefix(".") or "the content"


def _quote(value: object) -> str:
    """The value as JSON spells it, short and on one line."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    text = "".join(letter if letter.isprintable() else "?" for letter in text[: _LONGEST_QUOTE + 1])
    text = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    return f'"{text}"' if isinstance(value, str) else text


def _text(path: Path) -> str:
    data = _bytes(path)
    try:
        # Notepad and PowerShell write byte-order marks and UTF-16, which are as good as plain UTF-8.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Problem("it is not Unicode text, so save it as JSON in UTF-8") from error


def _bytes(path: Path) -> bytes:
    most = MAX_MEGABYTES * 2**20
    try:
        if path.is_dir():
            raise Problem("it is a folder, so name a JSON file in it")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError as error:
        raise Problem("there is no such file, so check its name and folder") from error
    except OSError as error:
        raise Problem(f"it would not open ({error.strerror}), so check its name and permissions") from error
    if len(data) > most:
        raise Problem(f"it is larger than {MAX_MEGABYTES} MB, so check that it is the right file")
    return data


def _parse(text: str) -> object:
    if not text.strip():
        raise Problem("it is empty, so check that it is the right file")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Problem(f"it is not valid JSON at {where} ({error.msg}), so correct it there") from error
    except RecursionError as error:
        raise Problem("its brackets are nested too deeply, so check that it is the right file") from error
    except ValueError as error:
        raise Problem("it holds a number with thousands of digits, so shorten that") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Problem(f"the key {_quote(key)} occurs twice in one object, so remove one")
    return members


def _refuse_constant(name: str) -> NoReturn:
    raise Problem(f"it holds {name}, so put an ordinary number in its place")
