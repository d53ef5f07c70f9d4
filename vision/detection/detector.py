"""Names the markers in a top view: the plain ones first, then those in shadow or half covered."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.collars import NO_READS, Indices, Reads
from vision.detection.first_look import first_look, hard_look
from vision.detection.palette import Palette
from vision.detection.search import Search

_ENOUGH_TO_LEARN_FROM = 6
_ABOUT_AS_MANY = 0.85, 1.3
"""While the inks read this share of what they read when they were learned, they still fit."""


class Detector:
    """Remembers the inks' colours from one view to the next."""

    def __init__(self) -> None:
        self._palette: Palette | None = None
        self._plain_when_learned = 0
        self._is_rough = False
        self._is_settled = False
        """False while the inks come from a quick look that found little."""
        self.is_mirrored = False
        """Whether the last view that was `read` showed markers as a mirror would. None is read then."""
        self.looked_hard = False
        """Whether the last `read` took the hard look, which is several times slower."""

    @property
    def knows_the_inks(self) -> bool:
        """From enough markers to trust with a part of the table."""
        return self._plain_when_learned >= _ENOUGH_TO_LEARN_FROM

    def read(
        self,
        top_view: Picture,
        last_seen: Reads = NO_READS,
        expected: Reads = NO_READS,
        *,
        quick: bool = False,
    ) -> Reads:
        """Each marker once at most.

        Less proof is asked of one that lies where it was `last_seen`. An `expected` one is sought harder.
        If a quick look finds little, a hard one follows, unless `quick` forbids it.
        """
        view, self.looked_hard = _smoothed(top_view), False
        search = Search.begin(view, self._palette, last_seen) if self._palette else None
        if not (search and self._still_fits(search) and (quick or self._is_settled)):
            search = self._learn(view, search, last_seen, expected.places, quick)
        return search.finish(expected, thorough=self._is_rough and not quick) if search else NO_READS

    def read_part(
        self,
        part: Picture,
        last_seen: Reads,
        elsewhere: Indices,
        expected: Reads = NO_READS,
        untouched: Reads = NO_READS,
    ) -> Reads:
        """With the inks as last learned, since a part may hold too few markers to learn them from.

        The `untouched` markers are taken as read, and left out of the answer.
        """
        if self._palette is None:
            return NO_READS
        search = Search.begin(_smoothed(part), self._palette, last_seen, elsewhere, untouched)
        found = search.finish(expected, thorough=self._is_rough)
        return found[~np.isin(found.markers, untouched.markers)]

    def read_plain(self, top_view: Picture) -> Reads:
        """Only those in plain view, with the inks as last learned."""
        return Search.begin(_smoothed(top_view), self._palette, NO_READS).found if self._palette else NO_READS

    def _still_fits(self, kept: Search) -> bool:
        least, most = _ABOUT_AS_MANY
        return least * self._plain_when_learned < len(kept.found) < most * self._plain_when_learned

    def _learn(
        self, view: Picture, kept: Search | None, last_seen: Reads, expected: Points, quick: bool
    ) -> Search | None:
        """The light or the markers have changed, or this is the first view. `kept` has the old inks."""
        hints = np.vstack([(kept.found if kept else NO_READS).places, last_seen.places, expected])
        seeds = first_look(view, hints)
        is_rough = not seeds.are_plenty
        self.looked_hard = is_rough and not quick
        if self.looked_hard:
            seeds = hard_look(view, np.vstack([seeds.reads.places, hints]))
        self.is_mirrored = seeds.is_mirrored
        if self.is_mirrored:
            self._palette, self._plain_when_learned = None, 0
            return None
        if not len(seeds):
            return kept
        fresh = Search.begin(view, Palette(view, seeds.reads), last_seen)
        if self.looked_hard and len(found := fresh.finish()):
            # The seeds are the best lit. All that they lead to show the inks in shade and glare too.
            fresh = Search.begin(view, Palette(view, found), last_seen)
        best = kept if kept and len(kept.found) > len(fresh.found) else fresh
        if len(best.found):
            self._palette, self._plain_when_learned = best.palette, len(best.found)
            self._is_rough, self._is_settled = is_rough, self.looked_hard or not is_rough
        return best


def _smoothed(view: Picture) -> Picture:
    return cv2.GaussianBlur(view, (3, 3), 0)
