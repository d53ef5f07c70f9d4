"""The one owner of a camera. It runs the pipeline on a thread of its own.

Whatever needs the pipeline is a job for that thread, so there is no lock to take.
"""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from calibration.arrays import Picture
from calibration.card_sheet import UncutCards
from calibration.errors import TranslatableError
from calibration.model import STANDARD_TABLE, Pixel, size_of
from server.camera.location_saver import LocationSaver
from server.camera.reader import FrameReader, unforeseen
from server.camera.rehearser import Judgement, Rehearser
from server.camera.status import CameraStatus, FeedState, Playback, TablePicture
from server.camera.stills import Still, stills_after
from server.camera.table_link import TableLink
from server.errors import Problem
from server.files.calibration_file import CameraMemory
from server.files.json_file import validate
from server.files.report import ProblemReport, write_report
from server.projector.projector import Projector
from vision.checkup import check_up
from vision.detection.rings import Rings, colour_at
from vision.findings import Finding
from vision.frames import Frame, SourceError
from vision.kit.codes import MarkerSide
from vision.pipeline import Pipeline
from vision.pipeline.diagnosis import diagnose
from vision.recorder import Recorder
from vision.sources.video import PacedVideo
from vision.tracking.observation import NO_LIGHT, NOTHING_EXPECTED, Expected, Tracking
from vision.tracking.photos import at_working_size

P = ParamSpec("P")
T = TypeVar("T")
_HELD = Tracking.NOT_FOUND, Tracking.LOST


def _job(method: Callable[Concatenate["CameraFeed", P], T]) -> Callable[Concatenate["CameraFeed", P], T]:
    """Makes a method of the feed run on the pipeline's thread, while its caller waits."""

    @wraps(method)
    def wait_for(feed: "CameraFeed", /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return feed._submit(partial(method, feed, *args, **kwargs)).result()
        except CancelledError:
            raise Problem("No camera is in use; choose one first.") from None

    return wait_for


class CameraFeed:
    """Runs one source's frames through the pipeline, tells the table link, and publishes a status."""

    def __init__(
        self,
        reader: FrameReader | None,
        name: str,
        memory: CameraMemory,
        link: TableLink,
        projector: Projector,
        card_mm: float,
    ) -> None:
        """With no `reader`, the feed is given photos."""
        self._reader = reader
        self._memory = memory
        self._link = link
        self._projector = projector
        self._video = reader.source if reader and isinstance(reader.source, PacedVideo) else None
        self._pipeline = Pipeline(memory.location(), memory.rings(), card_mm)
        self._saver = LocationSaver(memory, self._pipeline.location)
        self._expected = NOTHING_EXPECTED
        self._state = FeedState.OPENING if reader else FeedState.ENDED
        self._rehearser = Rehearser()
        self._is_a_rehearsal_photo = False
        """The newest photo is of the uncut sheets, and the pipeline has not taken it in."""
        self._fault: TranslatableError | None = None
        self._recorder: Recorder | None = None
        self._recording_fault: SourceError | None = None
        kind = getattr(reader.source, "kind", None) if reader else None
        self.status = CameraStatus(name, kind, takes_photos=reader is None)
        self.frame: Frame | None = None
        """The newest frame, whatever it shows. It is for the game master's eyes only."""
        self.picture: TablePicture | None = None
        self.stills: tuple[Still, ...] = ()
        """The last few photos, or else the present picture if the table is at rest."""
        self._publish()
        self._worker = ThreadPoolExecutor(1, "pipeline")
        if reader:
            reader.start(self)

    def rehearse(self) -> Judgement:
        table = self._link.expected().table or STANDARD_TABLE
        return self._rehearser.latest(self._newest(), table, is_live=not self._is_still())

    def report(self) -> bytes:
        return write_report(*self._report())

    @_job
    def record(self, recorder: Recorder | None) -> None:
        self._record(recorder)

    def play_at(self, speed: float) -> None:
        """Sets a video's speed. 0 is paused."""
        if self._video:
            self._video.speed = speed
            _job(CameraFeed._read_if_still)(self)

    def reread_still(self) -> None:
        """Reads a still picture again if the game has changed, since no next frame will see to that."""
        self._submit(self._read_if_the_game_has_changed)

    def close(self) -> None:
        if self._reader:
            self._reader.close()
        self._worker.shutdown(cancel_futures=True)
        self._save_location(is_last_chance=True)
        self._record(None)
        self._projector.lose_the_camera()

    def on_frame(self, frame: Frame) -> None:
        self._run_unless_closed(partial(self._take, frame))

    def on_failure(self, fault: TranslatableError) -> None:
        self._run_unless_closed(partial(self._fail, fault))

    def on_end(self) -> None:
        self._run_unless_closed(self._end)

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        """Queues a job for the pipeline's thread. Once the feed is closed, every job is cancelled."""

        def run() -> T:
            try:
                return job()
            finally:
                self._publish()

        try:
            return self._worker.submit(run)
        except RuntimeError:
            cancelled: Future[T] = Future()
            cancelled.cancel()
            return cancelled

    def _run_unless_closed(self, job: Callable[[], None]) -> None:
        with suppress(CancelledError):
            self._submit(job).result()

    # All below runs on the pipeline's thread.

    def _expect(self) -> Expected:
        expected, light = self._link.expected(), self._projector.light
        is_unlit = light is NO_LIGHT or self._is_a_recorded_still()
        return expected if is_unlit else replace(expected, light=light)

    @_job
    def take_photo(self, picture: Picture) -> int:
        """Reads a photo, and gives how many markers it shows. An unfit one is refused and changes nothing."""
        number = self.frame.number + 1 if self.frame else 0
        frame = Frame(at_working_size(picture), time.monotonic(), number)
        expected, moment = self._expect(), self._link.moment()
        try:
            observation = self._pipeline.take_photo(frame, expected)
        except UncutCards:
            if not moment.is_set_up:
                raise
            self.frame, self._is_a_rehearsal_photo = frame, True
            return 0
        self.frame, self._expected, self._is_a_rehearsal_photo = frame, expected, False
        self._link.receive_photo(observation, moment)
        return sum(sighting.seen for sighting in observation.sightings)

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

    def _run_pipeline(self, frame: Frame, *, last: bool) -> None:
        try:
            self._expected = self._expect()
            observation = self._pipeline.take(frame, self._expected, last=last)
            mapping = self._link.mapping
            self._projector.take(frame, observation, mapping.camera if mapping else None)
        except Exception:  # The next frame is given a fresh start, and meanwhile the page says so.
            self._fault = unforeseen()
            observation = self._pipeline.interrupt()
            self._projector.lose_the_camera()
        self._link.receive(observation)

    def _read_if_still(self) -> None:
        if self.frame and self._is_still() and not self._is_a_rehearsal_photo:
            self._run_pipeline(self.frame, last=True)

    def _read_if_the_game_has_changed(self) -> None:
        if self._is_a_recorded_still() and self._expect() != self._expected:
            self._read_if_still()

    def _is_still(self) -> bool:
        return self._state is FeedState.ENDED or bool(self._video and not self._video.speed)

    def _is_a_recorded_still(self) -> bool:
        """Whether the frame is a file's or a stream's last. Unlike a photo, it shows nothing of today."""
        return self._reader is not None and self._is_still()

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

    @_job
    def calibrate(self, corners: list[Pixel] | None, *, may_turn: bool = False) -> None:
        """Finds the table anew. A game's settled north stays where it is, unless the table `may_turn`."""
        frame = self._newest()
        may_turn = may_turn or not self._link.north_is_settled()
        self._pipeline.calibrate(frame, corners, self._expect(), may_turn=may_turn)
        self._link.receive(self._pipeline.observation)
        self._run_pipeline(frame, last=True)

    @_job
    def teach_ring(self, tap: tuple[MarkerSide, Pixel] | None, diameter_mm: float) -> None:
        """Adds the colour at a pixel. None goes back to the printed kit."""
        rings = None
        if tap:
            known = self._pipeline.rings.colours if self._pipeline.rings else ()
            side, pixel = tap
            colours = [*known, (side, colour_at(self._newest().picture, pixel))]
            rings = validate({"colours": colours, "diameter_mm": diameter_mm}, Rings)
        self._memory.keep_rings(rings)
        self._pipeline.use_rings(rings)
        if self.frame:
            self._run_pipeline(self.frame, last=True)

    @_job
    def set_card_width(self, mm: float) -> None:
        self._pipeline.set_card_width(mm)
        if self._is_a_recorded_still():
            self._read_if_still()

    @_job
    def check_up(self) -> list[Finding]:
        if self._state is FeedState.FAILED and self._fault:
            return [Finding(self._fault.template, **self._fault.fields)]
        calibration, table = self._pipeline.observation.calibration, self._link.expected().table
        if calibration is None:
            raise Problem("The table has not been found yet; do that first.")
        if table and table != calibration.table:  # no frame has come since the size was changed
            return check_up(self._newest().picture, calibration.for_table(table), rings=self._pipeline.rings)
        return diagnose(self._pipeline, self._newest())

    @_job
    def _report(self) -> tuple[ProblemReport, Picture]:
        seen = self._pipeline.observation
        report = ProblemReport(
            table=self._link.expected().table or STANDARD_TABLE,
            calibration=seen.calibration,
            rings=self._pipeline.rings,
            sightings=seen.sightings,
        )
        return report, self._newest().picture

    def _record(self, recorder: Recorder | None) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder, self._recording_fault = recorder, None

    def _newest(self) -> Frame:
        if self.frame is None:
            raise Problem("The camera has given no picture yet; wait for one, or choose another camera.")
        return self.frame

    def _save_location(self, *, is_last_chance: bool) -> None:
        location, tracking = self._pipeline.location, self._pipeline.observation.tracking
        if location and tracking is Tracking.VERIFIED:
            self._saver.save(location, is_last_chance=is_last_chance)

    def _publish(self) -> None:
        seen, location = self._pipeline.observation, self._pipeline.location
        self._save_location(is_last_chance=False)
        self._publish_picture()
        self.stills = stills_after(self.stills, self.picture, seen, is_last=self._is_still())
        video = self._video
        self.status = replace(
            self.status,
            feed=self._state,
            tracking=seen.tracking,
            fault=self._fault or seen.fault or self._recording_fault or self._saver.fault,
            frame_size=size_of(self.frame.picture) if self.frame else None,
            calibration=seen.calibration,
            unverified=location.calibration if location and seen.tracking in _HELD else None,
            cards_disagree=seen.cards_disagree,
            uncut=self._is_a_rehearsal_photo or seen.uncut,
            markers=sum(sighting.seen for sighting in seen.sightings),
            rings=self._pipeline.rings,
            card_mm=self._pipeline.card_mm,
            recording=self._recorder.path if self._recorder else None,
            photo_number=self.frame.number if self.frame and not self._reader else None,
            playback=Playback(video.speed, video.duration_s) if video else None,
        )

    def _publish_picture(self) -> None:
        seen, frame, old = self._pipeline.observation, self._pipeline.verified_frame, self.picture
        if seen.tracking is Tracking.VERIFIED and seen.calibration and frame:
            if old is None or old.frame is not frame or old.calibration != seen.calibration:
                self.picture = TablePicture(frame, seen.calibration, secrets.token_hex(4))
        elif seen.tracking is not Tracking.CHECKING:
            self.picture = None
