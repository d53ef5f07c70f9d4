"""The table of profiles, as we ship it or as a spreadsheet saves it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rules.combat.profile import LONGEST_NAME, Profile
from server.errors import Problem
from server.files.army_list import VOCABULARY, folded, nearest
from server.files.profile_columns import COLUMNS, SEPARATORS, Line, decode, lines, readings
from server.files.profile_row import Row, read_row
from server.files.reading import excerpt, naming, read_bytes

SHIPPED = Path(__file__).with_name("profiles.csv")
"""Each row names its source, and what is unconfirmed."""
MOST_ROWS = 1000
_MOST_CELLS, _MOST_COLUMNS = 200_000, 500
_MOST_SUGGESTIONS = 200
"""Each suggestion takes a search, and nobody reads more."""
_REMARKS = "source", "notes"
"""Our own table's columns for people to read, which a copy of it has too."""


@dataclass(frozen=True)
class LeftOut:
    text: str
    nearest: str | None
    """The word of ours that it is likely to be a misspelling of."""


@dataclass(frozen=True)
class ProfileTable:
    rows: list[Row]
    remarks: list[str]
    """The rows that are no profiles, such as headings and totals."""
    refused: list[Problem]
    """Why each of the other rows could not be read."""
    is_unicode: bool

    def doubtful_names(self) -> list[str]:
        """The names of armies and units that may be garbled, since the file's encoding had to be guessed."""
        names = [name for row in self.rows for name in (row.profile.army, row.profile.name)]
        return [] if self.is_unicode else [name for name in dict.fromkeys(names) if not name.isascii()]

    def left_out(self) -> list[LeftOut]:
        """Each remark, item and column that no profile shows, once."""
        items = _once([item for row in self.rows for item in row.left_out])
        columns = _once(
            [column for row in self.rows for column in row.cells if column not in (*COLUMNS, *_REMARKS)]
        )
        return [
            *(LeftOut(excerpt(remark), None) for remark in _once(self.remarks)),
            *(LeftOut(excerpt(item), nearest(item, VOCABULARY)) for item in items[:_MOST_SUGGESTIONS]),
            *(LeftOut(excerpt(item), None) for item in items[_MOST_SUGGESTIONS:]),
            *(LeftOut(excerpt(column), nearest(column, COLUMNS)) for column in columns),
        ]


def shipped_profiles() -> list[Profile]:
    """The shipped profiles, sorted by army."""
    return sorted(read_profiles(SHIPPED), key=lambda profile: profile.army)


def all_profiles(extra: Path) -> list[Profile]:
    """Our profiles and then the user's, which replace any of ours with the same army and name."""
    return _after_ours(read_profiles(extra) if extra.exists() else [])


def sound_profiles(extra: Path) -> list[Profile]:
    """Our profiles, and whatever can still be read of a user's table that has a fault."""
    try:
        return _after_ours([row.profile for row in parse_profile_table(read_bytes(extra)).rows])
    except Problem:
        return shipped_profiles()


def _after_ours(own: list[Profile]) -> list[Profile]:
    return list({army_and_name(profile): profile for profile in shipped_profiles() + own}.values())


def read_profiles(path: Path) -> list[Profile]:
    with naming(path):
        return parse_profiles(read_bytes(path))


def parse_profiles(data: bytes) -> list[Profile]:
    return [row.profile for row in every_row(data)]


def every_row(data: bytes) -> list[Row]:
    """The rows of a table of which none may be lost, so that one bad row refuses it."""
    table = parse_profile_table(data)
    if table.refused:
        raise table.refused[0]
    return table.rows


def parse_new_table(data: bytes) -> ProfileTable:
    """A table that is being added. The user's own, which gathers many, may have grown larger."""
    text = decode(data)[0]
    line_ends = max(text.count("\n"), text.count("\r"))
    cells = line_ends + sum(map(text.count, SEPARATORS))
    if cells > _MOST_CELLS or any(len(row) > _MOST_COLUMNS for rows in readings(text) for row in rows):
        raise Problem(
            "it has over {cells} cells or {columns} columns, so copy only the profiles into a new table",
            cells=_MOST_CELLS,
            columns=_MOST_COLUMNS,
        )
    return parse_profile_table(data)


def parse_profile_table(data: bytes) -> ProfileTable:
    """Reads the rows that can be read. A table with none is refused."""
    text, is_unicode = decode(data)
    found = lines(text)
    profile_lines = [line for line in found if line.is_profile]
    if not 0 < len(profile_lines) <= MOST_ROWS:
        raise Problem(
            "it has {rows} profiles, so give from 1 to {most}", rows=len(profile_lines), most=MOST_ROWS
        )
    rows, refused = _read(profile_lines)
    if not rows:
        raise refused[0]
    remarks = [" ".join(filter(None, line.cells)) for line in found if not line.is_profile]
    return ProfileTable(rows, remarks, refused, is_unicode)


def army_and_name(profile: Profile) -> tuple[str, str]:
    return profile.army.casefold(), profile.name.casefold()


def _read(profile_lines: list[Line]) -> tuple[list[Row], list[Problem]]:
    """The sound rows, and the fault of each other one in the table's order."""
    sound: list[tuple[Line, Row]] = []
    faults: dict[int, Problem] = {}
    for line in profile_lines:
        try:
            sound.append((line, read_row(line.by_column())))
        except Problem as cause:
            faults[line.number] = _in_row(line, cause)
    uses = Counter(army_and_name(row.profile) for _, row in sound)
    rows: dict[tuple[str, str], Row] = {}
    for line, row in sound:
        named = _told_apart(row, line.other_name) if uses[army_and_name(row.profile)] > 1 else row
        if rows.setdefault(army_and_name(named.profile), named) is not named:
            faults[line.number] = _in_row(line, Problem("the name is used twice, so remove or rename one"))
    return list(rows.values()), [faults[number] for number in sorted(faults)]


def _told_apart(row: Row, other_name: str) -> Row:
    """The row with its other name in brackets, or as much of that as fits."""
    room = LONGEST_NAME - len(f"{row.profile.name} ()")
    if not other_name or room < 1:
        return row
    name = f"{row.profile.name} ({excerpt(' '.join(other_name.split()))[:room]})"
    return Row(row.profile.model_copy(update={"name": name}), row.cells | {"name": name}, row.left_out)


def _in_row(line: Line, cause: Problem) -> Problem:
    row = f"{line.number} ({excerpt(line.name)})" if line.name else line.number
    return Problem("in row {row}, {cause}", row=row, cause=cause)


def _once(texts: list[str]) -> list[str]:
    """The texts without repeats, each in its first spelling."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(folded(text), text)
    return list(first.values())
