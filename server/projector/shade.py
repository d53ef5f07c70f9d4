"""Where no light may fall: on a collar, where one is about to land, or on a corner card."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from calibration.cards import CARD_MM
from calibration.model import table_corners
from rules.game.contact import COLLARS_TOUCH_IN, ghost_of
from rules.game.landing import needs_a_hand
from rules.game.layout import Layout
from rules.game.newcomers import wave_spots
from rules.game.state import HORDE_PHASES, Game
from rules.orders import Order
from rules.table import MM_PER_INCH, Point, Pose

_SLACK_IN = 0.35
"""The alignment may be a quarter of an inch out, and a line's edge is soft."""
CLEAR_IN = COLLARS_TOUCH_IN / 2 + _SLACK_IN
"""From the middle of a collar to the nearest light."""
_SLANT = 0.75
"""Light that is aimed at the mat meets a hill about this far aside, for each inch of height."""


def moves_left(game: Game) -> list[Order]:
    if game.phase not in HORDE_PHASES:
        return []
    return [order for order in game.pending if needs_a_hand(game, order)]


def arrivals(game: Game) -> list[Pose]:
    return wave_spots(game) if game.wave.due else []


def shade(game: Game, lying: Iterable[Pose]) -> BaseGeometry:
    """The area to keep dark. `lying` holds markers that the camera sees and the game doesn't."""
    poses = [*(fighter.pose for fighter in game.in_play), *game.sightings.values(), *lying]
    collars = {pose.at for pose in poses}
    return shapely.union_all(
        [
            *(shapely.Point(at).buffer(CLEAR_IN + _SLANT * _height_at(game.layout, at), 8) for at in collars),
            *(landing.buffer(CLEAR_IN, 8) for landing in _landings(game)),
            *cards(game.layout),
        ]
    )


def _landings(game: Game) -> Iterator[BaseGeometry]:
    """Where collars will land. A charger is put down anywhere from collars touching to bases flush."""
    for order in moves_left(game):
        yield shapely.MultiPoint([ghost_of(order).at, order.end.at]).convex_hull
    for spot in arrivals(game):
        yield shapely.Point(spot.at)


def cards(layout: Layout) -> Iterator[BaseGeometry]:
    reach = CARD_MM / MM_PER_INCH + _SLACK_IN
    for x, y in table_corners(layout.width, layout.depth):
        yield shapely.box(x - reach, y - reach, x + reach, y + reach)


def _height_at(layout: Layout, at: Point) -> float:
    raised = (piece for piece in layout.pieces if piece.height)
    return max((p.height for p in raised if shapely.contains_xy(shapely.Polygon(p.polygon), *at)), default=0)
