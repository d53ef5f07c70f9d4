"""A card's corners to a small part of a pixel.

Lens distortion is read from how the cards are squashed, which is about one pixel. A search's own corners
are too rough for that, so the whole pattern is matched to the picture. Glare, blur and overexposure would
each shift its edges, so they are fitted along with it.
"""

from functools import lru_cache

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import Picture, Points
from calibration.cards import PATTERN_CELLS, Card, Corner, card_pattern
from calibration.model import homography_between

_MOST_STEPS = 15
_SETTLED_PX = 0.02
_LEAST_CELL_PX = 4
_MOST_CELL_PX = 16
"""A larger card is matched at this size, which is quicker and fine enough."""
_FARTHEST_SHIFT = 1 / PATTERN_CELLS
"""A share of the pattern's side: a match that strays by a whole cell has lost its way."""
_SMOOTHING_PX = 0.7
"""In the frame's pixels or the template's, whichever are larger, so that shrinking a card skips none."""
_TEMPLATE_BLURS_PX = 0.9, 1.6, 2.8
"""A mix of the pattern under these stands for whatever blur the camera has."""
_GAMMA = 2.2


def sharpen(frame: Picture, card: Card) -> Card:
    cell_px = int(np.clip(round(card.side_px / PATTERN_CELLS), _LEAST_CELL_PX, _MOST_CELL_PX))
    looks, square, (x, y) = _template(card.corner, cell_px)
    crop, origin = _linear_crop(frame, card.outline, margin=card.side_px / 3)
    shrink = max(1, card.side_px / PATTERN_CELLS / cell_px)
    crop = cv2.GaussianBlur(crop, (0, 0), _SMOOTHING_PX * shrink)
    outline: Points = card.outline - origin
    for _ in range(_MOST_STEPS):
        to_crop = homography_between(square, outline)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = cv2.warpPerspective(crop, to_crop, x.shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        shifts = _shifts(seen, looks, x, y)
        outline = lens.project(to_crop, square + shifts)
        if not np.abs(outline + origin - card.outline).max() < _FARTHEST_SHIFT * card.side_px:
            return card
        if np.abs(shifts).max() < _SETTLED_PX:
            break
    return Card(card.corner, outline + origin)


def _shifts(seen: Picture, looks: Points, x: Points, y: Points) -> Points:
    """How far each of the pattern's corners lies from its place: one step of Gauss and Newton."""
    down, across = np.gradient(seen)
    pulls = np.array([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y])
    terms = np.vstack([-pulls * across, -pulls * down, looks]).reshape(-1, seen.size)
    weights = np.linalg.lstsq(terms @ terms.T, terms @ seen.ravel(), rcond=None)[0]
    return np.asarray(weights[:8].reshape(2, 4).T)


@lru_cache(16)
def _template(corner: Corner, cell_px: int) -> tuple[Points, Points, Points]:
    """The pattern with half a cell of paper round it.

    Gives the pictures that add up to any look of it, its corners, and each pixel's x and y from 0 to 1.
    """
    margin, side = cell_px // 2, PATTERN_CELLS * cell_px
    cells = np.pad(np.kron(card_pattern(corner), np.ones((cell_px, cell_px))), margin, constant_values=1)
    places = (np.arange(len(cells)) - margin + 0.5) / side
    x, y = np.meshgrid(places, places)
    sharp, soft, softer = (cv2.GaussianBlur(cells, (0, 0), sigma) for sigma in _TEMPLATE_BLURS_PX)
    glare = [np.ones_like(x), x, y, x * x, x * y, y * y]
    swelling = [sharp * (1 - sharp), soft * (1 - soft)]
    looks = [sharp, softer, *glare, *(soft * each for each in glare), *swelling]
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * side + margin - 0.5
    return np.array(looks), square, np.array([x, y])


def _linear_crop(frame: Picture, outline: Points, margin: float) -> tuple[Picture, Points]:
    """In linear light, where blur moves no edge."""
    left, top = np.maximum(outline.min(0) - margin, 0).astype(int)
    right, bottom = (outline.max(0) + margin).astype(int)
    grey = cv2.cvtColor(frame[top:bottom, left:right], cv2.COLOR_BGR2GRAY)
    return (grey.astype(np.float32) / 255) ** _GAMMA, np.array([left, top], float)
