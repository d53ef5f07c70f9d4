"""The simulated projector's true geometry."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Points
from vision.kit.shapes import Spot

PAGE_ASPECT = 16 / 9


@dataclass(frozen=True)
class Mount:
    """Where a projector hangs, in inches. As it comes, it lights the whole table from the south."""

    at: tuple[float, float, float] = (24, -14, 80)
    aim: Spot = (24, 22)
    throw_ratio: float = 0.95
    """Its distance over its picture's width."""
    turn: float = 0
    """In degrees about its own axis. At none, the top of the page lies to the north."""
    mirrored: bool = False

    def to_page(self, places: Points) -> Points:
        """The shares of the page whose light passes through these places, in inches east, north and up."""
        ahead = np.subtract((*self.aim, 0), self.at)
        ahead = ahead / np.linalg.norm(ahead)
        east = np.cross(ahead, (0, 1, 0))
        east /= np.linalg.norm(east)
        south, cos, sin = np.cross(ahead, east), np.cos(np.radians(self.turn)), np.sin(np.radians(self.turn))
        seen = (places - self.at) @ np.array([cos * east + sin * south, cos * south - sin * east, ahead]).T
        spread = self.throw_ratio * np.array([-1 if self.mirrored else 1, PAGE_ASPECT])
        return np.asarray(0.5 + spread * seen[..., :2] / seen[..., 2:])
