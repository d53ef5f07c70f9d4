"""A marker's exact place and turn, from where the edges between its slots fall."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from calibration.arrays import Picture
from vision.detection import collars
from vision.detection.collars import BEARINGS, Floats, Reads
from vision.detection.palette import Palette

TOLERANCE = 22.0
"""The colour error, in 8-bit levels, past which a sample is probably not the marker."""
_LONGEST_STEP = np.array([1.5, 1.5, 0.06])
"""Pixels across, pixels down, and radians."""
_DAMPING = np.diag([1, 1, 200]) * 30.0
_SOFTEN = gaussian_filter1d(np.eye(collars.STEPS, dtype=np.float32), 0.9, mode="wrap")
"""A blur round the collar, as a matrix."""


def align(view: Picture, reads: Reads, palette: Palette, passes: int = 4) -> Reads:
    """The reads with exact places and turns, by Gauss-Newton on the colours, discounting what covers them."""
    if not len(reads):
        return reads
    expected = (_SOFTEN @ palette.colours[reads.inks])[:, None]
    slope = (np.roll(expected, -1, 2) - np.roll(expected, 1, 2)) / (2 * collars.STEP)
    # The plates carry lettering, which the expected colours lack.
    plain = np.ones(collars.STEPS, np.float32)
    plain[: collars.PER_SLOT - 1] = plain[1 - collars.PER_SLOT :] = 0
    steepness = plain * _dot(slope, slope)
    for _ in range(passes):
        seen = collars.sample(view, reads.places, reads.turns, palette.radii).astype(np.float32)
        errors, trust = _errors(seen, expected)
        step = _step(reads, palette.radii, trust * steepness, trust * plain * _dot(slope, errors))
        reads = Reads(reads.markers, reads.places + step[:, :2], reads.turns + step[:, 2])
    return reads


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2])


def _errors(seen: Floats, expected: Floats) -> tuple[Floats, Floats]:
    """What is left once each marker's own brightness is allowed for, and how far to trust each sample."""
    ratios = (_dot(seen, expected) / (_dot(expected, expected) + 1)).reshape(len(seen), -1)
    gains = np.sort(ratios)[:, ratios.shape[1] // 2].clip(min=0.1)
    errors = seen / gains[:, None, None, None] - expected
    # Something that hides a collar covers neighbouring samples too.
    misfit = _dot(errors, errors) @ _SOFTEN
    return errors, 1 / (1 + misfit / (2 * TOLERANCE) ** 2) ** 2


def _step(reads: Reads, radii: Floats, stiffness: Floats, pull: Floats) -> Floats:
    # How far round the ring a sample slides when the marker moves right, moves down or turns.
    bearings, radii = (BEARINGS + reads.turns[:, None, None]).astype(np.float32), radii.astype(np.float32)
    across, down = np.cos(bearings) / radii[:, None], np.sin(bearings) / radii[:, None]
    slides = np.stack([across, down, np.ones_like(down)], -1).reshape(
        len(reads), len(radii) * collars.STEPS, 3
    )
    rows = slides.transpose(0, 2, 1)
    flat = *slides.shape[:2], 1
    step = np.linalg.solve(rows @ (slides * stiffness.reshape(flat)) + _DAMPING, -rows @ pull.reshape(flat))
    return np.asarray(step[..., 0].clip(-_LONGEST_STEP, _LONGEST_STEP))
