"""What stands where on the demo's table. Inches from the south-west corner, and compass bearings."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from vision.kit.shapes import Spot, box, polar

TABLE_INCHES = 48.0
Kind = Literal["chapel", "crypt", "wall", "fence", "copse", "oak", "pond", "tomb", "grave"]


@dataclass(frozen=True)
class Figure:
    marker: str
    x: float
    y: float
    facing: float
    down: bool = False
    """The figure is tipped on its side, with its marker. The place is the one where it stood."""


@dataclass(frozen=True)
class Scenery:
    name: str
    outline: tuple[Spot, ...]
    """The piece's foot."""
    blocks_sight: bool
    blocks_movement: bool
    kind: Kind
    centre: Spot
    facing: float
    size: Spot
    """The piece's size across and along its facing."""
    seed: int
    """The seed of the piece's weathering, which stays when it is pushed."""

    def pushed(self, east: float, north: float, degrees: float) -> "Scenery":
        """The piece, so many inches away and turned clockwise."""
        centre = self.centre[0] + east, self.centre[1] + north
        return replace(_piece(self.name, self.kind, centre, self.facing + degrees, self.size), seed=self.seed)


def foot_of(kind: Kind, width: float, length: float) -> list[Spot]:
    if kind not in ("copse", "oak", "pond"):
        return list(box(width, length)[:-1])
    rim = (
        polar(0.46 + 0.04 * math.sin(math.radians(3 * turn) + 9 * width / length), turn)
        for turn in range(0, 360, 15)
    )
    return [(right * width, ahead * length) for right, ahead in rim]


def _piece(name: str, kind: Kind, centre: Spot, facing: float, size: Spot) -> Scenery:
    east, north = polar(1, facing)
    outline = tuple(
        (
            round(centre[0] + right * north + ahead * east, 2),
            round(centre[1] - right * east + ahead * north, 2),
        )
        for right, ahead in foot_of(kind, *size)
    )
    blocks_sight, blocks_movement = kind not in ("fence", "pond", "grave"), kind != "copse"
    return Scenery(name, outline, blocks_sight, blocks_movement, kind, centre, facing, size, int(facing))


GRAVEYARD = (
    _piece("chapel", "chapel", (10.2, 35.4), 116, (5.6, 9.6)),
    _piece("crypt", "crypt", (36.6, 35.4), 222, (4.4, 5.6)),
    _piece("north wall", "wall", (22.8, 33.2), 86, (0.8, 7.4)),
    _piece("east wall", "wall", (35.4, 21.4), 12, (0.8, 5.6)),
    _piece("west wall", "wall", (12.6, 20.8), 166, (0.8, 4.8)),
    _piece("iron fence", "fence", (21.0, 13.6), 98, (0.5, 6.4)),
    _piece("copse", "copse", (9.6, 10.8), 40, (8.0, 9.0)),
    _piece("pond", "pond", (36.6, 10.6), 62, (6.0, 8.6)),
    _piece("old oak", "oak", (42.8, 29.0), 0, (2.6, 2.6)),
    _piece("knight's tomb", "tomb", (28.6, 41.0), 172, (1.9, 3.2)),
    _piece("abbot's tomb", "tomb", (5.6, 21.6), 78, (1.9, 3.2)),
    _piece("open grave", "grave", (20.6, 6.4), 104, (2.4, 3.0)),
)

# Z1 waits behind the north wall, where only a noise from H1 can draw it.
OPENING = (
    Figure("H1", 22.4, 30.5, 350),
    Figure("H2", 27.6, 27.2, 40),
    Figure("H3", 29.8, 23.6, 95),
    Figure("H4", 27.6, 19.6, 150),
    Figure("H5", 23.4, 18.4, 190),
    Figure("H6", 19.2, 20.6, 235),
    Figure("H7", 18.4, 25.2, 285),
    Figure("H8", 23.8, 24.2, 20),
    Figure("Z1", 22.2, 36.0, 178),
    Figure("Z2", 30.6, 35.6, 200),
    Figure("Z3", 38.4, 27.2, 255),
    Figure("Z4", 29.4, 10.6, 345),
    Figure("Z5", 15.8, 12.4, 20),
    Figure("Z6", 9.2, 26.2, 98),
    Figure("Z7", 17.2, 39.4, 172),
    Figure("Z8", 20.4, 42.6, 175),
    Figure("Z9", 24.2, 44.6, 188),
    Figure("Z10", 15.0, 44.8, 150),
    Figure("Z11", 32.8, 43.2, 200),
    Figure("Z12", 36.4, 45.2, 205),
    Figure("Z13", 41.6, 41.0, 228),
    Figure("Z14", 44.8, 36.2, 245),
    Figure("Z15", 45.4, 22.8, 275),
    Figure("Z16", 41.0, 20.6, 280),
    Figure("Z17", 44.0, 17.2, 288),
    Figure("Z18", 39.6, 16.6, 300),
    Figure("Z19", 44.2, 8.8, 305),
    Figure("Z20", 37.4, 3.8, 325),
    Figure("Z21", 31.4, 4.6, 340),
    Figure("Z22", 27.2, 6.8, 355),
    Figure("Z23", 25.0, 2.8, 5),
    Figure("Z24", 16.2, 3.4, 15),
    Figure("Z25", 11.4, 3.2, 25),
    Figure("Z26", 2.8, 9.8, 60),
    Figure("Z27", 3.6, 16.2, 68),
    Figure("Z28", 8.2, 17.8, 75),
    Figure("Z29", 2.6, 25.4, 92),
    Figure("Z30", 5.6, 28.4, 105),
    Figure("Z31", 2.8, 31.6, 112),
    Figure("Z32", 10.4, 44.8, 150),
)
