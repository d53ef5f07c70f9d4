"""Follows the markers on a table that has been found, and believes a frame only if the calibration holds."""

from dataclasses import replace

from calibration.location import BUMP_IN, MOST_TORN_TO_ADOPT, MOST_TORN_TO_READ, Renewal, TableLocation
from calibration.model import TableSize
from calibration.sway import Shift
from calibration.tears import NO_TEARS
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.quality import is_dark
from vision.rehearsal.marker_sheets import still_uncut
from vision.terrain.watch import TerrainWatch
from vision.tracking.observation import Coordinates, Expected, Light, Observation, Tracking
from vision.tracking.scanner import MarkerScanner, Scan
from vision.tracking.stand import Stand
from vision.tracking.table_finder import SECOND_FRAME_AFTER_S, cards_disagree


class Tracker:
    """All that is known of a table that has been found: where it lies, and what stands on it."""

    def __init__(self, location: TableLocation, rings: Rings | None) -> None:
        self.location, self._renewal = location, Renewal()
        self.assumed_at_s: float | None = None
        """When a caller vouched for the calibration. None once a second frame has been looked at."""
        self._cards_disagree = False
        self._terrain = TerrainWatch()
        self.forget_the_markers(rings)

    def forget_the_markers(self, rings: Rings | None) -> None:
        self.scanner = MarkerScanner(self.location.calibration, rings)
        self._calibrations = {Coordinates(): self.location.calibration}

    def follow(self, location: TableLocation) -> None:
        """Goes over to a moved camera's calibration. The markers keep their inches."""
        coordinates, calibration = next(reversed(self._calibrations.items()))
        if location.calibration != calibration:
            self._calibrations = {coordinates: location.calibration}
            self._terrain.allow_for_a_knock()
        self.scanner.aim(location.calibration)
        self.location, self._renewal, self.assumed_at_s = location, Renewal(), None

    def recalibrate(self, location: TableLocation) -> None:
        """Goes over to a new calibration of the same picture. The markers keep their pixels."""
        self._calibrations = {**self._calibrations, Coordinates(): location.calibration}
        self.scanner.recalibrate(location.calibration)
        self._terrain = TerrainWatch()
        self.location, self._renewal = location, Renewal()

    def resize(self, table: TableSize) -> None:
        """Gives the table another size. Its corners stay where they are in the picture."""
        self._calibrations = {
            coordinates: each.for_table(table) for coordinates, each in self._calibrations.items()
        }
        self.scanner.recalibrate(self.scanner.top_view.calibration.for_table(table))
        self._terrain = TerrainWatch()
        self.location, self._renewal = self.location.for_table(table), Renewal()

    def steadied(self, frame: Frame, shift: Shift, stand: Stand) -> Frame:
        """The frame without the camera's sway. If the camera rests aside, the calibration goes there."""
        if stand.is_at_rest and (shift.inches <= BUMP_IN or self._follow_the_camera(frame, stand)):
            return frame
        return replace(frame, picture=shift.undone(frame.picture))

    def read(self, frame: Frame, expected: Expected, card_mm: float, *, alone: bool) -> bool:
        """Takes in a steadied, unlit frame. False if the frame casts doubt on the calibration."""
        if self.assumed_at_s is not None and frame.time_s - self.assumed_at_s >= SECOND_FRAME_AFTER_S:
            # Only a second frame tells a plain mat from one with landmarks.
            self.location, self.assumed_at_s = (
                self.location.borne_out_by(frame.picture) or self.location,
                None,
            )
        scan = self.scanner.scan(frame, expected)
        if scan and not self._accept_if_verified(scan, frame, card_mm):
            return False
        self.scanner.watch_places(frame, expected, alone=alone)
        return True

    def watch_the_terrain(self, frame: Frame, expected: Expected, lights: tuple[Light, ...]) -> None:
        """Takes in a frame that has been read. The `lights` are all that may show in it."""
        self._terrain.note(frame, expected, self.scanner, lights)

    def added_to(self, bare: Observation, now_s: float) -> Observation:
        """The observation with all that is known of the table. Markers on an uncut sheet are left out."""
        scanner, sightings = self.scanner, self.scanner.sightings()
        uncut = frozenset() if bare.faceless else still_uncut(sightings)
        return replace(
            bare,
            calibrations=self._calibrations,
            sightings=tuple(each for each in sightings if each.marker not in uncut),
            uncut=bare.uncut or any(each.seen and each.marker in uncut for each in sightings),
            mirrored=scanner.is_mirrored,
            cards_disagree=self._cards_disagree,
            absences=scanner.absences(),
            put_down_s=scanner.put_down_s(),
            still_since_s=scanner.still_since_s(now_s) if bare.tracking is Tracking.VERIFIED else None,
            terrain=self._terrain.news(),
        )

    def _follow_the_camera(self, frame: Frame, stand: Stand) -> bool:
        """Goes over to where the table is in this frame, if that is surely elsewhere."""
        stand.wait_for_rest()
        exact = self.location.refined(frame.picture)
        if exact is None or exact.offset_from(self.location.calibration) <= BUMP_IN:
            return False
        moved = self.location.moved_to(exact)
        if moved.tears(frame.picture).share > MOST_TORN_TO_ADOPT:
            return False
        self.follow(moved)
        return True

    def _accept_if_verified(self, scan: Scan, frame: Frame, card_mm: float) -> bool:
        location, scanner, picture = self.location, self.scanner, frame.picture
        if not (scan.is_whole or scanner.has_news(scan, frame)):
            scanner.accept(scan, frame, NO_TEARS)  # it only tells which markers are hidden
            return True
        tears = location.tears(picture)
        if tears.share > MOST_TORN_TO_READ:
            return False
        if scanner.reads_little(scan) and is_dark(picture, location.calibration):
            return False
        fix = location.find_landmarks(picture)
        if not location.holds(picture, fix) or (fix is None and scanner.all_have_slipped(scan)):
            return False
        if scan.is_whole:
            self._cards_disagree = cards_disagree(location.calibration, picture, card_mm)
            self.location = self._renewal.consider(location, picture, frame.time_s, fix, tears)
        scanner.accept(scan, frame, tears)
        return True
