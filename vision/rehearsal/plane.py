"""The table's plane and scale, from the sheets alone. Where its edges are is not known."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares

from calibration import lens
from calibration.arrays import Points
from calibration.errors import CalibrationError
from calibration.lens import FrameSize
from calibration.model import LONGEST_SIDE, SHORTEST_SIDE, Calibration, TableSize, from_corners, table_corners
from calibration.solver import PIXEL_ERROR
from vision.rehearsal.places import Places, as_places, as_points

_MARKER_ERROR_PX = 0.4
_USUAL_BARREL, _BARREL_ERROR = -0.05, 0.08
"""One small sheet says little of the lens, so the fit leans toward an ordinary webcam's."""
_REACH = 0.75
"""A share of the table's longer side, from the middle of the picture: far enough for any corner."""
_SHRINK, _MOST_SHRINKS = 0.9, 20
_ANGLES = np.radians(np.arange(0, 180, 5))
_SHIFTS = np.linspace(-0.5, 0.5, 33)
"""A share of the table's longer side."""
_CENTRING = 0.02
"""Slight, so that it only chooses among places that fit equally well."""

Matches = tuple[Points, Points]
"""Spots on one sheet in inches, and their pixels."""


@dataclass(frozen=True, eq=False)
class Plane:
    homography: Points
    """From inches, which run as on the card sheet, to the lens's own coordinates."""
    barrel: float
    size: FrameSize

    @classmethod
    def of(cls, size: FrameSize, cards: Matches, marker_sheets: Sequence[Matches] = ()) -> "Plane":
        """The plane in which every sheet has its printed shape and size."""
        found, _ = cv2.findHomography(cards[0], lens.from_pixels(cards[1], size, _USUAL_BARREL))
        start = cls(np.asarray(found, float), _USUAL_BARREL, size)

        def plane(unknowns: Points) -> Plane:
            return cls(np.append(unknowns[:8], 1).reshape(3, 3), unknowns[8], size)

        def misses(unknowns: Points) -> Points:
            tried = plane(unknowns)
            off = [(tried.to_pixels(cards[0]) - cards[1]) / PIXEL_ERROR]
            for inches, pixels in marker_sheets:
                off.append(
                    (tried.to_pixels(_laid_on(inches, tried.to_inches(pixels))) - pixels) / _MARKER_ERROR_PX
                )
            return np.append(np.vstack(off), (tried.barrel - _USUAL_BARREL) / _BARREL_ERROR)

        unknowns = np.append(start.homography.ravel()[:8], start.barrel)
        bounds = [-np.inf] * 8 + [lens.WIDEST_BARREL], [np.inf] * 8 + [lens.MOST_PINCUSHION]
        return plane(
            least_squares(misses, unknowns, bounds=bounds, x_scale="jac", loss="soft_l1", max_nfev=30).x
        )

    def to_pixels(self, inches: Points) -> Points:
        return lens.to_pixels(lens.project(self.homography, inches), self.size, self.barrel)

    def to_inches(self, pixels: Points) -> Points:
        return lens.project(np.linalg.inv(self.homography), lens.from_pixels(pixels, self.size, self.barrel))

    def ground(self, table: TableSize) -> Calibration:
        """All that is in view and may be table, as if it were one, so that it can be straightened."""
        middle, right = self._middle_and_right()
        rim = as_places(self.to_inches(_outline(self.size) + np.divide(self.size, 2)))
        reach = min(_REACH * max(table), LONGEST_SIDE / 2)
        spots = as_points((rim - middle) / right).clip(-reach, reach)
        # A picture that looks along the table shows the horizon too, and its rim is then no guide.
        low, high = (
            (spots.min(0), spots.max(0)) if self._is_in_front(rim).all() else np.outer((-1, 1), (reach,) * 2)
        )
        for _ in range(_MOST_SHRINKS):
            width, depth = np.maximum(high - low, SHORTEST_SIDE).tolist()
            corners = middle + right * as_places(table_corners(width, depth) + low)
            try:
                return from_corners(
                    self.to_pixels(as_points(corners)), self.size, (width, depth), self.barrel
                )
            except CalibrationError:  # a corner lies behind the camera
                low, high = low * _SHRINK, high * _SHRINK
        raise CalibrationError("The camera looks along the table; raise it, so that it looks down.")

    def best_place(self, table: TableSize, pixels_on_it: Points) -> tuple[Points, float]:
        """Where a table that holds these pixels would fit the picture best.

        Gives its outline in inches, and how far that reaches from the picture's middle, where 1 is the rim.
        """
        middle, right = self._middle_and_right()
        centres = middle + right * max(table) * (_SHIFTS[:, None] + 1j * _SHIFTS).reshape(-1, 1, 1)
        turns = right * np.exp(1j * _ANGLES)[:, None]
        held = as_points((as_places(self.to_inches(pixels_on_it)) - centres) / turns)
        overhang = (np.abs(held) - np.divide(table, 2)).clip(min=0).max((2, 3))
        outlines = centres + turns * as_places(_outline(table))
        offsets = np.abs(2 * self.to_pixels(as_points(outlines)) / self.size - 1)
        reach = np.where(self._is_in_front(outlines).all(2), offsets.max((2, 3)), np.inf)
        best = np.unravel_index((overhang + reach + _CENTRING * offsets.max(2).sum(2)).argmin(), reach.shape)
        return as_points(outlines[best]), float(reach[best])

    def _middle_and_right(self) -> tuple[complex, complex]:
        """The spot in the middle of the picture, and a step of one inch to the picture's right."""
        middle, beside = as_places(self.to_inches(np.divide(self.size, 2) + np.array([(0, 0), (1, 0)])))
        return middle, (beside - middle) / abs(beside - middle)

    def _is_in_front(self, places: Places) -> Points:
        """For each place, whether it lies on the same side of the camera as the cards do."""
        return np.asarray(as_points(places) @ self.homography[2, :2] + self.homography[2, 2] > 0)


def _outline(sides: tuple[float, float]) -> Points:
    """A centred rectangle's corners and, since a lens bows them, the middles of its sides."""
    ways = [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)]
    return np.asarray(np.multiply(ways, sides) / 2)


def _laid_on(printed: Points, seen: Points) -> Points:
    """The printed spots, shifted and turned onto the seen ones, but not scaled."""
    shape, target = as_places(printed - printed.mean(0)), as_places(seen)
    return as_points(target.mean() + shape * np.exp(1j * np.angle(np.vdot(shape, target))))
