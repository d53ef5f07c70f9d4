"""Dice turned into outcomes, for whatever the players do not roll and tap themselves."""

from collections.abc import Collection
from itertools import groupby

from rules.combat.attack import Damage, roll_attack
from rules.combat.charts import STANDS_ON, Fate, dies_on, succumbs
from rules.combat.dice import Cup, Purpose, within_leadership
from rules.combat.melee import Stance, blows, strike_step
from rules.combat.profile import Rule
from rules.combat.shooting import Shot
from rules.frozen import replace
from rules.game.brawls import Brawl, is_horde, is_in_front, likely_targets, must_test_fear, stance
from rules.game.fighter import Fighter
from rules.game.reckoning import Pair, Reckoning, after, dies_outright
from rules.game.state import Game, Outcome, Phase
from rules.table import ModelId, Side

Tally = dict[Pair, Outcome]


def roll_one_die(cup: Cup, phase: Phase, fighter: Fighter) -> Outcome:
    """A model's die for infection, or else to stand."""
    if phase is Phase.INFECTION:
        [die] = cup.roll(1, fighter.id, Purpose.INFECTION, fighter.tokens + 1)
        return Outcome(fate=Fate.TURNS if succumbs(fighter.tokens, die) else None)
    return Outcome(fate=Fate.STANDS if cup.successes(1, fighter.id, Purpose.STAND, STANDS_ON) else None)


def roll_shot(cup: Cup, shot: Shot, target: Fighter) -> Outcome:
    wounds = roll_attack(shot.attack, cup).wounds
    if not wounds or wounds < target.wounds:
        return Outcome(wounds=wounds)
    beyond = wounds - max(0, target.wounds - 1)
    return Outcome(fate=_roll_fate(cup, target, beyond))


def _roll_fate(cup: Cup, fighter: Fighter, dice: int) -> Fate:
    return Fate.DEAD if cup.successes(dice, fighter.id, Purpose.FATE, dies_on(fighter.side)) else Fate.DOWN


class BrawlRound:
    """One round of one brawl, step by step."""

    def __init__(self, game: Game, cup: Cup, brawl: Brawl, rolling_for: Collection[ModelId]) -> None:
        self._game = game
        self._cup = cup
        self._rolling_for = rolling_for
        self._fighters = {member: game.fighters[member] for member in brawl}
        self._stances = {member: self._take_tests(fighter) for member, fighter in self._fighters.items()}
        self._tally: Tally = {}

    def roll(self) -> Tally:
        """Rolls the given players' blows, and the horde's at them. What the others reported stands."""

        def step(member: ModelId) -> int:
            return -strike_step(self._stances[member].profile)

        is_begun = any(actor in self._fighters for actor, _ in self._game.tally)
        reported = Reckoning(self._game).outcomes if is_begun else {}
        for _, group in groupby(sorted(self._fighters, key=step), step):
            together = list(group)
            struck = [blow for member in together if (blow := self._strike(self._fighters[member]))]
            for defender in dict.fromkeys(defender for _, defender, _ in struck):
                damages = {attacker: damage for attacker, target, damage in struck if target == defender}
                self._settle(self._fighters[defender], damages)
            for (actor, subject), outcome in reported.items():
                if actor in together and subject in self._fighters:
                    self._fighters[subject] = after(self._fighters[subject], outcome)
        return self._tally

    def _take_tests(self, fighter: Fighter) -> Stance:
        """Rolls the tests that open a round, and gives the stance that they leave the fighter in."""
        own = stance(self._game, fighter)
        if fighter.id not in self._rolling_for:
            return own
        if own.profile.has(Rule.PRIMAL_FURY) and not fighter.down:
            total = self._cup.leadership_total(fighter.id, own.profile, Purpose.FURY)
            own = replace(own, hates=within_leadership(total, own.profile.leadership), frenzied=total == 2)
        must_test = must_test_fear(self._game, fighter) and not own.frenzied
        afraid = must_test and not self._cup.passes(fighter.id, own.profile, Purpose.FEAR)
        return replace(own, afraid=afraid)

    def _strike(self, fighter: Fighter) -> tuple[ModelId, ModelId, Damage] | None:
        """Rolls a fighter's blows, if it has any to roll: who struck, whom, and the damage."""
        enemies = (self._fighters[enemy.id] for enemy in self._game.enemies_of(fighter.id))
        targets = likely_targets(fighter, (enemy for enemy in enemies if not enemy.removed))
        if fighter.down or fighter.removed or not targets:
            return None
        players = [target.id for target in targets] if is_horde(fighter) else [fighter.id]
        if set(players).isdisjoint(self._rolling_for):
            return None
        target = targets[0]
        if len(targets) > 1:
            target = targets[(self._choice_die(fighter) - 1) * len(targets) // 6]
            if target.id not in self._rolling_for:
                return None
        defender = replace(self._stances[target.id], down=target.down)
        attack = blows(self._stances[fighter.id], defender, from_front=is_in_front(target, fighter))
        return fighter.id, target.id, roll_attack(attack, self._cup)

    def _choice_die(self, zombie: Fighter) -> int:
        """The die by which a zombie picks its target. One serves both heroes, if they roll apart."""
        earlier = [r for r in self._game.rolls if (r.who, r.purpose) == (zombie.id, Purpose.CHOICE)]
        if earlier and zombie.id not in self._rolling_for:
            return earlier[-1].dice[0]
        return self._cup.roll(1, zombie.id, Purpose.CHOICE)[0]

    def _settle(self, defender: Fighter, damages: dict[ModelId, Damage]) -> None:
        """Turns the damage that a defender takes at one step into outcomes.

        Wounds at one step find the defender as the step began, so each past the last rolls its own die.
        """
        spare = max(0, defender.wounds - 1)
        outright = dies_outright(self._game, defender)
        for attacker, damage in damages.items():
            lost = 0 if damage.slain else min(spare, damage.wounds)
            spare -= lost
            fate = None
            if damage.wounds > lost:
                certain = outright and (defender.down or damage.slain)
                fate = Fate.DEAD if certain else _roll_fate(self._cup, defender, damage.wounds - lost)
            tokens = damage.hits if defender.side is Side.HERO else 0
            outcome = Outcome(tokens, lost, fate)
            self._tally[attacker, defender.id] = outcome
            self._fighters[defender.id] = after(self._fighters[defender.id], outcome)
