"""One picture of the projector's, both as its page draws it and as the pipeline is told of it."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from calibration.alignment import Alignment
from calibration.arrays import Picture, Points
from calibration.heights import Viewpoint
from rules.game.layout import Layout
from rules.table import Point
from server.projector.by_hand import Marks
from server.projector.relief import open_ground, patches
from vision.tracking.observation import NO_LIGHT, Light, Outline

_SMALLEST_AREA = 0.02
"""In square inches. Anything less is a crumb that the shade has left over."""
_ANYWHERE = Light(is_pattern=True)
"""The light of a projector that is being aligned: nobody knows yet where it falls."""


@dataclass(frozen=True, eq=False)
class Projection:
    light: Light = NO_LIGHT
    areas: tuple[list[Point], ...] = ()
    """The areas of `light`, as shares of the page."""
    on_open_ground: tuple[Outline, ...] = ()
    """The part of `light` by which to tell that the projector has not moved."""
    pattern: Picture | None = None
    marks: Marks | None = None
    version: str = field(default_factory=lambda: secrets.token_hex(4))

    @classmethod
    def of_shapes(
        cls, shapes: BaseGeometry, alignment: Alignment, layout: Layout, camera: Viewpoint | None
    ) -> Self:
        table = layout.width, layout.depth
        reach = shapely.MultiPoint(alignment.lit_part(table)).convex_hull
        lit = shapes.intersection(reach)
        by_height = list(patches(lit, layout, alignment.lamp))
        aimed = _outlines(patch.on_the_mat_from(alignment.lamp) for patch in by_height)
        if not aimed:
            return cls()
        return cls(
            Light(lit_areas(patch.on_the_mat_from(camera) for patch in by_height)),
            tuple(list(map(tuple, alignment.to_page(each, table).round(5).tolist())) for each in aimed),
            lit_areas([lit.intersection(open_ground(layout))]),
        )

    @classmethod
    def of_pattern(cls, pattern: Picture) -> Self:
        return cls(_ANYWHERE, pattern=pattern)

    @classmethod
    def of_marks(cls, marks: Marks) -> Self:
        return cls(_ANYWHERE, marks=marks)


DARK = Projection()


def _outlines(shapes: Iterable[BaseGeometry]) -> list[Points]:
    parts = (part for shape in shapes for part in _polygons(shape) if part.area > _SMALLEST_AREA)
    return [np.array(solid.exterior.coords[:-1]) for part in parts for solid in _without_holes(part)]


def lit_areas(shapes: Iterable[BaseGeometry]) -> tuple[Outline, ...]:
    return tuple(tuple(map(tuple, outline.tolist())) for outline in _outlines(shapes))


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
