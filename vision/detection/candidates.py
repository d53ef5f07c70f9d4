"""Places where a marker may lie. The search runs at half the top view's size."""

from collections.abc import Callable

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.collars import PX_PER_MM, Floats
from vision.detection.palette import BLACK_OFFSET

_ACROSS, _DOWN = np.meshgrid(np.arange(-5, 6), np.arange(-5, 6))
_RADIUS_MM = np.hypot(_ACROSS, _DOWN) * 4 / PX_PER_MM
_AROUND = np.array([(across, down) for across in (0, -1, 1) for down in (0, -1, 1)])
_LOGS = np.log(np.arange(256, dtype=np.float32) + BLACK_OFFSET)
_DETAIL = 9, 9
"""About two slots. Hues that vary more slowly are the mat's or the lamp's."""
_MOTLEY_BAND_MM, _INKED_BAND_MM = (13, 20), (13, 21)
"""The part of a collar that a base leaves in view."""
_LEAST_MOTLEY = 2e-5
"""A hue that varies by one 8-bit level."""
_PEAK_WINDOW = np.ones((5, 5), np.uint8)
"""A peak is the highest of these pixels."""


def _band(inner_mm: float, outer_mm: float) -> Floats:
    band = np.clip(np.minimum(_RADIUS_MM - inner_mm, outer_mm - _RADIUS_MM) / 4 + 0.5, 0, 1)
    return np.asarray(band / band.sum(), np.float32)


def motley_places(view: Picture, most: int, band_mm: tuple[float, float] = _MOTLEY_BAND_MM) -> Points:
    """Where hues vary finely round a ring, and in two ways, whatever the colours are.

    The edge of a roof or a tape measure is stronger than any on a pale print, but runs between two hues only.
    """
    small = cv2.resize(view, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST)
    blue, green, red = (cv2.LUT(channel, _LOGS) for channel in cv2.split(small))
    redness, greenness = (hue - cv2.blur(hue, _DETAIL) for hue in (red - green, green - blue))
    a, b, both = (
        _round_each_place(product, _band(*band_mm))
        for product in (redness * redness, greenness * greenness, redness * greenness)
    )
    lesser_variance = (a + b - cv2.magnitude(a - b, 2 * both)) / 2
    return 2 * peaks(_enlarged(lesser_variance, small), _LEAST_MOTLEY, most)


def inked_places(inkiness: Picture, floor: float, most: int) -> Points:
    """Where ink lies in a ring, from a half-size map of how much each pixel looks like ink."""
    return 2 * peaks(_enlarged(_round_each_place(inkiness, _band(*_INKED_BAND_MM)), inkiness), floor, most)


def _round_each_place(values: Picture, weights: Floats) -> Picture:
    """Weighted sums. They vary slowly, so they are worked out at half the map's size."""
    return cv2.filter2D(cv2.resize(values, None, fx=0.5, fy=0.5), -1, weights)


def _enlarged(sums: Picture, like: Picture) -> Picture:
    return cv2.resize(sums, like.shape[1::-1], interpolation=cv2.INTER_CUBIC)


def peaks(response: Picture, floor: float, most: int) -> Points:
    highest = cv2.dilate(response, _PEAK_WINDOW)
    rows, columns = np.divmod(np.flatnonzero((response >= highest) & (response > floor)), response.shape[1])
    best = np.argsort(-response[rows, columns])[:most]
    return np.asarray(np.stack([columns[best], rows[best]], axis=1), float)


def climb(places: Points, score: Callable[[Points], Floats], strides: tuple[float, ...]) -> Points:
    """Moves each place uphill, one stride at a time."""
    for stride in strides:
        near = places[:, None] + _AROUND * stride
        scores = score(near.reshape(-1, 2)).reshape(near.shape[:2])
        places = near[np.arange(len(near)), scores.argmax(1)]
    return places


def offsets_within(radius: float, step: int) -> Points:
    """A grid of offsets from a place, in pixels."""
    steps = range(-int(radius // step) * step, int(radius) + 1, step)
    return np.array([(x, y) for x in steps for y in steps if np.hypot(x, y) <= radius], float)
