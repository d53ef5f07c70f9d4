"""The pipeline's state while it seeks the table, and the reason that it gives for not finding one."""

from dataclasses import dataclass

from calibration.card_sheet import UncutCards
from calibration.errors import CalibrationError
from calibration.fit import cards_do_not_fit
from calibration.location import TableLocation
from vision.frames import Frame
from vision.pipeline.tracker import Tracker
from vision.quality import is_dark
from vision.tracking.observation import Tracking
from vision.tracking.table_finder import TableFinder, TornPicture


@dataclass(frozen=True)
class Search:
    finder: TableFinder
    held: Tracker | None = None
    """The table that was lost. None if none has been found yet."""

    @property
    def location(self) -> TableLocation | None:
        return self.finder.old

    def why_not_found(self, frame: Frame) -> tuple[Tracking, CalibrationError | None]:
        fault = self.finder.fault
        if is_dark(frame.picture, self.location.calibration if self.location else None):
            return Tracking.DARK, None
        if isinstance(fault, TornPicture):
            return Tracking.TORN, fault
        if self.held:
            return Tracking.LOST, None
        if isinstance(fault, UncutCards):  # with models on the table, the sheet is a spare
            fault = cards_do_not_fit(self.finder.table)
        return Tracking.NOT_FOUND if fault else Tracking.CHECKING, fault
