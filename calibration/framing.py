"""Tells a card that is covered from one that is outside the picture, by the cards that do show."""

from itertools import product

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import Points
from calibration.cards import PATTERN_CORNERS, Cards, Corner
from calibration.lens import FrameSize
from calibration.model import Calibration, TableSize

_TWO_CARDS_SLACK = 0.9
"""Two cards say little of perspective or lens, so the table may look this much smaller than it suggests."""
_WORST_FIT = 0.1
"""A share of a card's side. Cards that fit worse lie in other corners than their own, so nothing is said."""


def runs_out_of_the_picture(cards: Cards, size: FrameSize, table: TableSize) -> bool:
    """Whether a missing card's corner is plainly outside the picture. One card alone cannot tell."""
    homography = best_homography(cards, table) if len(cards) > 1 else None
    if homography is None:
        return False
    missing = np.array([corner.card_centre(*table) for corner in Corner if corner not in cards])
    if len(cards) == 2:
        missing = _TWO_CARDS_SLACK * missing + (1 - _TWO_CARDS_SLACK) * np.divide(table, 2)
    return not _inside(lens.project(homography, missing), size)


def shows_every_card_place(calibration: Calibration) -> bool:
    places = np.array([corner.card_centre(*calibration.table) for corner in Corner])
    return _inside(calibration.to_pixels(places), calibration.frame_size)


def best_homography(cards: Cards, table: TableSize) -> Points | None:
    """From inches to pixels, if the cards fit their own corners. Each is tried every way round."""
    inches = np.vstack([_pattern(corner, table) for corner in cards])
    best, least = None, _WORST_FIT * np.mean([np.ptp(outline, axis=0).mean() for outline in cards.values()])
    for turns in product(range(4), repeat=len(cards)):
        pixels = np.vstack([np.roll(each, turn, 0) for each, turn in zip(cards.values(), turns, strict=True)])
        found, _ = cv2.findHomography(inches, pixels)
        if found is not None:
            homography = np.asarray(found, float)
            if (miss := np.abs(lens.project(homography, inches) - pixels).max()) < least:
                best, least = homography, miss
    return best


def _pattern(corner: Corner, table: TableSize) -> Points:
    return np.asarray(PATTERN_CORNERS + corner.card_centre(*table))


def _inside(pixels: Points, size: FrameSize) -> bool:
    return bool(((pixels >= 0) & (pixels < size)).all())
