"""How a figure lies when it is knocked over."""

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Points
from vision.kit.codes import MARKER_MM

_FIGURE_MM = 30
_RIM = np.array([MARKER_MM / 2, 0, 0])
_TILT = np.arctan2(_FIGURE_MM, MARKER_MM / 2)
_ROLL = np.array([(np.cos(_TILT), 0, -np.sin(_TILT)), (0, 1, 0), (np.sin(_TILT), 0, np.cos(_TILT))])


def tipped(local: ArrayLike) -> Points:
    """Places on a figure, once it has rolled to its right over its marker's rim and rests on its head."""
    places = (np.asarray(local) - _RIM) @ _ROLL + _RIM
    places[..., 2] = places[..., 2].clip(min=0)
    return np.asarray(places)
