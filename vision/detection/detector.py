"""Names the markers in a top view: the plain ones first, then those in shadow or half covered."""

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.detection.collars import NO_READS, Indices, Reads
from vision.detection.first_look import first_look
from vision.detection.palette import Palette
from vision.detection.search import Search

_ENOUGH_TO_LEARN_FROM = 6


class Detector:
    """Remembers the inks' colours from one view to the next."""

    def __init__(self) -> None:
        self._palette: Palette | None = None
        self._plain_when_learned = 0

    @property
    def knows_the_inks(self) -> bool:
        """From enough markers to trust with a part of the table."""
        return self._plain_when_learned >= _ENOUGH_TO_LEARN_FROM

    def read(self, top_view: Picture, last_seen: Reads = NO_READS, expected: Reads = NO_READS) -> Reads:
        """Each marker once at most.

        Less proof is asked of one that lies where it was `last_seen`. An `expected` one is sought harder.
        """
        search = self._plain_markers(_smoothed(top_view), last_seen)
        return search.finish(expected) if search else NO_READS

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
        found = Search.begin(_smoothed(part), self._palette, last_seen, elsewhere, untouched).finish(expected)
        return found[~np.isin(found.markers, untouched.markers)]

    def read_plain(self, top_view: Picture) -> Reads:
        """Only those in plain view, with the inks as last learned."""
        return Search.begin(_smoothed(top_view), self._palette, NO_READS).found if self._palette else NO_READS

    def _plain_markers(self, view: Picture, last_seen: Reads) -> Search | None:
        kept = Search.begin(view, self._palette, last_seen) if self._palette else None
        if kept and 0.85 < len(kept.found) / self._plain_when_learned < 1.3:
            return kept
        # The light or the markers have changed, or this is the first view.
        seeds = first_look(view)
        if not len(seeds):
            return kept
        palette = Palette(view, seeds)
        fresh = Search.begin(view, palette, last_seen)
        if len(fresh.found):
            self._palette, self._plain_when_learned = palette, len(fresh.found)
        return fresh


def _smoothed(view: Picture) -> Picture:
    return cv2.GaussianBlur(view, (3, 3), 0)
