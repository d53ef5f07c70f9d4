"""The simulated webcam: its clock, its sensor, and the truth about what it looks at."""

import threading
import time
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.frames import Frame
from vision.kit.shapes import Spot
from vision.simulated.errands import HANDS, Errand, Grip, Lean, Move, plan
from vision.simulated.layout import GRAVEYARD, OPENING, Figure, Scenery
from vision.simulated.lens import HEIGHT, WIDTH
from vision.simulated.projector import SimulatedProjector
from vision.simulated.scene import Scene

_SPARE_NOISE = 96


class SimulatedCamera:
    """A `FrameSource`. One thread takes the frames; any may move the figures."""

    def __init__(
        self,
        figures: Iterable[Figure] = OPENING,
        *,
        seed: int = 0,
        fps: float = 8,
        projector: SimulatedProjector | None = None,
    ) -> None:
        self.projector = projector
        self._slips, self._static = np.random.default_rng(seed).spawn(2)
        self._scene = Scene()
        self._interval_s = 1 / fps
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._switched_on_s: float | None = None
        self._now_s, self._numbers = 0.0, count()
        self._errands: list[Errand] = []
        self._leans: list[Lean] = []
        self._figures = {figure.marker: figure for figure in figures}
        self._scenery = {piece.name: piece for piece in GRAVEYARD}

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Where each figure really is in the latest frame, even in mid-air."""
        with self._lock:
            return tuple(self._figures.values())

    @property
    def busy(self) -> bool:
        with self._lock:
            return bool(self._errands or self._leans)

    def carry(self, moves: Sequence[Move]) -> None:
        """Have the hands make these moves, after those that they were given before."""
        with self._lock:
            if missing := sorted({move.marker for move in moves} - self._figures.keys()):
                raise ValueError(f"No figure on the simulated table stands on {', '.join(missing)}.")
            self._errands = plan(moves, self._figures, self._errands, self._now_s, self._slips)

    def reach_across(self, spot: Spot, rest_s: float) -> None:
        """Have an arm come in from the nearest edge, and rest for so long with its fingers at the spot."""
        with self._lock:
            self._leans.append(Lean(int(self._slips.integers(HANDS)), self._now_s, spot, rest_s))

    def place(self, figure: Figure) -> None:
        """Put one figure on the table at once. The hands go on with the others."""
        with self._lock:
            self._call_off(figure.marker)
            self._figures[figure.marker] = figure

    def remove(self, marker: str) -> None:
        """Take one figure off the table at once. The hands go on with the others."""
        with self._lock:
            self._call_off(marker)
            self._figures.pop(marker, None)

    def place_piece(self, piece: Scenery) -> None:
        """Put a piece of terrain on the table at once, in place of its namesake. Loose trees stay behind."""
        with self._lock:
            self._scenery[piece.name] = piece

    def remove_piece(self, name: str) -> None:
        with self._lock:
            del self._scenery[name]

    def rearrange(self, figures: Iterable[Figure]) -> None:
        with self._lock:
            self._errands = []
            self._figures = {figure.marker: figure for figure in figures}

    def read(self) -> Frame | None:
        if self._switched_on_s is None:
            self._switched_on_s = time.monotonic() - self._now_s - self._interval_s
        clock_s = time.monotonic() - self._switched_on_s
        due_s = max(clock_s, self._now_s + self._interval_s)
        return None if self._closed.wait(due_s - clock_s) else self.frame_at(due_s)

    def frame_at(self, time_s: float) -> Frame:
        """The frame at that time, without waiting. An earlier time than the last counts as the last."""
        with self._lock:
            now_s = self._now_s = max(self._now_s, time_s)
            grips = self._run_errands()
            figures, scenery = tuple(self._figures.values()), tuple(self._scenery.values())
        picture = self._scene.picture(figures, scenery, grips, now_s, self.projector)
        return Frame(self._with_noise(picture), now_s, next(self._numbers))

    def close(self) -> None:
        self._closed.set()

    def _call_off(self, marker: str) -> None:
        self._errands = [errand for errand in self._errands if errand.after.marker != marker]

    def _run_errands(self) -> list[Grip]:
        begun = [errand for errand in self._errands if errand.start_s <= self._now_s]
        for errand in begun:
            if self._now_s >= errand.lands_s and errand.pocketed:
                self._figures.pop(errand.after.marker, None)
            elif self._now_s >= errand.lands_s:
                self._figures[errand.after.marker] = errand.after
            elif self._now_s > errand.lifts_s:
                self._figures[errand.after.marker] = errand.figure_at(self._now_s)
        self._errands = [errand for errand in self._errands if errand.end_s > self._now_s]
        self._leans = [lean for lean in self._leans if lean.end_s > self._now_s]
        at_work: list[Errand | Lean] = [*begun, *self._leans]
        return [each.grip_at(self._now_s) for each in at_work if each.end_s > self._now_s]

    def _with_noise(self, picture: Picture) -> Picture:
        # Fresh noise would cost more than the whole frame, so one sheet of it is slid about.
        top, left = self._static.integers(_SPARE_NOISE, size=2)
        return cv2.add(picture, _noise()[top : top + HEIGHT, left : left + WIDTH])


@cache
def _noise() -> Picture:
    size = HEIGHT + _SPARE_NOISE, WIDTH + _SPARE_NOISE, 3
    first, second = np.random.default_rng(0).integers(0, 6, (2, *size), np.uint8)
    return np.asarray(first + second)
