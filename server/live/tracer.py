"""Traces the terrain from the camera's pictures, for as long as the page's terrain step asks."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import shapely

from calibration.errors import TranslatableError
from rules.commands.pieces import AddPiece
from rules.commands.setup import LayOut
from rules.game.layout import Layout, Piece
from rules.game.sketches import Sketch
from rules.game.state import Phase
from rules.game.tracing import (
    Traced,
    carried,
    in_place_of,
    is_beside,
    is_listed,
    likeness,
    retraced,
    steadied,
    traced_afresh,
)
from server.camera.stills import Still
from server.camera.terrain_search import TerrainSearch, search_terrain, sketch_of
from server.errors import Problem
from server.files.mats import Mats
from server.live.host import Host
from vision.terrain.showing import Showing
from vision.terrain.tapping import outline_at


@dataclass(frozen=True)
class Tracing:
    """What was found in one game when the table was last at rest."""

    game: str = ""
    moment: object = None
    search: TerrainSearch | None = None
    """The last search that succeeded."""
    traced: Traced = field(default_factory=Traced)
    unlisted: tuple[Sketch, ...] = ()
    """Pieces that were given no outline: the layout lacked them at the first look, or had one there."""
    fault: TranslatableError | None = None

    def astray(self, layout: Layout) -> list[Piece]:
        """The outlines that are empty, or that lie beside their pieces."""

        def is_astray(piece: Piece, seen: TerrainSearch) -> bool:
            found = in_place_of(piece, self.traced.standing)
            return is_beside(piece, found) if found else seen.shows_only_mat_in(piece)

        return [each for each in layout.pieces if self.search and is_astray(each, self.search)]


class Tracer:
    """Serves one request at a time, which waits for the second or two that a search takes."""

    def __init__(self, mats: Mats) -> None:
        self.mats, self._lock, self._last = mats, threading.Lock(), Tracing()

    def remember_the_mat(self, game: str, stills: Sequence[Still], camera_height: float | None) -> None:
        still = _newest(stills)
        if len(still.models):
            raise Problem("Models are on the mat; take everything off it but the cards, and try again.")
        with self._lock:
            look = still.look(camera_height)
            self.mats.keep(still.picture.calibration.table, look.picture)
            self._last = Tracing(
                game, still.moment, TerrainSearch(still, Showing(look, look.picture), (), 0, {})
            )

    def trace(
        self, host: Host, stills: Sequence[Still], camera_height: float | None, *, afresh: bool
    ) -> Tracing:
        """Puts what has changed on the table into a set-up's layout. `afresh` replaces the layout."""
        with self._lock:
            last = self._last if self._last.game == host.name else Tracing(host.name)
            is_news = bool(stills) and stills[-1].moment != last.moment
            if not (afresh or (is_news and host.snapshot.game.phase is Phase.SETUP)):
                return last
            still = _newest(stills)
            try:
                bare = self.mats.read(still.picture.calibration.table)
                seen = search_terrain(stills, bare, camera_height, last.search)
            except TranslatableError as fault:
                self._last = replace(last, moment=still.moment, fault=fault)
                return self._last
            snapshot = host.snapshot
            layout, traced, unlisted = _after(last, seen, snapshot.game.layout, afresh=afresh)
            host.command(LayOut(layout=layout), snapshot.decision)
            self._last = Tracing(host.name, still.moment, seen, traced, unlisted)
            return self._last

    def tap(
        self, host: Host, stills: Sequence[Still], camera_height: float | None, spot: tuple[float, float]
    ) -> str:
        """Adds the piece at a spot, unless the layout has it. Either way, gives its key."""
        still = _newest(stills)
        with self._lock:
            known = self._last.traced.standing if self._last.moment == still.moment else ()
            there = (each for each in known if shapely.contains_xy(shapely.Polygon(each.polygon), *spot))
            sketch = next(there, None) or _sketch_at(spot, still, camera_height)
            if not is_listed(host.snapshot.game.layout, sketch):
                host.command(AddPiece(piece=sketch))
            pieces = host.snapshot.game.pieces
            return max(pieces, key=lambda key: likeness(sketch, pieces[key]), default="")


def _after(
    last: Tracing, seen: TerrainSearch, layout: Layout, *, afresh: bool
) -> tuple[Layout, Traced, tuple[Sketch, ...]]:
    """The layout after a search, what to remember of it, and the pieces that were left out unasked."""
    now, traced = seen.sketches, last.traced
    if last.search is None and layout.pieces and not afresh:
        return layout, Traced(now), tuple(each for each in now if not is_listed(layout, each))
    if last.search and (carry := seen.still.carrier_from(last.search.still)):
        layout, traced = carried(layout, traced, carry)
    if afresh:
        hidden = tuple(filter(seen.hides, map(Sketch.of, layout.pieces)))
        standing = (*now, *filter(seen.hides, traced.standing))
        return traced_afresh(layout, (*now, *hidden)), Traced(standing), ()
    if last.search and seen.photos == last.search.photos == 1:
        now = steadied(traced.standing, now)
    now = (*now, *(each for each in traced.standing if each not in now and seen.hides(each)))
    still_there = (each for each in last.unlisted if in_place_of(each, now))
    in_an_old_outline = (
        each for each in now if is_listed(layout, each) and not in_place_of(each, traced.standing)
    )
    return *retraced(layout, traced, now), (*still_there, *in_an_old_outline)


def _sketch_at(spot: tuple[float, float], still: Still, camera_height: float | None) -> Sketch:
    if found := outline_at(still.look(camera_height), spot):
        return sketch_of(found)
    raise Problem("The camera can make out no piece there; tap its middle, or draw it by hand.")


def _newest(stills: Sequence[Still]) -> Still:
    if not stills:
        raise Problem("The camera has no still view of the table; take your hands away, and try again.")
    return stills[-1]
