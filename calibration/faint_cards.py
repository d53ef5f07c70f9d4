"""The harder search, for cards that are blurred, shiny or pale, or in a mirrored picture.

ArUco takes a soft card's paper for its pattern, and cuts black from white at one level, which glare crosses.
Here every dark four-sided patch is tried, and a cell is compared only with its neighbours.
"""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.cards import PATTERN_CELLS, Card, Corner, card_pattern, grey_to_search
from calibration.model import homography_between

_WINDOW_PX = 17
"""Ink is darker than the mean of such a window, which is about two cells wide."""
_DARKER_BY = 4
"""Grey levels. A little more than noise."""
_SMALLEST_AREA_PX = 15**2
"""A smaller pattern has too few pixels to a cell."""
_ROUNDING = 0.04
"""How far a blurred square's outline may stray from four straight sides, as a share of its perimeter."""
_CELLS = PATTERN_CELLS + 2
"""The pattern's cells, and the paper on either side."""
_CELL_PX = 6
_LEAST_LIKENESS = 0.85
_FAINTEST_STEP = 0.12
"""A share of the usual step between ink and paper. Every such step must show, or it is another's tag."""


def faint_cards(frame: Picture) -> tuple[list[Card], bool]:
    """The cards, and whether more show mirrored than the right way round."""
    grey, shrink = grey_to_search(frame)
    cards: list[Card] = []
    mirrored: list[Card] = []
    # Glare is followed best at full size, and blur at half.
    for picture, scale in (cv2.blur(grey, (3, 3)), shrink), (cv2.pyrDown(grey), 2 * shrink):
        for outline in _dark_patches(picture):
            cells, in_frame = _cells(picture, outline), outline * scale + (shrink - 1) / 2
            for seen, found in (cells, cards), (cells.T, mirrored):
                if (card := _read(seen, in_frame)) and not card.is_among(found):
                    found.append(card)
    return cards, len(mirrored) > len(cards)


def _dark_patches(grey: Picture) -> Iterator[Points]:
    """The corners, clockwise, of each dark patch that has four sides."""
    dark = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, _WINDOW_PX, _DARKER_BY
    )
    for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # A patch runs anticlockwise, and so has a negative area. A hole in one runs the other way.
        if -cv2.contourArea(contour, oriented=True) < _SMALLEST_AREA_PX:
            continue
        hull = cv2.convexHull(contour)
        corners = cv2.approxPolyDP(hull, _ROUNDING * cv2.arcLength(hull, closed=True), closed=True)
        if len(corners) == 4:
            is_clockwise = cv2.contourArea(corners, oriented=True) > 0
            yield np.reshape(corners if is_clockwise else corners[::-1], (4, 2)).astype(float)


def _cells(grey: Picture, outline: Points) -> Points:
    """How bright the middle of each cell is."""
    near, far = 1, 1 + PATTERN_CELLS
    square = np.array([(near, near), (far, near), (far, far), (near, far)]) * _CELL_PX - 0.5
    flat = cv2.warpPerspective(grey, homography_between(outline, square), (_CELLS * _CELL_PX,) * 2)
    middle = slice(_CELL_PX // 3, -_CELL_PX // 3)
    return np.asarray(flat.reshape(_CELLS, _CELL_PX, _CELLS, _CELL_PX)[:, middle, :, middle].mean((1, 3)))


def _read(cells: Points, outline: Points) -> Card | None:
    names, printed = _printed_steps()
    steps = _steps(cells)
    best = int((printed @ steps / np.linalg.norm(printed, axis=1)).argmax())
    rises = (steps * printed[best])[printed[best] != 0]
    is_alike = rises.sum() > _LEAST_LIKENESS * np.linalg.norm(printed[best]) * np.linalg.norm(steps)
    if not (is_alike and rises.min() > _FAINTEST_STEP * np.median(rises)):
        return None
    corner, turns = names[best]
    return Card(corner, np.roll(outline, turns, axis=0))


def _steps(cells: Points) -> Points:
    """From each cell of the pattern to its neighbours."""
    return np.hstack([np.diff(cells[1:-1], axis=1).ravel(), np.diff(cells[:, 1:-1], axis=0).ravel()])


@cache
def _printed_steps() -> tuple[list[tuple[Corner, int]], Points]:
    """The steps of every card, at every quarter turn anticlockwise."""
    names = [(corner, turns) for corner in Corner for turns in range(4)]
    cards = [np.pad(np.rot90(card_pattern(corner), turns), 1, constant_values=1) for corner, turns in names]
    return names, np.array([_steps(card.astype(float)) for card in cards])
