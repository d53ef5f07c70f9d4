"""Finds the rows of a frame that are out of place.

A JPEG is stored in rows, so after a few damaged bytes the rest of it slides sideways, markers and all. A hand
or a moved model changes only a part of a row. So a row is sound if it matches the reference best where it is.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.arrays import Picture, Points
from calibration.model import Calibration
from calibration.reference import Reference, evenly_lit, shrink_for

_BAND_ROWS = 8
_NOISE = 6
"""Gradients below this are ignored."""
_PATCH = 24, _BAND_ROWS
"""About a marker's width. Each such patch of a band has one vote, be it a loud collar or the table's edge."""
_VOTE = _PATCH[0] * _PATCH[1]
_PATTERNED_VOTES, _PLAIN_LEAD_VOTES = 10, 2.3
"""On a plain mat the models are most of a row, so there a slide must win by more than one model's worth."""
_SLACK_PX = 1


class Tears:
    """What one frame's rows are like."""

    def __init__(self, torn: NDArray[np.bool_], top_px: int, band_px: int) -> None:
        self._torn, self._top_px, self._band_px = torn, top_px, band_px
        self.share = float(torn.sum() / max(1, len(torn)))

    def cross(self, pixels: Points, reach_px: Points) -> NDArray[np.bool_]:
        """For each pixel of the frame, whether a torn row passes so near."""
        middles = self._top_px + (np.arange(len(self._torn)) + 0.5) * self._band_px
        near = np.abs(pixels[:, 1:] - middles) < reach_px[:, None] + self._band_px / 2
        return np.asarray((near & self._torn).any(1))


NO_TEARS = Tears(np.zeros(0, bool), 0, 0)


class TearFinder:
    def __init__(self, reference: Reference, calibration: Calibration) -> None:
        self._shrink = shrink_for(calibration)
        picture, on_table = reference.as_seen(calibration, self._shrink)
        left, top, width, height = cv2.boundingRect(on_table)
        if width < _BAND_ROWS or height < _BAND_ROWS:
            left, top, (height, width) = 0, 0, picture.shape
        height -= height % _BAND_ROWS
        self._box = left, top, width, height
        window = np.s_[top : top + height, left : left + width]
        edges = _upright_edges(picture[window]) * on_table[window]
        self._spectrum = self._spectrum_of(edges)
        votes = (edges**2).reshape(-1, _BAND_ROWS * width).sum(1) / _VOTE
        self._lead = np.where(votes > _PATTERNED_VOTES, 0, _PLAIN_LEAD_VOTES * _VOTE)

    def find(self, frame: Picture) -> Tears:
        left, top, width, height = (side * self._shrink for side in self._box)
        grey = cv2.cvtColor(frame[top : top + height, left : left + width], cv2.COLOR_BGR2GRAY)
        small = cv2.resize(grey, self._box[2:], interpolation=cv2.INTER_AREA)
        rows = cv2.mulSpectrums(
            self._spectrum_of(_upright_edges(small)), self._spectrum, cv2.DFT_ROWS, conjB=True
        )
        bands = rows.reshape(-1, _BAND_ROWS, rows.shape[1]).sum(1)
        likeness = np.roll(
            cv2.idft(bands, flags=cv2.DFT_ROWS | cv2.DFT_REAL_OUTPUT | cv2.DFT_SCALE), _SLACK_PX, axis=1
        )
        in_place, slid = likeness[:, : 2 * _SLACK_PX + 1].max(1), likeness[:, 2 * _SLACK_PX + 1 :].max(1)
        return Tears(slid > in_place + self._lead, top, _BAND_ROWS * self._shrink)

    def _spectrum_of(self, edges: Picture) -> Picture:
        spare = cv2.getOptimalDFTSize(edges.shape[1]) - edges.shape[1]
        return cv2.dft(cv2.copyMakeBorder(edges, 0, 0, 0, spare, cv2.BORDER_CONSTANT), flags=cv2.DFT_ROWS)


def _upright_edges(grey: Picture) -> Picture:
    slope = cv2.Sobel(evenly_lit(grey), cv2.CV_32F, 1, 0, scale=0.25)
    edges = slope - slope.clip(-_NOISE, _NOISE)
    return np.asarray(edges / cv2.sqrt(cv2.blur(edges * edges, _PATCH) + 1))
