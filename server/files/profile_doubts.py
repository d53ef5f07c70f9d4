"""What is unconfirmed in the profiles that we ship."""

import re
from dataclasses import dataclass
from functools import cache

from rules.combat.profile import Profile
from server.files.profile_file import MORE_SHIPPED, SHIPPED, parse_profile_table, read_profiles

_LATER_BOOKS = {"Lizardmen": 2013, "Warriors of Chaos": 2013}
"""For the first table, which has no column of notes."""


@dataclass(frozen=True)
class Doubt:
    """Kit and base are always in doubt."""

    rules_too: bool
    later_book: int | None
    """The year of the army book that the numbers are from, if that came after the game's own 2012."""


@cache
def doubts() -> dict[Profile, Doubt]:
    """By the whole profile, so that a user's correction of one of ours carries no doubt."""
    found = {each: Doubt(False, _LATER_BOOKS.get(each.army)) for each in read_profiles(SHIPPED)}
    for row in parse_profile_table(MORE_SHIPPED.read_bytes()).rows:
        year = re.search(r"\d{4}", row.cells["notes"])
        found[row.profile] = Doubt(True, int(year[0]) if year else None)
    return found
