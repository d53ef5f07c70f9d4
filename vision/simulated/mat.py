"""The printed mat."""

import numpy as np

from calibration.arrays import Picture

MAT_PX = 1220


def painted_mat() -> Picture:
    return np.full((MAT_PX, MAT_PX, 3), (56, 98, 80), np.uint8)
