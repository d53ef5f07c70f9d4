"""One game on disk: its entries, appended one by one to an SQLite file. `docs/formats.md` has the format."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from pydantic import TypeAdapter

from rules.game.history import Entry, History
from server.errors import Problem
from server.files.migration import VERSION, StoredEntry

ENTRIES_TABLE = (
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, crc32 INTEGER NOT NULL)"
)
UNREADABLE = sqlite3.Error, ValueError, TypeError
"""What damage raises. SQLite's own message quotes a damaged schema, and may then not even be text."""
_APPLICATION_ID = int.from_bytes(b"Ghmn")
_HIGHEST_LIKELY_VERSION = 127
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
{ENTRIES_TABLE};
COMMIT;
"""
_STORED_ENTRY = TypeAdapter[Entry](StoredEntry)


class Damaged(Problem):
    """Its first entries may still be sound."""


class NotSaved(Problem):
    """The disk would not take an entry."""


class Journal:
    """A game's file. Not for two threads at once."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        with self._faults():
            # Not `as_uri()`: it names a network drive's server as a host, which SQLite refuses.
            address = f"file:{quote(os.fsencode(path.resolve()))}?mode={'rwc' if create else 'rw'}"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False, timeout=1)
        try:
            with self._faults():
                if not create:
                    self._check_header()
                # Short of EXTRA, a power cut may undo the last commit. A Mac also needs `fullfsync`.
                self._database.execute("PRAGMA synchronous = EXTRA")
                self._database.execute("PRAGMA fullfsync = ON")
                if create:
                    self._database.executescript(_SCHEMA)
        except Problem:
            self.close()
            raise

    def entries(self) -> list[Entry]:
        with self._faults():
            rows = self._database.execute(
                "SELECT number, entry, crc32 FROM entries ORDER BY number"
            ).fetchall()
            # Rows can be lost from the end unnoticed, but the check then finds pages that nothing leads to.
            is_whole = self._database.execute("PRAGMA quick_check").fetchone() == ("ok",)
            if not is_whole or [number for number, _, _ in rows] != list(range(len(rows))):
                raise self._damaged()
            return [entry_in(data, crc32) for _, data, crc32 in rows]

    def history(self) -> History:
        try:
            return History(self.entries())
        except LookupError as error:
            raise self._damaged() from error

    def append(self, first_number: int, entries: Iterable[Entry]) -> None:
        """Puts all of them on disk, or none. The numbers keep out a second writer."""
        encoded = map(_STORED_ENTRY.dump_json, entries)
        rows = [(number, data, zlib.crc32(data)) for number, data in enumerate(encoded, first_number)]
        try:
            with self._database:
                self._database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
                if self._pragma("user_version") < VERSION:
                    self._database.execute(f"PRAGMA user_version = {VERSION}")
        except sqlite3.Error as error:
            raise NotSaved(
                "That was not saved, and so has not happened ({cause}); check that the disk has room and"
                " that the game's file is not read-only, and try again.",
                cause=str(error),
            ) from error

    def close(self) -> None:
        self._database.close()

    def _check_header(self) -> None:
        if self._pragma("application_id") != _APPLICATION_ID:
            raise self._foreign()
        version = self._pragma("user_version")
        if version > _HIGHEST_LIKELY_VERSION:
            raise self._damaged()
        if version > VERSION:
            raise Problem("{name} was saved by a newer Geheimnisnacht; update this one.", name=self.path.name)

    def _pragma(self, name: str) -> int:
        return int(self._database.execute(f"PRAGMA {name}").fetchone()[0])

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except UNREADABLE as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from error
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise self._damaged() from error
            raise Problem(
                "{name} cannot be opened ({cause}); check that its folder has room and is yours to write to.",
                name=self.path.name,
                cause=str(error),
            ) from error

    def _foreign(self) -> Damaged:
        """A journal whose header is damaged looks just the same."""
        return Damaged(
            "{name} is not a Geheimnisnacht game; move it out of the games folder.", name=self.path.name
        )

    def _damaged(self) -> Damaged:
        return Damaged(
            "{name} is damaged, and has been left as it is; import an exported copy, or start a new game.",
            name=self.path.name,
        )


def entry_in(data: bytes, crc32: int) -> Entry:
    if zlib.crc32(data) != crc32:
        raise ValueError("The row's checksum is wrong.")
    return _STORED_ENTRY.validate_json(data)
