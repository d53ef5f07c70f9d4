"""Frames in, sightings out, for a camera that has been calibrated and may yet be bumped."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import Picture, Points
from calibration.bump import Landmarks
from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.model import Calibration, size_of
from calibration.top_view import TopView
from vision.detection.collars import MARKER_PX, Reads
from vision.detection.detector import Detector
from vision.detection.rings import RingFinder, Rings
from vision.frames import Frame
from vision.kit.codes import MARKERS, MarkerId, MarkerSide
from vision.tracking.changes import Cells, Changes
from vision.tracking.tracker import STILL_PX, Tracker

BUMP_IN = 0.05
LOOK_ANYWAY_S = 10.0
LOOK_WHEN_LOST_S = 0.5
_MOST_OF_THE_TABLE = 0.4
"""Past this share, one look at the whole table is cheaper than a look at each change."""
_NEW_LIGHT = 1.25


@dataclass(frozen=True)
class Sighting:
    marker: MarkerId
    side: MarkerSide
    x: float
    y: float
    facing: float
    seen: bool
    """False for a marker that is remembered, but hidden just now."""


class Watcher:
    def __init__(self, calibration: Calibration, rings: Rings | None = None) -> None:
        """With `rings`, it looks for those in place of the printed kit."""
        self._detector, self._ring_finder = Detector(), rings and RingFinder(rings)
        self._tracker, self._looked_at_s = Tracker(), -np.inf
        self._aim(calibration)
        self.stirs = 0
        """Grows whenever the table looks different."""
        self.lost = False
        """The camera has moved or is covered, so the positions are being held."""
        self.sightings: tuple[Sighting, ...] = ()

    @property
    def calibration(self) -> Calibration:
        return self.top_view.calibration

    def watch(self, frame: Frame) -> tuple[Sighting, ...]:
        if size_of(frame.picture) != self.calibration.frame_size:
            self._aim(self.calibration.resized(size_of(frame.picture)))
        changes, waited_s = self._changes, frame.time_s - self._looked_at_s
        stirred = changes is None or changes.note(frame.picture, frame.time_s)
        if changes is None or waited_s > (LOOK_WHEN_LOST_S if self.lost else LOOK_ANYWAY_S):
            self._look_everywhere(frame)
        elif not self.lost and (ripe := self._ripe(changes, frame.time_s)).any():
            self._look_at(changes, ripe, frame)
        elif not (self._tracker.forget_the_gone(frame.time_s) or stirred):
            return self.sightings
        self.stirs += 1
        self.sightings = self._beliefs()
        return self.sightings

    def _aim(self, calibration: Calibration) -> None:
        self.top_view, self._exposure = TopView(calibration), 1.0
        self._landmarks: Landmarks | None = None
        self._changes: Changes | None = None

    def _ripe(self, changes: Changes, now_s: float) -> Cells:
        ripe = changes.ripe(now_s, self._tracker.last_seen.places)
        return ripe | changes.cells_of(self._tracker.due_for_another_look(now_s))

    def _look_at(self, changes: Changes, ripe: Cells, frame: Frame) -> None:
        boxes = changes.boxes(ripe)
        share = sum(np.ptp(box, axis=0).prod() for box in boxes) / np.prod(self.top_view.size)
        new_light = abs(np.log(changes.exposure / self._exposure)) > np.log(_NEW_LIGHT)
        if share > _MOST_OF_THE_TABLE or new_light or self._ring_finder or not self._detector.knows_the_inks:
            self._look_everywhere(frame)
            return
        looks = [self._read_box(box, frame.picture) for box in boxes]
        if sum(self._slipped(reads) for reads, _ in looks) > 2:
            self._look_everywhere(frame)  # markers don't all slip at once: the camera has
            return
        for reads, sought in looks:
            self._tracker.update(reads, changes.is_calm(reads.places), sought, self._view, frame.time_s)
        changes.looked_at(ripe)

    def _read_box(self, box: Points, frame: Picture) -> tuple[Reads, list[int]]:
        """The markers whose centres are in the box, and those that were."""
        outer = (box + np.array([[-MARKER_PX], [MARKER_PX]])).clip(0, self.top_view.size).astype(int)
        (left, top), (right, bottom) = outer
        window = np.s_[top:bottom, left:right]
        self._view[window] = self.top_view.straighten(frame, window)
        known = self._tracker.last_seen
        near = _within(outer, known.places)
        in_place = self._in_plain_view(known)
        reads = self._detector.read_part(
            self._view[window],
            replace(known, places=known.places - outer[0])[near],
            known.markers[~near & in_place],
        )
        reads = replace(reads, places=reads.places + outer[0])
        return reads[_within(box, reads.places)], known.markers[_within(box, known.places)].tolist()

    def _look_everywhere(self, frame: Frame) -> None:
        self._looked_at_s = frame.time_s
        self._view, placed = self._steady_view(frame.picture)
        known = self._tracker.last_seen
        reads = (
            self._ring_finder.read(self._view)
            if self._ring_finder
            else self._detector.read(self._view, known)
        )
        changes = self._changes = self._changes or Changes(self.top_view, frame.picture)
        self.lost, self._exposure = not (placed or self._mostly_in_place(reads)), changes.exposure
        changes.looked_at()
        if self.lost:
            self._tracker.lose_sight()
            return
        self._tracker.update(
            reads, changes.is_calm(reads.places), known.markers.tolist(), self._view, frame.time_s
        )
        if not (self._landmarks and self._landmarks.enough):
            self._landmarks = Landmarks(self.top_view, self._view)

    def _steady_view(self, frame: Picture) -> tuple[Picture, bool]:
        """The top view, put right for any bump, and whether the table's place in it is known."""
        picture = self.top_view.straighten(frame)
        if not (self._landmarks and self._landmarks.enough):
            return picture, True
        fix = self._landmarks.find(picture)
        calibration = fix.calibration if fix else self._from_cards(frame)
        if calibration is None:
            return picture, False
        if calibration.offset_from(self.calibration) > BUMP_IN:
            self._aim(calibration)
            return self.top_view.straighten(frame), True
        if fix is None or fix.share < 0.5:
            self._landmarks = None  # too many stood on models that have since moved
        return picture, True

    def _from_cards(self, frame: Picture) -> Calibration | None:
        try:
            return from_cards(frame, (self.calibration.width, self.calibration.depth))
        except CalibrationError:
            return None

    def _offsets(self, reads: Reads) -> Points:
        """How far each marker that we knew of lies from where it did."""
        tracks, pairs = self._tracker.tracks, zip(reads.markers.tolist(), reads.places, strict=True)
        return np.array(
            [np.linalg.norm(tracks[marker].rest.place - place) for marker, place in pairs if marker in tracks]
        )

    def _slipped(self, reads: Reads) -> int:
        offsets = self._offsets(reads)
        return int(((offsets > STILL_PX) & (offsets < MARKER_PX / 2)).sum())

    def _mostly_in_place(self, reads: Reads) -> bool:
        """Markers that stand where they stood show that the camera does too."""
        return bool((self._offsets(reads) < STILL_PX).sum() >= max(3, len(reads) / 2))

    def _in_plain_view(self, known: Reads) -> Cells:
        seen = np.array([track.seen for track in self._tracker.tracks.values()], bool)
        return seen & ~self._changes.is_disturbed(known.places) if self._changes else seen

    def _beliefs(self) -> tuple[Sighting, ...]:
        known = self._tracker.last_seen
        places, seen = (
            self.top_view.to_inches(known.places).round(3).tolist(),
            self._in_plain_view(known).tolist(),
        )
        bearings = (np.degrees(known.turns).round(1) % 360).round(1) % 360
        rows = sorted(zip(known.markers.tolist(), places, bearings.tolist(), seen, strict=True))
        return tuple(
            Sighting(MARKERS[index].id, MARKERS[index].side, x, y, facing, shows)
            for index, (x, y), facing, shows in rows
        )


def _within(box: Points, places: Points) -> Cells:
    return np.asarray(((places >= box[0]) & (places < box[1])).all(1))
