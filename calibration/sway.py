"""Measures how a swaying camera has shifted its picture, and shifts it back.

Each frame is measured against the reference and not against the frame before, so no error adds up. A measure
proves nothing: the steadied frame is verified like any other.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.model import Calibration, size_of
from calibration.reference import Reference, evenly_lit, shrink_for

_MOST_SWAY_IN = 1.0
"""A larger shift is a knock, after which the table is sought again."""
_LEAST_SWAY_IN = 0.015
"""A smaller shift is not worth the work of undoing."""
_MOST_LANDMARKS, _FEWEST_LANDMARKS = 100, 15
_SLIP_PX = 0.5
"""How far a landmark may disagree with the others."""
_LEAST_SPREAD = 0.25
"""Of the table. Landmarks that lie closer together may be a few models that were pushed along."""
_WINDOW = 13, 13


@dataclass(frozen=True, eq=False)
class Shift:
    """How far one frame is from where a calibration has the table."""

    calibration: Calibration
    matrix: Points
    """Affine, from the calibration's pixels to the frame's."""

    @cached_property
    def corners(self) -> Points:
        """The table's, in the frame."""
        return np.asarray(np.array(self.calibration.corners) @ self.matrix[:, :2].T + self.matrix[:, 2])

    @cached_property
    def inches(self) -> float:
        return self.inches_from(np.array(self.calibration.corners))

    def inches_from(self, corners: Points) -> float:
        """How far the table's corners are from these pixels, at the table's mean scale."""
        area_px = cv2.contourArea(self.corners.astype(np.float32))
        px_per_inch = np.sqrt(area_px / np.prod(self.calibration.table))
        return float(np.linalg.norm(self.corners - corners, axis=1).max() / px_per_inch)

    def undone(self, picture: Picture) -> Picture:
        """The frame's picture, shifted back if this is a sway. Otherwise it is the same picture."""
        if not _LEAST_SWAY_IN < self.inches <= _MOST_SWAY_IN:
            return picture
        # Cubic interpolation takes six times as long, and the detector smooths its view in any case.
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, self.matrix, size_of(picture), None, flags, cv2.BORDER_REPLICATE)


class SwayGauge:
    """Finds a few landmarks in a small copy of the frame, which is cheap enough to do for every frame."""

    def __init__(self, reference: Reference, calibration: Calibration) -> None:
        self._calibration, self._shrink = calibration, shrink_for(calibration)
        picture, on_table = reference.as_seen(calibration, self._shrink)
        self._box = left, top, width, height = cv2.boundingRect(on_table)
        self._area = cv2.countNonZero(on_table)
        self._landmarks = np.zeros((0, 2), np.float32)
        if min(width, height) > max(_WINDOW):
            window = np.s_[top : top + height, left : left + width]
            self._picture = evenly_lit(picture[window])
            inside = cv2.erode(on_table, np.ones(_WINDOW, np.uint8))[window]
            apart_px = np.sqrt(self._area / _MOST_LANDMARKS) / 2
            found = cv2.goodFeaturesToTrack(self._picture, _MOST_LANDMARKS, 0.001, apart_px, mask=inside)
            self._landmarks = np.array([] if found is None else found, np.float32).reshape(-1, 2)

    def measure(self, frame: Picture) -> Shift | None:
        """None if too few landmarks agree on a shift."""
        spots = self._landmarks
        if len(spots) < _FEWEST_LANDMARKS or size_of(frame) != self._calibration.frame_size:
            return None
        now, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._picture, self._small(frame), spots, spots.copy(), winSize=_WINDOW, maxLevel=2
        )
        before, after = (each[tracked.ravel() > 0] for each in (spots, now))
        if len(before) < _FEWEST_LANDMARKS:
            return None
        matrix, agree = cv2.estimateAffine2D(
            self._in_frame(before), self._in_frame(after), ransacReprojThreshold=_SLIP_PX * self._shrink
        )
        if matrix is None or agree.sum() < _FEWEST_LANDMARKS:
            return None
        spread = cv2.contourArea(cv2.convexHull(before[agree.ravel() > 0])) / self._area
        return Shift(self._calibration, np.asarray(matrix, float)) if spread >= _LEAST_SPREAD else None

    def _small(self, frame: Picture) -> Picture:
        left, top, width, height = (side * self._shrink for side in self._box)
        grey = cv2.cvtColor(frame[top : top + height, left : left + width], cv2.COLOR_BGR2GRAY)
        return evenly_lit(cv2.resize(grey, self._box[2:], interpolation=cv2.INTER_AREA))

    def _in_frame(self, spots: Picture) -> Points:
        return np.asarray((spots + self._box[:2] + 0.5) * self._shrink - 0.5)
