"""Places where a marker may lie. The search runs at half the top view's size."""

from collections.abc import Callable

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.collars import PX_PER_MM, Floats

_ACROSS, _DOWN = np.meshgrid(np.arange(-5, 6), np.arange(-5, 6))
_RADIUS_MM = np.hypot(_ACROSS, _DOWN) * 4 / PX_PER_MM
_AROUND = np.array([(across, down) for across in (0, -1, 1) for down in (0, -1, 1)])


def _band(inner_mm: float, outer_mm: float) -> Floats:
    band = np.clip(np.minimum(_RADIUS_MM - inner_mm, outer_mm - _RADIUS_MM) / 4 + 0.5, 0, 1)
    return np.asarray(band / band.sum(), np.float32)


def spoked_places(view: Picture, most: int, band_mm: tuple[float, float]) -> Points:
    """Where coloured edges point at one centre, whatever the colours are."""
    blue, green, red = cv2.split(
        cv2.log(
            cv2.resize(view, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST).astype(np.float32) + 24
        )
    )
    upright, slanted = np.zeros((2, *blue.shape), np.float32)
    for hue in (red - green, green - blue):
        east, south = (cv2.Sobel(hue, -1, *order, ksize=1) for order in ((1, 0), (0, 1)))
        upright += east * east - south * south
        slanted += 2 * east * south
    doubled, band = 2 * np.arctan2(_DOWN, _ACROSS), _band(*band_mm)
    spokes = _round_each_place((upright, -band * np.cos(doubled)), (slanted, -band * np.sin(doubled)))
    return 2 * peaks(spokes, floor=0.003, most=most)


def inked_places(inkiness: Picture, floor: float, most: int) -> Points:
    """Where ink lies in a ring, from a half-size map of how much each pixel looks like ink."""
    return 2 * peaks(_round_each_place((inkiness, _band(13, 21))), floor, most)


def _round_each_place(*maps_and_weights: tuple[Picture, Floats]) -> Picture:
    """Weighted sums. They vary slowly, so they are worked out at half the maps' size, and enlarged."""
    sums = [
        cv2.filter2D(cv2.resize(each, None, fx=0.5, fy=0.5), -1, weights)
        for each, weights in maps_and_weights
    ]
    size = maps_and_weights[0][0].shape[::-1]
    return np.asarray(cv2.resize(np.sum(sums, axis=0), size, interpolation=cv2.INTER_CUBIC))


def peaks(response: Picture, floor: float, most: int) -> Points:
    highest = cv2.dilate(response, np.ones((5, 5), np.uint8))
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
