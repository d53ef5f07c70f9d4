"""The one owner of a pipeline, which it runs on a thread of its own.

Whatever needs the pipeline is a job for that thread, so there is no lock to take.
"""

import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from calibration.arrays import Picture
from calibration.errors import TranslatableError
from calibration.model import STANDARD_TABLE, Pixel, TableSize, size_of
from server.camera.location_saver import LocationSaver
from server.camera.reader import unforeseen
from server.camera.rehearser import Judgement, Rehearser
from server.camera.status import CameraStatus, FeedState, TablePicture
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
from vision.frames import Frame
from vision.kit.codes import MarkerSide
from vision.pipeline import Pipeline
from vision.pipeline.diagnosis import diagnose
from vision.tracking.observation import Expected, Tracking

P = ParamSpec("P")
T = TypeVar("T")
AnyFeed = TypeVar("AnyFeed", bound="Feed")
_HELD = Tracking.NOT_FOUND, Tracking.LOST


def job(method: Callable[Concatenate[AnyFeed, P], T]) -> Callable[Concatenate[AnyFeed, P], T]:
    """Makes a method of a feed run on the pipeline's thread, while its caller waits."""

    @wraps(method)
    def wait_for(feed: AnyFeed, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return feed._submit(partial(method, feed, *args, **kwargs)).result()
        except CancelledError:
            raise Problem("No camera is in use; choose one first.") from None

    return wait_for


class Feed:
    """Runs pictures through the pipeline, tells the table link, and publishes a status.

    The pictures come from a source in a `CameraFeed`, and one at a time in a `PhotoFeed`.
    """

    def __init__(
        self, status: CameraStatus, memory: CameraMemory, link: TableLink, projector: Projector
    ) -> None:
        self._memory, self._link, self._projector = memory, link, projector
        self._pipeline = Pipeline(memory.location(), memory.rings(), status.card_mm)
        self._saver = LocationSaver(memory, self._pipeline.location)
        self._rehearser = Rehearser()
        self._state = status.feed
        self._fault: TranslatableError | None = None
        self._worker = ThreadPoolExecutor(1, "pipeline")
        self.status = replace(status, rings=self._pipeline.rings)
        self.frame: Frame | None = None
        """The newest frame, whatever it shows. It is for the game master's eyes only."""
        self.picture: TablePicture | None = None
        self.stills: tuple[Still, ...] = ()
        """The last few photos, or else the present picture if the table is at rest."""

    def rehearse(self) -> Judgement:
        return self._rehearser.latest(self._newest(), self._table(), is_live=not self._is_still())

    def report(self) -> bytes:
        return write_report(*self._report())

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        self._save_location(is_last_chance=True)
        self._projector.lose_the_camera()

    def _submit(self, work: Callable[[], T]) -> Future[T]:
        """Queues a job for the pipeline's thread. Once the feed is closed, every job is cancelled."""

        def run() -> T:
            try:
                return work()
            finally:
                self._publish()

        try:
            return self._worker.submit(run)
        except RuntimeError:
            cancelled: Future[T] = Future()
            cancelled.cancel()
            return cancelled

    # All below runs on the pipeline's thread.

    @job
    def calibrate(self, corners: list[Pixel] | None, *, may_turn: bool = False) -> None:
        """Finds the table anew. A game's settled north stays where it is, unless the table `may_turn`."""
        frame = self._newest()
        may_turn = may_turn or not self._link.north_is_settled()
        self._pipeline.calibrate(frame, corners, self._expect(), may_turn=may_turn)
        self._link.receive(self._pipeline.observation)
        self._run_pipeline(frame, last=True)

    @job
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

    @job
    def set_card_width(self, mm: float) -> None:
        self._pipeline.set_card_width(mm)

    @job
    def check_up(self) -> list[Finding]:
        if self._state is FeedState.FAILED and self._fault:
            return [Finding(self._fault.template, **self._fault.fields)]
        calibration, table = self._pipeline.observation.calibration, self._link.expected().table
        if calibration is None:
            raise Problem("The table has not been found yet; do that first.")
        if table and table != calibration.table:  # no frame has come since the size was changed
            return check_up(self._newest().picture, calibration.for_table(table), rings=self._pipeline.rings)
        return diagnose(self._pipeline, self._newest())

    @job
    def _report(self) -> tuple[ProblemReport, Picture]:
        seen = self._pipeline.observation
        report = ProblemReport(
            table=self._table(),
            calibration=seen.calibration,
            rings=self._pipeline.rings,
            sightings=seen.sightings,
        )
        return report, self._newest().picture

    def _run_pipeline(self, frame: Frame, *, last: bool) -> None:
        try:
            observation = self._pipeline.take(frame, self._expect(), last=last)
            mapping = self._link.mapping
            self._projector.take(frame, observation, mapping.camera if mapping else None)
        except Exception:  # The next frame is given a fresh start, and meanwhile the page says so.
            self._fault = unforeseen()
            observation = self._pipeline.interrupt()
            self._projector.lose_the_camera()
        self._link.receive(observation)

    def _expect(self) -> Expected:
        return replace(self._link.expected(), light=self._projector.light)

    def _table(self) -> TableSize:
        return self._link.expected().table or STANDARD_TABLE

    def _is_still(self) -> bool:
        """Whether no other frame is coming for now."""
        return True

    def _newest(self) -> Frame:
        if self.frame is None:
            raise Problem("The camera has given no picture yet; wait for one, or choose another camera.")
        return self.frame

    def _save_location(self, *, is_last_chance: bool) -> None:
        location, tracking = self._pipeline.location, self._pipeline.observation.tracking
        if location and tracking is Tracking.VERIFIED:
            self._saver.save(location, is_last_chance=is_last_chance)

    def _publish(self) -> None:
        self._save_location(is_last_chance=False)
        self._publish_picture()
        seen = self._pipeline.observation
        self.stills = stills_after(self.stills, self.picture, seen, is_last=self._is_still())
        self.status = self._status()

    def _status(self) -> CameraStatus:
        seen, location = self._pipeline.observation, self._pipeline.location
        return replace(
            self.status,
            feed=self._state,
            tracking=seen.tracking,
            fault=self._fault or seen.fault or self._disk_fault(),
            frame_size=size_of(self.frame.picture) if self.frame else None,
            calibration=seen.calibration,
            unverified=location.calibration if location and seen.tracking in _HELD else None,
            cards_disagree=seen.cards_disagree,
            uncut=seen.uncut,
            markers=sum(sighting.seen for sighting in seen.sightings),
            rings=self._pipeline.rings,
            card_mm=self._pipeline.card_mm,
        )

    def _disk_fault(self) -> TranslatableError | None:
        return self._saver.fault

    def _publish_picture(self) -> None:
        seen, frame, old = self._pipeline.observation, self._pipeline.verified_frame, self.picture
        if seen.tracking is Tracking.VERIFIED and seen.calibration and frame:
            if old is None or old.frame is not frame or old.calibration != seen.calibration:
                self.picture = TablePicture(frame, seen.calibration, secrets.token_hex(4))
        elif seen.tracking is not Tracking.CHECKING:
            self.picture = None
