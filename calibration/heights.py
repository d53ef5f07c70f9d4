"""Where the camera hangs, and so where a model on a hill really stands.

Only the table's surface is true in the picture. Whatever is raised appears shifted away from the camera.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar

from calibration.arrays import Points
from calibration.model import Calibration

_LEAST_TILT_DEG = 10
"""Looking straighter down than this, a near camera with a wide lens looks just like a far one."""
_USUAL_HEIGHT_IN = 55
_FOCAL_LENGTHS = 0.4, 8.0
"""In half diagonals of the picture."""
_BELIEVABLE_FOCAL_LENGTHS = _FOCAL_LENGTHS[0] * 1.1, _FOCAL_LENGTHS[1] / 2


@dataclass(frozen=True)
class Viewpoint:
    x: float
    y: float
    height: float

    def lowered(self, x: float, y: float, height: float) -> tuple[float, float]:
        """Where something this far above the table stands, given where it appears."""
        share = 1 - height / self.height
        return self.x + (x - self.x) * share, self.y + (y - self.y) * share

    def raised(self, x: float, y: float, height: float) -> tuple[float, float]:
        """Where something this far above the table appears, given where it stands."""
        share = 1 - height / self.height
        return self.x + (x - self.x) / share, self.y + (y - self.y) / share


def viewpoint(calibration: Calibration, height: float | None = None) -> Viewpoint | None:
    """Where the camera hangs. None if the picture does not give its height away, and none is given."""
    homography = calibration.homography()

    def misfit(focal: float) -> float:
        east, north, _ = _axes(homography, focal)
        if height:
            return abs(_camera(homography, focal).height - height)
        return float((east @ north) ** 2 + (east @ east - north @ north) ** 2 / 4)

    focal = float(minimize_scalar(misfit, bounds=_FOCAL_LENGTHS, method="bounded").x)
    east, north, _ = _axes(homography, focal)
    tilt = np.degrees(np.arcsin(min(1, np.hypot(east[2], north[2]))))
    shortest, longest = _BELIEVABLE_FOCAL_LENGTHS
    picture_tells = tilt >= _LEAST_TILT_DEG and shortest < focal < longest
    return _camera(homography, focal) if height or picture_tells else None


def likely_viewpoint(calibration: Calibration, height: float | None = None) -> Viewpoint:
    """As `viewpoint`, with a usual height where there is no other. That will do to tell how things lean."""
    camera = viewpoint(calibration, height) or viewpoint(calibration, _USUAL_HEIGHT_IN)
    assert camera
    return camera


def _axes(homography: Points, focal: float) -> Points:
    """The table's east, north and origin as the camera has them."""
    axes = homography / np.array([[focal], [focal], [1]])
    return np.asarray((axes / np.linalg.norm(axes[:, :2], axis=0).mean()).T)


def _camera(homography: Points, focal: float) -> Viewpoint:
    east, north, origin = _axes(homography, focal)
    x, y, height = np.linalg.solve(np.column_stack([east, north, np.cross(east, north)]), -origin).tolist()
    return Viewpoint(x, y, abs(height))
