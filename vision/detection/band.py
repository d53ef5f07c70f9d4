"""The band of the collars that shows between the bases and the paper's rim, and the rings that lie in it."""

import numpy as np

from calibration.arrays import Picture
from vision.detection import collars
from vision.detection.collars import MID_SLOT, PX_PER_MM, RADII, Floats, Reads
from vision.kit.codes import MARKER_MM, Ink

_TRIED = np.arange(12, MARKER_MM / 2 + 0.1, 0.5) * PX_PER_MM
_CLEARANCE_PX = 1.5 * PX_PER_MM
"""Nearer than this to a base or to the paper's rim, an ink is blurred into what lies beyond."""


def rings_that_show(view: Picture, reads: Reads) -> Floats:
    """The radii at which to sample collars like these: the usual ones, unless bases cover the innermost."""
    contrast = _contrast(view, reads)
    band = _TRIED[contrast >= contrast.max() / 2]
    if band[0] <= RADII[0]:
        return RADII
    clearance = min(_CLEARANCE_PX, (band[-1] - band[0]) / 2)
    return np.linspace(band[0] + clearance, band[-1] - clearance, len(RADII))


def _contrast(view: Picture, reads: Reads) -> Floats:
    """How much the coloured inks differ from each other, at each radius that is tried."""
    spokes = collars.sample(view, reads.places, reads.turns, _TRIED).swapaxes(1, 2)
    inks = np.where(MID_SLOT, reads.inks, Ink.HERO_PLATE)
    usual = [spokes[inks == ink].mean(0) for ink in np.unique(inks[inks < Ink.HERO_PLATE])]
    return np.asarray(np.linalg.norm(np.std(usual, axis=0), axis=1))
