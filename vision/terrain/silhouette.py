"""A piece as it shows in a top view: its foot, and all above it that leans away from the camera."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
import shapely
from shapely.ops import nearest_points

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain import masks
from vision.terrain.look import Look

_WALL_HEIGHT_IN, _RUIN_HEIGHT_IN, _THICKEST_WALL_IN = 2, 3.5, 1.7
_ANGLED_SHARE = 0.75
"""A ruined corner fills less than this of its convex hull."""


@dataclass(frozen=True, eq=False)
class Silhouette:
    """Places are in the pixels of `mask`, which is a cut-out of the top view."""

    mask: Picture
    window: masks.Window
    lean: Points
    """How far its middle shifts for each unit of height."""
    spread: float
    """The share by which it grows for each pixel of height."""

    @classmethod
    def seen_in(cls, looks: Sequence[Look], window: masks.Window, mask: Picture) -> "Silhouette":
        """`mask` is what all these looks agree on, so it leans only as far as they all do."""
        middle = np.argwhere(mask).mean(0)[::-1] + np.array([window[1].start, window[0].start])
        leans = [
            (middle - look.top_view.to_pixels(np.array([look.camera.x, look.camera.y])))
            / (look.camera.height * PX_PER_INCH)
            for look in looks
        ]
        shared, _ = nearest_points(shapely.MultiPoint(leans).convex_hull, shapely.Point(0, 0))
        highest = max(look.camera.height for look in looks)
        # Cameras that stand apart each see past the roof on their own side.
        stand_together = np.ptp(leans, axis=0).max() < 0.15
        return cls(mask, window, np.array(shared.coords[0]), stand_together / (highest * PX_PER_INCH))

    @cached_property
    def rim(self) -> Points:
        return masks.rim(self.mask)

    @cached_property
    def middle(self) -> Points:
        return np.asarray(self.rim.mean(0), float)

    @cached_property
    def is_thin(self) -> bool:
        """Whether walls alone could hide this much."""
        has_an_angle = self.mask.sum() < _ANGLED_SHARE * cv2.contourArea(cv2.convexHull(self.rim))
        foot = self.lowered(_RUIN_HEIGHT_IN if has_an_angle else _WALL_HEIGHT_IN)
        return bool(2 * masks.depth(foot).max() < _THICKEST_WALL_IN)

    def raised(self, places: Points, inches: float) -> Points:
        """Where places this far above the table appear."""
        px = inches * PX_PER_INCH
        return np.asarray(places + px * (self.lean + (places - self.middle) * self.spread))

    def lowered(self, inches: float) -> Picture:
        """The foot, if the piece is this high all over."""
        foot, whole = self.mask.copy(), self.mask.astype(np.uint8)
        for height in np.linspace(0, inches, 5)[1:].tolist():
            (x, y), scale = self.raised(np.zeros(2), height), 1 + height * PX_PER_INCH * self.spread
            up = np.array([[scale, 0, x], [0, scale, y]])
            foot &= cv2.warpAffine(whole, up, whole.shape[::-1], flags=cv2.WARP_INVERSE_MAP) > 0
        return foot

    def in_view(self, places: Points) -> Points:
        """The same places, in the pixels of the whole top view."""
        return np.asarray(places + np.array([self.window[1].start, self.window[0].start]))
