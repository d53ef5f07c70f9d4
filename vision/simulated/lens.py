"""The simulated webcam's true geometry. Places are millimetres east, north and up from the table's corner."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import MM_PER_INCH, Points
from vision.simulated.layout import TABLE_INCHES

WIDTH, HEIGHT = 1920, 1080
TABLE_MM = TABLE_INCHES * MM_PER_INCH
_FOCAL_PX = 1230.0
_BARREL = -0.06
_TILT, _ROLL = np.radians([8.0, 1.1])
_MIDDLE = np.array([WIDTH - 1, HEIGHT - 1]) / 2
_TURN = cv2.Rodrigues(np.array([0, 0, _ROLL]))[0] @ cv2.Rodrigues(np.array([np.pi - _TILT, 0, 0]))[0]
EYE = np.array([TABLE_MM / 2, TABLE_MM / 2 - 32, 0]) - 1490 * _TURN[2]


def project(places: ArrayLike) -> Points:
    """The pixels at which these places appear."""
    seen = (np.asarray(places) - EYE) @ _TURN.T
    ray = seen[..., :2] / seen[..., 2:]
    return np.asarray(_MIDDLE + _FOCAL_PX * ray * _bend(ray))


def surface_under(pixels: Points) -> Points:
    """Where these pixels' rays meet the plane of the table."""
    bent = ray = (pixels - _MIDDLE) / _FOCAL_PX
    for _ in range(5):
        ray = bent / _bend(ray)
    heading = ray @ _TURN[:2] + _TURN[2]
    return np.asarray(EYE[:2] - heading[..., :2] * EYE[2] / heading[..., 2:])


def px_per_mm(places: ArrayLike) -> Points:
    return np.asarray(_FOCAL_PX / ((np.asarray(places) - EYE) @ _TURN[2]))


def on_table(local: ArrayLike, centre: tuple[float, float], facing: float) -> Points:
    """Places given right, ahead and up from a thing that stands at `centre` (in inches)."""
    east, north = np.sin(np.radians(facing)), np.cos(np.radians(facing))
    turned = np.asarray(local) @ np.array([[north, -east, 0], [east, north, 0], [0, 0, 1]])
    return np.asarray(turned + np.array([*centre, 0]) * MM_PER_INCH)


def _bend(ray: Points) -> Points:
    return np.asarray(1 + _BARREL * (ray[..., :1] ** 2 + ray[..., 1:] ** 2))
