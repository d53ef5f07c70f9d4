"""Turns what a piece hides in a picture into its foot and its kind."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.top_view import PX_PER_INCH
from vision.terrain.look import Found, Look

_USUAL_HEIGHT_IN = 1.5


def piece_from(silhouette: Picture, look: Look) -> Found | None:
    """The piece that covers this boolean mask of `look.picture`. None if it is too small to be one."""
    mask = silhouette.astype(np.uint8)
    if mask.sum() < PX_PER_INCH**2:
        return None
    share = 1 - _USUAL_HEIGHT_IN / look.camera.height
    x, y = look.top_view.to_pixels(np.array([look.camera.x, look.camera.y])) * (1 - share)
    lowered = mask & cv2.warpAffine(mask, np.array([[share, 0, x], [0, share, y]]), mask.shape[::-1])
    box = cv2.minAreaRect(cv2.findNonZero(lowered if lowered.sum() > mask.sum() / 3 else mask))
    foot = look.top_view.to_inches(cv2.boxPoints(box)).clip(0, look.top_view.calibration.table)
    kind = "building" if min(box[1]) > 2 * PX_PER_INCH else "high_wall"
    return Found(kind, tuple(map(tuple, foot.round(2).tolist())))
