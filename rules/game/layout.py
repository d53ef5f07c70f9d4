"""Terrain in the players' words. Games and layout files store it, so this is a stored format."""

import operator
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Annotated

import shapely
from pydantic import BaseModel, Field

from rules.combat.profile import Name
from rules.table import Many, Terrain, Word

LONGEST_SIDE = 120
_OVERHANG = 12
"""How far terrain may reach beyond the largest table."""
Coordinate = Annotated[float, Field(ge=-_OVERHANG, le=LONGEST_SIDE + _OVERHANG)]
TableSide = Annotated[float, Field(ge=6, le=LONGEST_SIDE)]
MOST_PIECES, MOST_CORNERS = 100, 200
Outline = Annotated[Many[tuple[Coordinate, Coordinate]], Field(min_length=3, max_length=MOST_CORNERS)]
Height = Annotated[float, Field(ge=0, le=12)]
_SMALLEST_AREA = 0.02
_MEND_MARGIN, _MEND_TOLERANCE = 0.05, 0.02
"""A crossed outline is grown by the first, which joins its loops, and then simplified to the second."""
_terrain = lru_cache(2 * MOST_PIECES)(Terrain)
"""Equal pieces share one object, which the planner's caches then compare at a glance."""
_shape = lru_cache(2 * MOST_PIECES)(shapely.Polygon)
"""Every model is checked against every piece at each change, and building the shapes took most of that."""


class Cover(Word):
    SOFT = "soft"
    HARD = "hard"


class Kind(Word):
    BUILDING = "building"
    HIGH_WALL = "high_wall"
    LOW_WALL = "low_wall"
    FENCE = "fence"
    WOOD = "wood"
    POND = "pond"
    HILL = "hill"


@dataclass(frozen=True)
class Effects:
    blocks_sight: bool
    blocks_movement: bool
    cover: Cover | None


USUAL_EFFECTS = {
    Kind.BUILDING: Effects(True, True, Cover.HARD),
    Kind.HIGH_WALL: Effects(True, True, Cover.HARD),
    Kind.LOW_WALL: Effects(False, True, Cover.HARD),
    Kind.FENCE: Effects(False, True, Cover.SOFT),
    Kind.WOOD: Effects(False, False, Cover.SOFT),
    Kind.POND: Effects(False, True, None),
    Kind.HILL: Effects(True, False, None),
}


class Piece(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    name: Name = Field(min_length=1)
    kind: Kind
    polygon: Outline
    """The outline of its foot."""
    blocks_sight: bool
    blocks_movement: bool
    cover: Cover | None = None
    height: Height = 0
    """How far above the table a model on it stands."""

    @property
    def has_an_inside(self) -> bool:
        return shapely.MultiPoint(self.polygon).convex_hull.area >= _SMALLEST_AREA

    @property
    def shape(self) -> shapely.Polygon:
        return _shape(self.polygon)

    @property
    def terrain(self) -> Terrain:
        return _terrain(self.name, self.polygon, self.blocks_sight, self.blocks_movement)


class Layout(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    width: TableSide = 48
    depth: TableSide = 48
    pieces: Many[Piece] = Field(default=(), max_length=MOST_PIECES)

    @property
    def middle(self) -> tuple[float, float]:
        return self.width / 2, self.depth / 2

    def holding(self, pieces: Iterable[Piece]) -> "Layout":
        """The same table, with these pieces in place of its own."""
        return self.model_copy(update={"pieces": tuple(pieces)})

    def mended(self) -> "Layout":
        """The layout with each outline that crosses itself replaced by the line round its outside."""
        return self.holding(map(_mended, self.pieces))


def _mended(piece: Piece) -> Piece:
    shape = piece.shape
    if shape.is_valid:
        return piece
    outside = shapely.make_valid(shape).buffer(_MEND_MARGIN, join_style="bevel").simplify(_MEND_TOLERANCE)
    corners = shapely.get_coordinates(shapely.get_exterior_ring(outside))[:-1]
    if not 3 <= len(corners) <= MOST_CORNERS:
        corners = shapely.get_coordinates(shape.convex_hull)[:-1]
    corners = corners.clip(-_OVERHANG, LONGEST_SIDE + _OVERHANG)
    return piece.model_copy(update={"polygon": tuple(map(tuple, corners.tolist()))})


def piece_keys(old: Layout, old_keys: tuple[str, ...], new: Layout) -> tuple[str, ...]:
    """A key for each of the `new` pieces, by which it is known again after changes to it and to the list."""
    if len(new.pieces) == len(old.pieces) and sum(map(operator.ne, old.pieces, new.pieces)) <= 1:
        return old_keys
    unclaimed = dict(zip(old_keys, old.pieces, strict=True))
    keys: list[str] = []
    for piece in new.pieces:
        born_as = f"{zlib.crc32(piece.model_dump_json().encode()):x}"
        unused = (f"{born_as}-{n}" for n in count() if f"{born_as}-{n}" not in (*old_keys, *keys))
        key = next((key for key, each in unclaimed.items() if each == piece), None) or next(unused)
        unclaimed.pop(key, None)
        keys.append(key)
    return tuple(keys)
