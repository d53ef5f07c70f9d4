"""The scenery's models."""

import numpy as np

from calibration.arrays import MM_PER_INCH
from vision.simulated.layout import Scenery
from vision.simulated.sculpt import Sculpture, Solid


def build(piece: Scenery) -> Solid:
    model = Sculpture(piece.centre, 0, seed=0)
    foot = (np.array(piece.outline) - piece.centre) * MM_PER_INCH
    model.block(foot, 0, 40 if piece.blocks_sight else 4, (140, 136, 126))
    return model.photograph()
