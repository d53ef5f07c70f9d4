"""Remembers where each marker lies between scans. A hidden one stays where it was, marked unseen."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from calibration.arrays import Points
from vision.detection.collars import PX_PER_MM, Reads, angle_between
from vision.tracking.changes import CALM_AFTER_S, Cells
from vision.tracking.observation import Absence, Shows
from vision.tracking.places import DISPLACED_MM

STILL_PX, STILL_RAD = 2.0 * PX_PER_MM, np.radians(5)
"""A read this near the last is the same pose, and changes nothing: so nothing jitters."""
GONE_AFTER_S = 1.2
_NEARLY_STILL = 3
"""Times the limits of stillness. An unsettled read within this leaves its marker in view."""


@dataclass(frozen=True, eq=False)
class Rest:
    """A pose at which a marker was read."""

    place: Points
    turn: float
    since_s: float

    def is_near(self, other: "Rest", slack: float = 1) -> bool:
        turned = angle_between(other.turn, self.turn)
        return bool(
            np.linalg.norm(other.place - self.place) < slack * STILL_PX and turned < slack * STILL_RAD
        )


@dataclass
class KnownMarker:
    rest: Rest
    seen: bool = True
    bare_since_s: float | None = None
    is_borne_out: bool = False
    """Whether more than one scan has read it."""

    def seems_gone(self, now_s: float) -> bool:
        return self.bare_since_s is not None and now_s - self.bare_since_s >= GONE_AFTER_S


@lru_cache(1)  # it is asked for several times a frame, and seldom changes
def _as_reads(markers: tuple[int, ...], rests: tuple[Rest, ...]) -> Reads:
    places = np.array([rest.place for rest in rests]).reshape(-1, 2)
    return Reads(np.array(markers, int), places, np.array([rest.turn for rest in rests]))


class KnownMarkers:
    """Steadies the reads: a move counts once it has settled, and a loss once the place stays bare."""

    def __init__(self) -> None:
        self.by_index: dict[int, KnownMarker] = {}
        self._settling: dict[int, Rest] = {}
        """Poses that were read while something stirred there. A second read must confirm each."""
        self._confirming: dict[int, Rest] = {}

    @property
    def last_seen(self) -> Reads:
        return _as_reads(tuple(self.by_index), tuple(known.rest for known in self.by_index.values()))

    @property
    def unsettled(self) -> list[int]:
        """The markers that have been read somewhere new, and await a second read."""
        return [*self._settling, *self._confirming]

    def update(
        self, reads: Reads, calm: Cells, sought: Collection[int], now_s: float, *, is_soft: bool
    ) -> None:
        """Takes in one scan's reads. `sought` are the markers whose places this scan has covered.

        A picture that `is_soft` for a moment may spell a wrong code, so its news waits for a sharper one.
        """
        for marker, place, turn, is_calm in zip(
            reads.markers.tolist(), reads.places, reads.turns.tolist(), calm, strict=True
        ):
            self._note_read(marker, Rest(place, turn, now_s), is_calm, is_soft)
        for marker in set(sought).difference(reads.markers.tolist()):
            self.by_index[marker].seen = False
            if self.by_index[marker].seems_gone(now_s) or self._was_a_misread(marker, reads):
                del self.by_index[marker]

    def due_for_another_scan(self, now_s: float) -> Points:
        """The places of poses that have had time to settle, each only once, and of markers that seem gone."""
        due = [marker for marker, rest in self._settling.items() if now_s - rest.since_s >= CALM_AFTER_S]
        self._confirming = {marker: self._settling.pop(marker) for marker in due}
        gone = [known.rest for known in self.by_index.values() if known.seems_gone(now_s)]
        return np.array([rest.place for rest in [*self._confirming.values(), *gone]]).reshape(-1, 2)

    def has_news(self, reads: Reads, now_s: float) -> bool:
        """Whether `update` could add, move or forget a marker."""
        if any(known.seems_gone(now_s) for known in self.by_index.values()):
            return True
        return not all(
            marker in self.by_index and self.by_index[marker].rest.is_near(Rest(place, turn, now_s))
            for marker, place, turn in zip(reads.markers.tolist(), reads.places, reads.turns, strict=True)
        )

    def carry(self, carried: Callable[[Points], Points]) -> None:
        """Takes every marker over to another top view."""
        self._settling.clear()
        self._confirming.clear()
        for known in self.by_index.values():
            rest = known.rest
            place, front = carried(rest.place + np.array([(0, 0), (np.sin(rest.turn), -np.cos(rest.turn))]))
            across, down = front - place
            known.rest = Rest(place, float(np.arctan2(across, -down)), rest.since_s)

    def note_bare(self, absences: Mapping[int, Absence]) -> None:
        for marker, known in self.by_index.items():
            absence = absences.get(marker)
            known.bare_since_s = absence.since_s if absence and absence.shows is Shows.MAT else None

    def forget_the_bare(self) -> None:
        self.by_index = {
            marker: known for marker, known in self.by_index.items() if known.bare_since_s is None
        }

    def lose_sight(self) -> None:
        self._settling.clear()
        for known in self.by_index.values():
            known.seen, known.bare_since_s = False, None

    def _was_a_misread(self, marker: int, reads: Reads) -> bool:
        """Whether only one scan has read the marker, and now another is read at rest on its spot."""
        known = self.by_index[marker]
        return not known.is_borne_out and any(
            np.linalg.norm(self.by_index[other].rest.place - known.rest.place) < DISPLACED_MM * PX_PER_MM
            for other in reads.markers.tolist()
            if other in self.by_index and self.by_index[other].seen
        )

    def _note_read(self, marker: int, rest: Rest, is_calm: bool, is_soft: bool) -> None:
        known = self.by_index.get(marker)
        settling = self._settling.pop(marker, self._confirming.get(marker))
        if not (settling and settling.is_near(rest)):
            settling = rest
        if known and known.rest.is_near(rest):
            self.by_index[marker] = KnownMarker(known.rest, is_borne_out=True)
        elif not is_soft and (is_calm or rest.since_s - settling.since_s >= CALM_AFTER_S):
            self.by_index[marker] = KnownMarker(rest, is_borne_out=known is not None)
        else:
            self._settling[marker] = settling
            if known:
                known.seen = known.rest.is_near(rest, slack=_NEARLY_STILL)
                known.bare_since_s = None
