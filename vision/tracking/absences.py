"""Keeps watch over the places of the markers that are not read, and knows since when each has looked so."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from calibration.arrays import MM_PER_INCH, Points
from calibration.heights import likely_viewpoint
from calibration.top_view import PX_PER_INCH, Parts, TopView
from vision.detection.collars import PX_PER_MM, Reads
from vision.frames import Frame
from vision.tracking.changes import Cells
from vision.tracking.movement import SETTLED_AFTER_S, Movement
from vision.tracking.observation import Absence, Shows
from vision.tracking.places import PATCH_PX, Collar, Patch, Place, tones_of_the_table

_LOOKS_APART_S = _AT_REST_AFTER_S = 1.0
_FIGURE_IN = 35 / MM_PER_INCH
_ELSEWHERE_PX = 0.5 * PX_PER_INCH


@dataclass
class _Watch:
    """Where one marker lies or last lay, and what has been seen there."""

    at: Points
    turn: float
    vacant: Patch | None = None
    with_marker: Patch | None = None
    covered: Patch | None = None
    absence: Absence | None = None
    """None while the marker is read."""
    looked_at_s: float = -np.inf
    judged: tuple[Patch, Shows] | None = None
    """The last look that differed from the one before, and what it showed."""
    was_bare: bool = False
    """Whether the place has been bare since its marker was last there."""

    def show(self, shows: Shows, since_s: float) -> None:
        self.was_bare |= shows is Shows.MAT
        if not self.absence or self.absence.shows is not shows:
            self.absence = Absence(shows, since_s)


@dataclass(frozen=True)
class _TableAtRest:
    """The top view when all was last still. It shows the mat at the places that markers go to next."""

    view: Parts
    markers: Reads
    still_since_s: float


class Absences:
    """Judges a place when the hands have left it, and again whenever it looks different."""

    def __init__(self, top_view: TopView, *, printed: bool) -> None:
        self._printed = printed
        self._watches: dict[int, _Watch] = {}
        self.aim(top_view)

    def aim(self, top_view: TopView) -> None:
        calibration = top_view.calibration
        self._top_view = top_view
        self._at_rest: _TableAtRest | None = None
        self._camera = likely_viewpoint(calibration)

    @property
    def by_index(self) -> dict[int, Absence]:
        return {marker: watch.absence for marker, watch in self._watches.items() if watch.absence}

    def carry(self, carried: Callable[[Points], Points]) -> None:
        """Takes every place over to another top view."""
        for watch in self._watches.values():
            watch.at = carried(watch.at[None])[0]

    def start_again(self, now_s: float) -> None:
        """Lets no time count that passed before now, since the table could not be seen."""
        for watch in self._watches.values():
            watch.judged, watch.looked_at_s = None, -np.inf
            if watch.absence:
                watch.absence = Absence(watch.absence.shows, now_s)

    def note(
        self, frame: Frame, known: Reads, seen: Cells, standing: Reads, movement: Movement, *, alone: bool
    ) -> None:
        """Takes in a verified frame. It is `alone` if no other is coming that could bear it out."""
        self._follow(known, standing)
        if not self._watches:
            return
        now_s, read = frame.time_s, set(known.markers[seen].tolist())
        spots = np.array([watch.at for watch in self._watches.values()])
        moved_at_s = movement.moved_at_s(spots)
        is_handled = (now_s - moved_at_s < SETTLED_AFTER_S) | movement.is_under_an_arm(spots)
        due = []
        for (marker, watch), moved_s, handled in zip(
            self._watches.items(), moved_at_s.tolist(), is_handled.tolist(), strict=True
        ):
            if marker in read:
                watch.absence = watch.judged = watch.covered = None
                watch.was_bare = False
                if not handled and (watch.with_marker is None or moved_s > watch.looked_at_s or alone):
                    due.append(marker)
            elif handled:
                watch.judged = None
                watch.show(Shows.HAND, now_s)
            elif not watch.judged or now_s - watch.looked_at_s >= _LOOKS_APART_S or alone:
                due.append(marker)
        if due:
            self._look(frame, due, read, alone)
        self._keep_the_table_at_rest(frame, movement.still_since_s(now_s))

    def _follow(self, known: Reads, standing: Reads) -> None:
        """A marker's place is where it was last read. Once that is bare, the game may know better."""
        for marker, at, turn in zip(known.markers.tolist(), known.places, known.turns.tolist(), strict=True):
            watch = self._watches.get(marker)
            if watch is None or watch.turn != turn or watch.at.tolist() != at.tolist():
                self._watches[marker] = _Watch(at, turn, self._as_it_was(at))
        lost = standing.without(known.markers)
        for marker, at, turn in zip(lost.markers.tolist(), lost.places, lost.turns.tolist(), strict=True):
            watch = self._watches.get(marker)
            if watch is None or np.linalg.norm(watch.at - at) > _ELSEWHERE_PX:
                self._watches[marker] = _Watch(at, turn)

    def _as_it_was(self, at: Points) -> Patch | None:
        rest = self._at_rest
        return self._patch(rest.view, at, rest.markers) if rest else None

    def _keep_the_table_at_rest(self, frame: Frame, still_since_s: float | None) -> None:
        if still_since_s is None or frame.time_s - still_since_s < _AT_REST_AFTER_S:
            return
        if not self._at_rest or self._at_rest.still_since_s != still_since_s:
            view = self._top_view.straighten_in_parts(frame.picture)
            self._at_rest = _TableAtRest(view, self._lying(self._maybe_there()), still_since_s)

    def _maybe_there(self) -> set[int]:
        absences = self.by_index
        return self._watches.keys() - {marker for marker in absences if absences[marker].shows is Shows.MAT}

    def _look(self, frame: Frame, due: list[int], read: set[int], alone: bool) -> None:
        view, unread = self._top_view.straighten_in_parts(frame.picture), self._maybe_there() - read
        for marker in due:
            watch = self._watches[marker]
            others = self._lying((read | unread if marker in read else read) - {marker})
            patch = self._patch(view, watch.at, others)
            if marker in read:
                watch.with_marker = patch
            else:
                self._judge(marker, patch, self._lying(unread - {marker}).places, frame, alone)
            watch.looked_at_s = frame.time_s

    def _judge(self, marker: int, patch: Patch, unread: Points, frame: Frame, alone: bool) -> None:
        watch = self._watches[marker]
        if watch.judged and patch.looks_like(watch.judged[0]):
            watch.show(watch.judged[1], watch.looked_at_s)
            return
        collar = Collar(marker, watch.turn) if self._printed else None
        place = Place(patch, (unread - watch.at) / PX_PER_MM, collar, watch.vacant, watch.covered)
        if watch.with_marker:
            shows = place.shows_since(watch.with_marker, was_bare=watch.was_bare)
        else:
            table = self._top_view.straighten_to_half_size(frame.picture)
            shows = place.shows_at_first_sight(tones_of_the_table(table))
        if shows is Shows.COLLAR and place.shows_its_code:
            watch.with_marker, watch.was_bare = patch.among(place.unread_mm), False
        if shows is Shows.COVER and place.is_lain_across:
            watch.covered = patch
        if alone and shows is Shows.HAND:  # as likely a house, in a photo from another side
            shows = Shows.COLLAR
        # With nothing moving, a change may be a trick of the light, so the next look must bear it out.
        if watch.judged is None or watch.judged[1] is shows:
            watch.show(shows, frame.time_s)
        watch.judged = patch, shows

    def _patch(self, view: Parts, at: Points, others: Reads) -> Patch:
        size = self._top_view.size
        corner = left, top = (at - PATCH_PX / 2).clip(0, np.subtract(size, 1)).astype(int)
        right, bottom = (at + PATCH_PX / 2 + 2).clip(1, size).astype(int)
        part = view(np.s_[top:bottom, left:right])
        return Patch.at(part, at - corner, replace(others, places=others.places - corner), self._lean_px(at))

    def _lying(self, markers: set[int]) -> Reads:
        watches = [self._watches[marker] for marker in markers]
        places = np.array([watch.at for watch in watches]).reshape(-1, 2)
        return Reads(np.array(list(markers), int), places, np.array([watch.turn for watch in watches]))

    def _lean_px(self, at: Points) -> Points:
        x, y = self._top_view.to_inches(at).tolist()
        return np.asarray(self._top_view.to_pixels(np.array(self._camera.raised(x, y, _FIGURE_IN))) - at)
