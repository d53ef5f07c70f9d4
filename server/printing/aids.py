"""Pieces for people, not the camera. They have no colour, so that none is ever taken for a marker."""

from collections.abc import Iterator

from calibration.arrays import MM_PER_INCH
from server.printing.sheet import DARK_GREY, GREY, PALE_GREY
from server.words.language import say
from vision.kit.shapes import BLACK, Label, Line, Patch, Shape, box, disc

STICK_WIDTH = 14.0
COUNTER_MM = 20.0
CHECK_BAR_MM = 50
_RULER_MM, _RULER_INCHES = 150, 6


def ruler() -> Iterator[Shape]:
    """A ruler that runs east from the origin, with millimetres above its line and inches below."""
    yield Line(((0, 0), (_RULER_INCHES * MM_PER_INCH, 0)))
    for millimetre in range(_RULER_MM + 1):
        yield _tick(millimetre, 0, _tick_length(millimetre, per_unit=10))
    for eighth in range(_RULER_INCHES * 8 + 1):
        yield _tick(eighth / 8 * MM_PER_INCH, 0, -_tick_length(eighth, per_unit=8))
    yield from (Label(str(millimetre), (millimetre, 5.8), 1.7) for millimetre in range(10, _RULER_MM + 1, 10))
    yield from (Label(str(inch), (inch * MM_PER_INCH, -5.8), 1.7) for inch in range(1, _RULER_INCHES + 1))
    yield Label("mm", (2.5, 5.8), 1.7, DARK_GREY)
    yield Label(say("inches"), (4.3, -5.8), 1.7, DARK_GREY)


def measuring_stick(inches: int, use: str) -> Iterator[Shape]:
    """A stick that runs east from the origin, which is its bottom left corner. Its ends are its measure."""
    length = inches * MM_PER_INCH
    for inch in range(1, inches, 2):
        yield Patch(box(MM_PER_INCH, 4, ((inch + 0.5) * MM_PER_INCH, STICK_WIDTH - 2)), PALE_GREY)
    for eighth in range(2, inches * 8, 2):
        yield _tick(eighth / 8 * MM_PER_INCH, STICK_WIDTH, -_tick_length(eighth, per_unit=8))
    yield from (Label(str(inch), (inch * MM_PER_INCH, 8.2), 2.2) for inch in range(1, inches))
    yield Label(f'{inches}"  {use.upper()}', (length / 2, 3.2), 2.2)
    yield Line(box(length, STICK_WIDTH, (length / 2, STICK_WIDTH / 2)), width=0.15)


def check_bar() -> Iterator[Shape]:
    """A bar to check the print's size by. It runs east from the origin, in blocks of a centimetre."""
    yield Patch(box(CHECK_BAR_MM, 1.6, (CHECK_BAR_MM / 2, 0.8)), GREY)
    yield from (Patch(box(10, 1.6, (middle, 0.8)), BLACK) for middle in range(5, CHECK_BAR_MM, 20))


def down_counter() -> Iterator[Shape]:
    """A figure flat on its back."""
    yield Patch(disc(1.6, (-5.6, 2.4)), BLACK)
    yield Patch(box(5, 2.6, (-1.1, 2.1)), BLACK)
    yield Line(((0.8, 2.4), (3.6, 4.8), (5.4, 0.9)), width=1.2)
    yield Line(((0.8, 1.4), (7, 1.4), (7, 3)), width=1.2)
    yield Line(((-2.8, 2.8), (-1.8, 5), (-3, 6.8)), width=0.9)
    yield Line(((-7.8, 0.2), (7.8, 0.2)), width=0.3)
    word = say("DOWN")
    yield Label(word, (0, -3.8), 12.4 / max(4, len(word)))


def _tick(x: float, y: float, length: float) -> Line:
    return Line(((x, y), (x, y + length)), width=0.15)


def _tick_length(tick: int, per_unit: int) -> float:
    """How long a ruler's tick is: longest at a whole unit, and middling at a half."""
    if tick % per_unit == 0:
        return 4
    if tick % (per_unit // 2) == 0:
        return 2.8
    return 1.6
