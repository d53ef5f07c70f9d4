"""Reads the marker sheets as if models stood on them, since a bare marker is read too easily."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.top_view import TopView
from vision.detection import collars
from vision.detection.collars import PX_PER_MM, Reads
from vision.detection.detector import Detector
from vision.kit.codes import HEROES
from vision.kit.pages import PER_PAGE
from vision.quality import darkest, in_picture, lightest
from vision.rehearsal.marker_sheets import CELLS, MarkerSheet, marker_sheets
from vision.rehearsal.places import as_points

_BASE_MM, _FIGURE_MM, _FIGURE_LEANS_MM = 28, 16, 18
"""A base between the usual sizes, and a figure that hides about a sixth of the collar."""
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
"""From one figure's lean to the next, so that every side is tried."""
_SHADE = 0.45
"""A share of a sheet's mean colour, which makes a dull brown in that sheet's light."""
_BLANK = 0.3
"""A share of the markers' contrast. A cell with less is bare paper, as at the end of the last sheet."""
_ALL_ROUND_IN = 0.8 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


@dataclass(frozen=True, eq=False)
class Trial:
    """One sheet, and how it was read."""

    places: Points
    """The places of the sheet's markers that are in view, in the top view's pixels."""
    bare: Reads
    read: int
    """How many are still read under a model."""

    @property
    def share(self) -> float:
        return self.read / len(self.places)

    @property
    def is_the_whole_kit(self) -> bool:
        """Whether the sheet begins with the heroes, and ends before the page does."""
        return len(self.places) < PER_PAGE and bool(self.bare.markers.min() < len(HEROES))


def sheets_in(top: TopView, reads: Reads) -> list[MarkerSheet]:
    return marker_sheets(reads.markers, top.to_inches(reads.places), reads.turns)


def printed_and_seen(top: TopView, reads: Reads, sheet: MarkerSheet) -> tuple[Points, Points]:
    """A sheet's markers: in inches on the page, and in the picture's pixels."""
    cells, inches = CELLS[sheet.cells], top.to_inches(reads.places[sheet.members])
    return as_points(cells), top.calibration.to_pixels(inches)


def try_the_sheets(top: TopView, view: Picture, reads: Reads) -> list[Trial]:
    sheets = sheets_in(top, reads)
    if not sheets:
        return []
    bare = [reads[sheet.members] for sheet in sheets]
    places = [_printed_places(top, view, sheet) for sheet in sheets]
    dressed = view.copy()
    for each in places:
        _stand_models_on(dressed, each)
    still_read = Detector().read(dressed).markers
    return [
        Trial(at, each, int(np.isin(each.markers, still_read).sum()))
        for at, each in zip(places, bare, strict=True)
    ]


def _printed_places(top: TopView, view: Picture, sheet: MarkerSheet) -> Points:
    """The cells that hold a marker, read or not, but for any that the picture's rim cuts off."""
    inches = as_points(sheet.places)
    rings = collars.sample(view, top.to_pixels(inches))[:, 1]
    contrast = lightest(rings).std(1) + darkest(rings).std(1)
    last = np.flatnonzero(contrast > _BLANK * np.median(contrast[sheet.cells])).max(initial=0)
    counts = np.array([in_picture(top.calibration, at + _ALL_ROUND_IN).all() for at in inches])
    counts[last + 1 :] = False
    counts[sheet.cells] = True
    return top.to_pixels(inches[counts])


def _stand_models_on(view: Picture, places: Points) -> None:
    colour = (_SHADE * collars.sample(view, places).mean((0, 1, 2))).tolist()
    for number, place in enumerate(places):
        lean = _FIGURE_LEANS_MM * PX_PER_MM * np.exp(1j * number * _GOLDEN_ANGLE)
        foot, head = (
            np.rint(each).astype(int).tolist() for each in (place, np.add(place, (lean.real, lean.imag)))
        )
        cv2.circle(view, foot, round(_BASE_MM / 2 * PX_PER_MM), colour, cv2.FILLED, cv2.LINE_AA)
        cv2.line(view, foot, head, colour, round(_FIGURE_MM * PX_PER_MM), cv2.LINE_AA)
