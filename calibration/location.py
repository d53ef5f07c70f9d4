"""Where the table lies in the picture, and how to check that. No single frame can change it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from calibration.arrays import Picture
from calibration.model import Calibration, TableSize
from calibration.reference import Fix, Reference
from calibration.sway import Shift, SwayGauge
from calibration.tears import NO_TEARS, TearFinder, Tears

BUMP_IN = 0.05
"""A smaller shift of the picture is no more than noise."""
MOST_TORN_TO_READ, MOST_TORN_TO_ADOPT = 0.3, 0.08
"""Shares of a frame's rows."""
_LEAST_SPREAD = 0.3
_RENEW_BELOW_SHARE = 0.6
_RENEW_AFTER_S = 15.0
"""Longer than a spell of damaged frames is likely to stay the same."""


@dataclass(frozen=True, eq=False)
class TableLocation:
    """A calibration, with the reference view by which each frame can confirm or refute it."""

    calibration: Calibration
    reference: Reference | None = None
    """None if the calibration was saved without its view."""
    is_plain: bool = False
    """The mat has no landmarks that two frames both show."""
    source: Picture | None = None
    """The picture that the location was found in, which there is no point in checking it against."""

    @classmethod
    def of(cls, picture: Picture, calibration: Calibration) -> Self:
        return cls(calibration, Reference.of(picture, calibration), source=picture)

    def moved_to(self, calibration: Calibration) -> "TableLocation":
        return TableLocation(calibration, self.reference, self.is_plain)

    def for_table(self, table: TableSize) -> "TableLocation":
        return self.moved_to(self.calibration.for_table(table))

    def find_landmarks(self, picture: Picture) -> Fix | None:
        """Where the landmarks now put the table, if they are found near their places."""
        if picture is self.source:
            return Fix(self.calibration, moved_in=0, share=1, spread=1)
        return self.reference.find_landmarks(picture, self.calibration) if self.reference else None

    def refined(self, picture: Picture) -> Calibration | None:
        """A rough calibration made exact, if landmarks are found over enough of the table to go by."""
        fix = self.find_landmarks(picture)
        # Landmarks are matched best from close by, so a second pass is more exact.
        if fix:
            fix = self.moved_to(fix.calibration).find_landmarks(picture)
        return fix.calibration if fix and fix.spread >= _LEAST_SPREAD else None

    def holds(self, picture: Picture, fix: Fix | None) -> bool:
        """Whether the table is at this location, given what `find_landmarks` found."""
        if fix:
            return fix.moved_in <= BUMP_IN
        return self.is_plain and bool(self.reference and self.reference.resembles(picture, self.calibration))

    def shift_of(self, picture: Picture) -> Shift | None:
        """How the camera has swayed, if that can be measured."""
        if picture is self.source or self._sway_gauge is None:
            return None
        return self._sway_gauge.measure(picture)

    def steadied(self, picture: Picture) -> Picture:
        """The picture as it would be if the camera had not swayed."""
        shift = self.shift_of(picture)
        return shift.undone(picture) if shift else picture

    def tears(self, picture: Picture) -> Tears:
        if picture is self.source or self._tear_finder is None:
            return NO_TEARS
        return self._tear_finder.find(picture)

    def borne_out_by(self, picture: Picture) -> "TableLocation | None":
        """This location, if a second frame shows the same. One alone may be torn, or taken in mid-wobble."""
        fix = self.find_landmarks(picture)
        location = self if fix or self.source is None else replace(self, is_plain=True)
        agrees = location.holds(picture, fix) and location.tears(picture).share <= MOST_TORN_TO_ADOPT
        return location if agrees else None

    @cached_property
    def _sway_gauge(self) -> SwayGauge | None:
        return SwayGauge(self.reference, self.calibration) if self.reference and not self.is_plain else None

    @cached_property
    def _tear_finder(self) -> TearFinder | None:
        return TearFinder(self.reference, self.calibration) if self.reference and not self.is_plain else None


class Renewal:
    """Takes a new reference once the old one is worn: models and terrain are landmarks too, and they move."""

    def __init__(self) -> None:
        self._candidate: TableLocation | None = None
        self._since_s = 0.0

    def consider(
        self, location: TableLocation, picture: Picture, now_s: float, fix: Fix | None, tears: Tears
    ) -> TableLocation:
        """The location to go on with, given a picture in which the old one holds."""
        if fix and fix.share >= _RENEW_BELOW_SHARE and not tears.share:
            self._candidate = None
            return location
        candidate = self._candidate.borne_out_by(picture) if self._candidate else None
        if candidate is None:
            self._candidate = TableLocation.of(picture, fix.calibration if fix else location.calibration)
            self._since_s = now_s
        elif now_s - self._since_s > _RENEW_AFTER_S:
            self._candidate = None
            return candidate
        return location
