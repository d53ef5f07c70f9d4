"""Follows the markers on a table that has been found, and believes a frame only if the calibration holds."""

from dataclasses import replace

from calibration.claim import BUMP_IN, MOST_TORN_TO_ADOPT, MOST_TORN_TO_READ, Claim, Renewal
from calibration.model import TableSize
from calibration.sway import Shift
from calibration.tears import NO_TEARS
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.quality import is_dark
from vision.rehearsal.marker_sheets import still_uncut
from vision.tracking.observation import Expected, Observation, Survey, View
from vision.tracking.scanner import MarkerScanner, Scan
from vision.tracking.stand import Stand
from vision.tracking.table_finder import SECOND_FRAME_AFTER_S, cards_disagree


class Tracker:
    """All that is known of a table that has been found: where it lies, and where its markers do."""

    def __init__(self, claim: Claim, rings: Rings | None) -> None:
        self.claim, self._renewal = claim, Renewal()
        self.assumed_at_s: float | None = None
        """When a caller vouched for the calibration. None once a second frame has been looked at."""
        self._cards_disagree = False
        self.forget_the_markers(rings)

    def forget_the_markers(self, rings: Rings | None) -> None:
        self.scanner = MarkerScanner(self.claim.calibration, rings)
        self._surveys = {Survey(): self.claim.calibration}

    def follow(self, claim: Claim) -> None:
        """Goes over to a moved camera's calibration. The markers keep their inches."""
        survey, calibration = next(reversed(self._surveys.items()))
        if claim.calibration != calibration:
            self._surveys = {survey: claim.calibration}
        self.scanner.aim(claim.calibration)
        self.claim, self._renewal, self.assumed_at_s = claim, Renewal(), None

    def recalibrate(self, claim: Claim) -> None:
        """Goes over to a new calibration of the same picture. The markers keep their pixels."""
        self._surveys = {**self._surveys, Survey(): claim.calibration}
        self.scanner.recalibrate(claim.calibration)
        self.claim, self._renewal = claim, Renewal()

    def resize(self, table: TableSize) -> None:
        """Gives the table another size. Its corners stay where they are in the picture."""
        self._surveys = {survey: each.for_table(table) for survey, each in self._surveys.items()}
        self.scanner.recalibrate(self.scanner.top_view.calibration.for_table(table))
        self.claim, self._renewal = self.claim.for_table(table), Renewal()

    def steadied(self, frame: Frame, shift: Shift, stand: Stand) -> Frame:
        """The frame without the camera's sway. If the camera rests aside, the calibration goes there."""
        if stand.is_at_rest and (shift.inches <= BUMP_IN or self._follow_the_camera(frame, stand)):
            return frame
        return replace(frame, picture=shift.undone(frame.picture))

    def read(self, frame: Frame, expected: Expected, card_mm: float, *, alone: bool) -> bool:
        """Takes in a steadied, unlit frame. False if the frame casts doubt on the calibration."""
        if self.assumed_at_s is not None and frame.time_s - self.assumed_at_s >= SECOND_FRAME_AFTER_S:
            # Only a second frame tells a plain mat from one with landmarks.
            self.claim, self.assumed_at_s = self.claim.borne_out_by(frame.picture) or self.claim, None
        scan = self.scanner.scan(frame, expected)
        if scan and not self._accept_if_verified(scan, frame, card_mm):
            return False
        self.scanner.watch_places(frame, expected, alone=alone)
        return True

    def added_to(self, bare: Observation, now_s: float) -> Observation:
        """The observation with all that is known of the table. Markers on an uncut sheet are left out."""
        scanner, sightings = self.scanner, self.scanner.sightings()
        uncut = frozenset() if bare.faceless else still_uncut(sightings)
        return replace(
            bare,
            surveys=self._surveys,
            sightings=tuple(each for each in sightings if each.marker not in uncut),
            uncut=bare.uncut or any(each.seen and each.marker in uncut for each in sightings),
            mirrored=scanner.is_mirrored,
            cards_disagree=self._cards_disagree,
            absences=scanner.absences(),
            put_down_s=scanner.put_down_s(),
            still_since_s=scanner.still_since_s(now_s) if bare.view is View.VERIFIED else None,
        )

    def _follow_the_camera(self, frame: Frame, stand: Stand) -> bool:
        """Goes over to where the table is in this frame, if that is surely elsewhere."""
        stand.wait_for_rest()
        exact = self.claim.refined(frame.picture)
        if exact is None or exact.offset_from(self.claim.calibration) <= BUMP_IN:
            return False
        moved = self.claim.moved_to(exact)
        if moved.tears(frame.picture).share > MOST_TORN_TO_ADOPT:
            return False
        self.follow(moved)
        return True

    def _accept_if_verified(self, scan: Scan, frame: Frame, card_mm: float) -> bool:
        claim, scanner, picture = self.claim, self.scanner, frame.picture
        if not (scan.is_whole or scanner.has_news(scan, frame)):
            scanner.accept(scan, frame, NO_TEARS)  # it only tells which markers are hidden
            return True
        tears = claim.tears(picture)
        if tears.share > MOST_TORN_TO_READ:
            return False
        if scanner.reads_little(scan) and is_dark(picture, claim.calibration):
            return False
        fix = claim.find_landmarks(picture)
        if not claim.holds(picture, fix) or (fix is None and scanner.all_have_slipped(scan)):
            return False
        if scan.is_whole:
            self._cards_disagree = cards_disagree(claim.calibration, picture, card_mm)
            self.claim = self._renewal.consider(claim, picture, frame.time_s, fix, tears)
        scanner.accept(scan, frame, tears)
        return True
