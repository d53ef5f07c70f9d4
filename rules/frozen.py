"""Quick copies of frozen dataclasses. Every event copies the game, so a simulated evening makes thousands.

`dataclasses.replace` gives an equal copy, only slower.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


def derived(*fields: str) -> Callable[[Callable[[Any], T]], "cached_property[T]"]:
    """Makes a cached property that copies by `replace` keep, until one of these fields changes.

    Name every field that it reads, through other properties too, or a copy will give a stale answer.
    """

    def cached(work_out: Callable[[Any], T]) -> "cached_property[T]":
        vars(work_out)["fields"] = fields
        return cached_property(work_out)

    return cached


@cache
def _outdated_by(kind: type, field: str) -> list[str]:
    """The cached properties that are derived from a field, or do not say what from."""
    cached = {name: each.func for name, each in vars(kind).items() if isinstance(each, cached_property)}
    return [name for name, work_out in cached.items() if field in vars(work_out).get("fields", [field])]


if TYPE_CHECKING:
    from dataclasses import replace as replace  # so that mypy checks each field's name and type
else:

    def replace(original, /, **changes):
        """`dataclasses.replace`, without the call of `__init__` that takes most of its time."""
        kind, state = type(original), original.__dict__.copy()
        for field, value in changes.items():
            if state[field] is not value:
                state[field] = value
                for name in _outdated_by(kind, field):
                    state.pop(name, None)
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", state)
        return copy
