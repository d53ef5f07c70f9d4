"""The lens, from how it bows the table's edges between corners that a person chose."""

import cv2
import numpy as np

from calibration import lens
from calibration.arrays import Picture, Points
from calibration.lens import FrameSize
from calibration.model import Calibration, TableSize, from_corners, size_of

_BARRELS = np.arange(lens.WIDEST_BARREL + 0.002, lens.MOST_PINCUSHION, 0.004)
"""The lenses that are tried. None is 0, which stands for a lens that has not been measured."""
_STRETCHES, STRETCH_SAMPLES = 48, 12
"""An edge is judged in stretches. Each is averaged along its length, which evens out the mat's pattern."""
_SAMPLES_A_SIDE = 1000
"""Across an edge, samples lie this many to the table's mean side. Offsets below are counted in them."""
_REACH = 120
_SLIPS = np.arange(-12, 13, 2)
"""How far a hand may have missed each end of an edge: about half an inch on a 48" table."""
_STANDS_OUT = 3
"""An edge is this many times as steep as what is usual beside it."""
_LEAST_STEEPNESS = 1.0
"""Grey levels a sample. Less is the noise of a plain surface."""
_LEAST_SHOWN = 0.6
"""The share of an edge's stretches that must show. Scenery and hands hide some."""
_NEARLY_AS_GOOD = 0.9
"""A share of an edge's best score. The edge agrees with a lens that scores this much."""
_LEAST_EDGES = 3
"""A mat may be cut or lie crooked, but seldom on three sides just as a lens would bend it."""
_UNMOVED_PX = 1


def from_corners_and_edges(
    picture: Picture, corners: Points, table: TableSize, earlier: Calibration | None = None
) -> Calibration:
    """A calibration from corners that a person chose, with the lens measured by the edges.

    If the edges don't tell, the lens is the earlier one, or else 0.
    """
    size = size_of(picture)
    known = earlier.barrel if earlier else 0
    calibration = from_corners(corners, size, table, known)
    if earlier and known and np.abs(corners - earlier.corners).max() <= _UNMOVED_PX:
        return calibration
    measured = _barrel(picture, corners.astype(float))
    return calibration if measured is None else from_corners(corners, size, table, measured)


def _barrel(picture: Picture, corners: Points) -> float | None:
    edges = np.stack([corners, np.roll(corners, -1, axis=0)], 1)
    sample_px = float(np.linalg.norm(edges[:, 1] - edges[:, 0], axis=1).mean() / _SAMPLES_A_SIDE)
    smooth = cv2.GaussianBlur(picture, (0, 0), max(1, sample_px))
    scores, shown = np.stack([_judge(smooth, ends, sample_px) for ends in edges], 1)
    best = int(scores.sum(0).argmax())
    agree = (shown[:, best] >= _LEAST_SHOWN) & (scores[:, best] >= _NEARLY_AS_GOOD * scores.max(1))
    if agree.sum() < _LEAST_EDGES or best in (0, len(_BARRELS) - 1):
        return None
    return round(float(_BARRELS[best]), 5)


def _judge(picture: Picture, ends: Points, sample_px: float) -> Points:
    """For each lens: how well an edge that is bowed so matches the picture, and what share of it shows."""
    along = ends[1] - ends[0]
    across = np.array([-along[1], along[0]]) / np.linalg.norm(along) * sample_px
    steepness = _steepness(picture, ends, across)
    shares = _middles(_STRETCHES)
    slips = (_SLIPS[:, None, None] * (1 - shares) + _SLIPS[:, None] * shares).reshape(-1, _STRETCHES)
    judged = []
    for barrel in _BARRELS:
        offsets = np.rint(_bow(ends, across, size_of(picture), barrel) + slips).astype(int)
        met = steepness[np.arange(_STRETCHES), offsets.clip(-_REACH, _REACH) + _REACH]
        # No stretch counts for more than 1, or a few bright ones would outweigh a whole faint edge.
        scores = (met / (1 + met)).mean(1)
        judged.append((scores.max(), (met[scores.argmax()] > 1).mean()))
    return np.array(judged).T


def _steepness(picture: Picture, ends: Points, across: Points) -> Points:
    """How fast the colour changes, by stretch and offset. Over 1 it stands out."""
    line = ends[0] + _middles(_STRETCHES * STRETCH_SAMPLES)[:, None] * (ends[1] - ends[0])
    pixels = (line[:, None] + np.arange(-_REACH, _REACH + 1)[:, None] * across).astype(np.float32)
    strip = cv2.remap(picture, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return steepness_across(strip, _STRETCHES)


def steepness_across(strip: Picture, count: int) -> Points:
    """How fast the colour changes across a strip along an edge, in each of `count` stretches."""
    stretches = strip.reshape(count, STRETCH_SAMPLES, -1, 3).mean(1)
    steepness = np.linalg.norm(np.gradient(stretches, axis=1), axis=2)
    return np.asarray(steepness / (_STANDS_OUT * max(float(np.median(steepness)), _LEAST_STEEPNESS)))


def _bow(ends: Points, across: Points, size: FrameSize, barrel: float) -> Points:
    """Each stretch's offset from the straight line between the ends, through this lens."""
    start, end = lens.from_pixels(ends, size, barrel)
    shares = _middles(_STRETCHES)
    curve = lens.to_pixels(start + shares[:, None] * (end - start), size, barrel) - ends[0]
    along = ends[1] - ends[0]
    return np.asarray(np.interp(shares, curve @ along / (along @ along), curve @ across / (across @ across)))


def _middles(count: int) -> Points:
    """The middles of so many equal parts of 0 to 1."""
    return (np.arange(count) + 0.5) / count
