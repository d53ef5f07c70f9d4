"""The table as if seen from straight above, north up, at a fixed scale."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.model import Calibration

PX_PER_INCH = 24
MARGIN_IN = 1
"""A marker at the table's edge hangs over it."""
_GRID_STEP = 8

Parts = Callable[[tuple[slice, slice]], Picture]
"""Gives any rows and columns of one frame's top view."""


class TopView:
    def __init__(self, calibration: Calibration) -> None:
        self.calibration = calibration
        columns, rows = (
            int(np.ceil((side + 2 * MARGIN_IN) * PX_PER_INCH / _GRID_STEP))
            for side in (calibration.width, calibration.depth)
        )
        self.size = columns * _GRID_STEP, rows * _GRID_STEP
        self._halvings = self._spare_halvings(PX_PER_INCH)
        self._maps = self._remap_tables(columns, rows)

    def to_inches(self, pixels: Points) -> Points:
        return self._upside_down((pixels + 0.5) / PX_PER_INCH - MARGIN_IN)

    def to_pixels(self, inches: Points) -> Points:
        return (self._upside_down(inches) + MARGIN_IN) * PX_PER_INCH - 0.5

    def straighten(self, frame: Picture) -> Picture:
        frame = _halved(frame, self._halvings)
        if frame.ndim == 3:  # four channels are remapped twice as fast as three
            padded = cv2.cvtColor(frame, cv2.COLOR_BGR2BGRA)
            return cv2.cvtColor(cv2.remap(padded, *self._maps, cv2.INTER_LINEAR), cv2.COLOR_BGRA2BGR)
        return cv2.remap(frame, *self._maps, cv2.INTER_LINEAR)

    def straighten_in_parts(self, frame: Picture) -> Parts:
        halved, (across, down) = _halved(frame, self._halvings), self._maps
        return lambda window: cv2.remap(halved, across[window], down[window], cv2.INTER_LINEAR)

    def straighten_to_half_size(self, frame: Picture) -> Picture:
        """Every second pixel of `straighten`, for a third of the work."""
        halvings, maps = self._half_size_tables
        return cv2.remap(_halved(frame, halvings), *maps, cv2.INTER_LINEAR)

    def _upside_down(self, inches: Points) -> Points:
        return np.asarray(inches * (1, -1) + (0, self.calibration.depth))

    @cached_property
    def _half_size_tables(self) -> tuple[int, tuple[Picture, Picture]]:
        halvings = self._spare_halvings(0.8 * PX_PER_INCH / 2)
        across, down = (
            each[::2, ::2] * np.float32(2.0 ** (self._halvings - halvings)) for each in self._maps
        )
        return halvings, (across, down)

    def _spare_halvings(self, least_px_per_inch: float) -> int:
        """A much sharper camera is averaged down first, which lowers its noise instead of aliasing it."""
        calibration = self.calibration
        area_px = cv2.contourArea(np.array(calibration.corners, np.float32))
        px_per_inch = np.sqrt(area_px / (calibration.width * calibration.depth))
        return max(0, int(np.log2(px_per_inch / least_px_per_inch)))

    def _remap_tables(self, columns: int, rows: int) -> tuple[Picture, Picture]:
        # The mapping is smooth, so it is worked out on a coarse grid, one step wider all round, and enlarged.
        grid = np.stack(np.meshgrid(np.arange(-1, columns + 1), np.arange(-1, rows + 1)), -1)
        coarse = self.calibration.to_pixels(self.to_inches((grid + 0.5) * _GRID_STEP - 0.5))
        coarse = np.nan_to_num(coarse / 2**self._halvings).clip(-1e4, 3e4).astype(np.float32)
        inner = np.s_[_GRID_STEP:-_GRID_STEP, _GRID_STEP:-_GRID_STEP]
        across, down = (
            cv2.resize(each, None, fx=_GRID_STEP, fy=_GRID_STEP)[inner] for each in cv2.split(coarse)
        )
        return across, down


def _halved(frame: Picture, times: int) -> Picture:
    for _ in range(times):
        frame = cv2.pyrDown(frame)
    return frame


top_view = lru_cache(3)(TopView)
"""A view's tables take a while to work out, and the pipeline and the page want the same ones."""
