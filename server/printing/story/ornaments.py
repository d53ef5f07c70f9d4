"""The pages' inks and drawings. They are lines, pale washes and small silhouettes, to spare the printer."""

from collections.abc import Iterable, Iterator

from server.printing.sheet import BOTTOM, LEFT, RIGHT, TOP
from vision.kit.shapes import WHITE, Line, Patch, Rgb, Shape, Spot, box, disc, placed, polar

INK: Rgb = (38, 28, 24)
FADED: Rgb = (112, 96, 80)
BLOOD: Rgb = (150, 24, 20)
ROT: Rgb = (72, 118, 28)
GOLD: Rgb = (196, 134, 24)
GHOST: Rgb = (36, 92, 150)
STONE: Rgb = (236, 232, 225)
_GLOW: Rgb = (255, 243, 208)
_MOON: Rgb = (226, 240, 196)
_CRATER: Rgb = (206, 226, 168)
_HALF_A_BAT = (0, -1.1), (0.7, -0.2), (1.5, -0.6), (2.1, 0.2), (3, -0.1), (4, 0.9), (2.3, 1.6), (0.6, 0.6)
_HALF_A_CROWN = (4, 0), (5.2, 5.5), (2.3, 2.8), (0, 7)
_CHAPEL = (-11, 0), (-11, 8), (-8, 12), (2, 12), (2, 15), (5, 24), (8, 15), (8, 6), (10, 3), (10, 0)
_BOUGHS = (
    (1.7, ((0, 0), (0.6, 5), (-0.4, 9))),
    (1.0, ((-0.4, 8.6), (-3.5, 13), (-4, 17))),
    (1.0, ((-0.3, 8), (3, 12.5), (2.4, 17))),
    (0.6, ((0.5, 5.5), (5.5, 8.5), (9.5, 8.2), (12, 10.5))),
    (0.5, ((-3, 12.3), (-7.5, 13.5), (-10, 16.5))),
    (0.5, ((3, 12.5), (7, 15), (8, 19))),
    (0.35, ((-4, 16.8), (-6, 20), (-5.5, 22))),
    (0.35, ((2.4, 16.8), (0, 19.5), (0.6, 22.5))),
    (0.3, ((-7.5, 13.5), (-10.5, 12.2))),
    (0.3, ((7, 15), (10.5, 15.4))),
)


def outlined(spots: tuple[Spot, ...], fill: Rgb, edge: Rgb = INK, width: float = 0.3) -> list[Shape]:
    return [Patch(spots, fill), Line((*spots, spots[0]), edge, width)]


def lancet(width: float, height: float) -> tuple[Spot, ...]:
    """A pointed arch that stands on the origin."""
    rise = min(0.6 * width, 0.42 * height)
    bow = [polar(1, bearing) for bearing in range(90, 29, -6)]
    half = [((x - 0.5) * width, height - rise + rise * y / bow[-1][1]) for x, y in bow]
    return _mirrored([(width / 2, 0), *half])


def frame() -> Iterator[Shape]:
    """A double rule, with a quatrefoil in each corner."""
    centre = (LEFT + RIGHT) / 2, (BOTTOM + TOP) / 2
    yield Line(box(RIGHT - LEFT - 2, TOP - BOTTOM - 2, centre), INK, 0.6)
    yield Line(box(RIGHT - LEFT - 5, TOP - BOTTOM - 5, centre), GOLD, 0.25)
    for corner in box(RIGHT - LEFT - 6.4, TOP - BOTTOM - 6.4, centre)[:4]:
        for bearing in range(0, 360, 90):
            yield from outlined(disc(1.5, placed([polar(1.7, bearing)], corner)[0]), WHITE, INK, 0.35)
        yield Patch(disc(1.75, corner), WHITE)
        yield Patch(disc(0.8, corner), BLOOD)


def skyline() -> Iterator[Shape]:
    """A graveyard under the green moon. The origin is the middle of the ground."""
    yield from outlined(disc(11.5, (0, 13)), _MOON, ROT, 0.25)
    for radius, centre in (2.4, (-4.5, 17)), (1.5, (5, 19)), (2, (5.5, 8)), (1, (-6, 9)):
        yield Patch(disc(radius, centre), _CRATER)
    bat = _mirrored([*_HALF_A_BAT, (0.45, 1.4), (0, 0.9)])
    for at, scale in ((1, 13), 1.7), ((-19, 19), 1), ((18, 20), 0.8), ((27, 15), 0.6), ((-30, 14), 0.55):
        yield Patch(placed(bat, at, scale), INK)
    yield Patch(placed(_CHAPEL, (-60, 0)), INK)
    for at in (-67, 3), (-62, 3), (-55, 9):
        yield Patch(placed(lancet(2, 4.6), at), _GLOW)
    yield from (Line(placed(bough, (62, 0)), INK, width) for width, bough in _BOUGHS)
    for x, height in (-42, 5), (-25, 4), (-15, 5.5), (21, 4.5), (-77, 3.5), (76, 4):
        yield Patch(placed(lancet(3.2, height), (x, 0)), INK)
    for x, height in (-34, 7), (14, 6), (71, 5):
        yield from cross((x, 0), height, INK)
    yield from _railings(28, 52)
    yield Patch(((-84, 0), (-60, 0.7), (0, 0.4), (60, 0.7), (84, 0), (0, -0.5)), INK)


def candle() -> Iterator[Shape]:
    """A candle that stands on the origin."""
    yield Patch(disc(5, (0, 17)), _GLOW)
    yield from outlined(box(4.2, 12, (0, 7.4)), WHITE)
    drips = (-2.1, 11), (-1.4, 9), (-0.8, 11.8), (0.2, 11.6), (0.8, 10.2), (1.4, 12), (2.1, 12.2)
    yield Line(drips, FADED, 0.2)
    yield Patch(_mirrored([(0, 14), (1.1, 14.8), (1.4, 16.2), (0.8, 18), (0, 20.5)]), GOLD)
    yield Line(((0, 13.4), (0, 15.6)), INK, 0.3)
    yield Patch(_mirrored([(2.8, 0), (4.8, 1.6)]), INK)


def crown(at: Spot, scale: float) -> list[Shape]:
    return outlined(placed(_mirrored(_HALF_A_CROWN), at, scale), _GLOW, GOLD, 0.4)


def cross(foot: Spot, height: float, colour: Rgb) -> Iterator[Shape]:
    yield Line(placed(((0, 0), (0, 1)), foot, height), colour, height / 7)
    yield Line(placed(((-0.3, 0.68), (0.3, 0.68)), foot, height), colour, height / 7)


def divider(at: Spot, length: float) -> Iterator[Shape]:
    yield Patch(placed(((-length / 2, 0), (0, 0.25), (length / 2, 0), (0, -0.25)), at), GOLD)
    yield Patch(placed(((-1.8, 0), (0, 1.1), (1.8, 0), (0, -1.1)), at), BLOOD)


def _railings(west: int, east: int) -> Iterator[Shape]:
    yield from (Line(((west - 1, y), (east + 1, y)), INK, 0.25) for y in (1.8, 4.6))
    for x in range(west, east + 1, 2):
        yield Line(((x, 0), (x, 6)), INK, 0.25)
        yield Patch(((x - 0.5, 5.8), (x, 7.2), (x + 0.5, 5.8)), INK)


def _mirrored(half: Iterable[Spot]) -> tuple[Spot, ...]:
    right = tuple(half)
    return *right, *((-x, y) for x, y in reversed(right))
