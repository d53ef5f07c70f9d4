"""A model with its whole story. Games store these, so this is a stored format."""

import math
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from typing import Annotated

from pydantic import BaseModel, Field

from rules.combat.profile import NO_CONTROL_CHARACTERS, Name, Profile
from rules.geometry import turn
from rules.table import Many, ModelId, Pose, Side

MarkerId = str
LONGEST_NOTE = 120
"""No text in a game is longer."""
Note = Annotated[str, Field(max_length=LONGEST_NOTE, pattern=NO_CONTROL_CHARACTERS)]
MARKER_LETTERS = {Side.HERO: "H", Side.ZOMBIE: "Z"}
NUDGE_IN, NUDGE_DEG = 0.5, 30
"""Two places that differ by no more than this are the same, as people put models down."""
BUMP_IN = 1.05
"""A model that has shifted by up to an inch was bumped, and has not moved. The rest is for reading error."""


def side_of(marker: MarkerId) -> Side:
    return Side.HERO if marker.startswith(MARKER_LETTERS[Side.HERO]) else Side.ZOMBIE


class Player(BaseModel, frozen=True, extra="forbid"):
    name: Name = ""
    profile: Profile = Profile()
    round_base: bool = False
    brought_zombie: bool = False


class Deed(StrEnum):
    """Something done this round."""

    NOISE = "noise"
    QUIET = "quiet"
    MARCHED = "marched"
    FAILED_MARCH = "failed_march"
    RESTRAINED = "restrained"
    RAGED = "raged"
    CHARGED = "charged"
    SHOT = "shot"
    STOOD_AND_SHOT = "stood_and_shot"
    FOUGHT = "fought"
    FLED_A_CHARGE = "fled_a_charge"
    FLED_ON = "fled_on"
    RALLIED = "rallied"
    STOOD_UP = "stood_up"


_SILENT = {Deed.RESTRAINED, Deed.RAGED}


def is_near(a: Pose, b: Pose, inches: float = NUDGE_IN, degrees: float = NUDGE_DEG) -> bool:
    return math.dist(a.at, b.at) <= inches and abs(turn(a.facing, b.facing)) <= degrees


def is_bump(a: Pose, b: Pose) -> bool:
    return is_near(a, b, BUMP_IN)


@dataclass(frozen=True)
class Fighter:
    id: ModelId
    """The model keeps its id, whatever paper it stands on and whichever side it is on."""
    marker: MarkerId
    side: Side
    pose: Pose
    start: Pose
    """Where the model stood as the round began."""
    player: Player | None = None
    wounds: int = 1
    tokens: int = 0
    down: bool = False
    fleeing: bool = False
    removed: bool = False
    steered: bool = False
    deeds: Many[Deed] = ()
    aim: ModelId | None = None
    """Whom the model has chosen in this phase to shoot, strike or charge."""
    prey: ModelId | None = None
    """Whom the game master sends this zombie after, on its next move."""
    extra_kills: int = 0
    hushed_at: Pose | None = None
    """Where the model stood when the game master ruled that it had been quiet so far this round."""

    def did(self, *any_of: Deed) -> bool:
        return any(deed in self.deeds for deed in any_of)

    @property
    def distance_moved(self) -> float:
        return math.dist(self.start.at, self.pose.at)

    @property
    def may_march(self) -> bool:
        return self.side is Side.HERO and not self.did(Deed.FAILED_MARCH)

    @property
    def has_moved(self) -> bool:
        return not is_bump(self.start, self.pose) or self.did(Deed.STOOD_UP)

    @property
    def acted(self) -> bool:
        """Whether the model has moved or done anything noisy this round, since it was last ruled quiet."""
        since_hushed = takewhile(lambda deed: deed is not Deed.QUIET, reversed(self.deeds))
        kept_still = is_bump(self.hushed_at or self.start, self.pose)
        return not (kept_still and _SILENT.issuperset(since_hushed))
