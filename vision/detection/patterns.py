"""Compares collars with the codes by their pattern of lighter and darker, redder and bluer slots.

A pattern survives any printer, lamp and white balance, but a half-hidden marker only if its hidden slots
are known.
"""

import numpy as np

from calibration.arrays import Picture, Points
from vision.detection import collars
from vision.detection.collars import RADII, Floats, Reads
from vision.detection.palette import Palette, tones
from vision.kit.codes import SLOTS

FAINTEST_CONTRAST = 0.03
_MEAN_OF_EACH_CHANNEL = np.kron(np.full((SLOTS, SLOTS), 1 / SLOTS), np.eye(3)).astype(np.float32)
"""Averages each channel round a ring that is written as one row. `mean` is slow along a middle axis."""


def patterns_at(view: Picture, places: Points) -> Floats:
    """The pattern of the collar at each place. Their `collars.match` with `templates` is a correlation."""
    return _contrasts(_slots_at(view, places))


def templates(colours: Floats, *, mirrored: bool = False) -> Floats:
    """Every code at every turn, in inks of these colours."""
    patterns = _contrasts(colours[collars.CODES[:, ::-1] if mirrored else collars.CODES]) / (3 * SLOTS)
    return np.stack([np.roll(patterns, turns, axis=1) for turns in range(SLOTS)])


def pattern_lead(view: Picture, reads: Reads, palette: Palette, weights: Floats) -> Floats:
    """How much better each collar correlates with its own code than with any other, or how much worse.

    `weights` says how much each slot of each collar counts.
    """
    if not len(reads):
        return np.zeros(0)
    # The axes are: collar, channel, part of a slot turned, and slot or turned code.
    shares = (weights / weights.sum(1, keepdims=True)).astype(np.float32)[:, None, None]
    seen = tones(_slots_at(view, reads.places, reads.turns, palette.radii)).transpose(0, 3, 1, 2)
    seen = seen - (shares * seen).sum(-1, keepdims=True)
    printed = tones(palette.colours).T[:, collars.TURNED_CODES.reshape(-1, SLOTS).T]
    seen_spread = _spread((shares * seen**2).sum(-1, keepdims=True))
    printed_spread = _spread(shares @ printed**2 - (shares @ printed) ** 2)
    correlations = ((shares * seen / seen_spread) @ printed / printed_spread).mean(1)
    likeness = correlations.reshape(len(reads), collars.STEPS, len(collars.CODES))
    is_own = reads.markers[:, None] == np.arange(len(collars.CODES))
    return np.asarray(likeness[:, 0][is_own] - np.where(is_own, -1, likeness.max(1)).max(1))


def _slots_at(view: Picture, places: Points, turns: Floats | None = None, radii: Floats = RADII) -> Floats:
    _inner, middle, outer = collars.sample(view, places, turns, radii).swapaxes(0, 1)
    return collars.by_slot(np.add(middle, outer, dtype=np.float32) / 2)


def _spread(variance: Floats) -> Floats:
    return np.asarray(np.sqrt(variance.clip(min=FAINTEST_CONTRAST**2)))


def _contrasts(slots: Floats) -> Floats:
    """Lightness and two hues round the ring, each to a mean of 0 and a spread of 1."""
    opponents = tones(slots.reshape(-1, 3)).reshape(-1, 3 * SLOTS)
    opponents -= opponents @ _MEAN_OF_EACH_CHANNEL
    return np.asarray(opponents / _spread(opponents**2 @ _MEAN_OF_EACH_CHANNEL)).reshape(slots.shape)
