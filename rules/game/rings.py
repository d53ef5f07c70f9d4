"""Plain rings all look alike, and show no front."""

import math
from collections.abc import Mapping, Sequence

from rules.frozen import replace
from rules.game.fighter import BUMP_IN, Fighter, MarkerId
from rules.game.landing import REREAD_IN, is_at_its_ghost, slack
from rules.game.state import Game
from rules.orders import Order
from rules.table import Pose

_AS_LIKELY = 1.3
"""A swap is asked about if the moves that it would mean cost at most this many times the present ones."""
_FAR_LIKELIER = 0.7


def with_facings(game: Game, rings: Mapping[MarkerId, Pose], orders: Sequence[Order]) -> dict[MarkerId, Pose]:
    """The rings with facings: each faces as the game or its order has it."""
    poses, by_id = dict(rings), {order.id: order for order in orders}
    for fighter in (fighter for fighter in game.in_play if fighter.marker in rings):
        lies, last, order = rings[fighter.marker], game.sightings.get(fighter.marker), by_id.get(fighter.id)
        if math.dist(lies.at, fighter.pose.at) <= max(BUMP_IN, slack(game, fighter)):
            poses[fighter.marker] = replace(lies, facing=fighter.pose.facing)
        elif order and is_at_its_ghost(game, order, lies.at):
            poses[fighter.marker] = replace(lies, facing=order.end.facing)
        elif last and math.dist(lies.at, last.at) <= REREAD_IN:
            poses[fighter.marker] = replace(lies, facing=last.facing)
    return poses


def twin_of(game: Game, hero: Fighter) -> Fighter | None:
    """The hero whose ring this one's may really be, if the two could as well have made each other's moves."""
    if hero.distance_moved <= BUMP_IN:
        return None
    twins = (other for other in game.heroes if other.id != hero.id and _may_have_swapped(game, hero, other))
    return min(twins, key=lambda other: _cost(_swapped_moves(hero, other)), default=None)


def _may_have_swapped(game: Game, hero: Fighter, other: Fighter) -> bool:
    if other.down or game.enemies_of(other.id):
        return False
    swapped = _swapped_moves(hero, other)
    marches = (2 * game.profile_of(each).move + BUMP_IN for each in (hero, other))
    if any(move > march for move, march in zip(swapped, marches, strict=True)):
        return False
    share = _cost(swapped) / _cost((hero.distance_moved, other.distance_moved))
    if other.distance_moved > REREAD_IN:
        return share <= _AS_LIKELY
    # The other ring has not stirred, so it would have had to be replaced to the very spot.
    return share <= _FAR_LIKELIER and hero.distance_moved > game.profile_of(hero).move + BUMP_IN


def _swapped_moves(hero: Fighter, other: Fighter) -> tuple[float, float]:
    return math.dist(hero.start.at, other.pose.at), math.dist(other.start.at, hero.pose.at)


def _cost(moves: tuple[float, float]) -> float:
    """Two middling moves are likelier than a long one and none."""
    return sum(move**2 for move in moves)
