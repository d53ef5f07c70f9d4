"""A hero who turns is replaced by a zombie's model, a destroyed one's as often as not."""

import math
from collections.abc import Iterator

from rules.game.clues import DISPLACED, OUT_OF_SIGHT, Sign, Weight
from rules.game.contact import STAND_OFF_IN
from rules.game.fighter import Fighter, MarkerId, side_of
from rules.game.state import Game
from rules.table import Point, Side

_TURNED_WITHIN_IN = 3
"""The game steps a turned hero clear of others, so its stand-in may be put down this far from its place."""


def stand_ins(game: Game) -> Iterator[tuple[Fighter, MarkerId]]:
    """Each spare zombie's marker that stands where a player's model has gone from, with that model."""
    for marker, lies in game.sightings.items():
        clue = game.clues.get(marker)
        is_new = clue and clue.sign is Sign.APPEARED and clue.weight is not Weight.EXPLAINED
        if not is_new or side_of(marker) is Side.HERO or game.standing_on(marker):
            continue
        on_heroes_markers = (each for each in game.in_play if side_of(each.marker) is Side.HERO)
        left = [fighter for fighter in on_heroes_markers if _has_gone_from(game, fighter, lies.at)]
        if left:
            yield min(left, key=lambda fighter: math.dist(fighter.pose.at, lies.at)), marker


def _has_gone_from(game: Game, fighter: Fighter, at: Point) -> bool:
    reach = game.options.near_enough + (STAND_OFF_IN if game.enemies_of(fighter.id) else 0)
    if fighter.side is Side.ZOMBIE:
        reach = max(reach, _TURNED_WITHIN_IN)
    clue = game.clues.get(fighter.marker)
    if clue and clue.sign in (*OUT_OF_SIGHT, *DISPLACED):
        return math.dist(at, fighter.pose.at) <= reach
    # A hero that was carried to the edge in its own turn has been followed there.
    return fighter.distance_moved > 2 * reach and math.dist(at, fighter.start.at) <= reach
