"""A trooper's characteristics, kit and special rules. Games store these, so this is a stored format."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field

from rules.combat.weapons import Armour, Missile, Weapon
from rules.table import USUAL_BASE_MM, Many

HIGHEST_CHARACTERISTIC = 10
LONGEST_NAME = 40
NO_CONTROL_CHARACTERS = r"^[^\x00-\x1f\x7f-\x9f]*$"
Characteristic = Annotated[int, Field(ge=0, le=HIGHEST_CHARACTERISTIC)]
Positive = Annotated[int, Field(ge=1, le=HIGHEST_CHARACTERISTIC)]
Save = Annotated[int, Field(ge=2, le=6)]
Name = Annotated[str, Field(max_length=LONGEST_NAME, pattern=NO_CONTROL_CHARACTERS)]


class Rule(StrEnum):
    ALWAYS_STRIKES_FIRST = "always strikes first"
    ALWAYS_STRIKES_LAST = "always strikes last"
    ASRAI_ARCHERY = "asrai archery"
    CHOPPAS = "choppas"
    COLD_BLOODED = "cold-blooded"
    FEAR = "fear"
    FRENZY = "frenzy"
    HATRED = "hatred"
    IMMUNE_TO_PSYCHOLOGY = "immune to psychology"
    KILLING_BLOW = "killing blow"
    POISONED_ATTACKS = "poisoned attacks"
    POISONED_SHOTS = "poisoned shots"
    PRIMAL_FURY = "primal fury"
    RELENTLESS = "relentless"
    SCURRY_AWAY = "scurry away"
    SKIRMISHERS = "skirmishers"
    SPEED_OF_ASURYAN = "speed of asuryan"
    UNBREAKABLE = "unbreakable"
    UNDEAD = "undead"


class Profile(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    army: Name = ""
    name: Name = "Trooper"
    move: float = Field(default=4, gt=0, le=24)
    weapon_skill: Characteristic = 3
    ballistic_skill: Characteristic = 3
    strength: Positive = 3
    toughness: Positive = 3
    wounds: Positive = 1
    initiative: Characteristic = 3
    attacks: Characteristic = 1
    leadership: Characteristic = 7
    base_mm: float = Field(default=USUAL_BASE_MM, ge=20, le=32)
    weapon: Weapon = Weapon.HAND_WEAPON
    missile: Missile | None = None
    armour: Armour | None = None
    shield: bool = False
    scaly_skin: Save | None = None
    ward: Save | None = None
    rules: Many[Rule] = Field(default=(), max_length=len(Rule))
    infantry: bool = True
    magic: bool = False
    """The trooper has a magic item, a spell or a Mark of Chaos."""

    def has(self, *any_of: Rule) -> bool:
        return any(map(self.rules.__contains__, any_of))

    @property
    def fearless(self) -> bool:
        """Whether the trooper passes every Fear test, and never chooses to flee."""
        return self.has(Rule.IMMUNE_TO_PSYCHOLOGY, Rule.UNBREAKABLE, Rule.FRENZY, Rule.UNDEAD)


ZOMBIE = Profile(
    name="Zombie",
    weapon_skill=1,
    ballistic_skill=0,
    initiative=1,
    leadership=2,
    rules=(Rule.UNDEAD, Rule.FEAR, Rule.ALWAYS_STRIKES_LAST),
)
