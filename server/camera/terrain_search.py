"""One search of the table for terrain, in the newest still and any earlier photos of the same pieces."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from calibration.arrays import Picture
from calibration.errors import TranslatableError
from rules.game.layout import Kind, Piece
from rules.game.sketches import Sketch
from rules.game.tracing import is_beside, meets_any
from server.camera.stills import Still
from vision.terrain.finding import find_pieces
from vision.terrain.look import Found
from vision.terrain.showing import Showing

_MOST_UNLIKE = 1
"""Two photos of one table may differ by so many pieces, as a house hides a wall from one side."""
_STRAY_SHARE, _MOSTLY = 0.1, 0.5
"""Of an outline. Less than the first is hidden by a die, or by the edge of a neighbour."""


@dataclass(frozen=True)
class TerrainSearch:
    still: Still
    showing: Showing
    sketches: tuple[Sketch, ...]
    photos: int
    """The number of stills that the sketches come from."""
    alone: Mapping[Still, tuple[Showing, tuple[Sketch, ...]]]
    """What each of the last stills shows by itself."""

    def hides(self, sketch: Sketch) -> bool:
        """Whether a piece there would have been missed, as it is under an arm or a crowd."""
        return not meets_any(sketch, self.sketches) and self.showing.hidden_share(sketch.polygon) > _MOSTLY

    def shows_only_mat_in(self, piece: Piece) -> bool:
        return self.showing.hidden_share(piece.polygon) < _STRAY_SHARE


def search_terrain(
    stills: Sequence[Still], bare: Picture, camera_height: float | None, last: TerrainSearch | None
) -> TerrainSearch:
    """Raises `AnotherMat` if the newest still does not show the `bare` mat."""

    def by_itself(still: Still) -> tuple[Showing, tuple[Sketch, ...]]:
        showing = Showing(still.look(camera_height), bare)
        return showing, _sketches_in([showing])

    *earlier, newest = stills
    alone = {newest: by_itself(newest)}
    for still in earlier:
        with suppress(TranslatableError):  # it shows another mat
            alone[still] = last.alone[still] if last and still in last.alone else by_itself(still)
    showing, own = alone[newest]
    in_order = (alone[each] for each in stills if each in alone)
    alike = [other for other, sketches in in_order if _are_alike(sketches, own)]
    joint = _sketches_in(alike) if len(alike) > 1 else own
    put_down_since = (sketch for sketch in own if not meets_any(sketch, joint))
    return TerrainSearch(newest, showing, (*joint, *put_down_since), len(alike), alone)


def _sketches_in(showings: Sequence[Showing]) -> tuple[Sketch, ...]:
    return tuple(map(sketch_of, find_pieces(showings)))


def sketch_of(found: Found) -> Sketch:
    polygon = tuple((round(x, 2), round(y, 2)) for x, y in found.foot)
    return Sketch(kind=Kind(found.kind), polygon=polygon, height=round(found.height, 1))


def _are_alike(first: Sequence[Sketch], second: Sequence[Sketch]) -> bool:
    unlike = sum(not meets_any(each, second) for each in first)
    unlike += sum(not meets_any(each, first) for each in second)
    is_one_pushed = any(meets_any(old, [new]) and is_beside(old, new) for old in first for new in second)
    return bool(first) == bool(second) and unlike <= _MOST_UNLIKE and not is_one_pushed
