"""Tells from the markers' size that a picture with no cards in it cannot hold the whole table."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.model import TableSize
from calibration.top_view import PX_PER_INCH
from vision.detection.first_look import first_look

_SHARES_IN_VIEW = 1.35, 1.17, 1.02, 0.89, 0.77, 0.67, 0.58, 0.5, 0.43
"""Shares of the table's shorter side, a seventh apart, as a marker is read within a tenth of its size."""
_PLAINLY_TOO_LITTLE = 0.85
_FEWEST_MARKERS = 4


def markers_are_too_large(picture: Picture, table: TableSize) -> bool:
    counts = [_markers_read(picture, share * min(table)) for share in _SHARES_IN_VIEW]
    if max(counts) < _FEWEST_MARKERS:
        return False
    return bool(np.average(_SHARES_IN_VIEW, weights=counts) < _PLAINLY_TOO_LITTLE)


def _markers_read(picture: Picture, inches_in_view: float) -> int:
    scale = inches_in_view * PX_PER_INCH / min(picture.shape[:2])
    return len(first_look(cv2.GaussianBlur(cv2.resize(picture, None, fx=scale, fy=scale), (3, 3), 0)))
