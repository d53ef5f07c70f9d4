"""What the pieces that the camera reads look like: markers and corner cards."""

from collections.abc import Callable, Iterator

import numpy as np

from calibration.cards import CARD_MM, PATTERN_MM, Corner, card_pattern
from calibration.errors import N_
from vision.kit.codes import KIT_VERSION, MARKER_MM, SLOTS, Ink, Marker
from vision.kit.shapes import BLACK, WHITE, Label, Line, Patch, Piece, Rgb, Shape, arc, box

COLOURS: dict[Ink, Rgb] = {
    Ink.CYAN: (0, 255, 255),
    Ink.MAGENTA: (255, 0, 255),
    Ink.YELLOW: (255, 255, 0),
    Ink.BLUE: (0, 0, 255),
    Ink.HERO_PLATE: WHITE,
    Ink.ZOMBIE_PLATE: BLACK,
}
RADIUS = MARKER_MM / 2
SLOT_DEGREES = 360 / SLOTS
_CARD_TITLES = {
    Corner.SOUTH_WEST: N_("SOUTH-WEST CORNER"),
    Corner.SOUTH_EAST: N_("SOUTH-EAST CORNER"),
    Corner.NORTH_EAST: N_("NORTH-EAST CORNER"),
    Corner.NORTH_WEST: N_("NORTH-WEST CORNER"),
}


def marker_piece(marker: Marker) -> Piece:
    shapes = *_ring(marker), *_name_plate(marker), _rear_number(marker), *_base_guides(marker)
    return Piece(MARKER_MM, MARKER_MM, shapes)


def _ring(marker: Marker) -> Iterator[Shape]:
    def wedge(first_slot: int, slots: int, ink: Ink) -> Patch:
        rim = arc(RADIUS, first_slot * SLOT_DEGREES, (first_slot + slots) * SLOT_DEGREES)
        return Patch(((0, 0), *rim), COLOURS[ink])

    yield wedge(-1, 2, marker.slots[0])
    yield from (wedge(slot, 1, marker.slots[slot]) for slot in range(1, SLOTS - 1))


def _name_plate(marker: Marker) -> Iterator[Shape]:
    lettering = BLACK if marker.side == "hero" else WHITE
    # The name is clear of a 32 mm base, and the arrowhead of a 25 mm one.
    yield Label(marker.id, (0, 18.4), 4.0, lettering)
    yield Patch(((-2.8, 12.6), (2.8, 12.6), (0, 15.4)), lettering)


def _rear_number(marker: Marker) -> Shape:
    """For a reader behind the model, from whom the figure hides the plate."""
    on_light_ink = marker.slots[SLOTS // 2] in (Ink.CYAN, Ink.YELLOW)
    return Label(marker.id[1:], (0, -19.9), 2.4, BLACK if on_light_ink else WHITE)


def _base_guides(marker: Marker) -> Iterator[Shape]:
    yield Patch(arc(9.5), WHITE)
    yield from (Line(box(base, base), width=0.12) for base in (20, 25))
    yield Line(arc(16), width=0.12)
    yield Label(marker.id, (0, 1.5), 4.0)
    yield Label(f"kit v{KIT_VERSION}", (0, -4), 1.5)


def card_piece(corner: Corner, say: Callable[..., str] = str.format) -> Piece:
    """A corner card's artwork. `say` translates a caption and fills in its fields."""
    caption = (CARD_MM + PATTERN_MM) / 4 + 2
    shapes = (
        Patch(box(CARD_MM, CARD_MM), WHITE),
        *_pattern(corner),
        Label(say(_CARD_TITLES[corner]), (0, caption), 2.6),
        Label(
            say("Lay flush with both table edges. Kit v{version}", version=KIT_VERSION), (0, -caption), 1.8
        ),
    )
    return Piece(CARD_MM, CARD_MM, shapes)


def _pattern(corner: Corner) -> Iterator[Shape]:
    cells = card_pattern(corner)
    side = PATTERN_MM / len(cells)
    middle = (len(cells) - 1) / 2
    yield Patch(box(PATTERN_MM, PATTERN_MM), BLACK)
    for row, column in np.argwhere(cells).tolist():
        # A hair wider than the cell, so that no seam shows between neighbours.
        yield Patch(box(side + 0.05, side + 0.05, ((column - middle) * side, (middle - row) * side)), WHITE)
