"""The few marks that are thrown, each as the area that it lights. They are bold, since a mat is no screen."""

import math
from collections.abc import Iterator

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from rules.game.contact import ghost_of
from rules.game.landing import awaits_dice
from rules.game.layout import Layout
from rules.geometry import ahead
from rules.orders import Order
from rules.table import Point, Pose
from server.projector.shade import CLEAR_IN

LINE_IN = 0.2
RING_IN = CLEAR_IN + LINE_IN / 2 + 0.02
"""The radius of a landing ring's middle line."""
_NOSE_IN = 0.75
_NOSE_DEG = 22
_DASH_EVERY_IN = 1.2
_DASH_SHARE = 0.35
_CROSS_ARM_IN = 0.75


def stroke(line: BaseGeometry) -> BaseGeometry:
    return line.buffer(LINE_IN / 2, 2)


def dashes(line: LineString) -> Iterator[BaseGeometry]:
    count = math.ceil(line.length / _DASH_EVERY_IN)
    for dash in range(count):
        yield stroke(substring(line, dash / count, (dash + _DASH_SHARE) / count, normalized=True))


def circle(middle: Point, radius: float) -> LineString:
    return LineString([ahead(middle, degrees % 360, radius) for degrees in range(0, 361, 10)])


def cross(at: Point) -> BaseGeometry:
    arms = [[ahead(at, way, -_CROSS_ARM_IN), ahead(at, way, _CROSS_ARM_IN)] for way in (0, 90)]
    return stroke(shapely.MultiLineString(arms))


def route(order: Order) -> BaseGeometry:
    """The line of a zombie's move. It is dashed while the dice may yet cut it short."""
    line = LineString([order.path[0], *order.path[1:-1], ghost_of(order).at])
    return shapely.union_all(list(dashes(line))) if awaits_dice(order) else stroke(line)


def landing(pose: Pose) -> BaseGeometry:
    """A ring, with a nose for the facing."""
    left, right = (ahead(pose.at, pose.facing + side * _NOSE_DEG, RING_IN) for side in (-1, 1))
    nose = Polygon([left, ahead(pose.at, pose.facing, RING_IN + _NOSE_IN), right])
    return stroke(circle(pose.at, RING_IN)).union(nose)


def table_of(layout: Layout) -> Polygon:
    return shapely.box(0, 0, layout.width, layout.depth)
