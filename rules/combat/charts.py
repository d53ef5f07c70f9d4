"""The least roll of a D6 that succeeds."""

from enum import StrEnum

from rules.combat.profile import Profile
from rules.combat.weapons import ARMOUR_POINTS, ARMS
from rules.table import Side

AUTOMATIC = 0
HARDEST_SHOT = 9
STANDS_ON = 4
_NO_SAVE = 7


class Fate(StrEnum):
    DOWN = "down"
    DEAD = "dead"
    TURNS = "turns"
    STANDS = "stands"


def to_hit(attacker_skill: int, defender_skill: int) -> int:
    if defender_skill == 0:
        return AUTOMATIC
    if attacker_skill > defender_skill:
        return 3
    return 5 if defender_skill > 2 * attacker_skill else 4


def to_shoot(ballistic_skill: int, penalties: int) -> int:
    """What a shot needs to hit. Above 6 it takes a 6 and then a second die."""
    return max(2, 7 - ballistic_skill + penalties)


def second_die_needs(to_hit: int) -> int:
    """What must follow the 6 of a shot that needs more: 4+ for 7, 5+ for 8, and 6 for 9."""
    return to_hit - 3


def to_wound(strength: int, toughness: int) -> int:
    return min(6, max(2, 4 + toughness - strength))


def armour_save(target: Profile, strength: int, *, in_melee: bool, piercing: bool = False) -> int | None:
    hands_are_full = in_melee and ARMS[target.weapon].two_handed
    points = ARMOUR_POINTS[target.armour]
    if target.shield and not hands_are_full:
        points += 1
    best = max(1, (target.scaly_skin or _NO_SAVE) - points)
    needs = best + max(0, strength - 3)
    if piercing:
        needs += 1
    return max(2, needs) if needs <= 6 else None


def dies_on(side: Side) -> int:
    """The roll that kills a model that has lost its last wound. On less it is knocked down."""
    return 5 if side is Side.HERO else 6


def succumbs(infection_tokens: int, roll: int) -> bool:
    return roll <= infection_tokens
