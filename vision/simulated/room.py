"""The table in its dark room, and the light that falls on both."""

from functools import cache

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from vision.simulated.lens import HEIGHT, TABLE_MM, WIDTH, surface_under
from vision.simulated.mat import MAT_PX, painted_mat

FULL_LIGHT = 128
"""The value in `lighting` that leaves a colour as it is."""
_COARSE = 8
_RIM_PX = 26
_LANTERNS = (15.4, 32.8, 2.8), (8.8, 33, 3.0), (34.4, 33.0, 2.6), (24, 24, 9)
"""Pools of warmer light: x, y and radius in inches."""


def bare_table() -> Picture:
    places = _full_size(_surface().astype(np.float32)) * (MAT_PX / TABLE_MM)
    columns, rows = places[..., 0] + (_RIM_PX - 0.5), (MAT_PX + _RIM_PX - 0.5) - places[..., 1]
    return cv2.remap(_table_top(), columns, rows, cv2.INTER_LINEAR, _floor(), cv2.BORDER_TRANSPARENT)


def lighting() -> Picture:
    """Warm under the lamp, cooler toward the table's corners, and dark beyond them."""
    inches = _surface() / MM_PER_INCH
    light = (0.82, 0.83, 0.83) + _pool(inches, 22, 26, 21) * (0.14, 0.22, 0.26)
    for x, y, radius in _LANTERNS:
        light += _pool(inches, x, y, radius) * (-0.15, 0.5, 1.2) / radius
    beyond = np.linalg.norm((abs(inches - 24) - 25).clip(0), axis=-1, keepdims=True)
    return _full_size((light * np.exp(-beyond / 14) * FULL_LIGHT).clip(0, 255).astype(np.uint8))


@cache
def surface_by_pixel() -> Points:
    """The place on the table's plane under each pixel of the frame."""
    return _full_size(_surface().astype(np.float32))


def _pool(inches: Points, x: float, y: float, radius: float) -> Points:
    return np.asarray(np.exp(-(((inches - (x, y)) / radius) ** 2).sum(axis=-1, keepdims=True)))


def _table_top() -> Picture:
    side = MAT_PX + 2 * _RIM_PX
    top = _boards(side, side, (46, 68, 104), seed=3)
    top[_RIM_PX:-_RIM_PX] = cv2.transpose(top)[_RIM_PX:-_RIM_PX]
    top[_RIM_PX:-_RIM_PX, _RIM_PX:-_RIM_PX] = painted_mat()
    return cv2.rectangle(top, (0, 0), (side - 1, side - 1), (16, 20, 28), 5)


def _floor() -> Picture:
    floor = _boards(WIDTH, HEIGHT, (30, 38, 52), seed=4)
    floor[::64] //= 3
    return cv2.blur(floor, (5, 5))


def _boards(width: int, height: int, bgr: tuple[int, int, int], seed: int) -> Picture:
    grain = np.random.default_rng(seed).normal(1, 0.13, (height // 3, 14, 1))
    return cv2.resize((grain * bgr).astype(np.uint8), (width, height))


def _surface() -> Points:
    """The place under each pixel of a coarse copy of the frame."""
    columns, rows = np.meshgrid(np.arange(0, WIDTH, _COARSE), np.arange(0, HEIGHT, _COARSE))
    return surface_under(np.dstack([columns, rows]) + (_COARSE - 1) / 2)


def _full_size(coarse: Picture) -> Picture:
    return cv2.resize(coarse, (WIDTH, HEIGHT))
