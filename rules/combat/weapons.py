"""What a model carries."""

from dataclasses import dataclass
from enum import StrEnum


class Weapon(StrEnum):
    HAND_WEAPON = "hand weapon"
    TWO_HAND_WEAPONS = "two hand weapons"
    HALBERD = "halberd"
    GREAT_WEAPON = "great weapon"
    FLAIL = "flail"
    MORNING_STAR = "morning star"
    SPEAR = "spear"


@dataclass(frozen=True)
class Arms:
    strength: int = 0
    first_round_strength: int = 0
    attacks: int = 0
    two_handed: bool = False
    strikes_last: bool = False


ARMS = {
    Weapon.HAND_WEAPON: Arms(),
    Weapon.TWO_HAND_WEAPONS: Arms(attacks=1, two_handed=True),
    Weapon.HALBERD: Arms(strength=1, two_handed=True),
    Weapon.GREAT_WEAPON: Arms(strength=2, two_handed=True, strikes_last=True),
    Weapon.FLAIL: Arms(first_round_strength=2, two_handed=True),
    Weapon.MORNING_STAR: Arms(first_round_strength=1),
    Weapon.SPEAR: Arms(),
}


class Missile(StrEnum):
    SHORTBOW = "shortbow"
    BOW = "bow"
    LONGBOW = "longbow"
    GLADE_GUARD_LONGBOW = "glade guard longbow"
    CROSSBOW = "crossbow"
    REPEATER_CROSSBOW = "repeater crossbow"
    HANDGUN = "handgun"
    REPEATER_HANDGUN = "repeater handgun"
    PISTOL = "pistol"
    BRACE_OF_PISTOLS = "brace of pistols"
    SLING = "sling"
    JAVELIN = "javelin"
    THROWING_WEAPONS = "throwing weapons"
    THROWING_AXES = "throwing axes"
    BLOWPIPE = "blowpipe"


@dataclass(frozen=True)
class Ballistics:
    range: float
    strength: int
    """The missile's Strength or, for a thrown weapon, what is added to the thrower's."""
    thrown: bool = False
    short_range_strength: int = 0
    shots: int = 1
    armour_piercing: bool = False
    move_or_fire: bool = False
    quick_to_fire: bool = False
    slow_to_fire: bool = False
    poisoned: bool = False


BALLISTICS = {
    Missile.SHORTBOW: Ballistics(18, 3),
    Missile.BOW: Ballistics(24, 3),
    Missile.LONGBOW: Ballistics(30, 3),
    Missile.GLADE_GUARD_LONGBOW: Ballistics(30, 3, short_range_strength=1),
    Missile.CROSSBOW: Ballistics(30, 4, move_or_fire=True),
    Missile.REPEATER_CROSSBOW: Ballistics(24, 3, shots=2, armour_piercing=True),
    Missile.HANDGUN: Ballistics(24, 4, armour_piercing=True, move_or_fire=True),
    Missile.REPEATER_HANDGUN: Ballistics(
        24, 4, shots=3, armour_piercing=True, move_or_fire=True, slow_to_fire=True
    ),
    Missile.PISTOL: Ballistics(12, 4, armour_piercing=True, quick_to_fire=True),
    Missile.BRACE_OF_PISTOLS: Ballistics(12, 4, shots=2, armour_piercing=True, quick_to_fire=True),
    Missile.SLING: Ballistics(18, 3, shots=2),
    Missile.JAVELIN: Ballistics(12, 0, thrown=True, quick_to_fire=True),
    Missile.THROWING_WEAPONS: Ballistics(6, 0, thrown=True, quick_to_fire=True),
    Missile.THROWING_AXES: Ballistics(6, 1, thrown=True, quick_to_fire=True),
    Missile.BLOWPIPE: Ballistics(12, 3, shots=2, poisoned=True),
}


class Armour(StrEnum):
    LIGHT = "light armour"
    HEAVY = "heavy armour"
    PLATE = "full plate"


ARMOUR_POINTS = {None: 0, Armour.LIGHT: 1, Armour.HEAVY: 2, Armour.PLATE: 3}
"""Each point makes the save one better than 7+."""
