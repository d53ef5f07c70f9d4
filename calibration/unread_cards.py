"""Cards that are in the picture but cannot be read: they are sought where the others say that they lie."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.cards import CARD_MM, PATTERN_CELLS, PATTERN_MM, Cards, Corner, card_pattern
from calibration.framing import best_homography
from calibration.model import TableSize

_PX_PER_INCH = 8
_REACH_IN = 10
"""Two cards tell only roughly where the others lie, and how large they look."""
_SCALES = 0.75, 0.87, 1, 1.15, 1.32
_BLURS_IN = 0.06, 0.25
"""A card is compared with a sharp one and with a blurred one."""
_LEAST_LIKENESS, _LEAST_IF_BLURRED = 0.72, 0.88
"""More is asked of a blurred one, which any dark patch on a pale ground is somewhat like."""


@dataclass(frozen=True)
class UnreadCard:
    likeness: float
    is_blurred: bool


def unread_cards(frame: Picture, read: Cards, table: TableSize) -> list[UnreadCard]:
    """What looks like a card in the corners whose own were not read. One card alone cannot tell where."""
    homography = best_homography(read, table) if len(read) > 1 else None
    if homography is None:
        return []
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    missing = [corner for corner in Corner if corner not in read]
    likest = [_likest(_around(grey, homography, corner.card_centre(*table)), missing) for corner in missing]
    return [
        card
        for card in likest
        if card.likeness >= (_LEAST_IF_BLURRED if card.is_blurred else _LEAST_LIKENESS)
    ]


def _around(grey: Picture, homography: Points, centre: tuple[float, float]) -> Picture:
    """The table round this place, from above. It is sampled finely and shrunk, or it would be aliased."""
    (x, y), fine = centre, 2 * _PX_PER_INCH
    to_inches = np.array([(1 / fine, 0, x - _REACH_IN), (0, -1 / fine, y + _REACH_IN), (0, 0, 1)])
    size, flags = (2 * _REACH_IN * fine,) * 2, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.pyrDown(
        cv2.warpPerspective(grey, homography @ to_inches, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    )


def _likest(view: Picture, corners: list[Corner]) -> UnreadCard:
    trials = []
    for corner, scale, blur_in in product(corners, _SCALES, _BLURS_IN):
        card = _look(corner, scale, blur_in)
        for turns in range(4):
            likeness = cv2.matchTemplate(view, np.rot90(card, turns), cv2.TM_CCOEFF_NORMED).max()
            trials.append(UnreadCard(float(likeness), blur_in == max(_BLURS_IN)))
    return max(trials, key=lambda trial: trial.likeness)


def _look(corner: Corner, scale: float, blur_in: float) -> Picture:
    paper_cells = round((CARD_MM / PATTERN_MM - 1) * PATTERN_CELLS / 2)
    cells = np.pad(card_pattern(corner), paper_cells, constant_values=True).astype(np.uint8) * 255
    side = round(scale * CARD_MM / MM_PER_INCH * _PX_PER_INCH)
    card = cv2.resize(cells, (side, side), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(card, (0, 0), blur_in * _PX_PER_INCH)
