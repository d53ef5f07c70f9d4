"""Notices a bumped camera from the mat and the things standing on it, since the cards may be gone."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import Picture, Points
from calibration.model import Calibration, table_corners
from calibration.top_view import MARGIN_IN, PX_PER_INCH, TopView

FEWEST_LANDMARKS = 20
SLIP_PX = 0.7
"""How far a landmark may disagree with the others, in the half-size view."""


@dataclass(frozen=True)
class Fix:
    calibration: Calibration
    """The one that puts the landmarks back where they were."""
    share: float
    """Of the landmarks, how many were found again."""


class Landmarks:
    """Corners and specks of a top view, to be found again in later ones."""

    def __init__(self, top_view: TopView, picture: Picture) -> None:
        self._top_view, self._grey = top_view, _evenly_lit(picture)
        margin = MARGIN_IN * PX_PER_INCH // 2
        on_table = np.zeros_like(self._grey)
        on_table[margin:-margin, margin:-margin] = 1
        found = cv2.goodFeaturesToTrack(self._grey, 160, 0.03, len(self._grey) / 25, mask=on_table)
        self._spots = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    @property
    def enough(self) -> bool:
        return len(self._spots) >= 2 * FEWEST_LANDMARKS

    def find(self, picture: Picture) -> Fix | None:
        """None if too few are found: the camera has moved far, or is covered."""
        now, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._grey, _evenly_lit(picture), self._spots, self._spots.copy(), winSize=(15, 15), maxLevel=4
        )
        before, after = (spots.reshape(-1, 2)[tracked.ravel() > 0] for spots in (self._spots, now))
        if len(before) < FEWEST_LANDMARKS:
            return None
        shift, agree = cv2.findHomography(before, after, cv2.RANSAC, SLIP_PX)
        if shift is None or agree.sum() < max(FEWEST_LANDMARKS, len(self._spots) / 4):
            return None
        return Fix(self._shifted(shift.astype(float)), float(agree.sum() / len(self._spots)))

    def _shifted(self, shift: Points) -> Calibration:
        view, calibration = self._top_view, self._top_view.calibration
        corners = view.to_pixels(table_corners(calibration.width, calibration.depth))
        moved = lens.project(shift, corners / 2) * 2
        return calibration.with_corners(calibration.to_pixels(view.to_inches(moved)))


def _evenly_lit(picture: Picture) -> Picture:
    """Half size, with the light divided out, so that a change of exposure is no movement."""
    grey = cv2.pyrDown(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    return cv2.divide(grey, cv2.blur(grey, (61, 61)), scale=100)
