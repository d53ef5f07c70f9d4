"""Pieces laid edge to edge, so that one straight cut serves two rows."""

import math
from collections.abc import Iterable, Iterator, Sequence

from server.printing.sheet import DARK_GREY, GREY, WIDTH, Sheet
from vision.kit.artwork import RADIUS, SLOT_DEGREES, marker_piece
from vision.kit.codes import Marker
from vision.kit.shapes import Line, Shape, Spot, arc, polar

MARKER_PITCH = 45.0
"""Half a millimetre to spare on each side, which also takes a 1 3/4" punch."""
_GUIDE_WIDTH = 0.12
_OVERSHOOT = 3.0


def lay_out(sheet: Sheet, pieces: Sequence[Iterable[Shape]], pitch: float, columns: int, top: float) -> None:
    """Square cells in rows, centred across the page, with the lines to cut along."""
    left = (WIDTH - columns * pitch) / 2
    for number, shapes in enumerate(pieces):
        row, column = divmod(number, columns)
        sheet.draw(shapes, (left + (column + 0.5) * pitch, top - (row + 0.5) * pitch))
    sheet.draw(_cut_lines(len(pieces), pitch, columns), (left, top))


def marker_with_guides(marker: Marker) -> Iterator[Shape]:
    yield from marker_piece(marker).shapes
    yield Line(octagon(MARKER_PITCH), GREY, _GUIDE_WIDTH)
    if marker.side == "hero":  # Its plate is as white as the paper.
        yield Line(arc(RADIUS, -SLOT_DEGREES, SLOT_DEGREES), DARK_GREY, _GUIDE_WIDTH)


def octagon(across: float) -> tuple[Spot, ...]:
    to_corner = across / 2 / math.cos(math.radians(22.5))
    return tuple(polar(to_corner, 22.5 + 45 * corner) for corner in range(9))


def _cut_lines(cells: int, pitch: float, columns: int) -> Iterator[Line]:
    """From the grid's top left corner. They overshoot, to show where a ruler goes."""
    for row in range(math.ceil(cells / columns) + 1):
        width = pitch * min(columns, cells - max(0, row - 1) * columns)
        yield Line(((-_OVERSHOOT, -row * pitch), (width + _OVERSHOOT, -row * pitch)), DARK_GREY, _GUIDE_WIDTH)
    for column in range(min(cells, columns) + 1):
        depth = pitch * math.ceil((cells - max(0, column - 1)) / columns)
        ends = (column * pitch, _OVERSHOOT), (column * pitch, -depth - _OVERSHOOT)
        yield Line(ends, DARK_GREY, _GUIDE_WIDTH)
