"""Fits a straight wall, or two that meet at a corner, to a silhouette.

The side that faces the camera shows where a wall meets the table, however high or broken its top is.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain import masks
from vision.terrain.silhouette import Silhouette

_STRAIGHT_WITHIN_PX = 3
_SHORTEST_LEG_IN = 1.8
_THINNEST_IN, _USUAL_THICKNESS_IN = 0.5, 0.6
_LIKELY_HEIGHTS_IN = 0.8, 2.6
_USUAL_HEIGHT_IN, _GREATEST_HEIGHT_IN = 1.3, 5
_LEAST_EXPLAINED = 0.85
"""The share of the silhouette that the walls must be able to hide, or it has another shape."""


@dataclass(frozen=True, eq=False)
class _Leg:
    """A straight wall, in pixels."""

    outward: Points
    """The direction in which its near side faces."""
    offset: float
    """How far in that direction the near side lies."""
    start: float
    end: float
    thickness: float = 0

    @property
    def along(self) -> Points:
        return np.array([-self.outward[1], self.outward[0]])

    @property
    def corners(self) -> Points:
        near, far = self.offset, self.offset - self.thickness
        own = np.array([(near, self.start), (near, self.end), (far, self.end), (far, self.start)])
        return np.asarray(own @ np.array([self.outward, self.along]))

    def up_to(self, other: "_Leg") -> "_Leg":
        """This leg, with its nearer end squarely in the other."""
        sides = [other.offset, other.offset - other.thickness]
        middle = self.offset - self.thickness / 2
        low, high = sorted(
            float(np.linalg.solve([self.outward, other.outward], [middle, side]) @ self.along)
            for side in sides
        )
        start = low if low - self.start < _SHORTEST_LEG_IN * PX_PER_INCH else self.start
        end = high if self.end - high < _SHORTEST_LEG_IN * PX_PER_INCH else self.end
        return replace(self, start=start, end=end)


def wall_foot(silhouette: Silhouette) -> Points | None:
    """The foot's corners. None if neither one wall nor two explain the silhouette."""
    rim = silhouette.rim
    along = gaussian_filter1d(rim, 4, axis=0, order=1, mode="wrap")
    outward = along[:, ::-1] * (-1, 1) / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-6)
    first = _longest_side(silhouette, rim, outward, np.radians(np.arange(0, 360, 2)))
    if first is None:
        return None
    legs = [first]
    aside = np.abs(rim @ first.outward - first.offset + first.thickness / 2) > first.thickness / 2 + 6
    turns = np.arctan2(first.outward[1], first.outward[0]) + np.radians(np.r_[70:111:2, -110:-69:2])
    second = _longest_side(silhouette, rim[aside], outward[aside], turns)
    if second and _is_a_leg(second, first, silhouette):
        thickness = min(first.thickness, second.thickness)
        first, second = replace(first, thickness=thickness), replace(second, thickness=thickness)
        legs = [first.up_to(second), second.up_to(first)]
    foot = shapely.union_all([shapely.Polygon(leg.corners) for leg in legs])
    if not isinstance(foot, shapely.Polygon) or _explained(legs, silhouette) < _LEAST_EXPLAINED:
        return None
    return shapely.get_coordinates(foot.simplify(_STRAIGHT_WITHIN_PX))[:-1]


def _longest_side(silhouette: Silhouette, rim: Points, outward: Points, turns: Points) -> _Leg | None:
    """The wall behind the longest straight stretch of rim that faces one of these ways, and the camera."""
    ways = np.c_[np.cos(turns), np.sin(turns)]
    offsets, agree = ways @ rim.T, ways @ outward.T > 0.75
    # A side that faces away is the wall's top, which strays further from the foot the more it leans.
    trust = np.clip(1 - 5 * ways @ silhouette.lean, 0, 1.3)
    best, on_line = 0.0, np.zeros(len(rim), bool)
    for way in np.flatnonzero(agree.any(1) & (trust > 0)):
        mine = np.sort(offsets[way, agree[way]])
        counts = np.searchsorted(mine, mine + 2 * _STRAIGHT_WITHIN_PX) - np.arange(len(mine))
        if counts.max() * trust[way] > best:
            best, low, facing = counts.max() * trust[way], mine[counts.argmax()], ways[way]
            on_line = agree[way] & (offsets[way] >= low) & (offsets[way] <= low + 2 * _STRAIGHT_WITHIN_PX)
    if on_line.sum() < 0.7 * PX_PER_INCH:
        return None
    x, y = cv2.fitLine(rim[on_line], cv2.DIST_L2, 0, 0.01, 0.01)[:2, 0]
    facing = np.array([y, -x]) * np.sign(np.array([y, -x]) @ facing)
    return _leg_behind(facing, rim[on_line], silhouette)


def _leg_behind(outward: Points, side: Points, silhouette: Silhouette) -> _Leg:
    leg = _Leg(outward, float(np.mean(side @ outward)), 0, 0)
    pixels = np.argwhere(silhouette.mask)[:, ::-1]
    behind, along = leg.offset - pixels @ outward, pixels @ leg.along
    start, end = np.percentile(along[(behind > 0) & (behind < 0.7 * _THINNEST_IN * PX_PER_INCH)], [0.5, 99.5])
    seen = side @ leg.along
    widths = np.histogram(along[behind > -2], 8, (seen.min(), seen.max()))[0] * 8 / np.ptp(seen)
    across, ahead = (float(silhouette.lean @ way) * PX_PER_INCH for way in (outward, leg.along))
    # One look cannot tell thick from high, so it is of the usual thickness if any likely height allows that.
    most, least = (float(np.percentile(widths, 25)) - abs(across) * height for height in _LIKELY_HEIGHTS_IN)
    thickness = max(min(_USUAL_THICKNESS_IN * PX_PER_INCH, most), least, _THINNEST_IN * PX_PER_INCH)
    # Seen from its end, a wall's top runs on past its foot.
    overhang = ahead * min(_USUAL_HEIGHT_IN, _STRAIGHT_WITHIN_PX / (abs(across) + 1e-6))
    overhang = float(np.clip(overhang, -(end - start) / 3, (end - start) / 3))
    return replace(leg, start=start - min(overhang, 0), end=end - max(overhang, 0), thickness=thickness)


def _is_a_leg(second: _Leg, first: _Leg, silhouette: Silhouette) -> bool:
    """Whether it is more than the first one's end, leaning away."""
    reach = np.abs(second.corners @ first.outward - first.offset + first.thickness / 2).max()
    if reach < _SHORTEST_LEG_IN * PX_PER_INCH:
        return False
    faces_the_camera = second.outward @ silhouette.lean < -0.25 * np.linalg.norm(silhouette.lean)
    return bool(faces_the_camera) or masks.area(silhouette.mask & ~_hidden_by([first], silhouette, 3)) > 0.3


def _hidden_by(legs: list[_Leg], silhouette: Silhouette, height: float) -> Picture:
    drawn = np.zeros(silhouette.mask.shape, np.uint8)
    for leg in legs:
        corners = np.vstack([leg.corners, silhouette.raised(leg.corners, height)])
        cv2.fillConvexPoly(drawn, cv2.convexHull(corners.round().astype(np.int32)), (1,))
    return masks.grown(drawn > 0, 0.25)


def _explained(legs: list[_Leg], silhouette: Silhouette) -> float:
    return float(_hidden_by(legs, silhouette, _GREATEST_HEIGHT_IN)[silhouette.mask].mean())
