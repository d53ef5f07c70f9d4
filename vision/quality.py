"""Plain measures of a picture: how light, how sharp, and how much of the table it holds."""

from functools import reduce

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.model import Calibration, size_of, table_corners
from vision.kit.codes import MARKER_MM

DARK, BLEACHED = 55, 250
"""Levels of 255: a picture's brightness below the first is too dark, and a channel at the second is full."""
_BRIGHTNESS_PERCENTILE = 95
"""High, so that a dark mat in good light is judged by the paper and the models on it."""
_SLIGHT_BLUR_PX, _HEAVY_BLUR_PX = 0.7, 2.5
_LEAST_SHARPNESS = 1.35
"""How many times steeper the strongest edges are under the slight blur than under the heavy."""
_STRONGEST_EDGES_FROM = 0.995, 0.9995
"""An edge counts as strongest if it is steeper than such a share of the pixels. An empty table has few."""
_FAINTEST_EDGE = 45
"""An edge's slope under the heavy blur. A mat's mottling is gentler, and soft however sharp the camera."""


def is_dark(frame: Picture, calibration: Calibration | None) -> bool:
    """Whether the table is dark or, with no calibration, the whole picture. Quick enough for every frame."""
    if calibration:
        corners = np.array(calibration.corners).clip(0, np.subtract(size_of(frame), 1)).astype(int)
        (left, top), (right, bottom) = corners.min(0), corners.max(0) + 1
        frame = frame[top:bottom, left:right]
    return brightness(frame[::8, ::8]) < DARK


def is_whole_in_view(calibration: Calibration) -> bool:
    """Whether the picture holds the whole table, but for half an inch at the corners."""
    corners = table_corners(calibration.width, calibration.depth)
    return bool(in_picture(calibration, corners + np.sign(corners.mean(0) - corners) / 2).all())


def is_blurred(view: Picture, least_sharpness: float = _LEAST_SHARPNESS) -> bool:
    """Whether the strongest edges lose little to more blur. They halve if sharp, and stay if hopeless.

    The worst direction counts, since a shaken hand smears only one.
    """
    slight, heavy = _edge_strengths(view)
    return bool((slight / heavy.clip(min=1e-6)).min(0).max() < least_sharpness)


def has_edges(view: Picture) -> bool:
    """Whether there is anything to judge the focus by."""
    return bool(_edge_strengths(view)[1].max() >= _FAINTEST_EDGE)


def _edge_strengths(view: Picture) -> Points:
    """The strongest edges' slopes: by blur, direction and share."""
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32)
    strengths = []
    for sigma in _SLIGHT_BLUR_PX, _HEAVY_BLUR_PX:
        soft = cv2.GaussianBlur(grey, (0, 0), sigma)
        across, down = cv2.Sobel(soft, -1, 1, 0)[::2, ::2], cv2.Sobel(soft, -1, 0, 1)[::2, ::2]
        slopes = np.abs([across, down, across + down, across - down]).reshape(4, -1)
        ranks = [int(share * slopes.shape[1]) for share in _STRONGEST_EDGES_FROM]
        strengths.append(np.partition(slopes, ranks)[:, ranks])  # several times quicker than `percentile`
    return np.array(strengths)


def in_picture(calibration: Calibration, inches: Points) -> Points:
    pixels = calibration.to_pixels(inches)
    return np.asarray(((pixels >= 0) & (pixels < calibration.frame_size)).all(1))


def marker_pixels(calibration: Calibration, spot: Points) -> float:
    steps = calibration.to_pixels(spot + np.eye(2) * MARKER_MM / MM_PER_INCH) - calibration.to_pixels(spot)
    return float(np.linalg.norm(steps, axis=1).min())


def brightness(picture: Picture) -> float:
    return float(np.percentile(lightest(picture[::2, ::2]), _BRIGHTNESS_PERCENTILE))


def glare(picture: Picture) -> float:
    return float((darkest(picture[::2, ::2]) >= BLEACHED).mean())


def correlation(first: Picture, second: Picture) -> float:
    """How alike two series of values vary, from -1 to 1. Each value may have several channels."""
    first, second = first - first.mean(0), second - second.mean(0)
    return float((first * second).sum() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-6))


def lightest(picture: Picture) -> Picture:
    """Each pixel's lightest channel. `max(axis=2)` is far slower."""
    return np.asarray(reduce(np.maximum, np.moveaxis(picture, 2, 0)))


def darkest(picture: Picture) -> Picture:
    """Each pixel's darkest channel."""
    return np.asarray(reduce(np.minimum, np.moveaxis(picture, 2, 0)))
