"""The user's own table of profiles, which grows with each table that is added."""

import csv
import io
import threading
from pathlib import Path

from server.errors import Problem
from server.files.profile_columns import COLUMNS
from server.files.profile_file import MOST_ROWS, army_and_name, every_row
from server.files.profile_row import Row
from server.files.reading import naming, read_bytes, within_limit
from server.files.saving import save

_LEFT_OUT = "left_out"
"""The column that keeps the kit and rules that no profile shows."""
_one_at_a_time = threading.Lock()


def add_profiles(path: Path, rows: list[Row]) -> None:
    """Adds rows, each replacing any with its army and name. The table as it was is kept beside it."""
    with _one_at_a_time:
        _add(path, rows)


def _add(path: Path, rows: list[Row]) -> None:
    with naming(path):
        before = read_bytes(path) if path.exists() else None
        earlier = every_row(before) if before else []
    merged = list({army_and_name(row.profile): row for row in earlier + rows}.values())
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
