"""The kit as a vector PDF that prints at full size on both A4 and Letter."""

from collections.abc import Callable, Sequence
from functools import partial

from calibration.card_sheet import CARD_ROWS
from calibration.cards import CARD_MM
from server.printing.aids import CHECK_BAR_MM, COUNTER_MM, check_bar, down_counter
from server.printing.cutting import (
    guillotine_cuts,
    lay_out,
    lay_out_squares,
    marker_with_guides,
)
from server.printing.instructions import instructions_page
from server.printing.sheet import BOLD, BOTTOM, DARK_GREY, LEFT, RIGHT, TOP, Sheet
from server.words.language import say
from vision.kit.artwork import card_piece
from vision.kit.codes import HEROES, KIT_VERSION, USUAL_HEROES, USUAL_ZOMBIES, ZOMBIES, Marker
from vision.kit.pages import COLUMNS, MARKER_PITCH, PER_PAGE

_COUNTER_COLUMNS, _COUNTER_ROWS = 9, 2
_TITLE = f"Geheimnisnacht kit v{KIT_VERSION}"
_HEADING_HEIGHT = 10.0


def kit_pdf(heroes: int = USUAL_HEROES, zombies: int = USUAL_ZOMBIES, *, squares: bool = False) -> bytes:
    if not (0 <= heroes <= len(HEROES) and 0 <= zombies <= len(ZOMBIES)):
        raise ValueError(f"The kit has up to {len(HEROES)} heroes and {len(ZOMBIES)} zombies.")
    pages = _pages(heroes, zombies, squares)
    sheet = Sheet(_TITLE)
    for number, draw_page in enumerate(pages, start=1):
        with sheet.page():
            draw_page(sheet)
            _footer(sheet, say("page {number} of {pages}", number=number, pages=len(pages)))
    return sheet.pdf()


def _pages(heroes: int, zombies: int, squares: bool) -> list[Callable[[Sheet], None]]:
    markers = HEROES[:heroes] + ZOMBIES[:zombies]
    pagefuls = [markers[first : first + PER_PAGE] for first in range(0, len(markers), PER_PAGE)]
    contents = say(
        "The table kit: {heroes} hero and {zombies} zombie markers,"
        " corner cards, counters and measuring sticks",
        heroes=heroes,
        zombies=zombies,
    )
    return [
        partial(instructions_page, contents=contents, squares=squares),
        *(partial(_squares_page if squares else _markers_page, markers=pageful) for pageful in pagefuls),
        _cards_page,
    ]


def _markers_page(sheet: Sheet, markers: Sequence[Marker]) -> None:
    hint = say("Cut strips, then squares, then snip off the corners. White plate: hero. Black plate: zombie.")
    _heading(sheet, say("Markers"), hint, TOP)
    pieces = [marker_with_guides(marker) for marker in markers]
    lay_out(sheet, pieces, MARKER_PITCH, COLUMNS, TOP - _HEADING_HEIGHT)


def _squares_page(sheet: Sheet, markers: Sequence[Marker]) -> None:
    cuts = len(guillotine_cuts(len(markers), COLUMNS))
    hint = say("Cut across into strips, stack them, and cut the stack. Straight cuts: {cuts}.", cuts=cuts)
    _heading(sheet, say("Markers"), hint, TOP)
    lay_out_squares(sheet, markers, COLUMNS, TOP - _HEADING_HEIGHT)


def _cards_page(sheet: Sheet) -> None:
    hint = say("Cut exactly on the lines, and keep the white border: its edge is the table's edge.")
    _heading(sheet, say("Corner cards"), hint, TOP)
    cards = [card_piece(corner, say).shapes for row in CARD_ROWS for corner in row]
    lay_out(sheet, cards, CARD_MM, 2, TOP - _HEADING_HEIGHT)
    below_cards = TOP - _HEADING_HEIGHT - 2 * CARD_MM - 7
    hint = say("Put one beside a knocked-down model, so that it can stay upright on its marker.")
    _heading(sheet, say("Down counters"), hint, below_cards)
    counters = [down_counter() for _ in range(_COUNTER_COLUMNS * _COUNTER_ROWS)]
    lay_out(sheet, counters, COUNTER_MM, _COUNTER_COLUMNS, below_cards - _HEADING_HEIGHT)


def _heading(sheet: Sheet, title: str, hint: str, top: float) -> None:
    sheet.write(title, (LEFT + 4, top - 4), 4.6, BOLD)
    sheet.write(hint, (LEFT + 48, top - 4), 3.0, colour=DARK_GREY)


def _footer(sheet: Sheet, page: str) -> None:
    sheet.write(f"{_TITLE}  ·  {page}", (LEFT, BOTTOM), 2.6, colour=DARK_GREY)
    sheet.write(
        say("This bar is {length} mm long", length=CHECK_BAR_MM),
        (RIGHT - CHECK_BAR_MM - 33, BOTTOM),
        2.6,
        colour=DARK_GREY,
    )
    sheet.draw(check_bar(), (RIGHT - CHECK_BAR_MM, BOTTOM))
