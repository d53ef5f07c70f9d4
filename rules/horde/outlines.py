"""A zombie's senses as shapes to draw."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rules.geometry import Vectors, base_corners, centre, coordinates, directions, heading
from rules.horde.scenery import Piece, scenery_of
from rules.horde.sight import HALF_ARC
from rules.table import Model, Point, Table

_SLIVER = 1e-4  # square inches: a part of the view no larger is not drawn


def field_of_view(table: Table, zombie: Model) -> list[tuple[Point, ...]]:
    """The parts of the table that a zombie can see, as polygons without holes."""
    eye, scenery = centre(zombie), scenery_of(table)
    far = 2 * (abs(scenery.size) + abs(eye))
    view: BaseGeometry = shapely.box(0, 0, table.width, table.depth)
    if not table.house_rules.all_round_sight:
        rim = eye + far * heading(zombie.pose.facing) * np.exp([1j * HALF_ARC, -1j * HALF_ARC])
        view = view.intersection(shapely.Polygon(coordinates(np.append(rim, eye))))
    screens = [
        piece for piece in scenery.screens.each if not shapely.intersects_xy(piece.shape, *zombie.pose.at)
    ]
    view = view.difference(shapely.union_all([_shadow(piece, eye, far) for piece in screens]))
    return [outline for part in shapely.get_parts(view) if part.area > _SLIVER for outline in _outlines(part)]


def earshot(table: Table, hero: Model) -> tuple[Point, ...]:
    """The outline that a zombie's base must touch to hear the hero's noise."""
    return _outlines(shapely.Polygon(base_corners(hero)).buffer(table.house_rules.hearing))[0]


def _shadow(piece: Piece, eye: complex, far: float) -> BaseGeometry:
    """The area that a piece hides from an eye.

    A piece never hides a hero who stands in it, so one that can be entered does not shade itself.
    """
    rays: Vectors = directions(piece.edges - eye)
    middles = directions(rays.sum(axis=1, keepdims=True))
    beyond = eye + np.hstack([rays, middles]) * (far + np.abs(piece.edges - eye).max())
    corners = coordinates(np.hstack([piece.edges, beyond]))
    shadows = np.asarray(shapely.convex_hull(shapely.multipoints(corners)))
    shadow = shapely.union_all(shadows[shapely.area(shadows) > 0])
    return shadow if piece.terrain.blocks_movement else shadow.difference(piece.shape)


def _outlines(polygon: shapely.Polygon) -> list[tuple[Point, ...]]:
    """The polygon's outline or, if it has holes, those of the triangles that make it up."""
    parts = [polygon]
    if polygon.interiors:
        parts = list(shapely.get_parts(shapely.constrained_delaunay_triangles(polygon)))
    return [tuple((x, y) for x, y in part.exterior.coords[:-1]) for part in parts]
