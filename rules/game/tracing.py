"""Brings a layout up to date with what the camera finds, and keeps what the game master has said of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import shapely

from rules.frozen import replace
from rules.game.layout import MOST_PIECES, Layout, Outline, Piece
from rules.game.sketches import Sketch, resketched

Outlined = TypeVar("Outlined", bound=Sketch | Piece)
_MARGIN_IN = 0.25
"""Outlines are grown by this to be compared, or two tracings of one thin wall might not meet."""
_SAME_PLACE, _ASKEW, _NEARLY_SAME, _UNCHANGED = 0.25, 0.4, 0.6, 0.85
"""Shares of two outlines' joint area that lie in both."""
_SAME_SIZE = 0.75
_BESIDE_IN = 1
"""Two tracings of one piece, from different sides, have their middles nearer than this."""


@dataclass(frozen=True)
class Traced:
    """What the camera has found so far."""

    standing: tuple[Sketch, ...] = ()
    lifted: tuple[tuple[Sketch, Piece], ...] = ()
    """What has been taken off the table, latest first, with the piece that it is again if it comes back."""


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


def is_beside(piece: Sketch | Piece, found: Sketch) -> bool:
    """Whether an outline has the size of what was found, but not its place."""
    apart = _ground(piece).centroid.distance(_ground(found).centroid)
    return _are_one_size(piece, found) and (apart > _BESIDE_IN or likeness(piece, found) < _ASKEW)


def meets_any(sketch: Sketch, others: Iterable[Sketch]) -> bool:
    return any(shapely.Polygon(sketch.polygon).intersects(shapely.Polygon(each.polygon)) for each in others)


def steadied(before: Sequence[Sketch], now: Iterable[Sketch]) -> tuple[Sketch, ...]:
    """The new sketches, with the old ones in place of those that differ only by the camera's noise."""
    return tuple(next((old for old in before if likeness(old, new) >= _UNCHANGED), new) for new in now)


def with_pieces(layout: Layout, sketches: Iterable[Sketch]) -> Layout:
    """The layout with a piece for each of the sketches that it lacks."""
    for sketch in sketches:
        if _has_room_for(layout, sketch):
            layout = layout.holding((*layout.pieces, sketch.piece_on(layout)))
    return layout


def retraced(layout: Layout, before: Traced, now: Sequence[Sketch]) -> tuple[Layout, Traced]:
    """The layout after the camera, which found `before`, has found `now`.

    Only a change counts. So a piece that was thrown out stays out, and one that was drawn by hand stays in.
    """
    come = [sketch for sketch in now if sketch not in before.standing]
    gone = [sketch for sketch in before.standing if sketch not in now]
    lifted = list(before.lifted)
    for old in sorted(gone, key=lambda old: in_place_of(old, come) is None):
        new = in_place_of(old, come) or _moved(old, (each for each in come if not is_listed(layout, each)))
        piece = in_place_of(old, layout.pieces)
        if new:
            come.remove(new)
        if piece and new:
            layout = _replaced(layout, piece, _redrawn(layout, piece, old, new))
        elif piece:
            layout = layout.holding(each for each in layout.pieces if each is not piece)
            lifted.insert(0, (old, piece))
    for new in come:
        alike = {old: piece for old, piece in lifted if _is_alike(old, new)}
        was = in_place_of(new, alike) or next(iter(alike), None)
        if was and _has_room_for(layout, new):
            lifted.remove((was, alike[was]))
            layout = layout.holding((*layout.pieces, _redrawn(layout, alike[was], was, new)))
        else:
            layout = with_pieces(layout, [new])
    return layout, Traced(tuple(now), tuple(lifted[:MOST_PIECES]))


def traced_afresh(layout: Layout, now: Iterable[Sketch]) -> Layout:
    """A layout of these pieces alone. One that was listed keeps its kind, height, name and effects."""
    listed = tuple(Sketch(kind=piece.kind, polygon=piece.polygon) for piece in layout.pieces)

    def of_its_kind(new: Sketch) -> Sketch:
        old = in_place_of(new, listed)
        return Sketch(kind=old.kind, polygon=new.polygon) if old and old.kind is not new.kind else new

    return retraced(layout, Traced(listed), [of_its_kind(each) for each in now])[0]


def carried(layout: Layout, traced: Traced, carry: Callable[[Outline], Outline]) -> tuple[Layout, Traced]:
    """The traced pieces, once other inches mean their places, as after north has been turned."""

    def moved(sketch: Sketch) -> Sketch:
        return sketch.model_copy(update={"polygon": carry(sketch.polygon)})

    for piece in [each for each in layout.pieces if in_place_of(each, traced.standing)]:
        layout = _replaced(layout, piece, resketched(layout, piece, moved(Sketch.of(piece))))
    return layout, replace(traced, standing=tuple(map(moved, traced.standing)))


def _moved(old: Sketch, come: Iterable[Sketch]) -> Sketch | None:
    """The new sketch that is plainly the old one's piece, put somewhere else."""
    alike = [new for new in come if _is_alike(old, new)]
    return alike[0] if len(alike) == 1 else None


def _is_alike(old: Sketch, new: Sketch) -> bool:
    return new.kind is old.kind and _are_one_size(old, new)


def _are_one_size(first: Sketch | Piece, second: Sketch | Piece) -> bool:
    smaller, larger = sorted(_ground(each).area for each in (first, second))
    return bool(smaller >= _SAME_SIZE * larger)


def _redrawn(layout: Layout, piece: Piece, old: Sketch, new: Sketch) -> Piece:
    """The piece as it is newly found, but for whatever the game master had corrected."""
    # An outline that serves as a guide stays while its piece is pushed into it.
    still_fits = likeness(old, new) >= _NEARLY_SAME or likeness(piece, new) > likeness(piece, old)
    kind = new.kind if piece.kind is old.kind else piece.kind
    polygon = piece.polygon if still_fits and piece.polygon != old.polygon else new.polygon
    height = new.height if (piece.height, kind) == (old.height, new.kind) else piece.height
    return resketched(layout, piece, Sketch(kind=kind, polygon=polygon, height=height))


def _has_room_for(layout: Layout, sketch: Sketch) -> bool:
    return len(layout.pieces) < MOST_PIECES and not is_listed(layout, sketch)


def _replaced(layout: Layout, old: Piece, new: Piece) -> Layout:
    return layout.holding(new if each is old else each for each in layout.pieces)


def _ground(each: Sketch | Piece) -> shapely.Polygon:
    return shapely.make_valid(shapely.Polygon(each.polygon)).buffer(_MARGIN_IN)
