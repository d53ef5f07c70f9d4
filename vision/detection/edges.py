"""Counts the edges between slots that show as a marker's code says they should.

Patches of ink-like colour are common on a table. A run of the right edges, 24 degrees apart, is not.
"""

import numpy as np

from calibration.arrays import Picture
from vision.detection import collars
from vision.detection.collars import Floats, Reads
from vision.detection.palette import Palette, tones
from vision.kit.codes import SLOTS


def edges_shown(view: Picture, reads: Reads, palette: Palette, explained: Floats | None = None) -> Floats:
    """How many of each marker's 14 edges show. One that is too weak, strong or off in hue counts in part.

    `explained` is the share of each slot that is another marker's. An edge between two such is that one's.
    """
    outer = collars.sample(view, reads.places, reads.turns, palette.radii)[:, 1:].astype(np.float32)
    middles = (outer[:, :, 1 :: collars.PER_SLOT] + outer[:, :, 2 :: collars.PER_SLOT]) / 2
    printed = palette.colours[collars.CODES[reads.markers]].reshape(len(reads), 1, SLOTS, 3)
    seen, expected = (np.diff(tones(slots), axis=2) for slots in (middles, printed))
    fit = 1 - ((seen - expected) ** 2).sum(-1) / ((expected**2).sum(-1) + 1e-6)
    own = 1 if explained is None else 1 - np.minimum(explained[:, 1:], explained[:, :-1])
    return np.asarray((own * fit.mean(1).clip(min=0)).sum(1))
