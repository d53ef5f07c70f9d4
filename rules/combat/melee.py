"""What one model needs against another in close combat, and when it strikes."""

from dataclasses import dataclass

from rules.combat.attack import Attack
from rules.combat.charts import armour_save, to_hit, to_wound
from rules.combat.profile import HIGHEST_CHARACTERISTIC, Profile, Rule
from rules.combat.weapons import ARMS, Missile, Weapon
from rules.table import ModelId

FIRST, LAST = HIGHEST_CHARACTERISTIC + 1, -1
"""Strike steps above and below every Initiative."""
PARRY = 6


@dataclass(frozen=True)
class Stance:
    """A model as it stands in this round of combat."""

    id: ModelId
    profile: Profile
    first_round: bool = False
    down: bool = False
    afraid: bool = False
    hates: bool = False
    frenzied: bool = False
    """By Primal Fury, on top of its profile's own rules."""

    @property
    def skill(self) -> int:
        if self.down:
            return 0
        if self.afraid:
            return min(1, self.profile.weapon_skill)
        return self.profile.weapon_skill

    @property
    def in_frenzy(self) -> bool:
        return self.frenzied or self.profile.has(Rule.FRENZY)


def strike_step(profile: Profile) -> int:
    """When a model strikes. Higher steps strike first, and equal ones together."""
    if profile.has(Rule.SPEED_OF_ASURYAN):
        return FIRST
    first = profile.has(Rule.ALWAYS_STRIKES_FIRST)
    last = profile.has(Rule.ALWAYS_STRIKES_LAST) or ARMS[profile.weapon].strikes_last
    if first and not last:
        return FIRST
    if last and not first:
        return LAST
    return profile.initiative


def blows(attacker: Stance, defender: Stance, *, from_front: bool) -> Attack:
    own, other = attacker.profile, defender.profile
    strength = _strength(attacker)
    parries = (
        other.shield and other.weapon is Weapon.HAND_WEAPON and not (defender.down or defender.in_frenzy)
    )
    return Attack(
        attacker.id,
        defender.id,
        count=_attacks(attacker),
        to_hit=to_hit(attacker.skill, defender.skill),
        to_wound=to_wound(strength, other.toughness),
        save=armour_save(other, strength, in_melee=True),
        ward=other.ward or (PARRY if parries and from_front else None),
        rerolls=not defender.down and _rerolls(attacker, other),
        poisoned=not defender.down and own.has(Rule.POISONED_ATTACKS),
        killing_blow=own.has(Rule.KILLING_BLOW),
    )


def _attacks(attacker: Stance) -> int:
    own = attacker.profile
    count = own.attacks + ARMS[own.weapon].attacks
    if own.missile is Missile.BRACE_OF_PISTOLS and own.weapon is Weapon.HAND_WEAPON:
        count += 1
    if attacker.in_frenzy:
        count += 1
    return count


def _strength(attacker: Stance) -> int:
    own = attacker.profile
    arms = ARMS[own.weapon]
    strength = own.strength + arms.strength
    if attacker.first_round:
        strength += arms.first_round_strength
        if own.has(Rule.CHOPPAS):
            strength += 1
    return min(HIGHEST_CHARACTERISTIC, strength)


def _rerolls(attacker: Stance, other: Profile) -> bool:
    own = attacker.profile
    alone_strikes_first = strike_step(own) == FIRST and strike_step(other) != FIRST
    quicker = alone_strikes_first and own.initiative >= other.initiative
    return quicker or attacker.hates or (attacker.first_round and own.has(Rule.HATRED))
