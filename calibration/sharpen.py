"""A card's corners to a small part of a pixel.

Lens distortion is read from how the cards are squashed, which is about one pixel. ArUco's own corners
are too rough for that, so the whole pattern is matched to the picture.
"""

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import Picture, Points
from calibration.cards import Corner, card_pattern
from calibration.model import homography_between

_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 40, 1e-6)


def sharpen(frame: Picture, corner: Corner, outline: Points) -> Points:
    side_px = np.linalg.norm(outline - np.roll(outline, 1, 0), axis=1).mean()
    template, template_outline = _template(corner, cell_px=max(4, round(side_px / 6)))
    crop, origin = _linear_crop(frame, outline, margin=side_px / 3)
    guess = homography_between(template_outline, outline - origin).astype(np.float32)
    try:
        _, fitted = cv2.findTransformECC(template, crop, guess, cv2.MOTION_HOMOGRAPHY, _STOP)
    except cv2.error:  # it did not converge
        return outline
    sharp = lens.project(fitted.astype(float), template_outline) + origin
    return sharp if np.abs(sharp - outline).max() < side_px / 12 else outline


def _template(corner: Corner, cell_px: int) -> tuple[Picture, Points]:
    """The pattern with half a cell of paper round it, and the pattern's corners."""
    margin = cell_px // 2
    cells = np.kron(card_pattern(corner), np.ones((cell_px, cell_px)))
    template = np.pad(cells, margin, constant_values=1).astype(np.float32)
    outline = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * len(cells) + margin - 0.5
    return cv2.GaussianBlur(template, (0, 0), 0.8), outline


def _linear_crop(frame: Picture, outline: Points, margin: float) -> tuple[Picture, Points]:
    """In linear light, where blur moves no edge."""
    left, top = np.maximum(outline.min(0) - margin, 0).astype(int)
    right, bottom = (outline.max(0) + margin).astype(int)
    grey = cv2.cvtColor(frame[top:bottom, left:right], cv2.COLOR_BGR2GRAY)
    return (grey.astype(np.float32) / 255) ** 2.2, np.array([left, top], float)
