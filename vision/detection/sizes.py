"""How large the markers look. Their slots are wedges, so they are read at many a wrong size."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from vision.detection.collars import BEARINGS, MARKER_PX, MID_SLOT, Indices, Reads
from vision.kit.codes import Ink

_SCALES = np.linspace(0.5, 2, 76)
_NEAR_AN_AXIS = np.cos(np.radians(25))
_FEWEST_MARKERS = 16
"""Among fewer, figures and neighbours do not average out."""
_INKS = Ink.CYAN, Ink.MAGENTA, Ink.YELLOW, Ink.BLUE


def marker_scales(view: Picture, reads: Reads) -> tuple[float, float] | None:
    """How wide and how deep they look, against their true size, if there are enough to tell."""
    if len(reads) < _FEWEST_MARKERS:
        return None
    bearings = BEARINGS + reads.turns[:, None]
    ways = np.stack([np.sin(bearings), -np.cos(bearings)], -1)
    starts = np.broadcast_to(reads.places[:, None], ways.shape)
    wide, deep = (
        _rim(view, starts[chosen], ways[chosen], reads.inks[chosen])
        for chosen in MID_SLOT & (np.abs(np.moveaxis(ways, -1, 0)) > _NEAR_AN_AXIS)
    )
    return (wide, deep) if wide and deep else None


def _rim(view: Picture, starts: Points, ways: Points, inks: Indices) -> float | None:
    """How far out, along these spokes, the inks stop differing from each other."""
    if not np.isin(_INKS, inks).all():
        return None
    spots = (starts[:, None] + ways[:, None] * _SCALES[:, None] * MARKER_PX / 2).astype(np.float32)
    colours = cv2.remap(view, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    usual = np.array([np.median(colours[inks == ink], axis=0) for ink in _INKS])
    contrast = np.linalg.norm(usual.std(0), axis=1)
    peak = contrast.argmax()
    beyond = np.flatnonzero(contrast[peak:] < contrast[peak] / 2)
    if not len(beyond):
        return None
    step = peak + beyond[0] - np.arange(2)
    return float(np.interp(contrast[peak] / 2, contrast[step], _SCALES[step]))
