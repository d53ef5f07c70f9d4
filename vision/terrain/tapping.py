"""Outlines the piece that somebody points at, with no picture of the bare mat."""

from functools import lru_cache

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain.look import Found, Look
from vision.terrain.pieces import piece_from
from vision.terrain.tap.bars import wall_at
from vision.terrain.tap.mat import Mat
from vision.terrain.tap.region import SLIP_IN, Surroundings
from vision.terrain.tap.rim import trimmed

_ON_A_MODEL_IN = 0.75
_FARTHEST_PX = 2 * SLIP_IN * PX_PER_INCH
_SMOOTHING_PX = 7
_STOUT_PX = 1.6 * PX_PER_INCH
"""A piece that holds a circle of this radius is no wall, so what hangs on it by a neck is something else."""
_NECK = 0.45
"""As a share of the piece's width."""

_mat_of = lru_cache(1)(Mat.of)
"""It takes several times as long as a tap, and serves all the taps on one look."""


def outline_at(look: Look, spot: tuple[float, float]) -> Found | None:
    """The piece at this spot, in inches. None if nothing there stands out from the mat."""
    silhouette = silhouette_at(look, spot)
    return None if silhouette is None else piece_from(silhouette, look)


def silhouette_at(look: Look, spot: tuple[float, float]) -> Picture | None:
    """What the piece at this spot covers of the look's picture, as a boolean mask."""
    if (np.linalg.norm(look.models.reshape(-1, 2) - spot, axis=1) < _ON_A_MODEL_IN).any():
        return None
    mat, pixel = _mat_of(look), look.top_view.to_pixels(np.array(spot))
    if mat is None or mat.is_hidden[np.linalg.norm(mat.patches.places - spot, axis=1) < SLIP_IN].all():
        return None
    around = Surroundings.of(mat, spot)
    region = around.region()
    if region is not None and (middle := around.far_middle(region)):
        around = Surroundings.of(mat, middle)
        region = around.region()
    if region is None or around.is_camouflaged(region):
        wall = wall_at(around, pixel)
        return None if wall is None else wall > 0
    if not around.is_distinct(region):
        return None
    mask = around.drawn(trimmed(around, region))
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    window = np.s_[top : top + height, left : left + width]
    margin = _SMOOTHING_PX
    tidy = _tidied(np.pad(mask[window], margin).astype(np.uint8), pixel - (left, top) + margin)
    mask[window] = tidy[margin:-margin, margin:-margin]
    return mask if _is_by(mask, pixel) and not around.is_cut_short(mask) else None


def _is_by(mask: Picture, pixel: Points) -> bool:
    """Whether a mask comes near the tap. If not, the region crept away to another piece."""
    rows, columns = np.nonzero(mask)
    return bool((np.hypot(columns - pixel[0], rows - pixel[1]) < _FARTHEST_PX).any())


def _tidied(mask: Picture, pixel: Points) -> Picture:
    """A mask without its holes, its frayed edge and what merely touches it."""
    cv2.drawContours(mask, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, -1)
    mask = cv2.medianBlur(mask, _SMOOTHING_PX)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
    if depth.max() < _STOUT_PX:
        return mask > 0
    neck = depth.max() * _NECK
    cores = cv2.connectedComponents((depth > neck).astype(np.uint8))[1]
    rows, columns = np.nonzero(cores)
    tapped = cores[rows, columns][np.hypot(columns - pixel[0], rows - pixel[1]).argmin()]
    from_core = cv2.distanceTransform((cores != tapped).astype(np.uint8), cv2.DIST_L2, 5)
    # A house's corner is farther from its core than its side is.
    return np.asarray((mask > 0) & (from_core <= neck * 1.45))
