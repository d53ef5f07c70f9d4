"""Turns each look's reads into steady beliefs. A hidden marker stays where it was, marked unseen."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.rings import MARKER_PX, PX_PER_MM, Reads
from vision.detection.search import CLOSEST_PX
from vision.tracking.absence import is_bare, snapshot

STILL_PX, STILL_RAD = 2.0 * PX_PER_MM, np.radians(5)
"""A read this near the last is the same pose, and changes nothing: so nothing jitters."""
SETTLE_S = 0.19
"""How long a new pose must hold, so that a model on its way is not reported."""
GONE_AFTER_S = 1.5


@dataclass(frozen=True)
class Rest:
    """A pose at which a marker was read."""

    place: Points
    turn: float
    since_s: float

    def is_near(self, other: "Rest", slack: float = 1) -> bool:
        turned = abs((other.turn - self.turn + np.pi) % (2 * np.pi) - np.pi)
        return bool(
            np.linalg.norm(other.place - self.place) < slack * STILL_PX and turned < slack * STILL_RAD
        )


@dataclass
class Track:
    rest: Rest
    looks: Picture
    """Its place and surroundings when it was last seen."""
    seen: bool = True
    bare_since_s: float | None = None


class Tracker:
    def __init__(self) -> None:
        self.tracks: dict[int, Track] = {}
        self._settling: dict[int, Rest] = {}
        self._first_look = True

    @property
    def last_seen(self) -> Reads:
        rests = {marker: track.rest for marker, track in self.tracks.items()} | self._settling
        places = np.array([rest.place for rest in rests.values()]).reshape(-1, 2)
        return Reads(np.array(list(rests), int), places, np.array([rest.turn for rest in rests.values()]))

    def is_due(self, now_s: float) -> bool:
        """Whether a wait has run out, so that another look would settle something."""
        bare = (track.bare_since_s for track in self.tracks.values() if track.bare_since_s is not None)
        settled = any(now_s - rest.since_s >= SETTLE_S for rest in self._settling.values())
        return settled or any(now_s - since >= GONE_AFTER_S for since in bare)

    def update(self, reads: Reads, view: Picture, now_s: float) -> None:
        rests = {
            int(marker): Rest(place, float(turn), now_s)
            for marker, place, turn in zip(reads.markers, reads.places, reads.turns, strict=True)
        }
        self._settling = {marker: rest for marker, rest in self._settling.items() if marker in rests}
        for marker, rest in rests.items():
            self._note_read(marker, rest, view)
        for marker in self.tracks.keys() - rests.keys():
            self._note_missed(marker, reads, view, now_s)
        self._first_look = False

    def lose_sight(self) -> None:
        self._settling.clear()
        for track in self.tracks.values():
            track.seen, track.bare_since_s = False, None

    def _note_read(self, marker: int, rest: Rest, view: Picture) -> None:
        track, settling = self.tracks.get(marker), self._settling.pop(marker, None)
        if track and track.rest.is_near(rest):
            self.tracks[marker] = Track(track.rest, snapshot(view, track.rest.place))
            return
        if not (settling and settling.is_near(rest)):
            settling = rest
        if self._first_look or rest.since_s - settling.since_s >= SETTLE_S:
            self.tracks[marker] = Track(rest, snapshot(view, rest.place))
            return
        self._settling[marker] = settling
        if track:
            track.seen, track.bare_since_s = track.rest.is_near(rest, slack=3), None

    def _note_missed(self, marker: int, reads: Reads, view: Picture, now_s: float) -> None:
        track = self.tracks[marker]
        track.seen = False
        nearest = np.linalg.norm(reads.places - track.rest.place, axis=1).min(initial=np.inf)
        displaced, maybe_buried = nearest < CLOSEST_PX / 2, nearest < 0.9 * MARKER_PX
        if not (displaced or (not maybe_buried and is_bare(track.looks, snapshot(view, track.rest.place)))):
            track.bare_since_s = None
        elif track.bare_since_s is None:
            track.bare_since_s = now_s
        elif now_s - track.bare_since_s >= GONE_AFTER_S:
            del self.tracks[marker]
