"""The instructions' drawings, each about 56 by 40 mm round the origin."""

from collections.abc import Iterator

from server.printing.cutting import octagon
from server.printing.sheet import DARK_GREY, GREY, PALE_GREY
from server.words.language import say
from vision.kit.artwork import RADIUS, marker_piece
from vision.kit.codes import HEROES, ZOMBIES, Marker
from vision.kit.pages import MARKER_PITCH
from vision.kit.shapes import BLACK, WHITE, Label, Line, Patch, Rgb, Shape, Spot, arc, box, disc, placed

_CAPTION = 1.8


def cutting_sketch() -> Iterator[Shape]:
    scale = 0.3
    strip = [(-21.25, 0.0), (-7.75, 0.0)]
    loose = (19.0, 0.0)
    for marker, centre in zip(ZOMBIES, strip, strict=False):
        yield from _grey_marker(marker, centre, scale)
        yield _moved(Line(box(MARKER_PITCH, MARKER_PITCH), BLACK, 0.7), centre, scale)
        yield _moved(Line(octagon(MARKER_PITCH), GREY, 0.5), centre, scale)
    yield from _arrow((2, 0), (8, 0))
    yield from _grey_marker(ZOMBIES[len(strip)], loose, 0.4)
    yield _moved(Line(octagon(MARKER_PITCH), BLACK, 0.5), loose, 0.4)
    yield Label(say("squares"), (-14.5, -12), _CAPTION, DARK_GREY)
    yield Label(say("corners off"), (loose[0], -12), _CAPTION, DARK_GREY)


def guillotine_sketch() -> Iterator[Shape]:
    scale = 0.3
    side = scale * MARKER_PITCH
    for marker, column in zip(ZOMBIES, (-1.5, -0.5, 0.5, 1.5), strict=False):
        yield from _grey_marker(marker, (column * side, 0), scale)
    yield from (Line(((-28, y), (28, y))) for y in (-side / 2, side / 2))
    yield from (Line(((cut * side, -9), (cut * side, 9))) for cut in range(-2, 3))
    yield Label(say("squares"), (0, -12), _CAPTION, DARK_GREY)


def fixing_sketch() -> Iterator[Shape]:
    square_base, round_base = box(20, 20), arc(12.5)
    for marker, x, base in (HEROES[0], -14.5, square_base), (ZOMBIES[0], 14.5, round_base):
        yield from _grey_marker(marker, (x, -1), 0.6)
        yield from (_moved(shape, (x, -1), 0.6) for shape in _model_from_above(base))
        yield Label(say("front"), (x, 14.8), _CAPTION, DARK_GREY)
        yield Label(say("hero") if marker.side == "hero" else say("zombie"), (x, -17), _CAPTION, DARK_GREY)


def table_sketch() -> Iterator[Shape]:
    side, card, middle = 32.0, 7.0, 4.0
    inset = (side - card) / 2
    yield Patch(box(side, side, (0, middle)), PALE_GREY)
    for name, east, north in ("SW", -1, -1), ("SE", 1, -1), ("NE", 1, 1), ("NW", -1, 1):
        centre = east * inset, middle + north * inset
        yield Patch(box(card, card, centre), BLACK)
        yield Label(name, centre, 2, WHITE)
    yield Line(box(side, side, (0, middle)), width=0.3)
    yield Label(say("table"), (0, middle), _CAPTION, DARK_GREY)
    yield Line(((-10, -13), (-5.5, -18), (5.5, -18), (7, -13.5)), GREY, 2)
    yield Patch(disc(2.6, (0, -17.4)), BLACK)
    yield Label(say("game master"), (0, -22.8), _CAPTION, DARK_GREY)


def _model_from_above(base: tuple[Spot, ...]) -> Iterator[Shape]:
    yield Patch(base, DARK_GREY)
    yield Line(((-5.5, 6.5), (-5.5, -1.5), (5.5, -1.5), (5.5, 6.5)), PALE_GREY, 2.6)
    yield Patch(disc(3.8, (0, -1)), DARK_GREY)
    yield Patch(disc(3.2, (0, -1)), WHITE)


def _grey_marker(marker: Marker, centre: Spot, scale: float) -> Iterator[Shape]:
    """A marker in greys. In colour, the camera would find it whenever this page lay on the table."""
    for shape in (*marker_piece(marker).shapes, Line(arc(RADIUS), DARK_GREY, 0.25)):
        yield _moved(shape, centre, scale)


def _arrow(tail: Spot, tip: Spot) -> Iterator[Shape]:
    """An arrow that points east."""
    neck = tip[0] - 2
    yield Line((tail, (neck, tip[1])), width=0.5)
    yield Patch((tip, (neck, tip[1] + 1.2), (neck, tip[1] - 1.2)), BLACK)


def _moved(shape: Shape, centre: Spot, scale: float) -> Shape:
    match shape:
        case Patch(outline, colour):
            return Patch(placed(outline, centre, scale), _greyed(colour))
        case Line(spots, colour, width):
            return Line(placed(spots, centre, scale), _greyed(colour), width * scale)
        case Label(text, spot, height, colour):
            return Label(text, placed([spot], centre, scale)[0], height * scale, _greyed(colour))


def _greyed(colour: Rgb) -> Rgb:
    red, green, blue = colour
    if red == green == blue:
        return colour
    # Middling greys only, so that the white and black plates stand out.
    level = round(135 + 0.12 * red + 0.22 * green)
    return level, level, level
