"""Vector artwork. Lengths are millimetres from a piece's centre, with y toward its top."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files

Spot = tuple[float, float]
Rgb = tuple[int, int, int]
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)
FONT_FILE = str(files("reportlab") / "fonts" / "VeraBd.ttf")
CAPITAL_HEIGHT = 0.729
"""A capital's height in that font, as a share of its size."""


@dataclass(frozen=True)
class Patch:
    outline: tuple[Spot, ...]
    colour: Rgb


@dataclass(frozen=True)
class Line:
    spots: tuple[Spot, ...]
    colour: Rgb = BLACK
    width: float = 0.2


@dataclass(frozen=True)
class Label:
    text: str
    centre: Spot
    height: float
    """The height of a capital letter."""
    colour: Rgb = BLACK


Shape = Patch | Line | Label


@dataclass(frozen=True)
class Piece:
    """One thing to cut out."""

    width: float
    height: float
    shapes: tuple[Shape, ...]


def polar(radius: float, bearing: float) -> Spot:
    return radius * math.sin(math.radians(bearing)), radius * math.cos(math.radians(bearing))


def arc(radius: float, start: float = 0, end: float = 360) -> tuple[Spot, ...]:
    steps = math.ceil((end - start) / 3)
    return tuple(polar(radius, start + (end - start) * step / steps) for step in range(steps + 1))


def placed(spots: Iterable[Spot], at: Spot, scale: float = 1) -> tuple[Spot, ...]:
    return tuple((at[0] + x * scale, at[1] + y * scale) for x, y in spots)


def disc(radius: float, centre: Spot) -> tuple[Spot, ...]:
    return placed(arc(radius), centre)


def box(width: float, height: float, centre: Spot = (0, 0)) -> tuple[Spot, ...]:
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    return tuple((centre[0] + east * width / 2, centre[1] + north * height / 2) for east, north in corners)
