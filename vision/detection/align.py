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
    steepness, strength = plain * _dot(slope, slope), _dot(expected, expected) + 1
    # How far round its ring each sample slides when the marker moves to its right, moves back or turns.
    right, back = (np.outer(1 / palette.radii, wave(BEARINGS)).ravel() for wave in (np.cos, np.sin))
    slides = np.stack([right, back, np.ones_like(back)], -1).astype(np.float32)
    for _ in range(passes):
        seen = collars.sample(view, reads.places, reads.turns, palette.radii).astype(np.float32)
        errors, trust = _errors(seen, expected, strength)
        step = _step(reads.turns, slides, trust * steepness, trust * plain * _dot(slope, errors))
        reads = Reads(reads.markers, reads.places + step[:, :2], reads.turns + step[:, 2])
    return reads


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1] + a[..., 2] * b[..., 2])


def _errors(seen: Floats, expected: Floats, strength: Floats) -> tuple[Floats, Floats]:
    """What is left once each marker's own brightness is allowed for, and how far to trust each sample."""
    ratios = (_dot(seen, expected) / strength).reshape(len(seen), -1)
    gains = np.sort(ratios)[:, ratios.shape[1] // 2].clip(min=0.1)
    errors = seen / gains[:, None, None, None] - expected
    # Something that hides a collar covers neighbouring samples too.
    misfit = (_dot(errors, errors).reshape(-1, collars.STEPS) @ _SOFTEN).reshape(seen.shape[:-1])
    return errors, 1 / (1 + misfit / (2 * TOLERANCE) ** 2) ** 2


def _step(turns: Floats, slides: Floats, stiffness: Floats, pull: Floats) -> Floats:
    """Each marker's step across, down and round. It is solved in the marker's own axes, which all share."""
    pairs = (slides[:, :, None] * slides[:, None]).reshape(-1, 9)
    normal = (stiffness.reshape(len(turns), -1) @ pairs).reshape(-1, 3, 3) + _DAMPING
    right, back, turn = np.linalg.solve(normal, -(pull.reshape(len(turns), -1) @ slides)[..., None]).T[0]
    shift = (right + 1j * back) * np.exp(1j * turns)
    return np.asarray(np.column_stack([shift.real, shift.imag, turn]).clip(-_LONGEST_STEP, _LONGEST_STEP))
