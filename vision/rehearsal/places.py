"""Places on a plane as x + iy, which one multiplication turns and scales."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.arrays import Points

Places = NDArray[np.complexfloating[Any, Any]]


def as_places(points: Points) -> Places:
    return np.asarray(points @ (1, 1j))


def as_points(places: Places) -> Points:
    return np.stack([places.real, places.imag], -1)
