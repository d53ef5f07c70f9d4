"""The table of profiles, as we ship it or as a spreadsheet saves it."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import Any

from rules.combat.profile import Profile, Rule
from rules.combat.weapons import Armour, Missile, Weapon
from server.errors import Problem
from server.files.json_file import validate
from server.files.reading import excerpt, naming, read_bytes

SHIPPED = Path(__file__).with_name("profiles.csv")
_NUMBERS = {
    "m": "move",
    "ws": "weapon_skill",
    "bs": "ballistic_skill",
    "s": "strength",
    "t": "toughness",
    "w": "wounds",
    "i": "initiative",
    "a": "attacks",
    "ld": "leadership",
    "base_mm": "base_mm",
}
_COLUMNS = ("army", "name", *_NUMBERS, "equipment", "special_rules")
_MOST_ROWS = 1000
_KIT: dict[str, tuple[str, object]] = {
    **{weapon: ("weapon", weapon) for weapon in Weapon},
    **{missile: ("missile", missile) for missile in Missile},
    **{armour: ("armour", armour) for armour in Armour},
    **dict.fromkeys(("chaos armour", "gromril armour", "blackshard armour"), ("armour", Armour.PLATE)),
    "shield": ("shield", True),
}
_SAVES = {"ward": "ward", "scaly skin": "scaly_skin"}
_MAGIC = re.compile(r"magic|enchant|spell|wizard|\brune|mark of")


def all_profiles(extra: Path) -> list[Profile]:
    """Ours and then the user's, which replace any of ours with the same army and name."""
    profiles = read_profiles(SHIPPED) + (read_profiles(extra) if extra.exists() else [])
    return list({_key(profile): profile for profile in profiles}.values())


def read_profiles(path: Path) -> list[Profile]:
    with naming(path):
        return parse_profiles(read_bytes(path))


def parse_profiles(data: bytes) -> list[Profile]:
    header, rows = _table(_text(data))
    profiles = [_profile(number, header, cells) for number, cells in rows]
    for (army, name), count in Counter(map(_key, profiles)).items():
        if count > 1:
            raise Problem("it lists {name} twice, so remove or rename one", name=f"{army} {name}".strip())
    return profiles


def _key(profile: Profile) -> tuple[str, str]:
    return profile.army.casefold(), profile.name.casefold()


def _text(data: bytes) -> str:
    """A spreadsheet on a Polish Windows writes Windows-1250 unless it is told otherwise."""
    for encoding in ("utf-16",) if data[:2] in (b"\xff\xfe", b"\xfe\xff") else ("utf-8-sig", "cp1250"):
        try:
            if "\0" not in (text := data.decode(encoding)):
                return text
        except UnicodeDecodeError:
            continue
    raise Problem("it is not a text table, so save it as CSV")


def _table(text: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, which may stand below a title, and the numbered rows under it that hold anything."""
    for delimiter in ",;\t":
        try:
            rows = list(enumerate(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter), start=1))
        except csv.Error:
            continue
        rows = [(number, [cell.strip() for cell in row]) for number, row in rows if "".join(row).strip()]
        for index, (_, row) in enumerate(rows):
            header = [re.sub(r"\s+", "_", cell.lower()) for cell in row]
            if len(set(header) & set(_COLUMNS)) > len(_COLUMNS) / 2:
                _check_shape(header, len(rows) - index - 1)
                return header, rows[index + 1 :]
    raise Problem("it has no header, so begin it with the columns {columns}", columns=", ".join(_COLUMNS))


def _check_shape(header: list[str], rows: int) -> None:
    for column in _COLUMNS:
        if header.count(column) != 1:
            raise Problem("it needs exactly one column named {column}, so correct its header", column=column)
    if not 0 < rows <= _MOST_ROWS:
        raise Problem("it has {rows} profiles, so give from 1 to {most}", rows=rows, most=_MOST_ROWS)


def _profile(number: int, header: list[str], cells: list[str]) -> Profile:
    try:
        if any(cells[len(header) :]) or len(cells) <= max(map(header.index, _NUMBERS)):
            raise Problem("the cells do not match the header, so check its separators and quotes")
        row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
        fields: dict[str, Any] = {name: row[column].replace(",", ".") for column, name in _NUMBERS.items()}
        fields |= {"army": row["army"], "name": row["name"], "rules": []}
        for item in re.split(r"[;,]", f"{row['equipment']};{row['special_rules']}"):
            _add(fields, " ".join(item.lower().split()))
        return validate(fields, Profile)
    except Problem as cause:
        raise Problem("in row {row}, {cause}", row=number, cause=cause) from cause


def _add(fields: dict[str, Any], item: str) -> None:
    """One piece of kit or one rule, such as "shield" or "ward (6+)"."""
    name, _, note = (part.strip(" )+") for part in item.partition("("))
    if name in _KIT:
        field, value = _KIT[name]
        if fields.get(field, Weapon.HAND_WEAPON) is Weapon.HAND_WEAPON:
            fields[field] = value
        elif value is not Weapon.HAND_WEAPON:
            raise Problem("{item} is one piece of kit too many, so keep one of each kind", item=excerpt(item))
    elif name in _SAVES:
        fields[_SAVES[name]] = note
    elif name in tuple(Rule):
        shots_only = name == Rule.POISONED_ATTACKS and "shooting" in note
        fields["rules"].append(Rule.POISONED_SHOTS if shots_only else name)
    elif name in ("monstrous infantry", "cavalry", "monster"):
        fields["infantry"] = False
    elif _MAGIC.search(name):
        fields["magic"] = True
    elif name:
        raise Problem("{item} is no kit or rule that we know, so check its spelling", item=excerpt(item))
