"""Markers with no colour, as from a black-and-white printer. Their codes show only in grey."""

from functools import cache

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.errors import N_
from vision.detection.collars import CODES, MARKER_PX, PER_SLOT, RADII, STEPS, sample
from vision.detection.first_look import first_look

NO_COLOUR = N_(
    "The markers have no colour, and cannot be read without it; print them in colour, and check that the"
    " camera's picture is in colour too."
)
_LEAST_SPOKINESS = 0.3
"""1 if every edge in a ring points at its middle, and 0 for a mat's pattern."""
_NOISE = 400
"""The squared slope of a plain surface, which must not pass for spokes."""
_MOST_TINT = 0.035
"""How far a channel's share of the light varies round a grey ring."""
_GREYS = np.array([0.55, 0.33, 1, 0, 0.8, 0.4])
"""How light each `Ink` looks. A plate's lettering brings it nearer to the middle."""
_LEAST_LIKENESS = 0.9
"""Only the plainest markers reach this, and a patterned mat hardly ever."""
_SLOWEST_WAVE, _FASTEST_WAVE = 3, 12
"""Times round a ring. Any corner or shadow makes slower ones, and blur takes faster ones."""
_NUDGES = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
_FEWEST_MARKERS = 5
_PIXELS_TO_A_MARKER = 300_000
"""A larger mat has more chance likenesses, so more markers are asked of it."""


def markers_have_no_colour(view: Picture) -> bool:
    """Whether a top view shows several markers, and most of them are grey."""
    if len(first_look(view)) >= _FEWEST_MARKERS:  # which is far quicker
        return False
    places = _markers(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY))
    rings = sample(view, places)[:, 1].astype(float) + 1
    tints = (rings / rings.sum(2, keepdims=True)).std(1).max(1)
    grey = int((tints < _MOST_TINT).sum())
    return grey >= max(_FEWEST_MARKERS, view[..., 0].size / _PIXELS_TO_A_MARKER) and grey > len(places) / 2


def _markers(grey: Picture) -> Points:
    """The pixels round which light and dark follow some marker's code."""
    wheels = _wheels(grey)
    likeness = [(_waves(sample(grey, wheels + nudge)).mean(1) @ _codes().T).max(1) for nudge in _NUDGES]
    return np.asarray(wheels[np.max(likeness, axis=0) > _LEAST_LIKENESS])


@cache
def _codes() -> Points:
    """Every marker's greys, at every turn."""
    rings = np.repeat(_GREYS[CODES], PER_SLOT, axis=1)
    return _waves(np.vstack([np.roll(rings, turn, axis=1) for turn in range(STEPS)]))


def _waves(rings: Picture) -> Points:
    """The part of each ring that a code makes, at a length of 1."""
    spectrum = np.fft.rfft(rings)[..., _SLOWEST_WAVE : _FASTEST_WAVE + 1]
    waves = np.concatenate([spectrum.real, spectrum.imag], -1).astype(np.float32)
    return np.asarray(waves / np.linalg.norm(waves, axis=-1, keepdims=True).clip(min=1e-6))


def _wheels(picture: Picture) -> Points:
    """The pixels round which edges run like spokes, at a collar's distance."""
    grey = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), 0.8)
    across, down = cv2.Sobel(grey, -1, 1, 0), cv2.Sobel(grey, -1, 0, 1)
    reach = int(RADII[-1]) + 1
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    ring = (np.hypot(x, y) >= RADII[0]) & (np.hypot(x, y) <= RADII[-1])
    weights, twice = ring / ring.sum(), 2 * np.arctan2(y, x)
    upright, slanted = down**2 - across**2, 2 * across * down
    spokes = _summed(upright, weights * np.cos(twice)) - _summed(slanted, weights * np.sin(twice))
    # A straight edge points at every spot along it, but a wheel's edges run all ways.
    one_way = np.hypot(_summed(upright, weights), _summed(slanted, weights))
    spokiness = (spokes - one_way) / (_summed(across**2 + down**2, weights) + _NOISE)
    is_peak = spokiness == cv2.dilate(spokiness, np.ones((int(MARKER_PX / 2),) * 2, np.uint8))
    return np.argwhere(is_peak & (spokiness > _LEAST_SPOKINESS))[:, ::-1].astype(float)


def _summed(values: Picture, weights: Points) -> Points:
    return np.asarray(cv2.filter2D(values, -1, weights))
