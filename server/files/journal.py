"""One game on disk: its entries, appended one by one to an SQLite file. `docs/formats.md` has the format."""

import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from pydantic import TypeAdapter

from rules.game.history import Entry, History
from server.errors import Problem
from server.files.migration import VERSION, StoredEntry
from server.files.names import free_path
from server.files.saving import discard, put_in_place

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
_Row = tuple[int, bytes, int]
"""An entry's number, its JSON and its checksum."""


class Damaged(Problem):
    """A journal that cannot be read whole. Its first entries may still be sound."""


class NotSaved(Problem):
    """The disk would not take an entry."""


class _Stamp(NamedTuple):
    """What changes when a file is replaced or written to."""

    inode: int
    size: int
    changed_ns: int


class Journal:
    """A game's file. Not for two threads at once.

    A sync program may put another copy in the file's place at any time. So the rows are also kept in memory,
    from where they are put back.
    """

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self._has_appended = self._is_closed = False
        self._connect(create=create)
        try:
            self._rows = self._read_rows()
        except Problem:
            self._database.close()
            raise

    def entries(self) -> list[Entry]:
        with self._faults():
            return [entry_in(data, crc32) for _, data, crc32 in self._rows]

    def history(self) -> History:
        try:
            return History(self.entries())
        except LookupError as error:
            raise self._damaged() from error

    def append(self, first_number: int, entries: Iterable[Entry]) -> None:
        """Puts all of the entries on disk, or none."""
        if self._was_touched() and self._take_back():
            raise NotSaved(
                "That was not saved, since another program had put a different copy in the place of this"
                " game's file. That copy is kept as a second game under Menu, Games; try again to go on"
                " with this one."
            )
        encoded = map(_STORED_ENTRY.dump_json, entries)
        self._insert([(number, data, zlib.crc32(data)) for number, data in enumerate(encoded, first_number)])
        self._has_appended = True

    def close(self) -> None:
        """Lets go of the file, after putting back any rows that a replacement has lost."""
        with suppress(Problem):
            is_replaced = self._has_appended and self._was_touched() and self.path.exists()
            if is_replaced and not _begins_with(_rows_in(self.path) or [], self._rows):
                self._take_back()
        self._is_closed = True
        self._database.close()

    def _connect(self, *, create: bool = False) -> None:
        stamp = _stamp_of(self.path)  # first, so that a replacement in between is noticed
        with self._faults():
            # Not `as_uri()`: it names a network drive's server as a host, which SQLite refuses.
            address = f"file:{quote(os.fsencode(self.path.resolve()))}?mode={'rwc' if create else 'rw'}"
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
            self._database.close()
            raise
        self._stamp = _stamp_of(self.path) if create else stamp

    def _read_rows(self) -> list[_Row]:
        with self._faults():
            rows = self._database.execute(
                "SELECT number, entry, crc32 FROM entries ORDER BY number"
            ).fetchall()
            # Rows can be lost from the end unnoticed, but the check then finds pages that nothing leads to.
            is_whole = self._database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        if not is_whole or [number for number, _, _ in rows] != list(range(len(rows))):
            raise self._damaged()
        return rows

    def _insert(self, rows: list[_Row]) -> None:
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
        self._rows += rows
        if (stamp := _stamp_of(self.path)) and self._stamp and stamp.inode == self._stamp.inode:
            self._stamp = stamp

    def _was_touched(self) -> bool:
        """Whether another program has replaced, changed or deleted the file while it is ours."""
        return not self._is_closed and (self._stamp is None or _stamp_of(self.path) != self._stamp)

    def _take_back(self) -> bool:
        """Has the file hold this game's rows again. True if it held anything else, which is kept beside."""
        self._database.close()
        self._stamp = None
        found = _rows_in(self.path)
        other = None if found is not None and _begins_with(self._rows, found) else free_path(self.path)
        try:
            if found != self._rows or not self.path.exists():
                self._write_afresh(other)
            self._connect()
        except (Problem, OSError) as fault:
            raise NotSaved(
                "That was not saved, since another program has changed this game's file, and it cannot be"
                " put back; pause any sync program, check that the disk has room, and try again."
            ) from fault
        return other is not None

    def _write_afresh(self, keep_the_old_as: Path | None) -> None:
        draft = self.path.with_name(f".{self.path.stem}.part")
        try:
            draft.unlink(missing_ok=True)
            with closing(Journal(draft, create=True)) as journal:
                journal._insert(self._rows)
            if keep_the_old_as:
                self.path.rename(keep_the_old_as)
            put_in_place(draft, self.path)
        finally:
            discard(draft)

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


def _stamp_of(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def _rows_in(path: Path) -> list[_Row] | None:
    """A file's rows, of which a missing file has none. None if it cannot be read as a journal."""
    if _stamp_of(path) is None:
        return []
    with suppress(Problem), closing(Journal(path)) as journal:
        return journal._rows
    return None


def _begins_with(rows: list[_Row], first: list[_Row]) -> bool:
    return rows[: len(first)] == first


def entry_in(data: bytes, crc32: int) -> Entry:
    if zlib.crc32(data) != crc32:
        raise ValueError("The row's checksum is wrong.")
    return _STORED_ENTRY.validate_json(data)
