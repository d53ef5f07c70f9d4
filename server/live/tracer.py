"""Traces the terrain from the camera's pictures, for as long as the page's terrain step asks."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import shapely

from calibration.errors import TranslatableError
from rules.commands.pieces import AddPiece
from rules.commands.setup import LayOut
from rules.game.layout import Kind
from rules.game.sketches import Sketch
from rules.game.state import Phase
from rules.game.tracing import in_place_of, is_listed, retraced, steadied
from server.camera.stills import Still
from server.errors import Problem
from server.files.mats import Mats
from server.live.host import Host
from vision.terrain.finding import find_pieces
from vision.terrain.look import Found, Look
from vision.terrain.tapping import outline_at

_MOST_UNLIKE = 1
"""Two photos of one table may differ by so many pieces, as a house hides a wall from one side."""


@dataclass(frozen=True)
class Tracing:
    """What was found in one game when the table was last at rest."""

    game: str = ""
    moment: object = None
    sketches: tuple[Sketch, ...] | None = None
    """None until the first look."""
    photos: int = 0
    """The number of photos that the sketches come from."""
    unlisted: tuple[Sketch, ...] = ()
    """Those that the layout lacked at the first look. They may have been thrown out on purpose."""
    fault: TranslatableError | None = None
    alone: dict[object, tuple[Sketch, ...]] = field(default_factory=dict)
    """What each of the last photos shows by itself, by its moment."""


class Tracer:
    """One request at a time uses it, and waits for the second or two that a search takes."""

    def __init__(self, mats: Mats) -> None:
        self.mats, self._lock, self._last = mats, threading.Lock(), Tracing()

    def remember_the_mat(self, game: str, stills: Sequence[Still], camera_height: float | None) -> None:
        still = _newest(stills)
        if len(still.models):
            raise Problem("Models are on the mat; take everything off it but the cards, and try again.")
        with self._lock:
            self.mats.keep(still.picture.calibration.table, still.look(camera_height).picture)
            self._last = Tracing(game, still.moment, ())

    def trace(
        self, host: Host, stills: Sequence[Still], camera_height: float | None, *, afresh: bool
    ) -> Tracing:
        """Puts what has changed on the table into a set-up's layout. `afresh` replaces the layout."""
        with self._lock:
            last = self._last if self._last.game == host.name else Tracing(host.name)
            is_news = bool(stills) and stills[-1].moment != last.moment
            if not (afresh or (is_news and host.snapshot.game.phase is Phase.SETUP)):
                return last
            moment = _newest(stills).moment
            try:
                found = self._find(last, stills, camera_height)
            except TranslatableError as fault:
                self._last = replace(last, moment=moment, fault=fault)
            else:
                self._last = _laid_out(host, last, replace(found, moment=moment), afresh=afresh)
            return self._last

    def tap(
        self, host: Host, stills: Sequence[Still], camera_height: float | None, spot: tuple[float, float]
    ) -> None:
        """Adds the piece at a spot, unless the layout has it."""
        still, point = _newest(stills), shapely.Point(spot)
        with self._lock:
            known = (self._last.sketches or ()) if self._last.moment == still.moment else ()
            sketch = next((each for each in known if shapely.Polygon(each.polygon).contains(point)), None)
            if sketch is None and (found := outline_at(still.look(camera_height), spot)):
                sketch = sketch_of(found)
            if sketch is None:
                raise Problem("The camera can make out no piece there; tap its middle, or draw it by hand.")
            if not is_listed(host.snapshot.game.layout, sketch):
                host.command(AddPiece(piece=sketch))

    def _find(self, last: Tracing, stills: Sequence[Still], camera_height: float | None) -> Tracing:
        """What the newest still shows, together with any earlier photos of the same table."""
        bare = self.mats.read(stills[-1].picture.calibration.table)

        def sketches_in(looks: Iterable[Look]) -> tuple[Sketch, ...]:
            return tuple(map(sketch_of, find_pieces(list(looks), bare)))

        def alone(still: Still) -> tuple[Sketch, ...]:
            known = None if still is stills[-1] else last.alone.get(still.moment)
            return sketches_in([still.look(camera_height)]) if known is None else known

        shown = {stills[-1].moment: (newest := alone(stills[-1]))}
        for still in stills[:-1]:
            with suppress(TranslatableError):  # it shows another mat
                shown[still.moment] = alone(still)
        alike = [each for each in stills if each.moment in shown and _are_alike(shown[each.moment], newest)]
        joint = sketches_in(each.look(camera_height) for each in alike) if len(alike) > 1 else newest
        put_down_since = (sketch for sketch in newest if not _meets_any(sketch, joint))
        return Tracing(last.game, sketches=(*joint, *put_down_since), photos=len(alike), alone=shown)


def sketch_of(found: Found) -> Sketch:
    polygon = tuple((round(x, 2), round(y, 2)) for x, y in found.foot)
    return Sketch(kind=Kind(found.kind), polygon=polygon, height=round(found.height, 1))


def _laid_out(host: Host, last: Tracing, found: Tracing, *, afresh: bool) -> Tracing:
    """Changes the game's layout by what has been found, and gives what to remember of that."""
    snapshot, before, now = host.snapshot, last.sketches, found.sketches or ()
    layout = snapshot.game.layout
    if afresh:
        listed = [Sketch.of(piece) for piece in layout.pieces]
        # A listed piece keeps its kind, since that may be the game master's word.
        now = tuple(_with_kind_of(in_place_of(each, listed), each) for each in now)
        before = tuple(listed)
    elif before is None and layout.pieces:
        return replace(found, unlisted=tuple(each for each in now if not is_listed(layout, each)))
    elif found.photos == last.photos == 1:
        now = steadied(before or (), now)
    host.command(LayOut(layout=retraced(layout, before or (), now)), snapshot.decision)
    unlisted = () if afresh else tuple(each for each in last.unlisted if in_place_of(each, now))
    return replace(found, sketches=now, unlisted=unlisted)


def _with_kind_of(listed: Sketch | None, sketch: Sketch) -> Sketch:
    if listed is None or listed.kind is sketch.kind:
        return sketch
    return listed.model_copy(update={"polygon": sketch.polygon})


def _meets_any(sketch: Sketch, others: Iterable[Sketch]) -> bool:
    return any(shapely.Polygon(sketch.polygon).intersects(shapely.Polygon(each.polygon)) for each in others)


def _are_alike(first: Sequence[Sketch], second: Sequence[Sketch]) -> bool:
    unlike = sum(not _meets_any(each, second) for each in first)
    unlike += sum(not _meets_any(each, first) for each in second)
    return bool(first) == bool(second) and unlike <= _MOST_UNLIKE


def _newest(stills: Sequence[Still]) -> Still:
    if not stills:
        raise Problem("The camera has no still view of the table; take your hands away, and try again.")
    return stills[-1]
