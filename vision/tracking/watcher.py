"""Frames in, sightings out, for a camera that has been calibrated and may yet be bumped."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Picture
from calibration.bump import Landmarks
from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.model import Calibration, size_of
from calibration.top_view import TopView
from vision.detection.detector import Detector
from vision.detection.rings import Reads
from vision.frames import Frame
from vision.kit.codes import MARKERS, MarkerId, MarkerSide
from vision.tracking.stillness import Stillness
from vision.tracking.tracker import STILL_PX, Tracker

BUMP_IN = 0.05
LOOK_ANYWAY_S = 3.0
LOOK_WHEN_LOST_S = 0.5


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
    def __init__(self, calibration: Calibration) -> None:
        self._detector, self._tracker = Detector(), Tracker()
        self._looked_at_s = -np.inf
        self._aim(calibration)
        self.picture: Picture | None = None
        """The top view at the last look."""
        self.lost = False
        """The camera has moved or is covered, so the positions are being held."""
        self.sightings: tuple[Sighting, ...] = ()

    @property
    def calibration(self) -> Calibration:
        return self._top_view.calibration

    def watch(self, frame: Frame) -> tuple[Sighting, ...]:
        if size_of(frame.picture) != self.calibration.frame_size:
            self._aim(self.calibration.resized(size_of(frame.picture)))
        waited_s = frame.time_s - self._looked_at_s
        if self.lost and waited_s < LOOK_WHEN_LOST_S:
            return self.sightings
        changed = self._stillness.broken_by(frame.picture)
        if changed or self.lost or waited_s > LOOK_ANYWAY_S or self._tracker.is_due(frame.time_s):
            self._look(frame)
        return self.sightings

    def _aim(self, calibration: Calibration) -> None:
        self._top_view, self._stillness = TopView(calibration), Stillness(calibration)
        self._landmarks: Landmarks | None = None

    def _look(self, frame: Frame) -> None:
        self._looked_at_s = frame.time_s
        picture, placed = self._steady_picture(frame.picture)
        reads = self._detector.read(picture, self._tracker.last_seen)
        self.picture, self.lost = picture, not (placed or self._mostly_in_place(reads))
        if self.lost:
            self._tracker.lose_sight()
        else:
            self._tracker.update(reads, picture, frame.time_s)
            if not (self._landmarks and self._landmarks.enough):
                self._landmarks = Landmarks(self._top_view, picture)
        self.sightings = self._beliefs()

    def _steady_picture(self, frame: Picture) -> tuple[Picture, bool]:
        """The top view, put right for any bump, and whether the table's place in it is known."""
        picture = self._top_view.straighten(frame)
        if not (self._landmarks and self._landmarks.enough):
            return picture, True
        fix = self._landmarks.find(picture)
        calibration = fix.calibration if fix else self._from_cards(frame)
        if calibration is None:
            return picture, False
        if calibration.offset_from(self.calibration) > BUMP_IN:
            self._aim(calibration)
            return self._top_view.straighten(frame), True
        if fix is None or fix.share < 0.5:
            self._landmarks = None  # too many stood on models that have since moved
        return picture, True

    def _from_cards(self, frame: Picture) -> Calibration | None:
        try:
            return from_cards(frame, (self.calibration.width, self.calibration.depth))
        except CalibrationError:
            return None

    def _mostly_in_place(self, reads: Reads) -> bool:
        """Markers that stand where they stood show that the camera does too."""
        tracks = self._tracker.tracks
        unmoved = sum(
            marker in tracks and bool(np.linalg.norm(tracks[marker].rest.place - place) < STILL_PX)
            for marker, place in zip(reads.markers.tolist(), reads.places, strict=True)
        )
        return unmoved >= max(3, len(reads) / 2)

    def _beliefs(self) -> tuple[Sighting, ...]:
        tracks = sorted(self._tracker.tracks.items())
        places = self._top_view.to_inches(np.array([track.rest.place for _, track in tracks]).reshape(-1, 2))
        return tuple(
            Sighting(MARKERS[index].id, MARKERS[index].side, x, y, _bearing(track.rest.turn), track.seen)
            for (index, track), (x, y) in zip(tracks, places.round(3).tolist(), strict=True)
        )


def _bearing(turn: float) -> float:
    return round(float(np.degrees(turn)) % 360, 1) % 360
