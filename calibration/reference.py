"""A small picture of the table, kept with its calibration, by which that is checked once the cards are gone.

It is a grey top view, and always square, so that it holds for any size that the table is given.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import Picture, Points
from calibration.errors import CalibrationError
from calibration.model import STANDARD_TABLE, Calibration, size_of, table_corners
from calibration.top_view import MARGIN_IN, PX_PER_INCH, TopView, top_view

_PX_PER_INCH = PX_PER_INCH // 2
SIDE_PX = round((STANDARD_TABLE[0] + 2 * MARGIN_IN) * _PX_PER_INCH)
_MOST_LANDMARKS, _FEWEST_LANDMARKS = 300, 20
_LEAST_SHARE = 0.12
"""Of the landmarks. The mat's own are enough, once every model and building has been moved."""
_SLIP_PX = 0.7
"""How far a landmark may disagree with the others."""
_SEARCH_FEATURES, _FEWEST_MATCHES = 1500, 10
_COARSE_PX, _SAME_SHADE, _MOSTLY = 50, 0.12, 0.7
"""For `resembles`: the side of the pictures compared, a change in natural logarithms, and a share."""
_LIGHTING_WINDOW = 61, 61
"""In pixels. What varies more slowly than this is taken for the light."""
_GRID_STEP = 4
_CLEAR_MATCH = 0.8
"""A match counts if its distance is under this share of the runner-up's."""


@dataclass(frozen=True)
class Fix:
    """Where the landmarks say that the table is."""

    calibration: Calibration
    moved_in: float
    """How far they are from where the old calibration had them."""
    share: float
    """Of the landmarks, how many were found again."""
    spread: float
    """The share of the table that those enclose. Far beyond them, the calibration is a guess."""


@dataclass(frozen=True)
class _Features:
    """A picture's spots that can be recognised at any turn and scale."""

    spots: Points
    looks: Picture

    @classmethod
    def of(cls, picture: Picture, mask: Picture | None = None) -> Self:
        finder = cv2.SIFT.create(_SEARCH_FEATURES, contrastThreshold=0.01)
        found, looks = finder.detectAndCompute(picture, mask)
        return cls(np.array([each.pt for each in found]).reshape(-1, 2), looks)


class Reference:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture

    @classmethod
    def of(cls, frame: Picture, calibration: Calibration) -> Self:
        return cls(_small_top_view(frame, calibration))

    def resembles(self, frame: Picture, calibration: Calibration) -> bool:
        """Whether most of the table is as light and as dark as it was: all that a plain mat can show."""
        before, now = (
            cv2.resize(picture, (_COARSE_PX, _COARSE_PX), interpolation=cv2.INTER_AREA) + 1.0
            for picture in (self.picture, _small_top_view(frame, calibration))
        )
        change = np.log(now / before)
        return bool((np.abs(change - np.median(change)) < _SAME_SHADE).mean() > _MOSTLY)

    def find_landmarks(self, frame: Picture, calibration: Calibration) -> Fix | None:
        """Finds the landmarks within a few inches of where the calibration has them, or gives None."""
        if len(self._landmarks) < _FEWEST_LANDMARKS:
            return None
        picture, spots = evenly_lit(_small_top_view(frame, calibration)), self._landmarks
        now, tracked, _ = cv2.calcOpticalFlowPyrLK(
            self._evenly_lit, picture, spots, spots.copy(), winSize=(15, 15), maxLevel=4
        )
        before, after = (each.reshape(-1, 2)[tracked.ravel() > 0] for each in (spots, now))
        if len(before) < _FEWEST_LANDMARKS:
            return None
        shift, agree = cv2.findHomography(before, after, cv2.RANSAC, _SLIP_PX)
        if shift is None or agree.sum() < max(_FEWEST_LANDMARKS, _LEAST_SHARE * len(spots)):
            return None
        found, homography = before[agree.ravel() > 0].astype(np.float32), shift.astype(np.float64)
        moved_px = np.linalg.norm(lens.project(homography, found) - found, axis=1).max()
        try:
            fixed = calibration.with_corners(_to_frame(lens.project(homography, _corners()), calibration))
        except CalibrationError:
            return None
        spread = cv2.contourArea(cv2.convexHull(found)) / SIDE_PX**2
        return Fix(fixed, float(moved_px) / _PX_PER_INCH, len(found) / len(spots), spread)

    def search(self, frame: Picture, calibration: Calibration) -> Calibration | None:
        """A rough calibration, however far the camera has moved or turned. It is slow."""
        was, size, barrel = calibration.frame_size, size_of(frame), calibration.barrel
        old_shrink = shrink_for(calibration)
        new_shrink = max(1, round(old_shrink * np.hypot(*size) / np.hypot(*was)))
        now = cv2.resize(
            _grey(frame), None, fx=1 / new_shrink, fy=1 / new_shrink, interpolation=cv2.INTER_AREA
        )
        old, new = _matches(_features_as_seen(self, calibration), _Features.of(evenly_lit(now)))
        if len(old) < _FEWEST_MATCHES:
            return None
        shift, agree = cv2.findHomography(
            lens.from_pixels((old + 0.5) * old_shrink - 0.5, was, barrel),
            lens.from_pixels((new + 0.5) * new_shrink - 0.5, size, barrel),
            cv2.RANSAC,
            2 * new_shrink / (np.hypot(*size) / 2),
        )
        if shift is None or agree.sum() < _FEWEST_MATCHES:
            return None
        corners = lens.project(
            shift.astype(float), lens.from_pixels(np.array(calibration.corners), was, barrel)
        )
        try:
            return calibration.with_corners(lens.to_pixels(corners, size, barrel), size)
        except CalibrationError:
            return None

    def as_seen(self, calibration: Calibration, shrink: int) -> tuple[Picture, Picture]:
        """The reference as the camera would see it, so many times smaller, and a mask of where it shows."""
        columns, rows = (side // shrink for side in calibration.frame_size)
        # The mapping is smooth, so it is worked out on a coarse grid and enlarged.
        grid = np.dstack(np.meshgrid(np.arange(columns // _GRID_STEP + 1), np.arange(rows // _GRID_STEP + 1)))
        view = _square_view(calibration)
        coarse = view.to_pixels(view.calibration.to_inches((grid + 0.5) * _GRID_STEP * shrink - 0.5)) / 2
        coarse = np.nan_to_num(coarse).clip(-SIDE_PX, 2 * SIDE_PX).astype(np.float32)
        across, down = (
            cv2.resize(each, None, fx=_GRID_STEP, fy=_GRID_STEP)[:rows, :columns]
            for each in cv2.split(coarse)
        )
        inside = (np.minimum(across, down) > 1) & (np.maximum(across, down) < SIDE_PX - 2)
        picture = cv2.remap(self.picture, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        return picture, np.asarray(inside, np.uint8)

    @cached_property
    def _evenly_lit(self) -> Picture:
        return evenly_lit(self.picture)

    @cached_property
    def _landmarks(self) -> Points:
        """Corners and specks, of the mat and of whatever stands on it."""
        on_table, margin = np.zeros_like(self.picture), MARGIN_IN * _PX_PER_INCH
        on_table[margin:-margin, margin:-margin] = 1
        found = cv2.goodFeaturesToTrack(self._evenly_lit, _MOST_LANDMARKS, 0.001, SIDE_PX / 25, mask=on_table)
        return np.array([] if found is None else found, np.float32).reshape(-1, 2)


def evenly_lit(grey: Picture) -> Picture:
    """With the light divided out, so that a change of exposure is no movement."""
    return cv2.divide(grey, cv2.blur(grey, _LIGHTING_WINDOW), scale=100)


def shrink_for(calibration: Calibration) -> int:
    """How many times smaller a frame must be to show the table at about the reference's size."""
    return max(1, round(np.sqrt(cv2.contourArea(np.array(calibration.corners, np.float32))) / SIDE_PX))


@lru_cache(1)
def _features_as_seen(reference: Reference, calibration: Calibration) -> _Features:
    """The reference's features. The last are kept, since a lost view is searched for again and again."""
    picture, on_table = reference.as_seen(calibration, shrink_for(calibration))
    return _Features.of(evenly_lit(picture), on_table)


def _matches(old: _Features, new: _Features) -> tuple[Points, Points]:
    """The spots that look alike in two pictures."""
    if min(len(old.spots), len(new.spots)) < _FEWEST_MATCHES:
        return np.zeros((0, 2)), np.zeros((0, 2))
    pairs = cv2.BFMatcher().knnMatch(old.looks, new.looks, k=2)
    clear = [best for best, second in pairs if best.distance < _CLEAR_MATCH * second.distance]
    return old.spots[[match.queryIdx for match in clear]], new.spots[[match.trainIdx for match in clear]]


def _square_view(calibration: Calibration) -> TopView:
    return top_view(calibration.for_table(STANDARD_TABLE))


def _grey(frame: Picture) -> Picture:
    return cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)


def _small_top_view(frame: Picture, calibration: Calibration) -> Picture:
    return _square_view(calibration).straighten_to_half_size(_grey(frame))


def _corners() -> Points:
    """The table's, in the reference's pixels."""
    east, north = table_corners(*STANDARD_TABLE).T
    inches = np.column_stack([east, STANDARD_TABLE[1] - north]) + MARGIN_IN
    return np.asarray((inches * PX_PER_INCH - 0.5) / 2)


def _to_frame(spots: Points, calibration: Calibration) -> Points:
    view = _square_view(calibration)
    return view.calibration.to_pixels(view.to_inches(spots * 2))
