"""What the inks look like to this camera in this light, learned from the markers in view."""

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from calibration.arrays import Picture
from vision.detection import collars
from vision.detection.band import rings_that_show
from vision.detection.collars import Floats, Reads
from vision.kit.codes import SLOTS, Ink

LEVELS = 32
SHADES = LEVELS**3
EXPLAINED = SHADES
"""A shade of no colour, for pixels that a marker already accounts for."""
HIDDEN_SHARE = 0.3
"""How much of a collar something else usually covers. It bounds what a wrong colour can cost."""
MOST_EVIDENCE = 3.0
COLOURED = slice(Ink.HERO_PLATE)
BLACK_OFFSET = 24
"""Added to an 8-bit level before its logarithm is taken, or the noise in a shadow would pass for colour."""
_VIEW_WEIGHT, _INKS_WEIGHT, _UNSEEN_WEIGHT = 0.75, 0.25, 0.03
"""What may show in an ink's place: anything in the view, another ink, or a shade that has not been seen."""

# Elsewhere on the table an ink may lie in shadow or in sunlight. These are factors on 8-bit values.
_GAINS = np.geomspace(0.5, 2, 17, dtype=np.float32)
_GAIN_WEIGHTS = np.exp(-((np.log(_GAINS) / 0.2) ** 2)) + 0.06
_BLUR = gaussian_filter1d(np.eye(LEVELS, dtype=np.float32), 0.8, axis=0, truncate=3)
_OPPONENTS = np.array([(0.15, 0.5, 0.35), (0, -1, 1), (-1, 0.5, 0.5)], np.float32).T


def tones(colours: Floats) -> Floats:
    """Lightness, redness and yellowness, on a log scale: a change of light shifts them all alike."""
    return np.asarray(np.log(colours + BLACK_OFFSET) @ _OPPONENTS)


def shades_of(picture: Picture) -> Picture:
    """Each pixel's colour as one number, five bits to a channel."""
    return cv2.cvtColor(picture, cv2.COLOR_BGR2BGR555).view(np.uint16)[..., 0]


class Palette:
    def __init__(self, view: Picture, reads: Reads) -> None:
        self.radii = rings_that_show(view, reads)
        """Of the rings on which the inks are learned, and sought."""
        rings = collars.sample(view, reads.places, reads.turns, self.radii)
        samples = _samples_by_ink(rings, reads)
        inks = _ink_histograms(samples)
        anything = (
            _VIEW_WEIGHT * _histogram(view[::6, ::6])
            + _INKS_WEIGHT * inks[COLOURED].mean(0)
            + _UNSEEN_WEIGHT / SHADES
        )
        odds = np.log(HIDDEN_SHARE + (1 - HIDDEN_SHARE) * inks / anything).clip(max=MOST_EVIDENCE)
        self.evidence: Floats = np.pad(odds.T, ((0, 1), (0, 0))).astype(np.float32, order="C")
        """For each shade and ink, the log odds that the ink shows there."""
        self.inkiness: Floats = np.append(odds[COLOURED].max(0).clip(min=0), 0).astype(np.float32)
        self.colours: Floats = np.array([_typical(each, rings) for each in samples], np.float32)

    @property
    def has_wide_bases(self) -> bool:
        """Whether the rings are crowded into a narrow band, where they all see much the same."""
        return bool(self.radii[0] > collars.RADII[0])


def _samples_by_ink(rings: Picture, reads: Reads) -> list[Picture]:
    """From the slots' middles and the outer rings, which the figure hides least."""
    slots = rings[:, 1:].transpose(0, 2, 1, 3).reshape(len(reads), SLOTS, collars.PER_SLOT, -1, 3)
    return [slots[collars.CODES[reads.markers] == ink, 1:-1].reshape(-1, 3) for ink in Ink]


def _typical(samples: Picture, rings: Picture) -> Floats:
    return np.asarray(np.median(samples if len(samples) else rings.reshape(-1, 3), axis=0))


def _ink_histograms(samples: list[Picture]) -> Floats:
    inks = np.array([_in_any_light(each) for each in samples])
    # Figures stand over every ink alike, so what the inks have in common is not ink.
    a, b, c, d = inks[COLOURED]
    second_least = np.minimum(
        np.maximum(np.minimum(a, b), np.minimum(c, d)), np.minimum(np.maximum(a, b), np.maximum(c, d))
    )
    return np.asarray((inks - second_least).clip(min=0))


def _in_any_light(samples: Picture) -> Floats:
    if not len(samples):
        return np.zeros(SHADES, np.float32)
    lit = (samples * _GAINS[:, None, None]).clip(max=255).astype(np.uint8)
    return _histogram(lit, np.repeat(_GAIN_WEIGHTS, len(samples)))


def _histogram(colours: Picture, weights: Floats | None = None) -> Floats:
    counts = np.bincount(shades_of(colours).ravel(), weights, SHADES).astype(np.float32)
    cube = _BLUR @ (counts / counts.sum()).reshape((LEVELS,) * 3) @ _BLUR.T  # a blur, quicker as products
    return np.asarray(_BLUR @ cube.reshape(LEVELS, -1)).ravel()
