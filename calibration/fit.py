"""A calibration from the corner cards, or the reason why they give none."""

import math

from calibration.arrays import Picture
from calibration.card_sheet import CardSearch, UncutCards, card_sheet
from calibration.cards import CARD_MM, Card, Corner
from calibration.errors import MIRRORED, N_, CalibrationError
from calibration.framing import runs_out_of_the_picture, shows_every_card_place
from calibration.inset import out_to_the_edges
from calibration.layouts import layouts_of_four, layouts_of_three
from calibration.model import STANDARD_TABLE, Calibration, TableSize, size_of
from calibration.sharpen import sharpen
from calibration.solver import best_fit
from calibration.unread_cards import unread_cards

SEARCHES_FOR_A_FOURTH = 8
"""About three seconds: time for a hand to leave a corner, or to lay the last card."""
_MOVED_PX = 1.5
"""More than noise shifts a card."""

_ONE_MISSING = {
    Corner.SOUTH_WEST: N_(
        "The south-west card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
    Corner.SOUTH_EAST: N_(
        "The south-east card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
    Corner.NORTH_EAST: N_(
        "The north-east card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
    Corner.NORTH_WEST: N_(
        "The north-west card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
}


class FewCards(CalibrationError):
    """Too few cards are in view. The others may be missing, or outside the picture."""


class CardCollector:
    """Gathers the cards over several frames, since hands hide one now and another then."""

    def __init__(self, table: TableSize, card_mm: float = CARD_MM) -> None:
        """`card_mm` is how wide a ruler says that the printed cards are."""
        self._table, self._card_mm = table, card_mm
        self._cards: list[Card] = []
        self._searches_with_three = 0

    def calibrate(self, frame: Picture, *, may_wait: bool = False) -> Calibration:
        """Calibrates by four cards or else by three, or raises `CalibrationError`.

        Four measure better, so if it `may_wait` for more frames, it refuses three for a while.
        """
        search = CardSearch(frame)
        if card_sheet(search):  # or its four cards might pass for the corners of a tiny table
            raise UncutCards
        return out_to_the_edges(frame, self._as_if_flush(search, may_wait), self._cards, self._card_mm)

    def _as_if_flush(self, search: CardSearch, may_wait: bool) -> Calibration:
        frame, size, clear = search.picture, size_of(search.picture), search.clear
        self._remember(frame, clear)
        if by_four := best_fit(layouts_of_four(self._cards), size, self._table):
            return by_four
        faint, is_mirrored = search.faint
        if is_mirrored and not clear:
            raise CalibrationError(MIRRORED)
        if faint:
            self._remember(frame, clear + faint)
            if by_four := best_fit(layouts_of_four(self._cards), size, self._table):
                return by_four
        return self._by_three(frame, may_wait)

    def _remember(self, frame: Picture, found: list[Card]) -> None:
        found = [sharpen(frame, card) for card in found]
        if any(self._has_moved(card) for card in found):
            self._cards, self._searches_with_three = [], 0
        self._cards = found + [card for card in self._cards if not card.is_among(found)]

    def _has_moved(self, card: Card) -> bool:
        distances = [card.distance_px(known) for known in self._cards if known.corner is card.corner]
        return min(distances, default=0) > _MOVED_PX

    def _by_three(self, frame: Picture, may_wait: bool) -> Calibration:
        calibration = best_fit(layouts_of_three(self._cards), size_of(frame), self._table)
        if calibration is None:
            raise _why_no_fit(frame, self._cards, self._table)
        if not shows_every_card_place(calibration):
            raise only_part_in_view()
        self._searches_with_three += 1
        if may_wait and self._searches_with_three <= SEARCHES_FOR_A_FOURTH:
            raise CalibrationError(_ONE_MISSING[_bare_corner(calibration, self._cards)])
        return calibration


def from_cards(frame: Picture, table: TableSize = STANDARD_TABLE, card_mm: float = CARD_MM) -> Calibration:
    return CardCollector(table, card_mm).calibrate(frame)


def only_part_in_view() -> CalibrationError:
    return CalibrationError(
        "Only part of the table is in the picture; move the camera higher or farther off, and aim it at the"
        " middle."
    )


def cards_do_not_fit(table: TableSize) -> CalibrationError:
    return CalibrationError(
        "The cards don't fit a table of {width}\" x {depth}\"; check the table's size,"
        " and that each card is printed at 100% and lies flat and flush in its corner.",
        width=f"{table[0]:g}",
        depth=f"{table[1]:g}",
    )


def _bare_corner(calibration: Calibration, cards: list[Card]) -> Corner:
    """The corner that is farthest from any card."""
    places = [calibration.to_inches(card.outline).mean(0) for card in cards]
    return max(Corner, key=lambda c: min(math.dist(c.card_centre(*calibration.table), at) for at in places))


def _too_blurred() -> CalibrationError:
    return CalibrationError(
        "Some corner cards are in view, but too blurred to read; switch off portrait mode or background blur,"
        " and focus on the middle of the table."
    )


def _partly_hidden() -> CalibrationError:
    return CalibrationError(
        "Some corner cards are partly hidden, as by a rim or scenery; clear them, or look down on the table"
        " more steeply."
    )


def _why_no_fit(frame: Picture, cards: list[Card], table: TableSize) -> CalibrationError:
    outlines = {card.corner: card.outline for card in cards}
    missing = len(Corner) - len(outlines)
    if missing > 1 and (unread := unread_cards(frame, outlines, table)):
        return _too_blurred() if all(card.is_blurred for card in unread) else _partly_hidden()
    if missing and runs_out_of_the_picture(outlines, size_of(frame), table):
        return only_part_in_view()
    if missing <= 1:
        return cards_do_not_fit(table)
    if cards:
        return FewCards(
            "{count} of the four corner cards are not in view; clear the corners and get the whole table"
            " in the picture, or give the table's corners by hand.",
            count=missing,
        )
    return FewCards(
        "No corner card is in view; lay the kit's four cards flush in the table's corners and get the whole"
        " table in the picture, or give the table's corners by hand."
    )
