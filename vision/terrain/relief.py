"""Measures how high a piece is, by how it leans away from the cameras."""

from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np
import shapely

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain.look import Look
from vision.terrain.mat import blurred, logarithm

_HEIGHTS_IN = np.arange(0, 4.01, 0.05)
_LEAST_PARALLAX = 0.2
"""Two looks tell a height if an inch of it shifts a thing by this many inches between them."""
_LEAST_LIKENESS = 0.25
"""The correlation of a flat top with itself in another look. At a wrong height it stays near zero."""
_PATCH_PX = 3 * PX_PER_INCH


def top_height(foot: shapely.Polygon, looks: Sequence[Look]) -> float | None:
    """The height at which the looks show the same thing over the foot's middle. None if they cannot tell."""
    middle = np.array(foot.centroid.coords[0])
    shifts = [_raised(middle, look, 1) for look in looks]
    pairs = [
        (one, other)
        for one, other in combinations(range(len(looks)), 2)
        if np.linalg.norm(shifts[one] - shifts[other]) > _LEAST_PARALLAX
    ]
    if not pairs:
        return None
    greys = [cv2.cvtColor(look.picture, cv2.COLOR_BGR2GRAY) for look in looks]
    likeness = []
    for height in _HEIGHTS_IN.tolist():
        patches = [_patch(grey, look, middle, height) for grey, look in zip(greys, looks, strict=True)]
        # No calibration is true to the pixel, so each pair may slip a little.
        matches = (
            cv2.matchTemplate(patches[a], patches[b][2:-2, 2:-2], cv2.TM_CCOEFF_NORMED) for a, b in pairs
        )
        likeness.append(np.mean([match.max() for match in matches]))
    best = max(likeness)
    return float(_HEIGHTS_IN[np.array(likeness) > 0.85 * best].mean()) if best > _LEAST_LIKENESS else None


def wall_height(foot: shapely.Polygon, looks: Sequence[Look], hidden: Sequence[Picture]) -> float | None:
    """How high the foot can be raised and stay within what each look has `hidden`. None if without end."""
    core = foot.buffer(-0.15)
    places = shapely.get_coordinates(shapely.segmentize(foot if core.is_empty else core, 0.2))
    for height in _HEIGHTS_IN.tolist():
        for look, mask in zip(looks, hidden, strict=True):
            pixels = look.top_view.to_pixels(_raised(places, look, height)).round().astype(int)
            x, y = pixels.clip(0, np.array(mask.shape[::-1]) - 1).T
            if mask[y, x].mean() < 0.6:
                shift = _raised(places, look, 1).mean(0) - places.mean(0)
                along = np.linalg.svd(places - places.mean(0), full_matrices=False)[2]
                across = abs(shift @ along[1])
                return max(0.0, height - 0.15 / across) if across > _LEAST_PARALLAX else None
    return None


def _raised(places: Points, look: Look, height: float) -> Points:
    below = np.array([look.camera.x, look.camera.y])
    return np.asarray(below + (places - below) / (1 - height / look.camera.height))


def _patch(grey: Picture, look: Look, middle: Points, height: float) -> Picture:
    """The pattern round `middle`, if it lies this high."""
    scale = 1 / (1 - height / look.camera.height)
    x, y = look.top_view.to_pixels(_raised(middle, look, height)) - scale * _PATCH_PX / 2
    there = np.array([[scale, 0, x], [0, scale, y]])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    patch = logarithm(cv2.warpAffine(grey, there, (_PATCH_PX, _PATCH_PX), flags=flags))
    return np.asarray(blurred(patch, 0.8) - blurred(patch, 3))
