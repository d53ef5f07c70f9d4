"""What can still be read of a damaged journal. It works on a copy in memory, so the file stays as it is."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from rules.game.history import Entry, History
from server.files.journal import ENTRIES_TABLE, UNREADABLE, entry_in

_PAGE_BYTES = 4096
_PAGE_COUNT = slice(28, 32)
"""Where SQLite's header says how long the file is."""


def sound_entries(path: Path) -> list[Entry]:
    """The entries before the first that is missing or bad. Later ones build on that, and so are of no use."""
    entries: list[Entry] = []
    history = History()
    with closing(sqlite3.connect(":memory:")) as copy, suppress(*UNREADABLE, LookupError, OSError):
        copy.deserialize(_with_a_new_first_page(path.read_bytes()))
        for number in count():
            row = copy.execute("SELECT entry, crc32 FROM entries WHERE number = ?", [number]).fetchone()
            entry = entry_in(*row)
            history.add(entry)
            entries.append(entry)
    return entries


def _with_a_new_first_page(journal: bytes) -> bytes:
    """The first page holds only the header and the schema, which every journal has alike."""
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute(ENTRIES_TABLE)
        first = bytearray(blank.serialize()[:_PAGE_BYTES])
    pages = len(journal) // _PAGE_BYTES
    first[_PAGE_COUNT] = pages.to_bytes(4)
    return bytes(first) + journal[_PAGE_BYTES : pages * _PAGE_BYTES]
