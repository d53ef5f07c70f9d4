"""Tells the corner cards that are still on their sheet from ones that have been cut out."""

from functools import cached_property

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.cards import CARD_MM, PATTERN_CORNERS, Card, Corner, clear_cards
from calibration.errors import N_, CalibrationError
from calibration.faint_cards import faint_cards
from calibration.sharpen import sharpen

CARD_ROWS = (Corner.NORTH_WEST, Corner.NORTH_EAST), (Corner.SOUTH_WEST, Corner.SOUTH_EAST)
"""The cards lie edge to edge on their sheet, as on the table. Printed sheets are read, so this stays."""
_FEWEST_CARDS = 3
_WORST_STRAY = 0.06
"""A share of a pattern's side, so 4 mm. Loose cards lie less exactly, or in another order."""
_WIDEST_SHEET = 4
"""In patterns' sides, with room for a slant. Cards that lie farther apart are not worth measuring."""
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


class CardSearch:
    """The cards in one picture. The slow search for faint ones is made only if need be, and only once."""

    def __init__(self, picture: Picture) -> None:
        self.picture, self.clear = picture, clear_cards(picture)

    @cached_property
    def faint(self) -> tuple[list[Card], bool]:
        """The other cards, and whether they show as in a mirror."""
        cards, is_mirrored = faint_cards(self.picture)
        return [card for card in cards if not card.is_among(self.clear)], is_mirrored


def card_sheet(search: CardSearch) -> list[Card]:
    """The cards of the uncut sheet. None count if a loose card is in view: the sheet is then a spare."""
    picture, cards = search.picture, search.clear
    if len(cards) < len(Corner):
        cards = cards + search.faint[0]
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
