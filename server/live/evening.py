"""One data folder in use: its open game, the camera over the table, and the planner's advice."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import TypeVar

from calibration.errors import TranslatableError
from rules.commands import Command, decide
from rules.commands.setup import Enlist, LayOut, SetRules
from rules.game.history import Entry, History
from rules.game.state import Game
from rules.play.witness import Report
from server.errors import Problem
from server.files.shelf import Shelf, latest_game_name
from server.live.adviser import Adviser
from server.live.host import Host
from server.live.lookout import Lookout
from server.live.table_reader import TableReader
from vision.frames import FrameSource
from vision.recorder import Recorder
from vision.sources import PacedVideo, list_cameras, open_source, source_name

T = TypeVar("T")


class Evening:
    def __init__(self, folder: Path) -> None:
        self.shelf = Shelf(folder)
        self._lock = threading.RLock()
        self.lookout: Lookout | None = None
        self.source_spec: str | None = None
        self.source_name = ""
        self.camera_height = self.shelf.settings().camera_height
        self.complaint: TranslatableError | None = None
        """Why the last game could not be taken up."""
        self.host = self._last_game()
        self.resumed_at = self.host.snapshot.decision if self.game.round else None
        self.adviser = Adviser(lambda: self.game)
        self._seat(self.host)

    @property
    def game(self) -> Game:
        return self.host.snapshot.game

    def close(self) -> None:
        self._stop_watching()
        self.adviser.close()
        self.host.close()
        self.shelf.close()

    def start_game(self, commands: Sequence[Command]) -> None:
        self.open_game(self.shelf.new_game(opening_entries(commands)))

    def start_again(self, *, same_players: bool) -> None:
        """A new game on the same table, under the same rules."""
        game = self.game
        # A model is named after the marker that it began on, whatever it has stood on since.
        seats = {f.id.rstrip(ascii_lowercase): f.player for f in game.players if f.player and same_players}
        players = [Enlist(player=player, marker=marker) for marker, player in seats.items()]
        self.start_game(
            [LayOut(layout=game.layout), SetRules(house_rules=game.house_rules, zombie=game.zombie), *players]
        )

    def open_game(self, name: str) -> None:
        with self._lock:
            if name != self.host.name:
                old, self.host = self.host, self._open(name)
                self.complaint = self.resumed_at = None
                self._seat(self.host)
                old.close()

    def read_game(self, name: str, reader: Callable[[History], T]) -> T:
        if name == self.host.name:
            return self.host.read(reader)
        with closing(self.shelf.open_game(name)) as journal:
            return reader(journal.history())

    def entries_of(self, name: str) -> list[Entry]:
        if name == self.host.name:
            return self.host.entries()
        with closing(self.shelf.open_game(name)) as journal:
            return journal.entries()

    def choose_source(self, spec: str | None, *, from_s: float = 0) -> None:
        """None is no camera. If a file or an address is refused, the old source stays."""
        with self._lock:
            if spec is None:
                self._stop_watching()
                self._remember(camera=None, camera_name=None)
                return
            if spec == self.source_spec:
                self._stop_watching()  # a camera cannot be opened twice
            source = open_source(spec, live=True)
            live = source.kind in ("camera", "stream")
            if from_s and isinstance(source, PacedVideo):
                source.skip_to(from_s)
            name = next((camera.name for camera in list_cameras() if camera.spec == spec), None)
            self.watch(source, partial(open_source, spec) if live else None, name or source_name(spec))
            self.source_spec = spec
            if source.kind == "camera" or (live and source_name(spec) == spec):
                self._remember(camera=spec, camera_name=name)

    def choose_last_camera(self) -> None:
        settings = self.shelf.settings()
        cameras = (camera.spec for camera in list_cameras() if camera.name == settings.camera_name)
        if spec := next(cameras, None) if settings.camera_name else settings.camera:
            self.choose_source(spec)

    def watch(self, source: FrameSource, reopen: Callable[[], FrameSource] | None, name: str) -> None:
        with self._lock:
            self._stop_watching()
            self.source_name = name
            self.lookout = Lookout(source, reopen, TableReader(self, self.shelf.calibration_path(name)))

    def watching(self) -> Lookout:
        if self.lookout is None:
            raise Problem("No camera is in use; choose one first.")
        return self.lookout

    def record(self, on: bool) -> None:
        path = self.shelf.footage / f"{datetime.now():%Y-%m-%d_%H%M%S}.mkv"
        self.watching().record(Recorder(path) if on else None)

    def set_camera_height(self, inches: float) -> None:
        self.camera_height = inches
        self._remember(camera_height=inches)
        self.watching().reader.retell(recalibrated=True)

    def witness(self, report: Report, *, recalibrated: bool) -> None:
        self.host.witness(report, recalibrated=recalibrated)

    def _stop_watching(self) -> None:
        lookout, self.lookout, self.source_spec = self.lookout, None, None
        if lookout:
            lookout.close()
            self.host.witness(None)

    def _last_game(self) -> Host:
        try:
            if name := latest_game_name(self.shelf.folder):
                return self._open(name)
        except Problem as problem:
            self.complaint = problem
        return self._open(self.shelf.new_game([]))

    def _open(self, name: str) -> Host:
        journal = self.shelf.open_game(name)
        try:
            return Host(name, journal)
        except Problem:
            journal.close()
            raise

    def _seat(self, host: Host) -> None:
        host.on_change = self.adviser.nudge
        self.adviser.nudge()
        self._remember(game=host.name)
        if self.lookout:
            self.lookout.reader.retell()

    def _remember(self, **settings: object) -> None:
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            self.shelf.remember(**settings)


def opening_entries(commands: Sequence[Command]) -> list[Entry]:
    history, entries, now_s = History(), [], datetime.now().timestamp()
    for command in commands:
        entries.append(
            Entry(kind="decision", time_s=now_s, events=decide(history.game, command, iter(()), now_s))
        )
        history.add(entries[-1])
    return entries
