"""A zombie's order, with its reasons as data. Frozen orders are saved, so this is a stored format."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Literal

from rules.table import Many, ModelId, Point, Pose

NO_DIE = 0
"""In place of a charge's second die, when we were told only whether it made it."""


class Action(StrEnum):
    CHARGE = "charge"
    ADVANCE = "advance"
    FOLLOW_NOISE = "follow_noise"
    SHAMBLE = "shamble"
    FIGHT = "fight"
    DOWN = "down"
    PLAYER = "player"


STAYING = (Action.FIGHT, Action.DOWN, Action.PLAYER)
"""The actions of a zombie that the horde's rules do not move."""


class NoCharge(StrEnum):
    """Why a zombie that sees its prey only walks."""

    TOO_FAR = "too_far"
    NO_FREE_FACE = "no_free_face"
    NO_RUN = "no_run"
    PREY_FLED = "prey_fled"


class Hindrance(StrEnum):
    """Why a walk falls short."""

    NO_WAY = "no_way"
    NO_ROOM = "no_room"
    TABLE_EDGE = "table_edge"


@dataclass(frozen=True)
class Detour:
    obstacle: str
    """A terrain piece's name, or a model's id."""
    is_terrain: bool
    side: Literal["left", "right"]
    """The side of the obstacle that the zombie passes, as the zombie sees it."""


@dataclass(frozen=True)
class Order:
    id: ModelId
    action: Action
    path: Many[Point]
    """The line that the base's centre follows. A single point for one that stays."""
    facing: float
    target: ModelId | None = None
    distance: float | None = None
    sees: Many[ModelId] = ()
    hears: Many[ModelId] = ()
    needs: int | None = None
    dice: tuple[int, int] | None = None
    reached: bool | None = None
    tied_with: Many[ModelId] = ()
    overruled: bool = False
    """The game master chose the target."""
    hidden_by: str | None = None
    """The terrain that hides a heard prey. None if the prey is merely outside the zombie's arc."""
    no_charge: NoCharge | None = None
    detour: Detour | None = None
    hindrance: Hindrance | None = None
    waits_for: Many[ModelId] = ()
    """Earlier zombies that stand on this one's way or end place, and so must be moved first."""

    @property
    def end(self) -> Pose:
        return Pose(*self.path[-1], self.facing)

    @property
    def is_called(self) -> bool:
        """Whether the charge was rolled with real dice, which were not typed in."""
        return self.dice is not None and NO_DIE in self.dice

    @property
    def ends_in_contact(self) -> bool:
        """A charge that has succeeded, or whose dice are still to come."""
        return self.action is Action.CHARGE and self.reached is not False

    @property
    def length(self) -> float:
        return sum(math.dist(a, b) for a, b in pairwise(self.path))
