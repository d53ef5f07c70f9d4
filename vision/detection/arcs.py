"""Names a collar by the one stretch of it that shows, however blurred that is.

Blur mixes neighbouring slots into colours that are no ink's. So the markers that are already read teach how
every code looks in this very view, and each code is judged on the arc that suits it best.
"""

import numpy as np
from scipy.ndimage import gaussian_filter, gaussian_filter1d

from calibration.arrays import Picture
from vision.detection import collars
from vision.detection.collars import CODES, PER_SLOT, STEPS, Floats, Reads
from vision.detection.palette import tones
from vision.kit.codes import SLOTS, Ink

FEWEST_TEACHERS = 8
"""Fewer markers show too few of the ways in which inks lie side by side."""

_BLURS = [
    gaussian_filter1d(np.eye(STEPS, dtype=np.float32), steps, mode="wrap")
    for steps in (0.7, 1, 1.4, 1.9, 2.5, 3.2)
]
"""From a crisp picture's to nearly a slot. A camera blurs hues more than lightness, so each picks its own."""
_INKS = np.eye(len(Ink), dtype=np.float32)[np.repeat(CODES, PER_SLOT, axis=1)]
"""Marker, step, and a 1 for the ink there."""
_HALVES = 2
"""A collar is compared at so many points to a slot, which together count as one observation."""
_LIGHTNESS = np.array([1, 0, 0], np.float32)
_SHADOWS = np.linspace(-0.6, 0.3, 7, dtype=np.float32)[:, None, None] * _LIGHTNESS
_CONTRASTS = np.array([0.75, 1.1], np.float32)
"""Against the teachers'. Shade and compression both take contrast away."""
_ROUNDS, _RIDGE, _LEAST_VARIANCE = 4, 0.1, 1e-4
_TAILS = 8
"""Student's degrees of freedom: a sword across a slot must not cost a code everything."""
_ROUGHER = 2.5
"""The teachers' misfit is measured on their best parts, and an unread collar fits worse."""
_TONE_BINS, _TONE_RANGES = (28, 40, 40), ((3, 5.8), (-1, 1), (-1, 1))
_UNSEEN_DENSITY = 1e-4


class Looks:
    """How each code looks in one view, as taught by the markers that have been read in it."""

    def __init__(self, view: Picture, teachers: Reads, radii: Floats) -> None:
        self._view, self._radii = view, radii
        looks, misfit = _fit(self._rings(teachers), teachers)
        looks = _by_halves(looks)
        self._usual = looks.mean((0, 1))
        self._turned = np.stack([np.roll(looks - self._usual, _HALVES * n, axis=1) for n in range(SLOTS)])
        self._misfit = _ROUGHER * misfit
        self._any_collar = np.cov(looks.reshape(-1, 3).T) + self._misfit

    def leads(self, reads: Reads) -> Floats:
        """The log odds of each read's code against the likeliest other code at that pose."""
        rings = _by_halves(self._rings(reads))
        clutter = _density_in(self._view, rings)
        return np.array([self._lead(*each) for each in zip(reads.markers, rings, clutter, strict=True)])

    def _lead(self, marker: int, ring: Floats, clutter: Floats) -> float:
        lit = ring - self._usual - _SHADOWS
        # What does not show this code is a part of any collar, or of anything else in view.
        by_chance = np.log((np.exp(_log_density(lit, self._any_collar)) + clutter) / 2 + _UNSEEN_DENSITY)
        own = _CONTRASTS[:, None, None, None] * self._turned[0, marker]
        fits = _best_arc(_log_density(lit - own, self._misfit) - by_chance)
        contrast, shadow = np.unravel_index(fits.argmax(), fits.shape)
        errors = lit[shadow] - _CONTRASTS[contrast] * self._turned
        scores = _best_arc(_log_density(errors, self._misfit) - by_chance[shadow])
        return float(scores[0, marker] - np.delete(scores, marker, axis=1).max()) / _HALVES

    def _rings(self, reads: Reads) -> Floats:
        outer = collars.sample(self._view, reads.places, reads.turns, self._radii)[:, 1:]
        return tones(outer.mean(1, dtype=np.float32))


def _fit(rings: Floats, teachers: Reads) -> tuple[Floats, Floats]:
    """Every code's tones round its collar, and the covariance of what the teachers differ from theirs by.

    Each round trusts less whatever fitted badly in the last, since that is a figure or a neighbour.
    """
    mixtures = [blur @ _INKS for blur in _BLURS]
    taught = [each[teachers.markers].reshape(-1, len(Ink)) for each in mixtures]
    trust: Floats = np.ones((*rings.shape[:2], 1), np.float32)
    shadows = (np.median(rings, axis=1, keepdims=True) - np.median(rings, axis=(0, 1))) * _LIGHTNESS
    for _ in range(_ROUNDS):
        seen, weights = (rings - shadows).reshape(-1, 3), trust.reshape(-1, 1)
        inks, losses = zip(*(_inks_that_mix_to(seen, shares, weights) for shares in taught), strict=True)
        best = np.argmin(losses, axis=0)
        looks = np.stack([mixtures[blur] @ inks[blur][:, tone] for tone, blur in enumerate(best)], -1)
        errors = rings - looks[teachers.markers]
        shadows = (trust * errors).sum(1, keepdims=True) / trust.sum(1, keepdims=True) * _LIGHTNESS
        errors = (errors - shadows).reshape(-1, 3)
        misfit = (weights * errors).T @ errors / weights.sum() + _LEAST_VARIANCE * np.eye(3)
        trust = (1 + _distances(errors, misfit) / 4).reshape(trust.shape) ** -1.5
    return looks.astype(np.float32), misfit


def _inks_that_mix_to(seen: Floats, shares: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Each ink's tones by least squares, and the loss in each tone. An ink that no teacher has is average."""
    mean = (weights * seen).sum(0) / weights.sum()
    weighted = (weights * shares).T
    inks = mean + np.linalg.solve(weighted @ shares + _RIDGE * np.eye(len(Ink)), weighted @ (seen - mean))
    return inks, (weights * (shares @ inks - seen) ** 2).sum(0)


def _by_halves(rings: Floats) -> Floats:
    return np.asarray(rings.reshape(len(rings), _HALVES * SLOTS, -1, 3).mean(2))


def _distances(errors: Floats, covariance: Floats) -> Floats:
    """Mahalanobis distances, squared."""
    whitened = errors.reshape(-1, 3) @ np.linalg.cholesky(np.linalg.inv(covariance)).astype(np.float32)
    return np.asarray(whitened**2 @ np.ones(3, np.float32)).reshape(errors.shape[:-1])


def _log_density(errors: Floats, covariance: Floats) -> Floats:
    peak = -float(np.log(np.linalg.det(2 * np.pi * covariance))) / 2
    return np.asarray(peak - (_TAILS + 3) / 2 * np.log1p(_distances(errors, covariance) / _TAILS))


def _density_in(view: Picture, wanted: Floats) -> Floats:
    """How common each of these tones is in the view."""
    everything = tones(view[::6, ::6].reshape(-1, 3).astype(np.float32))
    density, edges = np.histogramdd(everything, _TONE_BINS, _TONE_RANGES, density=True)
    bins = tuple(np.digitize(wanted[..., tone], each[1:-1]) for tone, each in enumerate(edges))
    return np.asarray(gaussian_filter(density, 0.8)[bins])


def _best_arc(odds: Floats) -> Floats:
    """The greatest sum of an unbroken stretch round the last axis: a run, or all but a run."""
    sums = np.cumsum(odds, axis=-1)
    run = (sums - np.minimum.accumulate(sums, axis=-1).clip(max=0)).max(-1)
    gap = (sums - np.maximum.accumulate(sums, axis=-1).clip(min=0)).min(-1)
    return np.asarray(np.maximum(run, sums[..., -1] - gap))
