"""How strongly each part of a top view speaks for each ink, less what markers already account for."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection import collars
from vision.detection.candidates import inked_places
from vision.detection.collars import CODES, Floats, Indices, Reads
from vision.detection.palette import COLOURED, EXPLAINED, Palette, shades_of
from vision.kit.codes import SLOTS, Ink

LEAST_VARIETY = 0.5
"""Evidence for a ring's two rarest inks. A river or a tape measure has none."""

_TEMPLATES = np.eye(len(Ink), dtype=np.float32)[collars.TURNED_CODES]
_RING_WEIGHTS = np.array([0.25, 0.375, 0.375], np.float32)

_SURELY_INK, _EVEN_WEIGHT = 0.8, 1.5
"""A hidden slot's evidence is about -1, so it counts a fifth of a plain one: it may be an ink in shadow."""

_REACH = int(collars.MARKER_PX / 2) + 2
_ACROSS, _DOWN = np.meshgrid(*[np.arange(-_REACH, _REACH + 1)] * 2)
_BEARING = np.arctan2(_ACROSS, -_DOWN).astype(np.float32)
_RADIUS = np.hypot(_ACROSS, _DOWN)
_COLLAR_FROM_MM, _BASE_TO_MM = 11, 12
"""From a marker's centre. They overlap, so that no pixel between the two is left unexplained."""
_ON_COLLAR = collars.between(_RADIUS, (_COLLAR_FROM_MM * collars.PX_PER_MM, collars.MARKER_PX / 2))
_ON_BASE = _RADIUS < _BASE_TO_MM * collars.PX_PER_MM
_LEAST_INK, _MOST_PLACES = 0.35, 400
_AGREEMENT_WINDOW = 5, 5
"""In pixels. A collar shows where a patch agrees with its code, since one pixel may do so by chance."""


class Evidence:
    def __init__(self, view: Picture, palette: Palette) -> None:
        self._palette = palette
        self._shades = shades_of(view)

    def places(self) -> Points:
        """Where unexplained ink of several colours lies in a ring."""
        places = self.inked_places(floor=_LEAST_INK, most=_MOST_PLACES)
        if not len(places):
            return places
        inks = (
            self._steps(places).transpose(2, 0, 1)[COLOURED].copy()
        )  # `max` is slow along a short last axis
        winners = inks * (inks >= inks.max(0).clip(min=0))
        amounts = np.sort(winners.sum(2), axis=0) / collars.PER_SLOT
        return places.compress(amounts[:2].sum(0) > LEAST_VARIETY, axis=0)

    def inked_places(self, floor: float, most: int) -> Points:
        """Where unexplained ink of any colour lies in a ring."""
        return inked_places(self._palette.inkiness.take(self._shades[::2, ::2]), floor, most)

    def scores(self, places: Points, markers: Indices | None = None) -> Floats:
        """The score of these markers, or of all, at every turn. See `collars.match`."""
        templates = _TEMPLATES if markers is None else _TEMPLATES.take(markers, axis=1)
        return collars.match(collars.by_slot(self._steps(places)), templates)

    def support(self, reads: Reads) -> Floats:
        """Each marker's score, lying just as read."""
        slots = collars.by_slot(self._steps(reads.places, reads.turns))[:, 0]
        return np.asarray(np.take_along_axis(slots, CODES[reads.markers][..., None], 2).sum((1, 2)))

    def showing(self, reads: Reads) -> Floats:
        """A weight for each slot, by how much it looks like any ink, so that it favours no code."""
        slots = collars.by_slot(self._steps(reads.places, reads.turns))[:, 0]
        return np.asarray(slots.max(2).clip(max=_SURELY_INK) + _EVEN_WEIGHT)

    def explained(self, reads: Reads) -> Floats:
        """How much of each slot, towards its rim, other markers account for."""
        is_taken = (
            collars.sample(self._shades, reads.places, reads.turns, self._palette.radii)[:, 1:] == EXPLAINED
        )
        return np.asarray(is_taken.mean(1).reshape(len(reads), SLOTS, collars.PER_SLOT).mean(2))

    def explain(self, reads: Reads) -> None:
        """Sets aside the pixels where these markers show, but not where a neighbour's collar covers them."""
        if not len(reads):
            return
        x, y = reads.places.round().astype(int).T[..., None, None]
        height, width = self._shades.shape
        pixels = (y + _DOWN[:, :1]).clip(0, height - 1) * width + (x + _ACROSS[:1]).clip(0, width - 1)
        rounds = (_BEARING - reads.turns[:, None, None].astype(np.float32)) / np.float32(2 * np.pi)
        slots = ((rounds - np.floor(rounds)) * SLOTS).astype(int).clip(max=SLOTS - 1)
        inks = CODES.take(reads.markers[:, None, None] * SLOTS + slots)
        agreement = (
            self._palette.evidence.take(self._shades.take(pixels).astype(int) * len(Ink) + inks) * _ON_COLLAR
        )
        shows = cv2.blur(agreement.reshape(-1, len(_ACROSS)), _AGREEMENT_WINDOW).reshape(pixels.shape) > 0
        self._shades.put(pixels[(shows & (_RADIUS <= _REACH)) | _ON_BASE], EXPLAINED)

    def _steps(self, places: Points, turns: Floats | None = None) -> Floats:
        shades = collars.sample(self._shades, places, turns, self._palette.radii)
        samples = self._palette.evidence.take(shades, axis=0)
        return (
            _RING_WEIGHTS @ samples.reshape(len(places), len(_RING_WEIGHTS), collars.STEPS * len(Ink))
        ).reshape(len(places), collars.STEPS, len(Ink))
