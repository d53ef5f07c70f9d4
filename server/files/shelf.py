"""The data folder: where games, layouts, calibrations and settings are kept."""

import errno
import hashlib
import os
import re
import sqlite3
import threading
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from calibration.cards import CARD_MM, LARGEST_CARD_MM, SMALLEST_CARD_MM
from rules.game.history import Entry
from rules.game.layout import Layout
from rules.game.state import Game
from rules.play.play import Refusal
from server.errors import Problem
from server.files.calibration_file import CameraMemory
from server.files.exports import export_layout, import_layout
from server.files.footage import FootageFolder
from server.files.journal import Damaged, Journal
from server.files.json_file import read_if_sound
from server.files.names import free_path, names_in
from server.files.newer import refuse_if_newer, save_unless_newer
from server.files.reading import naming, read_bytes
from server.files.salvage import sound_entries
from server.files.saving import put_in_place

_GAME = ".game"
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[1-9]", re.IGNORECASE)
"""Windows 10 opens a device for such a name, whatever its suffix."""
CardWidth = Annotated[float, Field(ge=SMALLEST_CARD_MM, le=LARGEST_CARD_MM)]
CameraHeight = Annotated[float, Field(ge=12, le=240)]
"""In inches above the table."""


class StandIn(BaseModel, frozen=True, extra="forbid"):
    """An empty game that was opened because another could not be."""

    name: str
    unopened: str


class Settings(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    version: Literal[1] = 1
    game: str | None = None
    """The game to offer at the next start."""
    stand_in: StandIn | None = None
    camera: str | None = None
    """For the next start: a listed webcam's identity, a number, a file, or an address with no password."""
    camera_name: str | None = None
    """A listed webcam's name. None if `camera` is as it was typed."""
    camera_height: CameraHeight | None = None
    card_mm: CardWidth = CARD_MM
    """The printed corner cards' width, by the user's ruler."""


class Shelf:
    """One data folder, which it locks against any other server."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.profiles_path = folder / "profiles.csv"
        self.footage = FootageFolder(folder / "footage")
        self._writing = threading.Lock()
        """Two who wrote at once would share a draft."""
        try:
            for name in "games", "layouts", "calibrations", "footage":
                (folder / name).mkdir(parents=True, exist_ok=True)
            _check_writable(folder / "games")
            _check_writable(folder / "lock")  # SQLite would open a read-only one, and lock nothing
            self._lock = _locked(folder / "lock")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise Problem(
                    "Another Geheimnisnacht is using {folder}; stop it, or give --data another folder.",
                    folder=folder,
                ) from error
            raise Problem(
                "Cannot keep games in {folder}; give --data a folder that you can write to.", folder=folder
            ) from error

    def close(self) -> None:
        self._lock.close()

    def settings(self) -> Settings:
        return _settings(self.folder)

    def remember(self, **changes: object) -> None:
        with self._writing:
            settings = self.settings().model_copy(update=changes)
            save_unless_newer(self.folder / "settings.json", settings.model_dump_json())

    def check_versions(self) -> None:
        """Raises if a setting or a calibration comes from a newer release."""
        for path in sorted([*self.folder.glob("*.json"), *self.folder.glob("calibrations/*.json")]):
            refuse_if_newer(path)

    def game_names(self) -> list[str]:
        return _game_names(self.folder)

    def open_game(self, name: str) -> Journal:
        return Journal(self._game_path(name))

    def sound_part(self, name: str) -> list[Entry]:
        """The entries that can be rescued. There are none unless the game is damaged."""
        with suppress(Problem):
            try:
                with closing(self.open_game(name)) as journal:
                    journal.history()
            except Damaged:
                return sound_entries(self._game_path(name))
        return []

    def rescue_offer(self, name: str) -> Problem | None:
        """What to say of a damaged game that has a sound part. For any other game there is none."""
        if not self.sound_part(name):
            return None
        return Problem(
            "{name} is damaged, and has been left as it is; choose Menu, Games, Rescue what is left of it.",
            name=name + _GAME,
        )

    def new_game(self, entries: list[Entry]) -> str:
        """Saves a game and gives its name, which it takes only once it is whole."""
        with self._writing:
            path = free_path(self.folder / "games" / f"{datetime.now():%Y-%m-%d_%H%M%S}{_GAME}")
            draft = path.with_name(".draft")
            _check_writable(draft.parent)
            draft.unlink(missing_ok=True)
            with closing(Journal(draft, create=True)) as journal:
                journal.append(0, entries)
            put_in_place(draft, path)
            return path.stem

    def stand_in_for(self, unopened: str) -> str:
        """The name of an empty game to use meanwhile. Until it is played, each start tries the other."""
        last = self.settings().stand_in
        name = last.name if last and _is_unplayed(self.folder, last.name) else self.new_game([])
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            self.remember(stand_in=StandIn(name=name, unopened=unopened))
        return name

    def discard_game(self, name: str) -> None:
        """Deletes a game in which nobody has done anything. If that fails, it stays, and does no harm."""
        with suppress(OSError, Problem):
            self._game_path(name).unlink()

    def layout_names(self) -> list[str]:
        return names_in(self.folder / "layouts", ".json")

    def read_layout(self, name: str) -> Layout:
        with naming(name):
            return import_layout(read_bytes(self._layout_path(name)))

    def save_layout(self, name: str, layout: Layout, *, replace: bool = True) -> None:
        if _WINDOWS_DEVICE.fullmatch(name):
            raise Problem("Windows keeps the name {name} for itself; choose another.", name=name)
        path = self._layout_path(name)
        with self._writing:
            if path.exists() and not replace:
                raise Refusal(
                    "layout_exists",
                    "There is a layout called {name} already; replace it, or choose another name.",
                    name=name,
                )
            save_unless_newer(path, export_layout(layout).decode())

    def delete_layout(self, name: str) -> None:
        """Deletes any that is listed, even one that was put there under a name that cannot be saved."""
        if name not in self.layout_names():
            return
        try:
            (self.folder / "layouts" / f"{name}.json").unlink(missing_ok=True)
        except OSError as error:
            raise Problem(
                "The layout {name} cannot be deleted; close it in any other program and try again.", name=name
            ) from error

    def calibration_path(self, key: str) -> Path:
        digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        return self.folder / "calibrations" / f"{digest[:12]}.json"

    def camera_memory(self, identity: str, name: str) -> CameraMemory:
        return CameraMemory(self.calibration_path(identity), self.calibration_path(name))

    def _game_path(self, name: str) -> Path:
        if name not in self.game_names():
            raise Problem("There is no saved game {name}; choose one from the list.", name=name)
        return self.folder / "games" / (name + _GAME)

    def _layout_path(self, name: str) -> Path:
        if not re.fullmatch(r"\w[\w '()-]{0,39}", name):
            raise Problem(
                "A layout's name has up to 40 letters, digits, spaces and dashes; choose such a name."
            )
        return self.folder / "layouts" / f"{name}.json"


def _check_writable(path: Path) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def _locked(path: Path) -> sqlite3.Connection:
    """Locks the file until the connection closes. The system lets go however the process ends."""
    if path.exists() and path.stat().st_size:
        path.write_bytes(b"")  # nothing is ever stored in it, and SQLite would refuse to lock junk
    lock = sqlite3.connect(path, timeout=0, check_same_thread=False)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def latest_game_name(folder: Path) -> str | None:
    names, settings = _game_names(folder), _settings(folder)
    last, stand_in = settings.game, settings.stand_in
    if stand_in and stand_in.name == last and stand_in.unopened in names and _is_unplayed(folder, last):
        return stand_in.unopened
    return last if last in names else next(iter(names), None)


def latest_game(folder: Path) -> Game:
    """The game that would be taken up next. It takes no lock, so a server may be using the folder."""
    if (name := latest_game_name(folder)) is None:
        raise Problem("There is no saved game in {folder}; set one up on the page first.", folder=folder)
    with closing(Journal(folder / "games" / (name + _GAME))) as journal:
        return journal.history().game


def _is_unplayed(folder: Path, name: str) -> bool:
    with suppress(Problem), closing(Journal(folder / "games" / (name + _GAME))) as journal:
        return journal.history().decision == 0
    return False


def _game_names(folder: Path) -> list[str]:
    """The saved games' names, the newest first."""
    return names_in(folder / "games", _GAME)[::-1]


def _settings(folder: Path) -> Settings:
    """The saved settings. They are only conveniences, so damaged ones count as none."""
    return read_if_sound(folder / "settings.json", Settings) or Settings()
