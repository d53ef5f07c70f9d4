"""Fits a box, with a flat or a pitched roof, to a silhouette."""

import cv2
import numpy as np
from scipy.optimize import least_squares

from calibration.arrays import Points
from calibration.top_view import PX_PER_INCH
from vision.terrain import masks
from vision.terrain.silhouette import Silhouette

_USUAL_EAVES_IN = 2.4
_EAVES_TO_WIDTH = 0.55
"""Something narrow, such as a tomb, is likely to be lower."""
_RIDGE_TO_EAVES = 1.6
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_RIDGES = np.zeros((0, 2)), np.array([(-0.5, 0), (0.5, 0)]), np.array([(0, -0.5), (0, 0.5)])
_BEARINGS = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_DIRECTIONS = np.array([np.cos(_BEARINGS), np.sin(_BEARINGS)])


def house_foot(silhouette: Silhouette) -> tuple[Points, float]:
    """The four corners that fit best, and the mean distance in inches from that house's edge to the rim."""
    eaves = min(_USUAL_EAVES_IN, _EAVES_TO_WIDTH * masks.width_and_length(silhouette.mask)[0])
    lowered = silhouette.lowered(eaves)
    middle, size, degrees = cv2.minAreaRect(masks.rim(lowered) if lowered.any() else silhouette.rim)
    guess = np.array([*middle, *size, np.radians(degrees), eaves])
    # Two convex shapes are the same if they reach as far in every direction.
    reach = (silhouette.rim @ _DIRECTIONS).max(0)

    def misfit(house: Points, ridge: Points) -> Points:
        apart = (_points(house, ridge, silhouette) @ _DIRECTIONS).max(0) - reach
        return np.append(apart, 1.5 * (house[5] - eaves))  # for a lean that hides the height

    fits = [
        (
            least_squares(
                misfit, guess, args=(ridge,), loss="soft_l1", f_scale=1.5, x_scale="jac", max_nfev=12
            ),
            ridge,
        )
        for ridge in _RIDGES
    ]
    best, ridge = min(fits, key=lambda fit: fit[0].cost)
    edge = cv2.convexHull(_points(best.x, ridge, silhouette).astype(np.float32))
    apart = [
        abs(cv2.pointPolygonTest(edge, place, measureDist=True)) for place in silhouette.rim[::4].tolist()
    ]
    return _placed(_CORNERS, best.x), float(np.mean(apart)) / PX_PER_INCH


def _placed(unit: Points, house: Points) -> Points:
    cos, sin = np.cos(house[4]), np.sin(house[4])
    return np.asarray(house[:2] + unit * house[2:4] @ np.array([[cos, sin], [-sin, cos]]))


def _points(house: Points, ridge: Points, silhouette: Silhouette) -> Points:
    """Where its foot, eaves and ridge appear."""
    foot, eaves = _placed(_CORNERS, house), abs(house[5])
    top = silhouette.raised(_placed(ridge, house), eaves * _RIDGE_TO_EAVES)
    return np.vstack([foot, silhouette.raised(foot, eaves), top])
