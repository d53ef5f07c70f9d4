"""What is unconfirmed in the profiles that we ship."""

import re
from dataclasses import dataclass
from functools import cache

from rules.combat.profile import Profile
from server.files.profile_file import SHIPPED, parse_profile_table


@dataclass(frozen=True)
class Doubt:
    """Kit and base are always in doubt."""

    rules_too: bool
    later_book: int | None
    """The year of the army book that the numbers are from, if that came after the game's own 2012."""


@cache
def doubts() -> dict[Profile, Doubt]:
    """By the whole profile, so that a user's correction of one of ours carries no doubt."""
    found = {}
    for row in parse_profile_table(SHIPPED.read_bytes()).rows:
        year = re.search(r"\d{4}", row.cells["notes"])
        found[row.profile] = Doubt("rules" in row.cells["notes"], int(year[0]) if year else None)
    return found
