"""Makes pieces of terrain from outlines and kinds, with names that tell them apart."""

import re
from itertools import count

import shapely
from pydantic import BaseModel

from rules.game.layout import USUAL_EFFECTS, Height, Kind, Layout, Outline, Piece

REGIONS = (
    *("south-west", "south", "south-east"),
    *("west", "middle", "east"),
    *("north-west", "north", "north-east"),
)
"""The table's ninths, row by row."""
_KINDS = {kind.replace("_", " "): kind for kind in Kind}
_GIVEN_NAME = re.compile(rf"({'|'.join(REGIONS)}) ({'|'.join(_KINDS)})( \d+)?")


class Sketch(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """A piece that has no name or effects yet."""

    kind: Kind
    polygon: Outline
    height: Height = 0

    @classmethod
    def of(cls, piece: Piece) -> "Sketch":
        return cls(kind=piece.kind, polygon=piece.polygon, height=piece.height)

    def piece_on(self, layout: Layout) -> Piece:
        """The piece, with its kind's usual effects, and a name such as "north-east building 2"."""
        plain = f"{region_of(self.polygon, layout)} {self.kind.replace('_', ' ')}"
        taken = {piece.name for piece in layout.pieces}
        names = (plain if number == 1 else f"{plain} {number}" for number in count(1))
        name = next(name for name in names if name not in taken)
        return Piece(name=name, **dict(self), **vars(USUAL_EFFECTS[self.kind]))


def region_of(outline: Outline, layout: Layout) -> str:
    middle = shapely.MultiPoint(outline).envelope.centroid
    return REGIONS[3 * _third(middle.y / layout.depth) + _third(middle.x / layout.width)]


def _third(share: float) -> int:
    return min(2, max(0, int(3 * share)))


def parts_of_name(name: str) -> tuple[str, Kind, str] | None:
    """The region, kind and number in a name that a sketch was given. None for a name that somebody typed."""
    found = _GIVEN_NAME.fullmatch(name)
    return (found[1], _KINDS[found[2]], found[3] or "") if found else None


def resketched(layout: Layout, piece: Piece, sketch: Sketch) -> Piece:
    """A piece of this layout, redrawn. It keeps a typed name, and its effects unless its kind changes."""
    others = (other for other in layout.pieces if other is not piece)
    new = sketch.piece_on(layout.holding(others))
    name = new.name if parts_of_name(piece.name) else piece.name
    return (piece if sketch.kind is piece.kind else new).model_copy(update={"name": name, **dict(sketch)})
