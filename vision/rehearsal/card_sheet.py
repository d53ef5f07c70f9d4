"""Tells the corner cards that are still on their sheet from ones that have been cut out."""

import math

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.cards import CARD_MM, PATTERN_CORNERS, Card, Corner, clear_cards
from calibration.errors import N_, CalibrationError
from calibration.faint_cards import faint_cards
from calibration.sharpen import sharpen
from vision.frames import Frame
from vision.kit.pages import CARD_ROWS

_FEWEST_CARDS = 3
_WORST_STRAY = 0.06
"""Of a pattern's side, so 4 mm. Loose cards lie less exactly, or in another order."""
_WIDEST_SHEET = 4
"""In patterns' sides, with room for a slant. Cards that lie farther apart are not worth measuring."""
_LOOK_EVERY_S = 1.0
_CENTRES = {
    corner: np.array([column - 0.5, 0.5 - row]) * CARD_MM / MM_PER_INCH
    for row, corners in enumerate(CARD_ROWS)
    for column, corner in enumerate(corners)
}


class UncutCards(CalibrationError):
    """The picture shows a rehearsal, and no table."""

    def __init__(self) -> None:
        super().__init__(
            N_(
                "The corner cards are still on their sheet; after the rehearsal, cut them out and lay one"
                " flush in each corner."
            )
        )


class SheetWatch:
    """Looks for the card sheet in a camera's frames, but not in every one."""

    def __init__(self) -> None:
        self._looked_at_s, self._was_there = -math.inf, False

    def is_in(self, frame: Frame, *, at_once: bool) -> bool:
        if at_once or abs(frame.time_s - self._looked_at_s) >= _LOOK_EVERY_S:
            self._looked_at_s, self._was_there = frame.time_s, bool(card_sheet(frame.picture))
        return self._was_there


def refuse_the_sheet(picture: Picture) -> None:
    """Keeps the four cards of one sheet from being taken for the corners of a tiny table."""
    if card_sheet(picture):
        raise UncutCards


def card_sheet(picture: Picture) -> list[Card]:
    """The cards of the uncut sheet. None count if a loose card is in view: the sheet is then a spare."""
    cards = clear_cards(picture)
    if len(cards) < len(Corner):
        cards += [card for card in faint_cards(picture)[0] if not card.is_among(cards)]
    if not _FEWEST_CARDS <= len({card.corner for card in cards}) == len(cards):
        return []
    if max(card.distance_px(cards[0]) for card in cards) > _WIDEST_SHEET * cards[0].side_px:
        return []
    cards = [sharpen(picture, card) for card in cards]
    inches, pixels = printed_and_seen(cards)
    homography, _ = cv2.findHomography(inches, pixels)
    if homography is None:
        return []
    stray = np.linalg.norm(lens.project(np.asarray(homography, float), inches) - pixels, axis=1).max()
    return cards if stray < _WORST_STRAY * cards[0].side_px else []


def printed_and_seen(cards: list[Card]) -> tuple[Points, Points]:
    """The patterns' corners: in inches from the middle of the four cards, and in the picture's pixels."""
    printed = [_CENTRES[card.corner] + PATTERN_CORNERS for card in cards]
    return np.vstack(printed), np.vstack([card.outline for card in cards])
