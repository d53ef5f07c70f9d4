"""What a shot needs, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.combat.attack import Attack
from rules.combat.charts import armour_save, to_shoot, to_wound
from rules.combat.melee import Stance
from rules.combat.profile import Rule
from rules.combat.weapons import BALLISTICS, Missile


class Penalty(StrEnum):
    MOVED = "moved"
    LONG_RANGE = "long_range"
    STAND_AND_SHOOT = "stand_and_shoot"
    SOFT_COVER = "soft_cover"
    HARD_COVER = "hard_cover"
    SKIRMISHER = "skirmisher"
    MULTIPLE_SHOTS = "multiple_shots"

    @property
    def points(self) -> int:
        return 2 if self is Penalty.HARD_COVER else 1


@dataclass(frozen=True)
class Shot:
    attack: Attack
    distance: float
    penalties: tuple[Penalty, ...]

    @property
    def expected_hits(self) -> float:
        return self.attack.count * self.attack.hit_chance


def shot(
    shooter: Stance, missile: Missile, target: Stance, distance: float, circumstances: Sequence[Penalty] = ()
) -> Shot:
    """What a shot needs. Multiple Shots are optional, and are taken whenever they promise more hits."""
    own, weapon = shooter.profile, BALLISTICS[missile]
    long_range = distance > weapon.range / 2
    steady = weapon.quick_to_fire or own.has(Rule.ASRAI_ARCHERY)
    penalties = [penalty for penalty in circumstances if not (steady and penalty is Penalty.MOVED)]
    if long_range:
        penalties.append(Penalty.LONG_RANGE)
    if target.profile.has(Rule.SKIRMISHERS):
        penalties.append(Penalty.SKIRMISHER)
    strength = weapon.strength
    if weapon.thrown:
        strength += own.strength
    if not long_range:
        strength += weapon.short_range_strength

    def fired(count: int, penalties: Sequence[Penalty]) -> Shot:
        needs = to_shoot(own.ballistic_skill, sum(penalty.points for penalty in penalties))
        attack = Attack(
            shooter.id,
            target.id,
            count,
            needs,
            to_wound(strength, target.profile.toughness),
            armour_save(target.profile, strength, in_melee=False, piercing=weapon.armour_piercing),
            target.profile.ward,
            poisoned=needs <= 6 and (weapon.poisoned or own.has(Rule.POISONED_ATTACKS, Rule.POISONED_SHOTS)),
        )
        return Shot(attack, distance, tuple(penalties))

    single = fired(1, penalties)
    volley = fired(weapon.shots, [*penalties, Penalty.MULTIPLE_SHOTS])
    return volley if volley.expected_hits > single.expected_hits else single
