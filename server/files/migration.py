"""Between an entry as some release stored it, and today's `Entry`. Journals and exported games share this.

A journal is only appended to, so its entries may be of several versions, and each names its own.
To change how something is stored, add a step to `STEPS`.
"""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializerFunctionWrapHandler, WrapSerializer

from rules.game.history import Entry

Json = dict[str, Any]


def _unchanged(entry: Json) -> Json:
    """Versions 2 and 3 only add: kinds of event, and events in an undo or a redo."""
    return entry


STEPS: list[Callable[[Json], Json]] = [_unchanged, _unchanged]
"""Each step brings an entry's JSON to the next version. They use none of our classes, which will change."""
VERSION = len(STEPS) + 1


def _migrated(stored: object) -> object:
    if not isinstance(stored, dict):
        return stored
    entry = dict(stored)
    version = entry.pop("version", 1)  # version 1 has no such key
    if not (isinstance(version, int) and 1 <= version <= VERSION):
        raise ValueError("the version is unknown, so export the game again")
    for step in STEPS[version - 1 :]:
        entry = step(entry)
    return entry


def _with_its_version(entry: Entry, as_json: SerializerFunctionWrapHandler) -> Any:
    return {"version": VERSION, **as_json(entry)}


StoredEntry = Annotated[Entry, BeforeValidator(_migrated), WrapSerializer(_with_its_version)]
