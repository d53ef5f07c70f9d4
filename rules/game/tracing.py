"""Brings a layout up to date with what the camera finds, and keeps what the game master has said of it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import shapely

from rules.game.layout import MOST_PIECES, Layout, Piece
from rules.game.sketches import Sketch, resketched

Outlined = TypeVar("Outlined", bound=Sketch | Piece)
_MARGIN_IN = 0.25
"""Outlines are grown by this to be compared, or two tracings of one thin wall might not meet."""
_SAME_PLACE, _NEARLY_SAME, _UNCHANGED = 0.25, 0.6, 0.85
"""Shares of two outlines' joint area that lie in both."""
_SAME_SIZE = 0.75


def likeness(first: Sketch | Piece, second: Sketch | Piece) -> float:
    a, b = _ground(first), _ground(second)
    return float(a.intersection(b).area / a.union(b).area)


def in_place_of(wanted: Sketch | Piece, others: Iterable[Outlined]) -> Outlined | None:
    """The one of the `others` that lies where this one does, if any."""
    best = max(others, key=lambda other: likeness(wanted, other), default=None)
    return best if best and likeness(wanted, best) >= _SAME_PLACE else None


def is_listed(layout: Layout, sketch: Sketch) -> bool:
    """Whether the layout has a piece there, or several, or one that was drawn far too large."""
    drawn, ground = shapely.union_all([_ground(piece) for piece in layout.pieces]), _ground(sketch)
    return bool(in_place_of(sketch, layout.pieces) or ground.intersection(drawn).area > ground.area / 2)


def steadied(before: Sequence[Sketch], now: Iterable[Sketch]) -> tuple[Sketch, ...]:
    """The new sketches, with the old ones in place of those that differ only by the camera's noise."""
    return tuple(next((old for old in before if likeness(old, new) >= _UNCHANGED), new) for new in now)


def retraced(layout: Layout, before: Sequence[Sketch], now: Sequence[Sketch]) -> Layout:
    """The layout after the camera, which found `before`, has found `now`.

    Only a change counts. So a piece that was thrown out stays out, and one that was drawn by hand stays in.
    """
    come = [sketch for sketch in now if sketch not in before]
    gone = [sketch for sketch in before if sketch not in now]
    for old in sorted(gone, key=lambda old: in_place_of(old, come) is None):
        new = in_place_of(old, come) or _moved(old, (each for each in come if not is_listed(layout, each)))
        if new:
            come.remove(new)
        if piece := in_place_of(old, layout.pieces):
            successor = [_redrawn(layout, piece, old, new)] if new else []
            pieces = [kept for each in layout.pieces for kept in (successor if each is piece else [each])]
            layout = layout.model_copy(update={"pieces": tuple(pieces)})
    for new in come:
        if not is_listed(layout, new) and len(layout.pieces) < MOST_PIECES:
            layout = layout.model_copy(update={"pieces": (*layout.pieces, new.piece_on(layout))})
    return layout


def _moved(old: Sketch, come: Iterable[Sketch]) -> Sketch | None:
    """The new sketch that is plainly the old one's piece, put somewhere else."""

    def is_alike(new: Sketch) -> bool:
        smaller, larger = sorted(_ground(each).area for each in (old, new))
        return new.kind is old.kind and smaller >= _SAME_SIZE * larger

    alike = list(filter(is_alike, come))
    return alike[0] if len(alike) == 1 else None


def _redrawn(layout: Layout, piece: Piece, old: Sketch, new: Sketch) -> Piece:
    """The piece as it is newly found, but for whatever the game master had corrected."""
    has_stayed = likeness(old, new) >= _NEARLY_SAME
    kind = new.kind if piece.kind is old.kind else piece.kind
    polygon = piece.polygon if has_stayed and piece.polygon != old.polygon else new.polygon
    height = new.height if (piece.height, kind) == (old.height, new.kind) else piece.height
    return resketched(layout, piece, Sketch(kind=kind, polygon=polygon, height=height))


def _ground(each: Sketch | Piece) -> shapely.Polygon:
    return shapely.make_valid(shapely.Polygon(each.polygon)).buffer(_MARGIN_IN)
