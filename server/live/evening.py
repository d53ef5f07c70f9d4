"""One data folder in use: its open game, the camera over the table, and the planner's advice."""

import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from calibration.errors import TranslatableError
from rules.commands import Command, decide
from rules.game.fighter import MarkerId
from rules.game.history import Entry, History
from rules.game.state import Game
from rules.play.play import moved_on
from server.camera.choice import parse_choice
from server.camera.rig import Rig
from server.camera.status import CameraStatus
from server.camera.table_link import TableLink
from server.errors import Problem
from server.files.mats import Mats
from server.files.shelf import Shelf, latest_game_name
from server.live.adviser import Adviser
from server.live.host import Host, Listener, Snapshot
from server.live.in_view import in_view_now
from server.live.next_game import next_game
from server.live.overview import Overview
from server.live.tracer import Tracer
from server.projector.projection import Projection
from server.projector.projector import Projector
from vision.frames import FrameSource
from vision.sources.specs import unquoted

T = TypeVar("T")
_KEEP_TIME_EVERY_S = 1


class Evening(Listener):
    def __init__(self, folder: Path) -> None:
        self.shelf = Shelf(folder)
        self._lock = threading.RLock()
        self.complaint: TranslatableError | None = None
        """What could not be taken up at the start: the last game, its camera, or a newer release's file."""
        self.to_rescue: str | None = None
        """The last game, if it is damaged and has a sound part."""
        self._rescued: tuple[str, str] | None = None
        """The game that was last rescued, and the new one that came of it."""
        self._last_new_game: tuple[str, bool, str] | None = None
        """The game before the last new one, whether the new one kept the players, and its name."""
        with self._complaining():
            self.shelf.check_versions()
        self.host = self._last_game()
        self.resumed_at = self.host.snapshot.decision if self.game.round else None
        """The last decision of a game that was under way at the start."""
        self._first_round = self.game.round
        self.adviser = Adviser(lambda: self.game)
        self.link = TableLink(
            self.host, self.shelf.settings().camera_height, lambda: self.adviser.advice.orders
        )
        self.projector = Projector(folder, lambda: (self.game.layout.width, self.game.layout.depth))
        self.rig = Rig(self.shelf, self.link, self.projector)
        self.tracer = Tracer(Mats(folder))
        self._remember_the_game()
        self._closing = threading.Event()
        threading.Thread(target=self._keep_time, name="timekeeper", daemon=True).start()

    @property
    def game(self) -> Game:
        return self.host.snapshot.game

    @property
    def camera_status(self) -> CameraStatus | None:
        feed = self.rig.feed
        return feed.status if feed else None

    def host_of(self, game: str) -> Host:
        """The host, if that game is still the open one."""
        if (host := self.host).name != game:
            raise moved_on()
        return host

    def overview(self) -> Overview:
        # The camera's first, so that the game is never older than what is said of the camera.
        camera, link = self.camera_status, self.link.status
        snapshot = self.host.snapshot
        has_just_started = snapshot.game.round == self._first_round
        return Overview(
            snapshot=snapshot,
            advice=self.adviser.advice,
            camera=camera,
            link=link,
            resumed=self.resumed_at == snapshot.decision,
            complaint=(self.complaint if has_just_started else None) or self.projector.why_dark,
            to_rescue=self.to_rescue if has_just_started else None,
            time_is_up=snapshot.game.clock.left_at(time.time()) <= 0,
            is_aligning=camera is not None and self.projector.holds_positions,
        )

    def projection(self) -> Projection:
        """What the projector is to show now. From here on, the camera takes it to be on the table."""
        dispute = self.link.status.dispute
        return self.projector.project(self.game, tuple(dispute.lying.values()) if dispute else ())

    def close(self) -> None:
        self._closing.set()
        self.rig.close()
        self.adviser.close()
        self.host.close()
        self.shelf.close()

    def start_game(self, commands: Sequence[Command]) -> None:
        self._change_game(self.shelf.new_game(opening_entries(commands)), saved=False)

    def start_again(self, *, same_players: bool, seen: str | None = None) -> None:
        """A new game on the same table. A repeat that has `seen` the same game does nothing."""
        with self._lock:
            if self._last_new_game == (seen, same_players, self.host.name):
                return
            if seen not in (None, self.host.name):
                raise moved_on()
            last, has_camera = self.host.name, self.rig.feed is not None
            self.start_game(
                self.host.read(partial(next_game, same_players=same_players, has_camera=has_camera))
            )
            self._last_new_game = last, same_players, self.host.name

    def open_game(self, name: str) -> None:
        self._change_game(name, saved=True)

    def rescue_game(self, name: str) -> str:
        """Opens the sound part of a damaged game as a new one, and gives its name. A repeat does nothing."""
        with self._lock:
            if self._rescued != (name, self.host.name):
                if not (entries := self.shelf.sound_part(name)):
                    raise Problem(
                        "Nothing of {name} can be rescued; import an exported copy, or start a new game.",
                        name=name,
                    )
                stand_in = self.host if self.to_rescue else None
                self.open_game(self.shelf.new_game(entries))
                # Only now is it closed, so that no phone can still join it.
                if stand_in and stand_in.snapshot.decision == 0:
                    self.shelf.discard_game(stand_in.name)
                self._rescued = name, self.host.name
            return self.host.name

    def read_game(self, name: str, reader: Callable[[History], T]) -> T:
        if name == (host := self.host).name:
            return host.read(reader)
        with closing(self.shelf.open_game(name)) as journal:
            return reader(journal.history())

    def entries_of(self, name: str) -> list[Entry]:
        with self._lock:  # or else another game might take its place, and close its journal
            if name == self.host.name:
                return self.host.entries()
        with closing(self.shelf.open_game(name)) as journal:
            return journal.entries()

    def choose_source(self, spec: str | None) -> None:
        self.rig.choose(None if spec is None else parse_choice(unquoted(spec)))

    def choose_last_camera(self) -> None:
        with self._complaining():
            self.rig.choose_the_last()

    def watch(self, source: FrameSource, reopen: Callable[[], FrameSource] | None, name: str) -> None:
        self.rig.use_source(source, reopen, name)

    def game_changed(self) -> None:
        self.adviser.nudge()

    def decision_made(self) -> None:
        self.link.update()
        self.rig.reread_still()

    def markers_in_view(self, snapshot: Snapshot) -> Collection[MarkerId]:
        return in_view_now(snapshot, self.camera_status, self.link.status)

    def _change_game(self, name: str, *, saved: bool) -> None:
        with self._lock:
            if name != self.host.name:
                old, self.host = self.host, self._open(name)
                self.complaint = self.to_rescue = self.resumed_at = None
                self.adviser.nudge()
                self._remember_the_game()
                self.link.attach(self.host, saved=saved)
                old.close()
                self.rig.reread_still()

    def _last_game(self) -> Host:
        """The game to take up. If that cannot be opened, an empty one stands in for it."""
        if name := latest_game_name(self.shelf.folder):
            with self._complaining():
                return self._open(name)
            if offer := self.shelf.rescue_offer(name):
                self.to_rescue, self.complaint = name, offer
            return self._open(self.shelf.stand_in_for(name))
        return self._open(self.shelf.new_game([]))

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except TranslatableError as problem:
            self.complaint = problem

    def _open(self, name: str) -> Host:
        journal = self.shelf.open_game(name)
        try:
            return Host(name, journal, listener=self)
        except Problem:
            journal.close()
            raise

    def _remember_the_game(self) -> None:
        with suppress(Problem):  # a full disk is reported where it matters, by the journal
            self.shelf.remember(game=self.host.name)

    def _keep_time(self) -> None:
        while not self._closing.wait(_KEEP_TIME_EVERY_S):
            self.host.keep_time()


def opening_entries(commands: Sequence[Command]) -> list[Entry]:
    """The entries of a new game in which these commands have been given."""
    history, now_s = History(), time.time()
    entries = []
    for command in commands:
        entry = Entry(kind="decision", time_s=now_s, events=decide(history.game, command, iter(()), now_s))
        history.add(entry)
        entries.append(entry)
    return entries
