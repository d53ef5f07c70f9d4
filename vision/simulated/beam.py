"""Which spot of a projector's page lights each pixel of the frame, be it mat, roof, or figure."""

from functools import lru_cache

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from vision.simulated.lens import EYE
from vision.simulated.mount import Mount
from vision.simulated.room import surface_by_pixel

_SHADOW_GRID = 640, 360
"""Coarser than the camera's pixels, so that a shadow has no holes."""
_LAYERS, _EVERY = 8, 3
"""A shadow is cast by so many slices of a thing, and by every third of its pixels."""
_OVERHANG_MM = 20
"""So much higher must a thing be to shade another, or each would shade itself."""
_NOWHERE = -1


def page_spots(mount: Mount, heights_mm: Picture) -> Picture:
    """For each pixel, shares of the page. In a shadow they lie off it."""
    spots = _on_the_flat(mount).copy()
    raised, tops = tops_of(heights_mm)
    spots[raised] = mount.to_page(tops)
    tallest = _tallest(mount, tops[::_EVERY])
    in_the_way = cv2.remap(tallest, *in_pixels(spots, _SHADOW_GRID), cv2.INTER_NEAREST)
    spots[cv2.subtract(in_the_way, heights_mm) > _OVERHANG_MM] = _NOWHERE
    return spots


def tops_of(heights_mm: Picture) -> tuple[tuple[Picture, ...], Points]:
    """The rows and columns that show something raised, and where that is, in inches east, north and up."""
    raised = np.divmod(np.flatnonzero(heights_mm > 0), heights_mm.shape[1])
    flat, heights = surface_by_pixel()[raised], heights_mm[raised][:, None]
    return raised, np.hstack([flat + (EYE[:2] - flat) * (heights / EYE[2]), heights]) / MM_PER_INCH


def in_pixels(spots: Picture, size: tuple[int, int]) -> tuple[Picture, Picture]:
    """The spots as `cv2.remap` wants them, for a page of this size."""
    return spots[..., 0] * size[0] - 0.5, spots[..., 1] * size[1] - 0.5


def _tallest(mount: Mount, tops: Points) -> Picture:
    """Along each of the projector's rays, the height at which it first meets something. Things are solid."""
    tallest = np.zeros(_SHADOW_GRID[::-1], np.uint8)
    for layer in range(1, _LAYERS + 1):
        places = tops * (1, 1, layer / _LAYERS)
        cells = np.floor(mount.to_page(places) * _SHADOW_GRID).astype(int)
        inside = ((cells >= 0) & (cells < _SHADOW_GRID)).all(1)
        heights = (places[inside, 2] * MM_PER_INCH).astype(np.uint8)
        np.maximum.at(tallest, (cells[inside, 1], cells[inside, 0]), heights)
    return tallest


@lru_cache(2)
def _on_the_flat(mount: Mount) -> Picture:
    places = np.pad(surface_by_pixel() / MM_PER_INCH, ((0, 0), (0, 0), (0, 1)))
    return mount.to_page(places).astype(np.float32)
