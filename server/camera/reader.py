"""The thread that waits for a source's frames, and opens the source again when it fails."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Protocol

from calibration.errors import TranslatableError
from server.errors import Problem
from vision.frames import Frame, FrameSource, SourceError

Reopen = Callable[[], FrameSource]
_FIRST_RETRY_S, _LONGEST_RETRY_S = 0.5, 4.0
_EXIT_S = 1.5


class Receiver(Protocol):
    """Whoever is given the frames.

    Each call returns once it has been dealt with, so the next frame is a fresh one.
    """

    def on_frame(self, frame: Frame) -> None: ...

    def on_failure(self, fault: TranslatableError) -> None: ...

    def on_end(self) -> None: ...


class FrameReader:
    def __init__(self, source: FrameSource, reopen: Reopen | None) -> None:
        """With no `reopen`, a source that fails stays failed."""
        self.source, self._reopen = source, reopen
        self._retry_s, self._closed = _FIRST_RETRY_S, threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, receiver: Receiver) -> None:
        self._thread = threading.Thread(target=self._run, args=(receiver,), name="camera", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self.source.close()
        if self._thread:
            self._thread.join(_EXIT_S)

    def _run(self, receiver: Receiver) -> None:
        fault = self._read_until_it_stops(receiver)
        while fault and not self._closed.is_set():
            receiver.on_failure(fault)
            if self._reopen is None or self._closed.wait(self._retry_s):
                return
            self._retry_s = min(2 * self._retry_s, _LONGEST_RETRY_S)
            fault = self._open_again(self._reopen) or self._read_until_it_stops(receiver)
        if not self._closed.is_set():
            receiver.on_end()

    def _read_until_it_stops(self, receiver: Receiver) -> TranslatableError | None:
        try:
            with closing(self.source):
                while not self._closed.is_set() and (frame := self.source.read()):
                    receiver.on_frame(frame)
                    self._retry_s = _FIRST_RETRY_S
        except SourceError as fault:
            return fault
        except Exception:
            return unforeseen()
        return None

    def _open_again(self, reopen: Reopen) -> SourceError | None:
        try:
            self.source = reopen()
        except SourceError as fault:
            return fault
        return None


def unforeseen() -> Problem:
    """Logs the exception in hand. The game goes on by hand, and the page says so."""
    logging.getLogger(__name__).exception("Could not read the table")
    return Problem("Reading the table has failed; choose the camera again.")
