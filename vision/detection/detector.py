"""Names the markers in a top view: the plain ones first, then those in shadow or half covered."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from calibration.arrays import Picture, Points
from vision.detection.collars import NO_READS, Indices, Reads, angle_between
from vision.detection.first_look import first_look, hard_look, look_at
from vision.detection.palette import Palette
from vision.detection.search import SAME_PLACE_PX, Search

_ENOUGH_TO_LEARN_FROM = 6
_ABOUT_AS_MANY = 0.85, 1.3
"""While the inks read this share of what they read when they were learned, they still fit."""
_SAME_TURN_RAD = np.radians(12)
"""Half a slot."""
_SMOOTHING = np.array([0.25, 0.5, 0.25], np.float32)
_HUE_BLUR_PX = 2.5
"""About half a slot."""
_HUES_ONLY = np.eye(3, dtype=np.float32) - np.array([0.114, 0.587, 0.299], np.float32)


@dataclass(frozen=True)
class _Lesson:
    """What one view taught about the print and the camera."""

    palette: Palette
    plain: int
    """How many markers were read in plain view."""
    is_blurred: bool
    is_hasty: bool
    """The lesson came from a quick look that found little."""

    def begin(
        self,
        view: Picture,
        last_seen: Reads,
        elsewhere: Indices = NO_READS.markers,
        given: Reads = NO_READS,
    ) -> Search:
        view = _sharpened(view) if self.is_blurred else view
        search = Search.begin(view, self.palette, last_seen, elsewhere, given)
        search.is_blurred = self.is_blurred  # a sharpened view, or a small part of one, cannot tell
        return search

    def still_fits(self, search: Search) -> bool:
        least, most = _ABOUT_AS_MANY
        return least * self.plain < len(search.found) < most * self.plain


class Detector:
    """Reads the printed markers in a single top view. Only the inks' colours carry over to the next."""

    def __init__(self) -> None:
        self._lesson: _Lesson | None = None
        self.is_mirrored = False
        """Whether the last view that was `read` showed markers as a mirror would. None is read then."""
        self.looked_hard = False
        """Whether the last `read` took pains over a rough picture, which is several times slower."""

    @property
    def knows_the_inks(self) -> bool:
        """Whether the inks were learned from enough markers to read a part of the table by."""
        return self._lesson is not None and self._lesson.plain >= _ENOUGH_TO_LEARN_FROM

    def read(
        self,
        top_view: Picture,
        last_seen: Reads = NO_READS,
        expected: Reads = NO_READS,
        *,
        quick: bool = False,
    ) -> Reads:
        """The markers in a whole top view, each once at most.

        Less proof is asked of one that lies where it was `last_seen`. An `expected` one is sought harder.
        If a quick look finds little, a hard one follows, unless `quick` forbids it.
        """
        self.looked_hard = False
        view = _smoothed(top_view)
        lesson = self._lesson
        search = lesson.begin(view, last_seen) if lesson else None
        if not (lesson and search and lesson.still_fits(search)) or (lesson.is_hasty and not quick):
            search = self._learn(view, search, last_seen, expected.places, quick)
        if search is None:
            return NO_READS
        thorough = search.is_blurred and not quick
        self.looked_hard |= thorough
        return search.finish(expected, thorough=thorough)

    def read_part(
        self,
        part: Picture,
        last_seen: Reads,
        elsewhere: Indices,
        expected: Reads = NO_READS,
        untouched: Reads = NO_READS,
    ) -> Reads:
        """The markers in a part of the view, by the inks as last learned: a part may hold too few to teach.

        The `untouched` markers are taken as read, and left out of the answer.
        """
        if self._lesson is None:
            return NO_READS
        search = self._lesson.begin(_smoothed(part), last_seen, elsewhere, untouched)
        plain = search.found
        found = search.finish(expected, thorough=search.is_blurred)
        return (plain + _steadied(found.without(plain.markers), last_seen)).without(untouched.markers)

    def read_plain(self, top_view: Picture) -> Reads:
        """The markers in plain view only, by the inks as last learned."""
        return self._lesson.begin(_smoothed(top_view), NO_READS).found if self._lesson else NO_READS

    def _learn(
        self, view: Picture, kept: Search | None, last_seen: Reads, expected: Points, quick: bool
    ) -> Search | None:
        """Learns the inks anew, and begins a search with them. `kept` is a search with the old inks."""
        hints = np.vstack([(kept.found if kept else NO_READS).places, last_seen.places, expected])
        seeds = first_look(view, hints)
        is_hasty = quick and not seeds.are_plenty
        self.looked_hard = not quick and not seeds.are_plenty
        if is_searched := self.looked_hard and seeds.are_few:
            seeds = hard_look(view, np.vstack([seeds.reads.places, hints]))
        self.is_mirrored = seeds.is_mirrored
        if self.is_mirrored:
            self._lesson = None
            return None
        if not len(seeds):
            return kept
        best = Search.begin(view, Palette(view, seeds.reads), last_seen)
        best.is_blurred |= seeds.are_blurred
        if self.looked_hard and not (is_searched or best.is_blurred):  # the best few markers hide a blur
            best.is_blurred = look_at(view, np.vstack([seeds.reads.places, best.found.places])).are_blurred
        if self.looked_hard or best.is_blurred or best.palette.has_wide_bases or not seeds.are_flawless:
            best = _relearned(best, view, last_seen)
        if kept and len(kept.found) > len(best.found):
            best = kept
        if len(best.found):
            self._lesson = _Lesson(best.palette, len(best.found), best.is_blurred, is_hasty)
        return best


def _relearned(first: Search, view: Picture, last_seen: Reads) -> Search:
    """A new search, with the inks learned from all that the first one finds.

    The seeds are the best lit markers, and the others show the inks in shade and glare too.
    """
    found = first.finish()
    if not len(found):
        return first
    view = _sharpened(view) if first.is_blurred else view
    again = Search.begin(view, Palette(view, found), last_seen)
    again.is_blurred = first.is_blurred
    return again


def _steadied(faint: Reads, last_seen: Reads) -> Reads:
    """The faint reads, with those near their last pose put back on it.

    A finger over half a collar pulls its read a little aside, and that is no move.
    """
    turned = angle_between(faint.turns[:, None], last_seen.turns)
    now, before = np.nonzero(
        (faint.markers[:, None] == last_seen.markers)
        & (cdist(faint.places, last_seen.places) < SAME_PLACE_PX)
        & (turned < _SAME_TURN_RAD)
    )
    return faint.without(faint.markers[now]) + last_seen[before]


def _smoothed(view: Picture) -> Picture:
    return cv2.sepFilter2D(view, -1, _SMOOTHING, _SMOOTHING)  # GaussianBlur takes twice as long


def _sharpened(view: Picture) -> Picture:
    """The view with its hues sharpened, which a camera blurs most. Lightness would bring up the noise."""
    detail = cv2.subtract(view, cv2.GaussianBlur(view, (0, 0), _HUE_BLUR_PX), dtype=cv2.CV_16S)
    return cv2.add(view, cv2.transform(detail, _HUES_ONLY), dtype=cv2.CV_8U)
