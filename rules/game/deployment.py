"""Where models may start and stand. A breach is a hint, never a block."""

import math
from collections.abc import Iterator
from enum import StrEnum

import numpy as np
import shapely

from rules.game.fighter import NUDGE_IN, Fighter
from rules.game.layout import Layout, Piece
from rules.geometry import ahead, bearing, compass, turn
from rules.table import Pose, Side

DEPLOY_WITHIN = 6
_FACING_SLACK_DEG = 45
_HERO_RING_IN = 4
_NEAREST_INSET_IN, _INSET_SPREAD_IN = 1.5, 3.5
"""Zombies are put at least the first from the edge, and up to the second farther in."""
_GOLDEN = (math.sqrt(5) - 1) / 2
"""Steps of this share of a circle spread evenly round it, however many are taken."""


class Breach(StrEnum):
    FAR_FROM_CENTRE = "far_from_centre"
    FAR_FROM_EDGE = "far_from_edge"
    FACING_AWAY = "facing_away"


def is_at_an_edge(layout: Layout, pose: Pose) -> bool:
    return min(pose.x, pose.y, layout.width - pose.x, layout.depth - pose.y) <= DEPLOY_WITHIN + NUDGE_IN


def breach(layout: Layout, fighter: Fighter) -> Breach | None:
    pose = fighter.pose
    if fighter.side is Side.HERO:
        too_far = math.dist(pose.at, layout.middle) > DEPLOY_WITHIN + NUDGE_IN
        return Breach.FAR_FROM_CENTRE if too_far else None
    if not is_at_an_edge(layout, pose):
        return Breach.FAR_FROM_EDGE
    facing_away = abs(turn(pose.facing, bearing(pose.at, layout.middle))) > _FACING_SLACK_DEG
    return Breach.FACING_AWAY if facing_away else None


def piece_under(layout: Layout, fighter: Fighter) -> Piece | None:
    """The impassable terrain in which a model's centre lies, if any."""
    solid = (piece for piece in layout.pieces if piece.blocks_movement)
    return next((p for p in solid if shapely.contains_xy(p.shape, *fighter.pose.at)), None)


def hero_spot(layout: Layout, number: int) -> Pose:
    """A place in a ring round the centre, facing out. Any number of heroes end up evenly spread."""
    facing = number * _GOLDEN * 360 % 360
    radius = min(_HERO_RING_IN, layout.width / 4, layout.depth / 4)
    return Pose(*ahead(layout.middle, facing, radius), facing)


def zombie_spots(layout: Layout, count: int, offset: float) -> Iterator[Pose]:
    """Places spread evenly round the edge, facing in. `offset`, from 0 to 1, shifts them all along it."""
    for number in range(count):
        stagger = (number * _GOLDEN + offset) % 1
        inset = min(_NEAREST_INSET_IN + _INSET_SPREAD_IN * stagger, layout.width / 4, layout.depth / 4)
        side, along = divmod(4 * (number + offset) / count, 1)
        east, north = ((along, 0), (1, along), (1 - along, 1), (0, 1 - along))[int(side) % 4]
        at = inset + east * (layout.width - 2 * inset), inset + north * (layout.depth - 2 * inset)
        yield Pose(*at, bearing(at, layout.middle))


def rescaled(fighter: Fighter, old: Layout, new: Layout) -> Pose:
    """A deployed model's place on a table of another size: from the middle, or a zombie's from its edge."""
    x, y = fighter.pose.at
    if fighter.side is Side.HERO:
        x, y = x + new.middle[0] - old.middle[0], y + new.middle[1] - old.middle[1]
        return Pose(max(0, x), max(0, y), fighter.pose.facing)
    at = _from_its_edge(x, old.width, new.width), _from_its_edge(y, old.depth, new.depth)
    off_centre = turn(bearing(fighter.pose.at, old.middle), fighter.pose.facing)
    return Pose(*at, compass(bearing(at, new.middle) + off_centre))


def _from_its_edge(along: float, old_side: float, new_side: float) -> float:
    """A length along one side of the table, which is stretched only between the two strips by the edges."""
    strip = min(DEPLOY_WITHIN, old_side / 4, new_side / 4)
    ends = (0, strip, old_side - strip, old_side), (0, strip, new_side - strip, new_side)
    return float(np.interp(along, *ends))
