"""How a figure lies when it is knocked over."""

import numpy as np

from calibration.arrays import Points
from vision.kit.codes import MARKER_MM
from vision.simulated.lens import EYE

_FIGURE_MM = 36
_TILT = np.arctan2(_FIGURE_MM, MARKER_MM / 2)
_DRAWN_BACK_MM = 24
"""So that it lies across the place where it stood."""
_UP = np.array([0, 0, 1])


def tipped(places: Points, foot: Points) -> Points:
    """Places on a figure, once it has rolled over its marker's rim and rests on its head.

    It falls away from the camera, which then sees the marker too nearly edge on to read it.
    """
    away = _way_it_falls(foot)
    rim = foot + away * MARKER_MM / 2
    out, up = (places - rim) @ away, places[..., 2]
    further = out * (np.cos(_TILT) - 1) + up * np.sin(_TILT) - _DRAWN_BACK_MM
    height = (up * np.cos(_TILT) - out * np.sin(_TILT)).clip(min=0)
    return np.asarray(places + further[..., None] * away + (height - up)[..., None] * _UP)


def _way_it_falls(foot: Points) -> Points:
    bearing = np.arctan2(*(foot - EYE)[:2])
    return np.array([np.sin(bearing), np.cos(bearing), 0])
