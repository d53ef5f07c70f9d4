"""Tells a marker that was taken away from one that is covered.

A hand or a book covers the mat round a marker too. Lifting the model changes only the marker's own place.
"""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.collars import PX_PER_MM, Floats, between
from vision.detection.palette import tones

_COLLAR_MM, _MAT_AROUND_MM = (12, 20), (25, 38)
"""From a marker's centre. The gap between them allows for blur."""
_REACH = round(_MAT_AROUND_MM[1] * PX_PER_MM)
_CELL = 3
_CELLS = 2 * _REACH // _CELL
_RADIUS_MM = np.hypot(*np.meshgrid(*[np.arange(_CELLS) - (_CELLS - 1) / 2] * 2)) * _CELL / PX_PER_MM
_COLLAR, _AROUND = between(_RADIUS_MM, _COLLAR_MM), between(_RADIUS_MM, _MAT_AROUND_MM)
_MAT_MOSTLY_SAME, _FEW_HUES_LEFT = 0.6, 0.2
"""A bare place has more than this share of the mat round it unchanged, and less than this of its hues."""
_MOST_EXPOSURE_DRIFT, _SAME_TONE = 0.2, 0.14


def snapshot(view: Picture, place: Points) -> Picture:
    patch = cv2.getRectSubPix(view, (_CELLS * _CELL,) * 2, place.tolist())
    return cv2.resize(patch, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)


def is_bare(with_marker: Picture, now: Picture) -> bool:
    before, after = (tones(patch.astype(np.float32)) for patch in (with_marker, now))
    return (
        _share_unchanged(before[_AROUND], after[_AROUND]) > _MAT_MOSTLY_SAME
        and _hues_left(before[_COLLAR], after[_COLLAR]) < _FEW_HUES_LEFT
    )


def _share_unchanged(before: Floats, after: Floats) -> float:
    change = after - before
    change[:, 0] -= np.median(change[:, 0]).clip(-_MOST_EXPOSURE_DRIFT, _MOST_EXPOSURE_DRIFT)
    return float((np.linalg.norm(change, axis=1) < _SAME_TONE).mean())


def _hues_left(before: Floats, after: Floats) -> float:
    """How much of the collar's pattern of hues still shows: 1 for all, 0 for none."""
    was, is_now = (ring[:, 1:] - ring[:, 1:].mean(0) for ring in (before, after))
    return float((was * is_now).sum() / ((was * was).sum() + 1e-6))
