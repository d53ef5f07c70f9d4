"""One model's blows or shots at another, from the roll to hit to the last save."""

from dataclasses import dataclass

from rules.combat.charts import AUTOMATIC, HARDEST_SHOT, second_die_needs
from rules.combat.dice import Cup, Purpose
from rules.table import ModelId


@dataclass(frozen=True)
class Attack:
    attacker: ModelId
    defender: ModelId
    count: int
    to_hit: int
    to_wound: int
    save: int | None = None
    ward: int | None = None
    """A ward save or a parry, whichever is better."""
    rerolls: bool = False
    poisoned: bool = False
    killing_blow: bool = False

    @property
    def hit_chance(self) -> float:
        if self.to_hit > 6:
            return max(0, HARDEST_SHOT + 1 - self.to_hit) / 36
        return min(1, (7 - self.to_hit) / 6)


@dataclass(frozen=True)
class Damage:
    hits: int = 0
    wounds: int = 0
    """The unsaved wounds, Killing Blows among them."""
    slain: bool = False
    """By a Killing Blow."""


def roll_attack(attack: Attack, cup: Cup) -> Damage:
    hits, poisoned = _hits(attack, cup)
    dice = cup.roll(hits - poisoned, attack.attacker, Purpose.WOUND, attack.to_wound)
    blows = dice.count(6) if attack.killing_blow else 0
    wounds = poisoned + sum(die >= attack.to_wound for die in dice) - blows
    wounds -= cup.successes(wounds, attack.defender, Purpose.SAVE, attack.save)
    wounds -= cup.successes(wounds, attack.defender, Purpose.WARD, attack.ward)
    blows -= cup.successes(blows, attack.defender, Purpose.WARD, attack.ward)
    return Damage(hits, wounds + blows, blows > 0)


def _hits(attack: Attack, cup: Cup) -> tuple[int, int]:
    """How many hit, and how many of those wound by poison."""
    who, needs = attack.attacker, attack.to_hit
    if needs == AUTOMATIC:
        return attack.count, 0
    if needs > HARDEST_SHOT:
        return 0, 0
    if needs > 6:
        sixes = cup.successes(attack.count, who, Purpose.HIT, 6)
        return cup.successes(sixes, who, Purpose.LONG_SHOT, second_die_needs(needs)), 0
    dice = cup.roll(attack.count, who, Purpose.HIT, needs)
    if attack.rerolls:
        dice += cup.roll(sum(die < needs for die in dice), who, Purpose.HIT_AGAIN, needs)
    hits = sum(die >= needs for die in dice)
    poisoned = dice.count(6) if attack.poisoned else 0
    return hits, poisoned
