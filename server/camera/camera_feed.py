"""The feed of a source that gives frame after frame: a camera, a stream, a video or a picture's file."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial

from calibration.errors import TranslatableError
from server.camera.feed import Feed, job
from server.camera.reader import FrameReader
from server.camera.status import CameraStatus, FeedState, Playback
from server.camera.table_link import TableLink
from server.errors import Problem
from server.files.calibration_file import CameraMemory
from server.projector.projector import Projector
from vision.frames import Frame, SourceError
from vision.recorder import Recorder
from vision.sources.video import PacedVideo
from vision.tracking.observation import NOTHING_EXPECTED, Expected


class CameraFeed(Feed):
    def __init__(
        self,
        reader: FrameReader,
        name: str,
        memory: CameraMemory,
        link: TableLink,
        projector: Projector,
        card_mm: float,
    ) -> None:
        kind = getattr(reader.source, "kind", None)
        super().__init__(CameraStatus(name, kind, card_mm=card_mm), memory, link, projector)
        self._reader = reader
        self._video = reader.source if isinstance(reader.source, PacedVideo) else None
        self._last_expected = NOTHING_EXPECTED
        self._recorder: Recorder | None = None
        self._recording_fault: SourceError | None = None
        self._publish()
        reader.start(self)

    def reread_still(self) -> None:
        """Reads a still picture again if the game has changed, since no next frame will see to that."""
        self._submit(self._read_if_the_game_has_changed)

    def close(self) -> None:
        self._reader.close()
        super().close()
        self._record(None)

    def on_frame(self, frame: Frame) -> None:
        self._run_unless_closed(partial(self._take, frame))

    def on_failure(self, fault: TranslatableError) -> None:
        self._run_unless_closed(partial(self._fail, fault))

    def on_end(self) -> None:
        self._run_unless_closed(self._end)

    def _run_unless_closed(self, work: Callable[[], None]) -> None:
        with suppress(CancelledError):
            self._submit(work).result()

    def play_at(self, speed: float) -> None:
        """Sets a video's speed. 0 is paused."""
        if self._video:
            self._video.speed = speed
            self._run_unless_closed(self._read_if_still)

    # All below runs on the pipeline's thread.

    @job
    def record(self, recorder: Recorder | None) -> None:
        self._record(recorder)

    @job
    def set_card_width(self, mm: float) -> None:
        self._pipeline.set_card_width(mm)
        self._read_if_still()

    def _take(self, frame: Frame) -> None:
        self.frame = frame
        self._state, self._fault = FeedState.RUNNING, None
        self._run_pipeline(frame, last=self._is_still())
        try:
            if self._recorder:
                self._recorder.add(frame)
        except SourceError as fault:
            self._record(None)
            self._recording_fault = fault

    def _end(self) -> None:
        self._state = FeedState.ENDED
        self._read_if_still()
        self._projector.lose_the_camera()
        if self._video and self._video.is_cut_off:
            self._fault = Problem("The video is cut off, and has played as far as it goes; copy it again.")

    def _fail(self, fault: TranslatableError) -> None:
        self._state, self._fault = FeedState.FAILED, fault
        self._projector.lose_the_camera()
        self._link.receive(self._pipeline.interrupt())

    def _record(self, recorder: Recorder | None) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder, self._recording_fault = recorder, None

    def _read_if_still(self) -> None:
        if self.frame and self._is_still():
            self._run_pipeline(self.frame, last=True)

    def _read_if_the_game_has_changed(self) -> None:
        if self._is_still() and self._link.expected() != self._last_expected:
            self._read_if_still()

    def _is_still(self) -> bool:
        return self._state is FeedState.ENDED or bool(self._video and not self._video.speed)

    def _expect(self) -> Expected:
        # A file's or a stream's last frame shows nothing of today, and so none of the projector's light.
        self._last_expected = self._link.expected() if self._is_still() else super()._expect()
        return self._last_expected

    def _disk_fault(self) -> TranslatableError | None:
        return self._recording_fault or super()._disk_fault()

    def _status(self) -> CameraStatus:
        video = self._video
        return replace(
            super()._status(),
            recording=self._recorder.path if self._recorder else None,
            playback=Playback(video.speed, video.duration_s) if video else None,
        )
