"""What can still be read of a damaged journal. It works on a copy in memory, so the file stays as it is."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from rules.game.history import Entry, History
from server.files.journal import ENTRIES_TABLE, UNREADABLE, entry_in

_ENTRIES_PAGE = 2
"""The one table begins straight after SQLite's own first page."""


def sound_entries(path: Path) -> list[Entry]:
    """Those before the first that is missing or bad. Later ones build on that one, and so are of no use."""
    entries: list[Entry] = []
    history = History()
    with closing(sqlite3.connect(":memory:")) as copy, suppress(*UNREADABLE, LookupError, OSError):
        copy.deserialize(path.read_bytes())
        _restore_the_schema(copy)
        for number in count():
            row = copy.execute("SELECT entry, crc32 FROM entries WHERE number = ?", [number]).fetchone()
            entry = entry_in(*row)
            history.add(entry)
            entries.append(entry)
    return entries


def _restore_the_schema(copy: sqlite3.Connection) -> None:
    """A writable schema also makes SQLite put up with a file that is cut short."""
    copy.execute("PRAGMA writable_schema = ON")
    with copy:
        copy.execute("DELETE FROM sqlite_master")
        copy.execute(
            "INSERT INTO sqlite_master VALUES ('table', 'entries', 'entries', ?, ?)",
            [_ENTRIES_PAGE, ENTRIES_TABLE],
        )
    copy.execute("PRAGMA writable_schema = RESET")
    copy.execute("PRAGMA writable_schema = ON")
