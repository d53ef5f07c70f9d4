"""The one owner of the projector: its alignment, what it shows, and whether its page is open.

Nothing is worked out until that page asks, and the feed reads what the page was last given.
"""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from calibration.alignment import Alignment, Window
from calibration.errors import CalibrationError, TranslatableError
from calibration.heights import Viewpoint
from rules.game.layout import Layout
from rules.game.state import Game
from rules.table import Pose
from server.errors import Problem
from server.files.json_file import read_if_sound
from server.files.newer import save_unless_newer
from server.projector.by_hand import Marks
from server.projector.drawing import check_light, game_light
from server.projector.projection import DARK, Projection
from server.projector.relief import floors_of
from server.projector.windows import WindowCheck
from vision.aligning import Aligner, LightWatch
from vision.frames import Frame
from vision.tracking.light import AFTERGLOW_S
from vision.tracking.observation import NO_LIGHT, Light, Observation, Tracking

GONE_AFTER_S = 5.0
"""A page that is silent this long counts as closed. The projector's has gone dark well before."""
_OTHER_WINDOW = Problem(
    "The projector is dark, as its window is not the size or in the place that it was aligned in; click in it"
    " to fill the screen, or align it again."
)
_KNOCKED = Problem(
    "The projector has moved or is off, so it shows no moves; align it again, or put it right and check the"
    " alignment."
)


class Task(StrEnum):
    GAME = "game"
    CHECK = "check"
    MARKS = "marks"
    ALIGN = "align"


@dataclass
class _Attempt:
    """One try at aligning by the camera. Only the feed's thread touches its aligner."""

    aligner: Aligner
    projection: Projection
    window: Window | None
    progress: float = 0
    is_shown: bool = False


class Projector:
    """Decides what the projector shows, and keeps its alignment.

    Any thread may call it. The feed's never waits for a drawing, nor a request for a frame.
    """

    def __init__(self, folder: Path, table: Callable[[], tuple[float, float]]) -> None:
        """`table` gives the table's present size."""
        self._saved_at = folder / "projector.json"
        self._table = table
        self._alignment = read_if_sound(self._saved_at, Alignment)
        self.task = Task.GAME
        self.fault: TranslatableError | None = None
        """Why the last alignment failed, or was not saved."""
        self._changing = threading.RLock()
        self._drawing = threading.Lock()
        self._attempt: _Attempt | None = None
        self._marks = DARK
        self._given = DARK
        self._drawn = DARK
        self._drawn_from: tuple[object, ...] = ()
        self._layout = Layout()
        self._camera: Viewpoint | None = None
        self._windows = WindowCheck()
        self._watch = LightWatch(AFTERGLOW_S)
        self._asked_at_s = -math.inf
        self._dialog_seen_at_s = -math.inf

    @property
    def alignment(self) -> Alignment | None:
        """The kept alignment, or None on a table of another size, where its corners would be other places."""
        kept = self._alignment
        return kept if kept and kept.table in (None, self._table()) else None

    @property
    def why_dark(self) -> Problem | None:
        """Why a projector that is open and aligned shows no moves, if it doesn't."""
        alignment = self.alignment
        if not (alignment and self.is_open and self.task in (Task.GAME, Task.CHECK)):
            return None
        if not self._windows.fits(alignment):
            return _OTHER_WINDOW
        return _KNOCKED if self._watch.is_astray else None

    @property
    def holds_positions(self) -> bool:
        """Whether the camera reads nothing just now, as it does while patterns or crosses show."""
        return self.is_open and (self._attempt is not None or self.task is Task.MARKS)

    @property
    def is_open(self) -> bool:
        return time.monotonic() - self._asked_at_s < GONE_AFTER_S

    @property
    def progress(self) -> float | None:
        """How far aligning by the camera has come, or None unless patterns are being shown."""
        return attempt.progress if (attempt := self._attempt) else None

    @property
    def light(self) -> Light:
        return self._given.light if self.is_open else NO_LIGHT

    def admit(self, window: Window) -> bool:
        """Notes the window of a page that asks what to show, and says whether it may show anything."""
        with self._changing:
            self._asked_at_s = time.monotonic()
            self._windows.note(window)
            if self._attempt and self._attempt.window not in (None, window):
                self.fault = Problem(
                    "The projector's window changed while it was aligning; keep just one open, let it fill"
                    " the screen, and try again."
                )
                self.begin(Task.GAME)
            if self._attempt or self.task is Task.MARKS:
                return True
            return self.alignment is None or self._windows.fits(self.alignment)

    def project(self, game: Game, lying: tuple[Pose, ...]) -> Projection:
        """What the page should show now. `lying` holds markers that the camera sees and the game doesn't."""
        with self._drawing:
            self._asked_at_s = time.monotonic()
            self._layout = game.layout
            # Marks hold the camera up, so they must not outlast the dialog that asked for them.
            dialog_is_closed = self._asked_at_s - self._dialog_seen_at_s > GONE_AFTER_S
            if self.task in (Task.CHECK, Task.MARKS) and dialog_is_closed:
                self.begin(Task.GAME)
            if attempt := self._attempt:
                self._given = attempt.projection
                attempt.is_shown = True
            elif self.task is Task.MARKS:
                self._given = self._marks
            else:
                self._given = self._draw(game, lying)
            return self._given

    def note_dialog_is_open(self) -> None:
        self._dialog_seen_at_s = time.monotonic()

    def begin(self, task: Task) -> None:
        """Switches to this task. Asking again for the task in hand changes nothing."""
        with self._changing:
            self.note_dialog_is_open()
            if task is not self.task:
                self.task = task
                self._attempt = None
                if task in (Task.ALIGN, Task.MARKS):
                    self.fault = None

    def show_marks(self, marks: Marks) -> None:
        self._marks = Projection.of_marks(marks)
        self.begin(Task.MARKS)

    def keep(self, alignment: Alignment) -> None:
        """Saves an alignment, and shows the game again. One that can't be saved is used all the same."""
        with self._changing:
            if not self.is_open:
                self._windows.forget()
            alignment = alignment.model_copy(update={"table": self._table(), "window": self._windows.latest})
            self._alignment, self._watch = alignment, LightWatch(AFTERGLOW_S)
            self.fault = None
            try:
                save_unless_newer(self._saved_at, alignment.model_dump_json())
            except Problem as problem:
                self.fault = problem
            self.begin(Task.GAME)

    def take(self, frame: Frame, seen: Observation, camera: Viewpoint | None) -> None:
        """Aligns by a frame, or else checks the alignment by it. `camera` is where that hangs, if known."""
        self._camera = camera
        if self.task is Task.ALIGN:
            self._align(frame, seen)
        elif seen.tracking is Tracking.VERIFIED and seen.calibration:
            self._watch.take(frame, seen.calibration, self._given.on_open_ground if self.is_open else ())

    def _align(self, frame: Frame, seen: Observation) -> None:
        with self._changing:
            if self._attempt and not self.is_open:
                self.fault = Problem(
                    "The projector's page was closed before it was aligned; open it and try again."
                )
                self.begin(Task.GAME)
            elif not self.is_open or seen.calibration is None:
                self._attempt = None
            elif self._attempt is None and self.task is Task.ALIGN and seen.tracking is Tracking.VERIFIED:
                aligner = Aligner()
                self._attempt = _Attempt(
                    aligner, Projection.of_pattern(aligner.pattern.picture), self._windows.latest
                )
            attempt = self._attempt
        if attempt and attempt.is_shown and seen.calibration:
            serial = attempt.aligner.pattern.serial
            try:
                floors = floors_of(self._layout)
                if alignment := attempt.aligner.take(frame, seen.calibration, self._camera, floors):
                    self._end(attempt, alignment)
            except CalibrationError as fault:
                self._end(attempt, fault)
            attempt.progress = attempt.aligner.progress
            if attempt.aligner.pattern.serial != serial:
                attempt.projection = Projection.of_pattern(attempt.aligner.pattern.picture)

    def lose_the_camera(self) -> None:
        with self._changing:
            if self.task is Task.ALIGN:
                self.fault = Problem("The camera stopped before the projector was aligned; try again.")
                self.begin(Task.GAME)

    def _end(self, attempt: _Attempt, outcome: Alignment | CalibrationError) -> None:
        with self._changing:
            if attempt is not self._attempt:  # it was called off meanwhile
                return
            if isinstance(outcome, Alignment):
                self.keep(outcome)
            else:
                self.fault = outcome
                self.begin(Task.GAME)

    def _draw(self, game: Game, lying: tuple[Pose, ...]) -> Projection:
        alignment, camera = self.alignment, self._camera
        if alignment is None or (self._watch.is_astray and self.task is not Task.CHECK):
            return DARK
        shapes_of = check_light if self.task is Task.CHECK else game_light
        inputs = game, lying, alignment, shapes_of, camera
        if inputs != self._drawn_from:
            new = Projection.of_shapes(shapes_of(game, lying), alignment, game.layout, camera)
            # An unchanged picture keeps its version, so that the page does not fetch it again.
            if new.areas != self._drawn.areas or new.light != self._drawn.light:
                self._drawn = new
            self._drawn_from = inputs
        return self._drawn
