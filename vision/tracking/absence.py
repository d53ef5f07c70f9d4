"""Tells a marker that was taken away from one that is covered.

A hand or a book covers the mat round a marker too. Lifting the model changes only the marker's own place.
"""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.collars import PX_PER_MM, Floats
from vision.detection.palette import tones

_REACH = round(38 * PX_PER_MM)
_CELL = 3
_CELLS = 2 * _REACH // _CELL
_RADIUS_MM = np.hypot(*np.meshgrid(*[np.arange(_CELLS) - (_CELLS - 1) / 2] * 2)) * _CELL / PX_PER_MM
_COLLAR = (_RADIUS_MM > 12) & (_RADIUS_MM < 20)
_AROUND = (_RADIUS_MM > 25) & (_RADIUS_MM < 38)


def snapshot(view: Picture, place: Points) -> Picture:
    patch = cv2.getRectSubPix(view, (_CELLS * _CELL,) * 2, place.tolist())
    return cv2.resize(patch, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)


def is_bare(with_marker: Picture, now: Picture) -> bool:
    before, after = (tones(patch.astype(np.float32)) for patch in (with_marker, now))
    return (
        _share_unchanged(before[_AROUND], after[_AROUND]) > 0.6
        and _hues_left(before[_COLLAR], after[_COLLAR]) < 0.2
    )


def _share_unchanged(before: Floats, after: Floats) -> float:
    change = after - before
    change[:, 0] -= np.median(change[:, 0]).clip(-0.2, 0.2)  # the exposure drifts
    return float((np.linalg.norm(change, axis=1) < 0.14).mean())


def _hues_left(before: Floats, after: Floats) -> float:
    """How much of the collar's pattern of hues still shows: 1 for all, 0 for none."""
    was, is_now = (ring[:, 1:] - ring[:, 1:].mean(0) for ring in (before, after))
    return float((was * is_now).sum() / ((was * was).sum() + 1e-6))
