"""The four corner cards. Their patterns and sizes are printed, and so are a stored format."""

from dataclasses import dataclass
from enum import Enum

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.arrays import MM_PER_INCH, Picture, Points

CARD_MM = 90.0
SMALLEST_CARD_MM, LARGEST_CARD_MM = 81, 95
"""A card's width as printed at 90% and at 105%, between which the kit works."""
PATTERN_CELLS = 6
"""Along each side of a card's pattern, its black border included."""
PATTERN_MM = 66.0
PATTERN_CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) * PATTERN_MM / 2 / MM_PER_INCH
"""Inches from a card's centre, clockwise from the north-west."""
_DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
_SEARCH_WIDTH_PX = 2000
_WINDOW_PX = 13
"""ArUco would try three sizes of window, at three times the cost. The harder search covers the rest."""


class Corner(Enum):
    """A corner of the table, anticlockwise. The value is its card's ArUco number."""

    SOUTH_WEST = 40
    SOUTH_EAST = 41
    NORTH_EAST = 42
    NORTH_WEST = 43

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", "-")

    def card_centre(self, width: float, depth: float, print_scale: float = 1) -> tuple[float, float]:
        inset = print_scale * CARD_MM / 2 / MM_PER_INCH
        return (
            width - inset if self.name.endswith("EAST") else inset,
            depth - inset if self.name.startswith("NORTH") else inset,
        )


@dataclass(frozen=True, eq=False)
class Card:
    """A corner card that is in view. It may be a spare, or lie in another corner than its own."""

    corner: Corner
    outline: Points
    """The four pixel corners of its pattern, clockwise from the top left as it is printed."""

    def distance_px(self, other: "Card") -> float:
        return float(np.linalg.norm((self.outline - other.outline).mean(0)))

    @property
    def side_px(self) -> float:
        return float(np.linalg.norm(self.outline - np.roll(self.outline, 1, 0), axis=1).mean())

    def is_among(self, cards: "list[Card]") -> bool:
        return any(self.distance_px(other) < self.side_px / 2 for other in cards)


Cards = dict[Corner, Points]
"""One outline for each corner."""


def card_pattern(corner: Corner) -> NDArray[np.bool_]:
    """The card's cells from the top left, true where white."""
    return np.asarray(cv2.aruco.generateImageMarker(_DICTIONARY, corner.value, PATTERN_CELLS)) > 0


def clear_cards(frame: Picture) -> list[Card]:
    """The quick search, which finds the cards that are sharp and matt, spares included."""
    small, shrink = grey_to_search(frame)
    settings = cv2.aruco.DetectorParameters()
    settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = _WINDOW_PX
    outlines, numbers, _ = cv2.aruco.ArucoDetector(_DICTIONARY, settings).detectMarkers(small)
    ours = {corner.value for corner in Corner}
    found = zip([] if numbers is None else np.ravel(numbers).tolist(), outlines, strict=True)
    return [
        Card(Corner(number), (np.reshape(outline, (4, 2)).astype(float) + 0.5) * shrink - 0.5)
        for number, outline in found
        if number in ours
    ]


def grey_to_search(frame: Picture) -> tuple[Picture, int]:
    """The frame in grey, and how many times smaller it has been made."""
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    shrink = max(1, round(max(grey.shape) / _SEARCH_WIDTH_PX))
    return cv2.resize(grey, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA), shrink
