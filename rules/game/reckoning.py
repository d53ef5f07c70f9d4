"""What a phase's outcomes come to, once they are put in strike order.

People report results in any order. The dice would have fallen in strike order, so that decides who scores,
and who is felled before it can strike.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from rules.combat.charts import Fate
from rules.combat.melee import strike_step
from rules.frozen import replace
from rules.game.brawls import is_horde, strike_at
from rules.game.fighter import Fighter
from rules.game.state import COMBAT_PHASES, Game, Outcome, Phase
from rules.table import ModelId, Side

Pair = tuple[ModelId, ModelId]
"""The actor of an outcome, and its subject."""


def after(fighter: Fighter, outcome: Outcome) -> Fighter:
    """The fighter as it will be once this outcome takes effect."""
    down = fighter.down or outcome.fate is Fate.DOWN
    wounds = 0 if down else max(1, fighter.wounds - outcome.wounds)
    removed = fighter.removed or outcome.fate is Fate.DEAD
    return replace(fighter, wounds=wounds, down=down, removed=removed)


def dies_outright(game: Game, fighter: Fighter) -> bool:
    """Whether a Killing Blow, or any wound while it is down, kills it with no further roll."""
    return fighter.side is Side.HERO or game.house_rules.finish_downed_zombies


def together(outcomes: Iterable[Outcome]) -> Outcome:
    """Several outcomes as one, with the worst of their fates."""
    outcomes = list(outcomes)
    fates = {outcome.fate for outcome in outcomes}
    return Outcome(
        sum(outcome.tokens for outcome in outcomes),
        sum(outcome.wounds for outcome in outcomes),
        next((fate for fate in (Fate.DEAD, *Fate) if fate in fates), None),
    )


def line_of(game: Game, player: ModelId) -> list[Pair]:
    """The entries that one player answers for: what their model did, and what the horde did to it."""
    return [
        (actor, subject)
        for actor, subject in game.tally
        if actor == player or (subject == player and is_horde(game.fighters[actor]))
    ]


class Reckoning:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.outcomes: dict[Pair, Outcome] = {}
        """The outcomes that count, in strike order."""
        self._tables: dict[ModelId, Mapping[ModelId, Fighter]] = {}
        self._fighters = dict(game.fighters)
        if not game.tally or game.phase not in (Phase.SHOOTING, *COMBAT_PHASES):
            self.outcomes = dict(game.tally)
            return
        for actors in self._steps():
            table = dict(self._fighters)
            self._tables |= dict.fromkeys(actors, table)
            for actor in actors:
                self._take_turn(actor)

    def found_by(self, actor: ModelId, model_id: ModelId) -> Fighter:
        """A model as it is when the actor's turn to strike or shoot comes."""
        return self._tables.get(actor, self._game.fighters)[model_id]

    def still_strikes(self, actor: ModelId) -> bool:
        fighter = self.found_by(actor, actor)
        return not (fighter.down or fighter.removed)

    def _steps(self) -> Iterator[list[ModelId]]:
        """The groups that act at the same moment. Shooters go one by one, as they are listed."""
        game = self._game
        if game.phase is Phase.SHOOTING:
            yield from ([fighter.id] for fighter in game.in_play if fighter.player)
            return

        doers = {actor for actor, _ in game.tally}
        busy = (each for each in game.heroes + game.zombies if each.id in doers or game.enemies_of(each.id))
        steps = {each.id: -strike_step(game.profile_of(each)) for each in busy}
        for _, actors in groupby(sorted(steps, key=steps.__getitem__), steps.get):
            yield list(actors)

    def _take_turn(self, actor: ModelId) -> None:
        for (doer, subject), outcome in self._game.tally.items():
            if doer != actor or self._fighters[subject].removed:
                continue
            if striker := self._striker(actor, subject):
                self._count(striker, self.found_by(actor, subject), outcome)

    def _striker(self, actor: ModelId, subject: ModelId) -> ModelId | None:
        """Who strikes the blow that is entered for `actor`, or None if nobody is left to.

        The horde's blows are tapped as one, and so count while any of its zombies stands.
        Dice that the program rolled are entered for each zombie, and are not passed on.
        """
        mob = self._mob_of(self._game.fighters[actor], subject)
        fellows = (each.id for each in mob if (each.id, subject) not in self._game.tally)
        return next((model for model in (actor, *fellows) if self.still_strikes(model)), None)

    def _count(self, striker: ModelId, subject: Fighter, outcome: Outcome) -> None:
        wounded_while_down = subject.down and outcome.fate is Fate.DOWN
        if wounded_while_down and self._game.phase in COMBAT_PHASES and dies_outright(self._game, subject):
            outcome = replace(outcome, fate=Fate.DEAD)
        if self._game.phase in COMBAT_PHASES and subject.side is Side.HERO:
            hits = self._hits(self._game.fighters[striker], subject, outcome)
            outcome = replace(outcome, tokens=hits, wounds=min(hits, outcome.wounds))
        pair = striker, subject.id
        self.outcomes[pair] = together([self.outcomes.get(pair, Outcome()), outcome])
        self._fighters[subject.id] = after(self._fighters[subject.id], outcome)

    def _hits(self, zombie: Fighter, hero: Fighter, outcome: Outcome) -> int:
        """The tokens that an outcome comes to: one for each wound at least, and one for each attack at most.

        The horde's blows at a hero are tapped as one, so they share their attacks.
        """
        game = self._game
        mob = self._mob_of(zombie, hero.id)
        attacks = sum(strike_at(game, each, hero).attack.count for each in mob if self.still_strikes(each.id))
        ids = {each.id for each in mob}
        # Hits on another hero are surely this mob's only if no other zombie could have dealt them.
        counted = sum(
            earlier.tokens
            for (actor, subject), earlier in self.outcomes.items()
            if actor in ids and ids >= {each.id for each in self._mob_of(game.fighters[actor], subject)}
        )
        entered = sum(game.tally.get((each.id, hero.id), Outcome()).tokens for each in mob)
        wounds = max(1, hero.wounds) if outcome.fate else outcome.wounds
        return max(0, min(outcome.tokens + max(0, wounds - entered), attacks - counted))

    def _mob_of(self, striker: Fighter, target: ModelId) -> list[Fighter]:
        """Those whose blows at the target are tapped as one with the striker's."""
        if not is_horde(striker):
            return [striker]
        return [each for each in self._game.enemies_of(target) if is_horde(each)]
