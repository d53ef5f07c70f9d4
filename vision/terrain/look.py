"""What goes into the search for terrain, and what comes out of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from calibration.arrays import Picture, Points
from calibration.heights import Viewpoint, likely_viewpoint
from calibration.model import Calibration
from calibration.top_view import TopView, top_view
from vision.tracking.observation import Outline, Sighting

Kind = Literal["building", "high_wall", "low_wall", "fence", "wood", "pond", "hill"]


@dataclass(frozen=True, eq=False)
class Look:
    """One picture of the table, straightened. Whatever stands up leans away from the camera in it."""

    picture: Picture
    top_view: TopView
    camera: Viewpoint
    models: Points
    """Where markers were read in it, in inches."""

    @classmethod
    def at(
        cls, frame: Picture, calibration: Calibration, models: Points, camera_height: float | None = None
    ) -> "Look":
        view = top_view(calibration)
        camera = likely_viewpoint(calibration, camera_height)
        return cls(view.straighten(frame), view, camera, models)


@dataclass(frozen=True)
class Found:
    """A piece of terrain, as the camera guesses it."""

    kind: Kind
    foot: Outline
    """In inches."""
    height: float = 0
    """How far above the table a model on it stands."""


def places_of(sightings: Iterable[Sighting]) -> Points:
    return np.array([(each.x, each.y) for each in sightings]).reshape(-1, 2)
