"""The table of profiles, as we ship it or as a spreadsheet saves it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rules.combat.profile import Profile
from server.errors import Problem
from server.files.army_list import VOCABULARY, folded, nearest
from server.files.profile_columns import COLUMNS, Line, lines
from server.files.profile_row import Row, read_row
from server.files.reading import excerpt, naming, read_bytes

SHIPPED = Path(__file__).with_name("profiles.csv")
"""Each row names its source, and what is unconfirmed."""
MOST_ROWS = 1000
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

    def left_out(self) -> list[LeftOut]:
        """Each remark, item and column that no profile shows, once."""
        items = _once([item for row in self.rows for item in row.left_out])
        columns = _once(
            [column for row in self.rows for column in row.cells if column not in (*COLUMNS, *_REMARKS)]
        )
        return [
            *(LeftOut(excerpt(remark), None) for remark in _once(self.remarks)),
            *(LeftOut(excerpt(item), nearest(item, VOCABULARY)) for item in items),
            *(LeftOut(excerpt(column), nearest(column, COLUMNS)) for column in columns),
        ]


def shipped_profiles() -> list[Profile]:
    """Ours, sorted by army."""
    return sorted(read_profiles(SHIPPED), key=lambda profile: profile.army)


def all_profiles(extra: Path) -> list[Profile]:
    """Ours and then the user's, which replace any of ours with the same army and name."""
    profiles = shipped_profiles() + (read_profiles(extra) if extra.exists() else [])
    return list({army_and_name(profile): profile for profile in profiles}.values())


def read_profiles(path: Path) -> list[Profile]:
    with naming(path):
        return parse_profiles(read_bytes(path))


def parse_profiles(data: bytes) -> list[Profile]:
    return [row.profile for row in parse_profile_table(data).rows]


def parse_profile_table(data: bytes) -> ProfileTable:
    found = lines(data)
    profile_lines = [line for line in found if line.is_profile]
    if not 0 < len(profile_lines) <= MOST_ROWS:
        raise Problem(
            "it has {rows} profiles, so give from 1 to {most}", rows=len(profile_lines), most=MOST_ROWS
        )
    rows = [_row(line) for line in profile_lines]
    for (army, name), count in Counter(army_and_name(row.profile) for row in rows).items():
        if count > 1:
            raise Problem("it lists {name} twice, so remove or rename one", name=f"{army} {name}".strip())
    return ProfileTable(rows, [" ".join(filter(None, line.cells)) for line in found if not line.is_profile])


def army_and_name(profile: Profile) -> tuple[str, str]:
    return profile.army.casefold(), profile.name.casefold()


def _row(line: Line) -> Row:
    try:
        return read_row(line.by_column())
    except Problem as cause:
        raise Problem("in row {row}, {cause}", row=line.number, cause=cause) from cause


def _once(texts: list[str]) -> list[str]:
    """The texts without repeats, each in its first spelling."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(folded(text), text)
    return list(first.values())
