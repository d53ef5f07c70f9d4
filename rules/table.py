"""What stands on the table. Lengths are inches from the south-west corner; facings are compass bearings."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Self, TypeVar

from pydantic import BaseModel, Field

Point = tuple[float, float]
_Item = TypeVar("_Item")
Many = Annotated[tuple[_Item, ...], Field(fail_fast=True)]
"""A tuple that is read from outside. Checking stops at its first bad item, since each error takes memory."""
ModelId = str
MM_PER_INCH = 25.4
USUAL_BASE_MM = 20


class Word(StrEnum):
    """A choice that people type into files, in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if word == str(value).strip().lower()), None)


class Side(Word):
    HERO = "hero"
    ZOMBIE = "zombie"


@dataclass(frozen=True)
class Pose:
    x: float
    y: float
    facing: float

    @property
    def at(self) -> Point:
        return self.x, self.y


@dataclass(frozen=True)
class Model:
    id: ModelId
    side: Side
    pose: Pose
    base_mm: float = USUAL_BASE_MM
    acted: bool = False
    """Moved, shot or fought this round."""
    down: bool = False
    engaged_with: tuple[ModelId, ...] = ()
    """A fight is listed on both its models."""
    controlled: bool = False
    """A zombie that a player steers."""
    charge_dice: tuple[int, int] | None = None
    fleeing: bool = False
    prey: ModelId | None = None
    """The hero that the game master sends this zombie after, whatever it senses."""

    @property
    def half_base(self) -> float:
        return self.base_mm / MM_PER_INCH / 2

    @property
    def noisy(self) -> bool:
        return self.acted or (bool(self.engaged_with) and not self.down)


@lru_cache(4096)
def by_number(model_id: ModelId) -> tuple[int, ModelId]:
    """The sort key that breaks ties: Z2 comes before Z10."""
    return int(re.sub(r"[^0-9]", "", model_id) or 0), model_id


@dataclass(frozen=True)
class Terrain:
    name: str
    polygon: tuple[Point, ...] = field(hash=False)  # caches look terrain up for every move
    blocks_sight: bool = True
    blocks_movement: bool = True


class HouseRules(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    hearing: float = Field(default=8.0, ge=0, le=240)
    """How far the noise of a move, shot or fight carries."""
    sight_first: bool = True
    """False: a zombie goes for the nearest hero that it sees or hears."""
    all_round_sight: bool = False
    """True: zombies see 360 degrees, and may turn freely before a charge."""
    zombie_move: float = Field(default=4.0, gt=0, le=24)
    finish_downed_zombies: bool = True
    """False: a downed zombie that is wounded, or any struck by a Killing Blow, still goes only on a 6."""
    fear: bool = True
    """Heroes test Fear against zombies."""
    keep_profile: bool = False
    """True: a turned player keeps the hero's profile and melee kit."""


@dataclass(frozen=True)
class Table:
    width: float = 48
    depth: float = 48
    terrain: tuple[Terrain, ...] = ()
    models: tuple[Model, ...] = ()
    house_rules: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)

    @property
    def heroes(self) -> tuple[Model, ...]:
        return tuple(model for model in self.models if model.side is Side.HERO)

    @property
    def zombies(self) -> tuple[Model, ...]:
        return tuple(model for model in self.models if model.side is Side.ZOMBIE)
