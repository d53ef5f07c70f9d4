"""Where each landing ring's number goes."""

from collections.abc import Mapping
from functools import lru_cache

import shapely
from shapely import Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from rules.game.contact import ghost_of
from rules.game.layout import Layout
from rules.game.state import Game
from rules.geometry import ahead
from rules.orders import Order
from rules.table import ModelId, Point, Pose
from server.projector.numerals import numeral
from server.projector.shade import CLEAR_IN, cards
from server.projector.strokes import LINE_IN, RING_IN, landing, route, stroke, table_of

_BEARINGS = 90, -90, 135, -135, 45, -45, 180, 0
"""From the landing's facing, best first: its nose is ahead, and its route behind."""
_EAVES_IN = 0.75
"""Terrain overhangs its foot, and casts a shadow."""
_WORSE_THAN_A_LINE = 3
"""A line can give way to a number, but a collar or a roof can't."""


def ring_numbers(game: Game) -> Mapping[ModelId, BaseGeometry]:
    """Each zombie's number, as an area beside its landing ring.

    They are laid out for the whole phase, so that none jumps when its neighbour is ticked off.
    """
    orders = tuple((order, game.fighters[order.id].marker) for order in game.orders)
    return _laid_out(orders, tuple(hero.pose.at for hero in game.heroes), game.layout)


@lru_cache(1)
def _laid_out(
    orders: tuple[tuple[Order, str], ...], heroes: tuple[Point, ...], layout: Layout
) -> dict[ModelId, BaseGeometry]:
    places = [*heroes, *(at for order, _ in orders for at in (order.path[0], ghost_of(order).at))]
    lines = [mark for order, _ in orders for mark in (route(order), landing(ghost_of(order)))]
    barred = [
        *(shapely.Point(at).buffer(CLEAR_IN, 4) for at in places),
        *(Polygon(piece.polygon).convex_hull.buffer(_EAVES_IN, 2) for piece in layout.pieces),
        *cards(layout),
        table_of(layout).buffer(4 * RING_IN).difference(table_of(layout)),
    ]

    taken: list[BaseGeometry] = []

    def clutter(number: BaseGeometry) -> tuple[float, float]:
        """How badly a number lies. Overlap with another counts first, since the two would read as a third."""
        shared = _area_under(number, taken)
        crossed = _area_under(number, lines)
        hidden = _area_under(number, barred)
        return round(shared, 2), round(crossed + _WORSE_THAN_A_LINE * hidden, 2)

    numbers = {}
    for order, marker in orders:
        number = shapely.union_all([stroke(line) for line in numeral(_label(marker))])
        numbers[order.id] = min((_beside(number, ghost_of(order), turn) for turn in _BEARINGS), key=clutter)
        taken.append(numbers[order.id].envelope.buffer(2 * LINE_IN))
    return numbers


def _label(marker: str) -> str:
    """A marker's number. A turned hero's keeps its H, or it would read as that of a zombie's marker."""
    return ("H" if marker.startswith("H") else "") + "".join(filter(str.isdecimal, marker))


def _area_under(number: BaseGeometry, shapes: list[BaseGeometry]) -> float:
    """How much of the shapes lies within the number's bounding box."""
    return float(shapely.area(shapely.clip_by_rect(shapes, *number.bounds)).sum())


def _beside(number: BaseGeometry, ring: Pose, turn: float) -> BaseGeometry:
    _, _, east, north = number.bounds
    right, up = ahead((0, 0), ring.facing + turn, 1)
    away = RING_IN + 1.5 * LINE_IN + abs(right) * east + abs(up) * north
    return translate(number, *ahead(ring.at, ring.facing + turn, away))
