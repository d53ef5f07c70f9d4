"""Terrain as valid shapes, and the floor that it leaves for a base of a given size."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from rules.geometry import Indices, Vectors, point, vectors
from rules.orders import Order
from rules.table import Point, Table, Terrain

Outlines = tuple[tuple[Point, ...], ...]

_HAIRLINE = 0.01  # how far an outline with no area is thickened
_FLOORS_KEPT = 32
# Shapely draws a round corner inside the true circle: by up to 4.3% with four sides to a quarter.
_WIDENING = 1.05


@dataclass(frozen=True, eq=False)
class Piece:
    terrain: Terrain
    shape: BaseGeometry

    @cached_property
    def _bounds(self) -> tuple[float, float, float, float]:
        return self.shape.bounds

    def is_clear_of(self, start: complex, end: complex, reach: float) -> bool:
        """Whether a leg keeps more than `reach` to one side of the piece's box, which is quick to tell."""
        west, south, east, north = self._bounds
        return (
            max(start.real, end.real) < west - reach
            or min(start.real, end.real) > east + reach
            or max(start.imag, end.imag) < south - reach
            or min(start.imag, end.imag) > north + reach
        )

    @cached_property
    def rings(self) -> list[Vectors]:
        """The piece's outlines, each with the piece on its left and its first point repeated at the end."""
        parts = shapely.get_parts(shapely.orient_polygons(shapely.remove_repeated_points(self.shape)))
        return [vectors(shapely.get_coordinates(ring)) for ring in shapely.get_rings(parts)]

    @cached_property
    def edges(self) -> Vectors:
        """A row for each edge, holding its two ends."""
        return np.concatenate([np.column_stack([ring[:-1], ring[1:]]) for ring in self.rings])


class Pieces:
    """Several pieces as arrays. A circle round each rules most of them out of any test cheaply."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.each = tuple(pieces)
        self.shapes = np.array([piece.shape for piece in self.each], object)
        west, south, east, north = shapely.bounds(self.shapes).T
        self.centres = (west + east + (south + north) * 1j) / 2
        self.spreads = np.hypot(east - west, north - south) / 2

    @cached_property
    def edges(self) -> Vectors:
        """The edges of every piece, one piece after another."""
        return np.concatenate([piece.edges for piece in self.each])

    @cached_property
    def edge_counts(self) -> Indices:
        return np.array([len(piece.edges) for piece in self.each], np.intp)


class Scenery:
    def __init__(self, size: complex, layout: tuple[Terrain, ...]) -> None:
        self.size = size
        pieces = [Piece(terrain, shape_of(terrain)) for terrain in layout if terrain.polygon]
        self.walls = Pieces(piece for piece in pieces if piece.terrain.blocks_movement)
        self.screens = Pieces(piece for piece in pieces if piece.terrain.blocks_sight)
        self.first_moves: dict[Hashable, Order] = {}
        """The moves of the last whole plan, each by all that it depends on."""
        self._floor = lru_cache(_FLOORS_KEPT)(self._cut_floor)

    def region(self, at: complex, radius: float, barred: Outlines = ()) -> BaseGeometry:
        """All the floor that a base's centre can get to from here, round terrain and the `barred` areas."""
        parts = self._floor(radius, barred)
        if len(parts) < 2:
            return parts[0] if parts else shapely.Polygon()
        return parts[int(shapely.distance(parts, shapely.Point(point(at))).argmin())]

    def _cut_floor(self, radius: float, barred: Outlines) -> list[shapely.Polygon]:
        floor: BaseGeometry
        if barred:
            floor = shapely.MultiPolygon(self._floor(radius, ()))
            taken = shapely.polygons(barred)
        else:
            floor = shapely.box(radius, radius, self.size.real - radius, self.size.imag - radius)
            taken = shapely.buffer(self.walls.shapes, radius * _WIDENING, quad_segs=4)
        return list(shapely.get_parts(floor.difference(shapely.union_all(taken))))


_prepared = lru_cache(4)(Scenery)


def scenery_of(table: Table) -> Scenery:
    """The table's terrain as shapes. It stands all game, so it is prepared once."""
    return _prepared(complex(table.width, table.depth), table.terrain)


def nearest_place(shape: BaseGeometry, to: complex) -> complex:
    return complex(*nearest_points(shape, shapely.Point(point(to)))[0].coords[0])


def shape_of(terrain: Terrain) -> BaseGeometry:
    """A valid shape for a piece. An outline that crosses itself or has no area still blocks, as drawn."""
    corners = terrain.polygon
    shape = shapely.Polygon(corners + corners[-1:] * (3 - len(corners)))
    if shape.is_valid and shape.area > _HAIRLINE**2:
        return shape
    parts = shapely.get_parts(shapely.make_valid(shape))
    return shapely.union_all(shapely.buffer(parts, _HAIRLINE, cap_style="square", join_style="bevel"))
