"""Tells where the mat shows, and where terrain hides it. A piece that is not found may be under an arm."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.terrain.clutter import without_clutter
from vision.terrain.cover import covered
from vision.terrain.look import Look
from vision.terrain.mat import laid_under
from vision.tracking.observation import Outline


@dataclass(frozen=True, eq=False)
class Showing:
    """One look at the table, against the picture of a look at the bare mat."""

    look: Look
    bare: Picture

    def hidden_share(self, outline: Outline) -> float:
        """How much of the mat in an outline is hidden, by anything at all."""
        corners = self.look.top_view.to_pixels(np.array(outline)).round().astype(np.int32)
        inside = cv2.fillPoly(np.zeros(self._hidden.shape, np.uint8), [corners], (1,))
        return cv2.mean(self._hidden.view(np.uint8), inside)[0]

    @cached_property
    def hidden_by_terrain(self) -> Picture:
        return without_clutter(self._hidden, self.look, self._under)

    @cached_property
    def _under(self) -> Picture:
        return laid_under(self.look.picture, self.bare)

    @cached_property
    def _hidden(self) -> Picture:
        return covered(self.look.picture, self._under)
