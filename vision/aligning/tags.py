"""Finds projected tags in a top view. Dividing by the view under plain grey takes the mat's own print out."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.top_view import TopView
from vision.aligning.patterns import TAGS

_DARKEST = 8
"""Added to every level, since the ratio of two dark pixels is all noise."""
_OUTLYING_PERCENT = 1
LEAST_CONTRAST = 0.15
"""In natural logarithms. Noise alone stays below it."""
_WINDOWS_PX = 15, 45
"""Two or three cells of the smallest tags, and of the largest."""


def lightness(view: TopView, frame: Picture) -> Picture:
    """The grey top view on a log scale, where a change of exposure shifts every pixel alike."""
    grey = view.straighten(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)).astype(np.float32)
    return cv2.log(cv2.GaussianBlur(grey, (0, 0), 1) + _DARKEST)


def range_of(thrown: Picture) -> tuple[float, float]:
    low, high = np.percentile(thrown[::4, ::4], (_OUTLYING_PERCENT, 100 - _OUTLYING_PERCENT))
    return float(low), float(high)


def find_tags(view: TopView, thrown: Picture) -> dict[int, Points]:
    """Each tag's centre in inches, from the difference of two `lightness` pictures."""
    low, high = range_of(thrown)
    picture = ((thrown - low) * (255 / max(high - low, LEAST_CONTRAST))).clip(0, 255).astype(np.uint8)
    plain, mirrored = _centres(picture), _centres(cv2.flip(picture, 1))
    if len(mirrored) > len(plain):
        plain = {tag: np.array([picture.shape[1] - 1 - x, y]) for tag, (x, y) in mirrored.items()}
    return {tag: view.to_inches(centre) for tag, centre in plain.items()}


def _centres(picture: Picture) -> dict[int, Points]:
    """Each tag's centre in pixels.

    Not the corners: bright light spreads and so shrinks a black tag, but leaves its centre in place.
    """
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = _WINDOWS_PX
    settings.adaptiveThreshWinSizeStep = _WINDOWS_PX[1] - _WINDOWS_PX[0]
    outlines, tags, _ = cv2.aruco.ArucoDetector(TAGS, settings).detectMarkers(picture)
    if tags is None:
        return {}
    return {int(tag): _crossing(each[0]) for tag, each in zip(tags.ravel(), outlines, strict=True)}


def _crossing(corners: Picture) -> Points:
    """Where the diagonals cross, which is the centre under any keystone."""
    a, b, c, d = np.column_stack([corners, np.ones(4)])
    x, y, weight = np.cross(np.cross(a, c), np.cross(b, d))
    return np.array([x / weight, y / weight])
