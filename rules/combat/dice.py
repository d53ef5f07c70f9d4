"""Dice are inputs: typed ones and the program's come out of the same cup."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from rules.combat.profile import Profile, Rule
from rules.table import Many, ModelId


class Purpose(StrEnum):
    CHARGE = "charge"
    FLEE = "flee"
    RALLY = "rally"
    MARCH = "march"
    RESTRAINT = "restraint"
    FEAR = "fear"
    FURY = "fury"
    CHOICE = "choice"
    HIT = "hit"
    HIT_AGAIN = "hit_again"
    LONG_SHOT = "long_shot"
    WOUND = "wound"
    SAVE = "save"
    WARD = "ward"
    FATE = "fate"
    STAND = "stand"
    INFECTION = "infection"


@dataclass(frozen=True)
class Roll:
    who: ModelId
    purpose: Purpose
    dice: Many[int]
    needs: int | None = None
    """The least that succeeds, or for a Leadership test the most."""


class MoreDice(Exception):
    """The dice given have run out. The same command with `count` more gets further."""

    def __init__(self, count: int, who: ModelId, purpose: Purpose, needs: int | None) -> None:
        super().__init__(count, who, purpose, needs)
        self.count, self.who, self.purpose, self.needs = count, who, purpose, needs


def within_leadership(total: int, leadership: int) -> bool:
    """Whether a total passes a Leadership test. A double one always does."""
    return total <= max(2, leadership)


class Cup:
    def __init__(self, dice: Iterator[int]) -> None:
        self._dice = dice
        self.rolls: list[Roll] = []

    def roll(self, count: int, who: ModelId, purpose: Purpose, needs: int | None = None) -> tuple[int, ...]:
        dice = tuple(islice(self._dice, count))
        if len(dice) < count:
            raise MoreDice(count - len(dice), who, purpose, needs)
        if dice:
            self.rolls.append(Roll(who, purpose, dice, needs))
        return dice

    def successes(self, count: int, who: ModelId, purpose: Purpose, needs: int | None) -> int:
        """Rolls, and counts the dice that reach `needs`. With no `needs`, nothing is rolled."""
        if needs is None:
            return 0
        return sum(die >= needs for die in self.roll(count, who, purpose, needs))

    def leadership_total(self, who: ModelId, profile: Profile, purpose: Purpose) -> int:
        """Rolls a Leadership test, and adds up the two lowest dice."""
        count = 3 if profile.has(Rule.COLD_BLOODED) else 2
        return sum(sorted(self.roll(count, who, purpose, profile.leadership))[:2])

    def passes(self, who: ModelId, profile: Profile, purpose: Purpose) -> bool:
        return within_leadership(self.leadership_total(who, profile, purpose), profile.leadership)
