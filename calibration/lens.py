"""The camera's lens. Its coordinates run from the picture's centre, and reach 1 at the picture's corners.

So they hold for every resolution of one camera. Distortion is the one-term division model, which
inverts in closed form.
"""

import numpy as np

from calibration.arrays import Points

FrameSize = tuple[int, int]
"""Width and height in pixels."""
WIDEST_BARREL, MOST_PINCUSHION = -0.5, 0.15
"""A measure beyond these is a mistake, not a lens."""


def from_pixels(pixels: Points, size: FrameSize, barrel: float) -> Points:
    """Where these pixels would be through a lens that kept straight lines straight."""
    bent = (pixels - (np.array(size) - 1) / 2) / (np.hypot(*size) / 2)
    return np.asarray(bent / (1 + barrel * _squared_radius(bent)))


def to_pixels(straight: Points, size: FrameSize, barrel: float) -> Points:
    root = np.sqrt(np.maximum(1 - 4 * barrel * _squared_radius(straight), 0))
    return np.asarray(straight * (np.hypot(*size) / (1 + root)) + (np.array(size) - 1) / 2)


def project(homography: Points, points: Points) -> Points:
    lifted = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(lifted[..., :2] / lifted[..., 2:])


def _squared_radius(points: Points) -> Points:
    return np.asarray(points[..., :1] ** 2 + points[..., 1:] ** 2)
