"""Finds the header of a table of profiles, and puts each cell under its column."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from bs4.dammit import UnicodeDammit

from server.errors import Problem

CHARACTERISTICS = {
    "M": "move",
    "WS": "weapon_skill",
    "BS": "ballistic_skill",
    "S": "strength",
    "T": "toughness",
    "W": "wounds",
    "I": "initiative",
    "A": "attacks",
    "Ld": "leadership",
}
NUMBERS = CHARACTERISTICS | {"base_mm": "base_mm"}
LISTS = "equipment", "special_rules"
COLUMNS = ("army", "name", *NUMBERS, *LISTS)
SEPARATORS = ",;\t"
_REQUIRED = ("name", *CHARACTERISTICS)
_TROOP_TYPES = "type", "troop type", "unit type", "typ", "typ jednostki"
_OTHER_HEADINGS = {
    "army": ("faction", "race", "armia"),
    "name": ("unit", "unit name", "model", "profile", "nazwa", "jednostka", "profil"),
    "M": ("move", "movement", "Sz"),
    "WS": ("weapon skill", "WW"),
    "BS": ("ballistic skill", "US"),
    "S": ("strength",),
    "T": ("toughness", "Wt"),
    "W": ("wounds", "Żw"),
    "I": ("initiative",),
    "A": ("attacks",),
    "Ld": ("leadership", "CP"),
    "base_mm": ("base", "base size", "podstawka"),
    "equipment": (
        "weapon",
        "weapons",
        "armour",
        "armor",
        "wargear",
        "gear",
        "kit",
        "ekwipunek",
        "broń",
        "zbroja",
    ),
    "special_rules": ("special", "rules", "zasady", "zasady specjalne", *_TROOP_TYPES),
}
_BY_HEADING = {
    heading.lower().replace("_", " "): column
    for column in COLUMNS
    for heading in (column, *_OTHER_HEADINGS[column])
}
_BY_OWN_HEADING = {column.lower(): column for column in COLUMNS}
_TOTAL = re.compile(r"(total|sum|suma|razem):?", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A row below a header."""

    number: int
    header: list[str]
    """Our name for each column, or the table's own heading where we have none."""
    cells: list[str]

    @property
    def is_profile(self) -> bool:
        """Whether the row is a profile, and not a heading, a total or a remark."""
        if _TOTAL.fullmatch(next(filter(None, self.cells))):
            return False
        return any(cell for column, cell in self._pairs() if column in CHARACTERISTICS)

    @property
    def name(self) -> str:
        return dict(self._pairs()).get("name", "")

    @property
    def other_name(self) -> str:
        """What a second column of names holds, such as the unit that a champion leads."""
        names = (cell for column, cell in self._pairs() if column != "name" and _column(column) == "name")
        return next(filter(None, names), "")

    def by_column(self) -> dict[str, str]:
        beyond_the_last_cell = self.header[len(self.cells) :]
        if any(self.cells[len(self.header) :]) or NUMBERS.keys() & beyond_the_last_cell:
            raise Problem("the cells do not match the header, so check its separators and quotes")
        row: dict[str, str] = {}
        for column, cell in self._pairs():
            if cell:
                row[column] = f"{row[column]}; {cell}" if column in row else cell
        return dict.fromkeys(COLUMNS, "") | row

    def _pairs(self) -> Iterator[tuple[str, str]]:
        return zip(self.header, self.cells, strict=False)


def decode(data: bytes) -> tuple[str, bool]:
    """The table's text, and whether it was in Unicode. Any other encoding is only a guess."""
    # A Polish spreadsheet writes these two code pages, for Windows and for MS-DOS. The last takes any bytes.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1250", "cp852"])
    text = unicodedata.normalize("NFC", decoded.unicode_markup or "")
    if "\0" in text:
        raise Problem("it is not a text table, so save it as CSV")
    return text, str(decoded.original_encoding).startswith("utf")


def readings(text: str) -> Iterator[list[list[str]]]:
    """The table's rows, as each separator that can read it would split them."""
    for separator in SEPARATORS:
        with suppress(csv.Error):
            yield list(csv.reader(io.StringIO(text, newline=None), delimiter=separator))


def lines(text: str) -> list[Line]:
    """The rows that hold anything. A title may stand above the header, and each section may have its own."""
    has_numbers = False
    for rows in readings(text):
        if any(map(_is_header, rows)):
            return list(_under_headers(rows))
        has_numbers = has_numbers or any(map(_is_mostly_numbers, rows))
    if has_numbers:
        raise Problem("it has no header, so begin it with the columns {columns}", columns=", ".join(COLUMNS))
    raise Problem(
        "it is not a spreadsheet, so type the profiles into one with the columns {columns},"
        " and save that as CSV",
        columns=", ".join(_REQUIRED),
    )


def _is_mostly_numbers(row: list[str]) -> bool:
    return sum(cell.strip().isdigit() for cell in row) > len(CHARACTERISTICS) / 2


def _under_headers(rows: list[list[str]]) -> Iterator[Line]:
    header = None
    for number, row in enumerate(rows, start=1):
        cells = [cell.strip() for cell in row]
        if _is_header(cells):
            header = _header(cells)
        elif header and any(cells):
            yield Line(number, header, cells)


def _is_header(row: list[str]) -> bool:
    return len(set(map(_column, row)) - {None}) > len(COLUMNS) / 2


def _column(heading: str) -> str | None:
    return _BY_HEADING.get(_words(heading))


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", heading.lower()))


def _header(headings: list[str]) -> list[str]:
    """Our name for each heading.

    Another word for a column counts only if the table lacks our own. A troop type always joins the rules.
    """
    ours = [_BY_OWN_HEADING.get("_".join(heading.lower().split())) for heading in headings]
    header: list[str] = []
    for heading, own in zip(headings, ours, strict=True):
        column = _column(heading)
        is_taken = column in ours or (column in header and column not in LISTS)
        counts = not is_taken or _words(heading) in _TROOP_TYPES
        header.append(own or (column if column and counts else heading))
    if "name" not in header and ("", "M") in pairwise(header):
        header[header.index("M") - 1] = "name"  # army books print no heading above the names
    for column in COLUMNS:
        if ours.count(column) > 1 or (column in _REQUIRED and column not in header):
            raise Problem("it needs exactly one column named {column}, so correct its header", column=column)
    return [heading or f"#{number}" for number, heading in enumerate(header, start=1)]
