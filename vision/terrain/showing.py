"""Tells whether the mat shows in an outline. A piece that is not found may only be under an arm."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.terrain.cover import covered
from vision.terrain.look import Look
from vision.terrain.mat import laid_under
from vision.tracking.observation import Outline


@dataclass(frozen=True, eq=False)
class Showing:
    """One look at the table, against the picture of the bare mat."""

    look: Look
    bare: Picture

    def hidden_share(self, outline: Outline) -> float:
        """How much of the mat in an outline is hidden, by anything at all."""
        corners = self.look.top_view.to_pixels(np.array(outline)).round().astype(np.int32)
        inside = np.zeros(self._hidden.shape, np.uint8)
        cv2.fillPoly(inside, [corners], (1,))
        return cv2.mean(self._hidden, inside)[0]

    @cached_property
    def _hidden(self) -> Picture:
        return covered(self.look.picture, laid_under(self.look.picture, self.bare)).astype(np.uint8)
