"""The table in its dark room, and the light that falls on both."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.simulated.lens import HEIGHT, TABLE_MM, WIDTH, surface_under
from vision.simulated.mat import MAT_PX, painted_mat

FULL_LIGHT = 160
"""The value in `lighting` that leaves a colour as it is."""
_COARSE = 8


def bare_table() -> Picture:
    east, north = cv2.split(_full_size(_surface().astype(np.float32)))
    scale = MAT_PX / TABLE_MM
    return cv2.remap(
        painted_mat(),
        east * scale - 0.5,
        (TABLE_MM - north) * scale - 0.5,
        cv2.INTER_LINEAR,
        borderValue=(30, 40, 56),
    )


def lighting() -> Picture:
    off_centre = np.linalg.norm(_surface() / TABLE_MM - (0.45, 0.53), axis=-1, keepdims=True)
    light = (0.92, 1.02, 1.1) * np.exp(-0.5 * off_centre**2)
    return _full_size((light * FULL_LIGHT).clip(0, 255).astype(np.uint8))


def _surface() -> Points:
    """The place under each pixel of a coarse copy of the frame."""
    columns, rows = np.meshgrid(np.arange(0, WIDTH, _COARSE), np.arange(0, HEIGHT, _COARSE))
    return surface_under(np.dstack([columns, rows]) + (_COARSE - 1) / 2)


def _full_size(coarse: Picture) -> Picture:
    return cv2.resize(coarse, (WIDTH, HEIGHT))
