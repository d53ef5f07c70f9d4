"""Compares collars with the codes by their pattern of lighter and darker, redder and bluer slots.

A pattern survives any printer, lamp and white balance, but not a half-hidden marker.
"""

import numpy as np

from calibration.arrays import Picture, Points
from vision.detection import collars
from vision.detection.collars import Floats, Reads
from vision.detection.palette import Palette, tones
from vision.kit.codes import SLOTS

FAINTEST_CONTRAST = 0.03
_MEAN_OF_EACH_CHANNEL = np.kron(np.full((SLOTS, SLOTS), 1 / SLOTS), np.eye(3)).astype(np.float32)
"""Averages each channel round a ring that is written as one row. `mean` is slow along a middle axis."""


def patterns_at(view: Picture, places: Points, turns: Floats | None = None) -> Floats:
    """The pattern of the collar at each place. Their `collars.match` with `templates` is a correlation."""
    _inner, middle, outer = collars.sample(view, places, turns).swapaxes(0, 1)
    steps = np.add(middle, outer, dtype=np.float32) / 2
    return _contrasts(collars.by_slot(steps))


def templates(colours: Floats, *, mirrored: bool = False) -> Floats:
    """Every code at every turn, in inks of these colours."""
    patterns = _contrasts(colours[collars.CODES[:, ::-1] if mirrored else collars.CODES]) / (3 * SLOTS)
    return np.stack([np.roll(patterns, turns, axis=1) for turns in range(SLOTS)])


def pattern_lead(view: Picture, reads: Reads, palette: Palette) -> Floats:
    """How much better each collar correlates with its own code than with any other, or how much worse."""
    if not len(reads):
        return np.zeros(0)
    likeness = collars.match(patterns_at(view, reads.places, reads.turns), templates(palette.colours))
    is_own = reads.markers[:, None] == np.arange(len(collars.CODES))
    return np.asarray(likeness[:, 0][is_own] - np.where(is_own, -1, likeness.max(1)).max(1))


def _contrasts(slots: Floats) -> Floats:
    """Lightness and two hues round the ring, each to a mean of 0 and a spread of 1."""
    opponents = tones(slots.reshape(-1, 3)).reshape(-1, 3 * SLOTS)
    opponents -= opponents @ _MEAN_OF_EACH_CHANNEL
    spread = np.sqrt(opponents**2 @ _MEAN_OF_EACH_CHANNEL)
    return np.asarray(opponents / np.maximum(spread, FAINTEST_CONTRAST)).reshape(slots.shape)
