"""Decides which parts of each frame are worth reading, and reads the markers there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import Picture, Points
from calibration.model import Calibration
from calibration.tears import NO_TEARS, Tears
from calibration.top_view import PX_PER_INCH, Parts, top_view
from vision.detection.collars import MARKER_PX, NO_READS, Indices, Reads
from vision.detection.detector import Detector
from vision.detection.rings import RingFinder, Rings
from vision.frames import Frame
from vision.kit.codes import MARKERS, MarkerId
from vision.tracking.absences import Absences
from vision.tracking.averaging import Averager
from vision.tracking.card_reads import is_on_a_card
from vision.tracking.changes import Cells, Changes
from vision.tracking.focus import Focus
from vision.tracking.known_markers import STILL_PX, KnownMarkers
from vision.tracking.movement import Movement
from vision.tracking.observation import Absence, Expectation, Expected, Sighting

SCAN_ANYWAY_S = 10.0
HARD_LOOKS_APART_S = 5.0
"""A hard look may take a second, and an empty table would ask for one at every change."""
_MOST_OF_THE_TABLE = 0.4
"""Past this share, one scan of the whole table is cheaper than a scan of each change."""
_NEW_LIGHT = 1.25
_MOSTLY_IN_VIEW, _UNTOUCHED = 0.4, 0.01
"""How much of a marker may have changed. An untouched one is not read again."""
_FEWEST_WITNESSES, _NEARLY_ALL = 3, 0.8
_IN_PLACE_PX = 0.2 * PX_PER_INCH
_INDEX_OF = {marker.id: index for index, marker in enumerate(MARKERS)}
_FEW_OF_THE_KNOWN = 0.25


@dataclass(frozen=True)
class Scan:
    """What was read in one frame."""

    reads: Reads
    sought: Indices
    """The known markers whose places the scan covered."""
    cells: Cells | None = None
    """None if the scan covered the whole table."""

    @property
    def is_whole(self) -> bool:
        return self.cells is None


@dataclass(frozen=True)
class Glance:
    """What the coarse grid knows of some places in the top view."""

    colours: Picture
    moved_at_s: float
    is_under_an_arm: bool
    """Or under anything else that is large, new and near the table's edge."""


class MarkerScanner:
    """Reads markers through one calibration, and only where the picture has changed.

    `scan` changes no sighting. The caller verifies the view, and then `accept` puts the scan into
    `KnownMarkers`.
    """

    def __init__(self, calibration: Calibration, rings: Rings | None) -> None:
        self._detector = Detector()
        self._known = KnownMarkers()
        self._ring_finder = RingFinder(rings) if rings else None
        self._scanned_at_s, self._exposure = -np.inf, 1.0
        self._looked_hard_at_s = -np.inf
        self._averager: Averager | None = None
        self._focus = Focus()
        self._movement: Movement | None = None
        self._absences = Absences(top_view(calibration), printed=rings is None)
        self.stirred = False
        """Whether the table looked different in the last frame."""
        self.aim(calibration)

    def aim(self, calibration: Calibration) -> None:
        """Goes over to a moved camera's calibration. The markers keep their inches."""
        self.top_view = top_view(calibration)
        self._changes: Changes | None = None
        self._absences.aim(self.top_view)

    def start_afresh(self) -> None:
        """The next scan is of the whole table, and takes what it reads to be at rest."""
        self._changes, self._looked_hard_at_s, self._focus = None, -np.inf, Focus()

    def recalibrate(self, calibration: Calibration) -> None:
        """Goes over to a new calibration of the same picture. The markers keep their pixels."""
        old = self.top_view
        self.aim(calibration)

        def carry(places: Points) -> Points:
            pixels = old.calibration.to_pixels(old.to_inches(places))
            return self.top_view.to_pixels(calibration.to_inches(pixels))

        self._known.carry(carry)
        self._absences.carry(carry)

    def use_rings(self, rings: Rings) -> None:
        """Reads rings of other colours, for the same models."""
        self._ring_finder, self._changes = RingFinder(rings), None

    def scan(self, frame: Frame, expected: Expected) -> Scan | None:
        """Reads what has changed, or the whole table when that is due. None if nothing needs it."""
        changes = self._changes
        self.stirred = changes is None or changes.note(frame.picture, frame.time_s)
        if changes is None:
            return self._scan_everywhere(frame, expected)
        self._focus.note(frame.picture[changes.window], frame.time_s)
        assert self._movement
        self._movement.note(frame.time_s, self._known.last_seen.places, stirred=self.stirred)
        if self._ring_finder or not self._averager:
            return self._scan_changes(changes, frame, expected)
        self._averager.note(frame)
        if self._averager.is_ready(frame.time_s):
            if not self._detector.knows_the_inks:
                self._looked_hard_at_s = -np.inf  # the average may show what no one frame did
            return self._scan_everywhere(replace(frame, picture=self._averager.finish(frame)), expected)
        return self._scan_changes(changes, frame, expected)

    def accept(self, scan: Scan, frame: Frame, tears: Tears) -> None:
        """Takes the scan in, but for markers that lie in torn rows."""
        if self._changes is None:
            self._changes = Changes(self.top_view, frame.picture)
            self._focus.note(frame.picture[self._changes.window], frame.time_s)
            self.restart_the_clocks(frame.time_s)
            self._averager = Averager(self._changes, self.top_view.calibration)
        if scan.is_whole and self._averager and not tears.share:
            self._averager.trust(frame)
        changes = self._changes
        known = self._known.last_seen
        reads = scan.reads[~self._is_torn(scan.reads.places, tears)]
        doubtful = known[self._is_torn(known.places, tears)] + scan.reads.without(reads.markers)
        sought = set(scan.sought.tolist()).difference(doubtful.markers.tolist())
        assert self._movement
        # A sleeve beside half a collar may spell another code, so a new marker there needs a second read.
        is_suspect = ~reads.are_among(known.markers) & self._movement.is_under_an_arm(reads.places)
        calm = changes.is_calm(reads.places) & ~is_suspect
        self._known.update(reads, calm, sought, frame.time_s, is_soft=self._focus.is_hunting)
        changes.looked_at(scan.cells)
        self._focus.note_a_scan(is_whole=scan.is_whole)
        self.stirred = True
        if scan.is_whole:
            self._scanned_at_s, self._exposure = frame.time_s, changes.exposure

    def watch_places(self, frame: Frame, expected: Expected, *, alone: bool) -> None:
        """Judges the places of the markers that are not read. Call it for each frame that is believed."""
        assert self._movement
        known = self._known.last_seen
        seen, standing = self._in_plain_view(known), self._as_reads(expected.standing)
        self._absences.note(frame, known, seen, standing, self._movement, alone=alone)
        self._known.note_bare(self._absences.by_index)

    def restart_the_clocks(self, now_s: float) -> None:
        """Lets no time count that has passed so far, since the table was not watched all through it."""
        self._movement = Movement(self._changes, now_s) if self._changes else None
        self._absences.start_again(now_s)

    def take_photo(self, frame: Frame, expected: Expected) -> None:
        """Scans and accepts a photo.

        There is no next frame to wait for, so a marker whose place lies bare is forgotten at once.
        """
        self.start_afresh()
        self.accept(self._scan_everywhere(frame, expected), frame, NO_TEARS)
        self.watch_places(frame, expected, alone=True)
        self._known.forget_the_bare()

    def lose_sight(self) -> None:
        self._known.lose_sight()
        self._changes = None

    def has_news(self, scan: Scan, frame: Frame) -> bool:
        """Whether any marker is new, gone, or elsewhere than it was."""
        return self._known.has_news(scan.reads, frame.time_s)

    def reads_little(self, scan: Scan) -> bool:
        return scan.is_whole and len(scan.reads) <= _FEW_OF_THE_KNOWN * len(self._known.by_index)

    def all_have_slipped(self, scan: Scan) -> bool:
        """Whether nearly every marker is out of place, which means that the camera has moved."""
        offsets = _offsets(scan.reads, self._known.last_seen)
        return len(offsets) > _FEWEST_WITNESSES and bool((offsets > STILL_PX).mean() >= _NEARLY_ALL)

    def finds_most_in_place(self, frame: Frame, expected: Expected) -> bool:
        """Whether most markers stand where they stood, which shows that the camera does too."""
        known = self._known.last_seen or self._as_reads(expected.standing)
        if len(known) < _FEWEST_WITNESSES:
            return False
        offsets = _offsets(self._read_everywhere(frame.picture, expected, quick=True).reads, known)
        enough = max(_FEWEST_WITNESSES, len(known) / 2, _NEARLY_ALL * len(offsets))
        return bool((offsets < _IN_PLACE_PX).sum() >= enough)

    @property
    def is_mirrored(self) -> bool:
        return self._detector.is_mirrored

    @property
    def is_mostly_unchanged(self) -> bool:
        """Whether most of the table is as it was last scanned.

        If not, the camera may be showing something else altogether.
        """
        return self._changes is not None and self._changes.share_changed < _MOST_OF_THE_TABLE

    def sightings(self) -> tuple[Sighting, ...]:
        known = self._known.last_seen
        places = self.top_view.to_inches(known.places).round(3).tolist()
        bearings = (np.degrees(known.turns).round(1) % 360).round(1) % 360
        seen = self._in_plain_view(known).tolist()
        rows = sorted(zip(known.markers.tolist(), places, bearings.tolist(), seen, strict=True))
        return tuple(
            Sighting(MARKERS[index].id, MARKERS[index].side, x, y, facing, shows)
            for index, (x, y), facing, shows in rows
        )

    def absences(self) -> dict[MarkerId, Absence]:
        return {MARKERS[index].id: absence for index, absence in sorted(self._absences.by_index.items())}

    def put_down_s(self) -> dict[MarkerId, float]:
        return {MARKERS[index].id: known.rest.since_s for index, known in self._known.by_index.items()}

    def still_since_s(self, now_s: float) -> float | None:
        return self._movement.still_since_s(now_s) if self._movement else None

    def glance_at(self, places: Points) -> Glance:
        assert self._changes
        assert self._movement
        return Glance(
            self._changes.coarse_picture[self._changes.cells_at(places)],
            float(self._movement.moved_at_s(places).max(initial=-np.inf)),
            bool(self._movement.is_under_an_arm(places).any()),
        )

    def _scan_changes(self, changes: Changes, frame: Frame, expected: Expected) -> Scan | None:
        has_new_light = abs(np.log(changes.exposure / self._exposure)) > np.log(_NEW_LIGHT)
        if has_new_light or self._focus.has_come_back or frame.time_s - self._scanned_at_s > SCAN_ANYWAY_S:
            return self._scan_everywhere(frame, expected)
        ripe = changes.ripe(frame.time_s, self._known.last_seen.places)
        ripe = ripe | changes.cells_of(self._known.due_for_another_scan(frame.time_s))
        if not ripe.any():
            return None
        boxes = changes.boxes(ripe)
        share = sum(np.ptp(box, axis=0).prod() for box in boxes) / np.prod(self.top_view.size)
        if share > _MOST_OF_THE_TABLE or self._ring_finder or not self._detector.knows_the_inks:
            return self._scan_everywhere(frame, expected)
        view, hints = self.top_view.straighten_in_parts(frame.picture), self._as_reads(expected.sent)
        scans = [self._read_box(box, view, hints) for box in boxes]
        reads = sum((scan.reads for scan in scans), NO_READS)
        return Scan(reads, np.concatenate([scan.sought for scan in scans]), ripe)

    def _scan_everywhere(self, frame: Frame, expected: Expected) -> Scan:
        quick = frame.time_s - self._looked_hard_at_s < HARD_LOOKS_APART_S
        scan = self._read_everywhere(frame.picture, expected, quick=quick)
        if self._detector.looked_hard:
            self._looked_hard_at_s = frame.time_s
        return scan

    def _read_everywhere(self, picture: Picture, expected: Expected, *, quick: bool) -> Scan:
        self._view = self.top_view.straighten(picture)
        known = self._known.last_seen
        standing, sent = self._as_reads(expected.standing), self._as_reads(expected.sent)
        untracked = standing.without(known.markers)
        if self._ring_finder:
            return Scan(self._ring_finder.read(self._view, known + untracked, sent), known.markers)
        reads = self._detector.read(self._view, known, untracked + sent, quick=quick)
        return Scan(self._off_the_cards(reads), known.markers)

    def _read_box(self, box: Points, view: Parts, hints: Reads) -> Scan:
        """The markers whose centres are in the box, and those that were."""
        outer = (box + np.array([[-MARKER_PX], [MARKER_PX]])).clip(0, self.top_view.size).astype(int)
        (left, top), (right, bottom) = outer
        window = np.s_[top:bottom, left:right]
        self._view[window] = view(window)
        known = self._known.last_seen
        near = _within(outer, known.places)
        untouched = near & self._in_plain_view(known, _UNTOUCHED) & ~known.are_among(self._known.unsettled)
        reads = self._detector.read_part(
            self._view[window],
            _moved(known[near & ~untouched], -outer[0]),
            known.markers[~near & self._in_plain_view(known)],
            _moved(hints[_within(outer, hints.places)], -outer[0]),
            _moved(known[untouched], -outer[0]),
        )
        reads = self._off_the_cards(_moved(reads, outer[0]))
        return Scan(reads[_within(box, reads.places)], known.markers[_within(box, known.places) & ~untouched])

    def _off_the_cards(self, reads: Reads) -> Reads:
        return reads[~is_on_a_card(self._view, self.top_view, reads.places)]

    def _in_plain_view(self, known: Reads, most_changed: float = _MOSTLY_IN_VIEW) -> Cells:
        seen = np.array([each.seen for each in self._known.by_index.values()], bool)
        if self._changes is None:
            return seen
        return np.asarray(seen & (self._changes.disturbance(known.places) <= most_changed))

    def _is_torn(self, places: Points, tears: Tears) -> Cells:
        if not tears.share:
            return np.zeros(len(places), bool)
        view = self.top_view
        middles, rims = (
            view.calibration.to_pixels(view.to_inches(places + step)) for step in (0, MARKER_PX / 3)
        )
        return tears.cross(middles, np.linalg.norm(rims - middles, axis=1))

    def _as_reads(self, expectations: Sequence[Expectation]) -> Reads:
        """The expectations in top-view pixels.

        A game may have more models than the kit has markers, and those are left out.
        """
        ours = [each for each in expectations if each.marker in _INDEX_OF]
        return Reads(
            np.array([_INDEX_OF[each.marker] for each in ours], int),
            self.top_view.to_pixels(np.array([(each.x, each.y) for each in ours]).reshape(-1, 2)),
            np.radians([each.facing for each in ours]),
        )


def _offsets(reads: Reads, known: Reads) -> Points:
    """How far each marker that is in both lies from its known place."""
    ours, theirs = np.nonzero(reads.markers[:, None] == known.markers)
    return np.asarray(np.linalg.norm(reads.places[ours] - known.places[theirs], axis=1))


def _moved(reads: Reads, by: Points) -> Reads:
    return replace(reads, places=reads.places + by)


def _within(box: Points, places: Points) -> Cells:
    return np.asarray(((places >= box[0]) & (places < box[1])).all(1))
