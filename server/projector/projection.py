"""One picture of the projector's, both as its page draws it and as the pipeline is told of it."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from calibration.alignment import Alignment
from calibration.arrays import Picture
from calibration.model import TableSize
from rules.table import Point
from server.projector.by_hand import Marks
from vision.tracking.observation import NO_LIGHT, Light

_SMALLEST_AREA = 0.02
"""In square inches. Anything less is a crumb that the shade has left over."""
_ANYWHERE = Light(is_pattern=True)
"""The light of a projector that is being aligned: nobody knows yet where it falls."""


@dataclass(frozen=True, eq=False)
class Projection:
    light: Light = NO_LIGHT
    areas: tuple[list[Point], ...] = ()
    """Those of `light`, as shares of the page."""
    pattern: Picture | None = None
    marks: Marks | None = None
    version: str = field(default_factory=lambda: secrets.token_hex(4))

    @classmethod
    def of_shapes(cls, shapes: BaseGeometry, alignment: Alignment, table: TableSize) -> Self:
        reach = shapely.MultiPoint(alignment.lit_part(table)).convex_hull
        parts = (part for part in _polygons(shapes.intersection(reach)) if part.area > _SMALLEST_AREA)
        outlines = [np.array(solid.exterior.coords[:-1]) for part in parts for solid in _without_holes(part)]
        if not outlines:
            return cls()
        return cls(
            Light(areas=tuple(tuple(map(tuple, outline.tolist())) for outline in outlines)),
            tuple(list(map(tuple, alignment.to_page(each, table).round(5).tolist())) for each in outlines),
        )

    @classmethod
    def of_pattern(cls, pattern: Picture) -> Self:
        return cls(_ANYWHERE, pattern=pattern)

    @classmethod
    def of_marks(cls, marks: Marks) -> Self:
        return cls(_ANYWHERE, marks=marks)


DARK = Projection()


def _polygons(shapes: BaseGeometry) -> list[Polygon]:
    return [part for part in shapely.get_parts(shapes) if isinstance(part, Polygon) and not part.is_empty]


def _without_holes(area: Polygon) -> Iterator[Polygon]:
    """Cuts an area into parts that have no holes, so that whoever draws it need only fill outlines."""
    if not area.interiors:
        yield area
        return
    west, south, east, north = area.bounds
    cut = area.interiors[0].centroid.x
    for half in shapely.box(west, south, cut, north), shapely.box(cut, south, east, north):
        for part in _polygons(area.intersection(half)):
            yield from _without_holes(part)
