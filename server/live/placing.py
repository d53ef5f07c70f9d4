"""Sightings as poses on the table, allowing for hills and upper floors."""

from collections.abc import Iterable

import shapely

from calibration.heights import Viewpoint
from rules.game.fighter import MarkerId
from rules.game.layout import Layout
from rules.table import Pose
from vision.tracking.watcher import Sighting


def poses_of(sightings: Iterable[Sighting], layout: Layout, camera: Viewpoint | None) -> dict[MarkerId, Pose]:
    """A model stands on the highest piece that it could be standing on."""
    raised = sorted((piece for piece in layout.pieces if piece.height), key=lambda piece: -piece.height)
    floors = [(shapely.Polygon(piece.polygon), piece.height) for piece in raised]

    def place(x: float, y: float) -> tuple[float, float]:
        guesses = ((floor, camera.lowered(x, y, height)) for floor, height in floors) if camera else ()
        return next((at for floor, at in guesses if shapely.contains_xy(floor, *at)), (x, y))

    return {sighting.marker: Pose(*place(sighting.x, sighting.y), sighting.facing) for sighting in sightings}
