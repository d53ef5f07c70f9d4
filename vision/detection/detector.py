"""Names the markers in a top view: the plain ones first, then those in shadow or half covered."""

import cv2

from calibration.arrays import Picture
from vision.detection.first_look import first_look
from vision.detection.palette import Palette
from vision.detection.rings import NO_READS, Reads
from vision.detection.search import Search


class Detector:
    """Remembers the inks' colours from one view to the next."""

    def __init__(self) -> None:
        self._palette: Palette | None = None
        self._plain_when_learned = 0

    def read(self, top_view: Picture, last_seen: Reads = NO_READS) -> Reads:
        """Each marker once at most. Less proof is asked of one that lies where it was `last_seen`."""
        view = cv2.GaussianBlur(top_view, (3, 3), 0)
        search = self._plain_markers(view, last_seen)
        return search.finish() if search else NO_READS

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
