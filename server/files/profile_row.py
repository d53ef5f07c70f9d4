"""One row of a table of profiles: its cells in our own words, and the profile that they give."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from rules.combat.profile import Profile, Rule
from rules.combat.weapons import Weapon
from server.errors import Problem
from server.files.army_list import KIT, NOT_INFANTRY, SAVES, is_magic, items, our_word
from server.files.json_file import validate
from server.files.profile_columns import CHARACTERISTICS, LISTS, NUMBERS
from server.files.reading import excerpt

_DASHES = "-", "\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}"
_FOOTNOTE_OR_INCHES = re.compile(r"""[*"'”″]+$|in(ch|ches)?$""")
_BASE_WORDS = re.compile(r"mm|round|square|[\s()]")
_TIMES = re.compile("[x*\N{MULTIPLICATION SIGN}]")
_ODD_SPACE = re.compile(r" *[^\S ]\s*")
"""A line break, a tab or a no-break space."""
_COLUMN_OF = {field: column for column, field in NUMBERS.items()}


@dataclass(frozen=True)
class Row:
    profile: Profile
    cells: dict[str, str]
    """By column. Ours hold only our own words, and any others are as they came."""
    left_out: tuple[str, ...]
    """Kit and rules that we don't know, or that do nothing in this game."""


def read_row(written: dict[str, str]) -> Row:
    cells = written | {column: _characteristic(written[column]) for column in CHARACTERISTICS}
    cells["base_mm"] = _base(written["base_mm"])
    cells |= {column: _ODD_SPACE.sub(" ", written[column]) for column in ("army", "name")}
    fields: dict[str, Any] = {field: cells[column] for column, field in NUMBERS.items()}
    fields |= {"army": cells["army"], "name": cells["name"], "rules": []}
    left_out = []
    for column in LISTS:
        words = []
        for item in items(written[column]):
            if (word := our_word(item)) is None:
                left_out.append(item)
            elif word not in KIT or KIT[word] not in fields.items():  # the same kit twice counts once
                _add(fields, word)
                words.append(word)
        cells[column] = "; ".join(words)
    return Row(_profile(fields, written), cells, tuple(left_out))


def _characteristic(cell: str) -> str:
    number = unicodedata.normalize("NFKC", _FOOTNOTE_OR_INCHES.sub("", cell))
    return "0" if cell in _DASHES else number.strip().replace(",", ".")


def _base(cell: str) -> str:
    if not cell or cell in _DASHES:
        return f"{Profile().base_mm:g}"
    sides = set(_TIMES.split(_BASE_WORDS.sub("", cell.lower()).replace(",", ".")))
    if len(sides) > 1:
        raise Problem("a base of {size} is not square, so give one width in mm", size=excerpt(cell))
    return sides.pop()


def _add(fields: dict[str, Any], word: str) -> None:
    name, _, needs = word.partition(" (")
    if name in KIT:
        field, value = KIT[name]
        # Everybody has a hand weapon, so lists name it beside the weapon that counts.
        if fields.get(field, Weapon.HAND_WEAPON) is Weapon.HAND_WEAPON:
            fields[field] = value
        elif value is not Weapon.HAND_WEAPON:
            raise Problem("{item} is one piece of kit too many, so keep one of each kind", item=word)
    elif name in SAVES:
        fields[SAVES[name]] = needs.rstrip("+)")
    elif name in NOT_INFANTRY:
        fields["infantry"] = False
    elif is_magic(name):
        fields["magic"] = True
    else:
        fields["rules"].append(Rule(name))


def _profile(fields: dict[str, Any], written: dict[str, str]) -> Profile:
    try:
        return validate(fields, Profile)
    except Problem as fault:
        if column := _COLUMN_OF.get(str(fault.fields.get("place"))):
            fault.fields["place"] = column
            fault.fields["value"] = f'"{excerpt(written[column])}"'
        raise
