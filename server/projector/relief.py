"""Light on hills and upper floors: where it must be aimed, and where the camera then sees it."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from calibration.heights import Viewpoint
from rules.game.layout import Layout
from vision.aligning import Floor

_FLAT_BEYOND_IN = 1.5
"""Nearer to a piece than this, light may fall on its eaves, or be hidden behind them."""


class Patch(NamedTuple):
    """Light that is to fall at one height."""

    area: BaseGeometry
    height: float

    def on_the_mat_from(self, eye: Viewpoint | None) -> BaseGeometry:
        """Where a lamp must aim to light the patch, or where a camera sees it."""
        if eye is None or not 0 < self.height < eye.height:
            return self.area
        spread = eye.height / (eye.height - self.height)
        return scale(self.area, spread, spread, origin=(eye.x, eye.y))


def floors_of(layout: Layout) -> list[Floor]:
    """The raised pieces, highest first."""
    floors = (Floor(shapely.Polygon(piece.polygon), piece.height) for piece in layout.pieces if piece.height)
    return sorted(floors, key=lambda floor: -floor.height)


def patches(shapes: BaseGeometry, layout: Layout, lamp: Viewpoint | None) -> Iterator[Patch]:
    """The shapes, by the height at which each part lies. With no `lamp` to aim by, hills stay unlit."""
    floors = floors_of(layout)
    for level, (outline, height) in enumerate(floors):
        if lamp and height < lamp.height:
            yield _unshaded(Patch(shapes.intersection(outline), height), floors[:level], lamp)
        shapes = shapes.difference(outline)
    yield _unshaded(Patch(shapes, 0), floors, lamp)


def open_ground(layout: Layout) -> BaseGeometry:
    """Where light surely falls on the mat itself, and in the camera's view."""
    near = [shapely.Polygon(p.polygon).buffer(_FLAT_BEYOND_IN + p.height, 2) for p in layout.pieces]
    return shapely.box(0, 0, layout.width, layout.depth).difference(shapely.union_all(near))


def _unshaded(patch: Patch, floors: list[Floor], lamp: Viewpoint | None) -> Patch:
    """The patch, less what lies in a higher floor's shadow: that light would fall on the floor instead."""
    area = patch.area
    for outline, height in floors:
        if lamp and patch.height < height < lamp.height:
            above = Viewpoint(lamp.x, lamp.y, lamp.height - patch.height)
            area = area.difference(Patch(outline, height - patch.height).on_the_mat_from(above))
    return Patch(area, patch.height)
