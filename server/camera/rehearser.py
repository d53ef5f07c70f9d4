"""Runs the rehearsal in the background, since a poor picture may take a slow laptop many seconds."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor

from calibration.model import TableSize
from vision.frames import Frame
from vision.rehearsal.verdict import Rehearsal, rehearse

_AGAIN_AFTER_S = 4
"""The user needs a few seconds to change something."""

Judgement = Future[Rehearsal | None]


class Rehearser:
    """Judges a feed's frames, one at a time, and only for as long as a page asks."""

    def __init__(self) -> None:
        self._worker, self._lock = ThreadPoolExecutor(1, "rehearsal"), threading.Lock()
        self._newest: Judgement | None = None
        self._finished: Judgement | None = None
        self._frame: Frame | None = None
        self._table: TableSize | None = None
        self._began_s = 0.0

    def latest(self, frame: Frame, table: TableSize, *, is_live: bool) -> Judgement:
        """This frame's judgement, which may be unfinished. Of a live camera, a recent one will do."""
        with self._lock:
            if self._newest and self._newest.done():
                self._finished = self._newest
            is_outdated = table != self._table or (frame is not self._frame and not is_live)
            is_due = self._newest is self._finished and time.monotonic() - self._began_s >= _AGAIN_AFTER_S
            if is_outdated:
                self._finished = None
            if self._newest is None or is_outdated or (is_due and frame is not self._frame):
                self._frame, self._table, self._began_s = frame, table, time.monotonic()
                self._newest = self._worker.submit(rehearse, frame.picture, table)
            return self._finished or self._newest
