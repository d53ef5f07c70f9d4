"""The user's own table of profiles, which grows with each table that is added."""

import csv
import io
import re
import threading
from dataclasses import replace
from pathlib import Path

from server.errors import Problem
from server.files.profile_columns import COLUMNS
from server.files.profile_file import MOST_ROWS, ProfileTable, army_and_name, every_row
from server.files.profile_row import Row
from server.files.reading import naming, read_bytes, within_limit
from server.files.saving import save

_LEFT_OUT = "left_out"
"""The column that keeps the kit and rules that no profile shows."""
_ENCODING, _GUESSED = "encoding", "guessed"
"""The column, and its value, that mark a row whose name may be garbled."""
_one_at_a_time = threading.Lock()


def add_profiles(path: Path, table: ProfileTable) -> None:
    """Adds a table's rows, each replacing any with its army and name. The old table is kept beside it."""
    rows = table.rows
    if table.doubtful_names():
        rows = [replace(row, cells=row.cells | {_ENCODING: _GUESSED}) for row in rows]
    with _one_at_a_time:
        _add(path, rows)


def _add(path: Path, rows: list[Row]) -> None:
    with naming(path):
        before = read_bytes(path) if path.exists() else None
        earlier = every_row(before) if before else []
    merged = list({army_and_name(row.profile): row for row in _ungarbled(earlier, rows) + rows}.values())
    if len(merged) > MOST_ROWS:
        raise Problem(
            "That would make {rows} profiles, and {most} is the most; remove some from {path}.",
            rows=len(merged),
            most=MOST_ROWS,
            path=path,
        )
    with naming(path):
        content = within_limit(_as_csv(merged))
    if before:
        save(path.with_name("profiles-before.csv"), before)
    save(path, content)


def _ungarbled(earlier: list[Row], rows: list[Row]) -> list[Row]:
    """The earlier rows, without those that were read by a guess and have come again in Unicode."""
    in_unicode = {_ascii_outline(row) for row in rows if not _is_guessed(row)}
    return [row for row in earlier if not (_is_guessed(row) and _ascii_outline(row) in in_unicode)]


def _is_guessed(row: Row) -> bool:
    return row.cells.get(_ENCODING) == _GUESSED


def _ascii_outline(row: Row) -> str:
    """What a wrong code page leaves of a row's army and name."""
    return re.sub(r"[^ -~]", "?", f"{row.profile.army}: {row.profile.name}")


def _as_csv(rows: list[Row]) -> bytes:
    records = [_record(row) for row in rows]
    columns = dict.fromkeys([*COLUMNS, *(column for record in records for column in record)])
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Polish letters


def _record(row: Row) -> dict[str, str]:
    left_out = "; ".join(filter(None, [row.cells.get(_LEFT_OUT), *row.left_out]))
    return row.cells | {_LEFT_OUT: left_out} if left_out else row.cells
