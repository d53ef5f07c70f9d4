"""How people really put a model down."""

import math
from collections.abc import Collection
from random import Random

from rules.geometry import compass
from rules.table import Point, Pose

ERROR_IN, ERROR_DEG = 0.5, 20
"""Standard deviations: along each axis, and of the facing."""
NO_ROOM_IN = 1.1
"""Two bases can't stand nearer than this, centre to centre."""
_TRIES = 20


def roughly(goal: Pose, chance: Random, others: Collection[Point] = ()) -> Pose:
    """Near the goal, and on top of none of the others."""
    for _ in range(_TRIES):
        at = chance.gauss(goal.x, ERROR_IN), chance.gauss(goal.y, ERROR_IN)
        if all(math.dist(at, other) >= NO_ROOM_IN for other in others):
            return Pose(*at, compass(chance.gauss(goal.facing, ERROR_DEG)))
    return goal
