"""An empty table with a softly mottled mat, drawn from straight above, with its cards where a test wants."""

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH
from calibration.cards import CARD_MM, PATTERN_MM, Corner, card_pattern
from calibration.model import from_corners, table_corners

_PX_PER_INCH, _FLOOR_IN, _FINER = 20, 3, 3
_SIDE_PX = (48 + 2 * _FLOOR_IN) * _PX_PER_INCH
TRUE = from_corners(
    (table_corners(48, 48)[::-1] + _FLOOR_IN) * _PX_PER_INCH - 0.5, (_SIDE_PX,) * 2, (48, 48), by_hand=False
)


def pixel_box(west, south, east, north, finer=1):
    edges = np.array([48 - north, 48 - south, west, east]) + _FLOOR_IN
    top, bottom, left, right = np.rint(edges * _PX_PER_INCH * finer).astype(int)
    return np.s_[top:bottom, left:right]


def drawn_table(inset=(0, 0), *, print_scale=1, edges=True, cards=True):
    chance, side = np.random.default_rng(0), _SIDE_PX * _FINER
    mottle = np.uint8(chance.normal((70, 130, 90), 6, (50, 50, 3)))
    mat = cv2.resize(mottle, (side, side), interpolation=cv2.INTER_CUBIC)
    picture = np.full_like(mat, (60, 80, 120)) if edges else mat
    picture[pixel_box(0, 0, 48, 48, _FINER)] = mat[pixel_box(0, 0, 48, 48, _FINER)]
    for corner in Corner if cards else ():
        centre = np.add(corner.card_centre(*(48 - 2 * np.array(inset)), print_scale), inset)
        for mm, cells in (CARD_MM, np.ones((1, 1))), (PATTERN_MM, card_pattern(corner)):
            half = print_scale * mm / MM_PER_INCH / 2
            patch = picture[pixel_box(*(centre - half), *(centre + half), _FINER)]
            ink = np.uint8(30 + 195 * cells)
            patch[:] = cv2.resize(ink, patch.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT)[..., None]
    return cv2.resize(picture, (_SIDE_PX,) * 2, interpolation=cv2.INTER_AREA)
