"""Pieces laid edge to edge, so that one straight cut serves two rows."""

import math
from collections.abc import Iterable, Iterator, Sequence

from server.printing.sheet import DARK_GREY, GREY, LEFT, RIGHT, WIDTH, Sheet
from vision.kit.artwork import RADIUS, SLOT_DEGREES, marker_piece
from vision.kit.codes import Marker
from vision.kit.pages import MARKER_PITCH
from vision.kit.shapes import WHITE, Line, Patch, Piece, Shape, Spot, arc, box, polar

_GUIDE_WIDTH = 0.12
_OVERSHOOT = 3.0


def lay_out(sheet: Sheet, pieces: Sequence[Iterable[Shape]], pitch: float, columns: int, top: float) -> None:
    """Square cells in rows, centred across the page, with the lines to cut along."""
    _draw_cells(sheet, pieces, pitch, columns, top)
    sheet.draw(_cut_lines(len(pieces), pitch, columns), (_left(pitch, columns), top))


def lay_out_squares(sheet: Sheet, markers: Sequence[Marker], columns: int, top: float) -> None:
    _draw_cells(sheet, [square_piece(marker).shapes for marker in markers], MARKER_PITCH, columns, top)
    sheet.draw(guillotine_cuts(len(markers), columns), (0, top))


def guillotine_cuts(squares: int, columns: int) -> list[Line]:
    """The lines to cut along, measured from the page's left edge at the top of the grid.

    A blade cannot stop part way, so no line does.
    """
    rows = math.ceil(squares / columns)
    left = _left(MARKER_PITCH, columns)
    ys = [-row * MARKER_PITCH for row in range(rows + 1)]
    xs = [left + column * MARKER_PITCH for column in range(min(squares, columns) + 1)]
    across = [((LEFT, y), (RIGHT, y)) for y in ys]
    down = [((x, _OVERSHOOT), (x, ys[-1] - _OVERSHOOT)) for x in xs]
    return [Line(ends, DARK_GREY, _GUIDE_WIDTH) for ends in across + down]


def square_piece(marker: Marker) -> Piece:
    paper = Patch(box(MARKER_PITCH, MARKER_PITCH), WHITE)
    return Piece(MARKER_PITCH, MARKER_PITCH, (paper, *marker_piece(marker).shapes))


def marker_with_guides(marker: Marker) -> Iterator[Shape]:
    yield from marker_piece(marker).shapes
    yield Line(octagon(MARKER_PITCH), GREY, _GUIDE_WIDTH)
    if marker.side == "hero":  # Its plate is as white as the paper.
        yield Line(arc(RADIUS, -SLOT_DEGREES, SLOT_DEGREES), DARK_GREY, _GUIDE_WIDTH)


def octagon(across: float) -> tuple[Spot, ...]:
    to_corner = across / 2 / math.cos(math.radians(22.5))
    return tuple(polar(to_corner, 22.5 + 45 * corner) for corner in range(9))


def _left(pitch: float, columns: int) -> float:
    return (WIDTH - columns * pitch) / 2


def _draw_cells(
    sheet: Sheet, pieces: Sequence[Iterable[Shape]], pitch: float, columns: int, top: float
) -> None:
    for number, shapes in enumerate(pieces):
        row, column = divmod(number, columns)
        sheet.draw(shapes, (_left(pitch, columns) + (column + 0.5) * pitch, top - (row + 0.5) * pitch))


def _cut_lines(cells: int, pitch: float, columns: int) -> Iterator[Line]:
    """The lines to cut along, from the grid's top left corner. They overshoot, to show where a ruler goes."""
    for row in range(math.ceil(cells / columns) + 1):
        width = pitch * min(columns, cells - max(0, row - 1) * columns)
        yield Line(((-_OVERSHOOT, -row * pitch), (width + _OVERSHOOT, -row * pitch)), DARK_GREY, _GUIDE_WIDTH)
    for column in range(min(cells, columns) + 1):
        depth = pitch * math.ceil((cells - max(0, column - 1)) / columns)
        ends = (column * pitch, _OVERSHOOT), (column * pitch, -depth - _OVERSHOOT)
        yield Line(ends, DARK_GREY, _GUIDE_WIDTH)
