"""The one owner of the camera. It reads frames, reopens a source that fails, and tells the reader."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from enum import StrEnum

from calibration.errors import TranslatableError
from server.errors import Problem
from server.live.table_reader import TableReader
from vision.frames import Frame, FrameSource, SourceError
from vision.recorder import Recorder
from vision.sources import PacedVideo

_FIRST_RETRY_S, _LONGEST_RETRY_S = 0.5, 4.0
_EXIT_S = 1.5


class Feed(StrEnum):
    OPENING = "opening"
    RUNNING = "running"
    FAILED = "failed"
    ENDED = "ended"


class Lookout:
    def __init__(
        self, source: FrameSource, reopen: Callable[[], FrameSource] | None, reader: TableReader
    ) -> None:
        """With no `reopen`, a source that fails stays failed."""
        self.source, self._reopen, self.reader = source, reopen, reader
        self.feed = Feed.OPENING
        self.fault: TranslatableError | None = None
        self.recorder: Recorder | None = None
        self.recording_fault: SourceError | None = None
        self.position_s = 0.0
        self._closed, self._recording = threading.Event(), threading.RLock()
        self._thread = threading.Thread(target=self._run, name="lookout", daemon=True)
        self._thread.start()

    @property
    def video(self) -> PacedVideo | None:
        return self.source if isinstance(self.source, PacedVideo) else None

    def record(self, recorder: Recorder | None) -> None:
        with self._recording:
            if self.recorder:
                self.recorder.close()
            self.recorder, self.recording_fault = recorder, None

    def close(self) -> None:
        self._closed.set()
        self.source.close()
        self._thread.join(_EXIT_S)
        self.record(None)

    def _run(self) -> None:
        retry_s = _FIRST_RETRY_S
        while not self._closed.is_set():
            try:
                with closing(self.source):
                    for frame in iter(self.source.read, None):
                        self._take(frame)
                        retry_s = _FIRST_RETRY_S
                self.feed = Feed.ENDED
                return
            except SourceError as error:
                self.feed, self.fault = Feed.FAILED, error
            except Exception:  # The game goes on by hand, and the page says so.
                logging.getLogger(__name__).exception("Could not read the table")
                self.feed, self.fault = (
                    Feed.FAILED,
                    Problem("Reading the table has failed; choose the camera again."),
                )
                return
            if self._reopen is None or self._closed.wait(retry_s):
                return
            retry_s = min(2 * retry_s, _LONGEST_RETRY_S)
            with suppress(SourceError):
                self.source = self._reopen()
        self.source.close()

    def _take(self, frame: Frame) -> None:
        self.feed, self.fault, self.position_s = Feed.RUNNING, None, frame.time_s
        self.reader.take(frame)
        with self._recording:
            try:
                if self.recorder:
                    self.recorder.add(frame)
            except SourceError as error:
                self.record(None)
                self.recording_fault = error
