"""A phase's outcomes, tapped or rolled, and moving on."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.charts import Fate
from rules.commands.command import Command, Id, Result, no_shot
from rules.game import events
from rules.game.brawls import brawls
from rules.game.fighter import Fighter
from rules.game.reckoning import Reckoning
from rules.game.shots import chosen_shot, shots_open
from rules.game.state import (
    COMBAT_PHASES,
    ONE_DIE_PHASES,
    REFORM_PHASES,
    TALLIED_PHASES,
    Clock,
    Ending,
    Phase,
)
from rules.play import flow, rolling
from rules.play.play import Play, Refusal
from rules.table import Many, ModelId, Side


class Advance(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["advance"] = "advance"
    past: Many[Phase] = Field(default=(), max_length=len(Phase))
    """Goes on through these, if they come next. Only reforms, standing up and infection can be passed."""

    def play(self, play: Play) -> None:
        play.require_phase(*Phase)
        if not set(self.past) <= {*REFORM_PHASES, *ONE_DIE_PHASES}:
            raise Refusal(
                "wrong_phase", "Only reforms, standing up and infection can be passed; move on twice."
            )
        flow.advance(play)


class EndGame(Command, frozen=True):
    """Calls time early. Outcomes tapped in this phase still count."""

    once: ClassVar[bool] = True
    do: Literal["end_game"] = "end_game"

    def play(self, play: Play) -> None:
        play.require_phase(*(phase for phase in Phase if phase is not Phase.SETUP))
        if play.game.tally:
            flow.close_phase(play)
        # Time left on a stopped clock is what tells this ending from the clock's own.
        play.emit(events.ClockSet(clock=Clock(play.game.clock.left_at(play.now_s))))
        play.emit(events.Ended(ending=flow.victor(play.game) or Ending.TIME_UP))


class Aim(Command, frozen=True):
    """Whom a model shoots or strikes when the program rolls."""

    do: Literal["aim"] = "aim"
    id: Id
    target: Id

    def play(self, play: Play) -> None:
        play.require_phase(Phase.SHOOTING, *COMBAT_PHASES)
        _check_reach(play, play.fighter(self.id), self.target)
        if play.game.phase is Phase.SHOOTING:
            _wipe(play, self.id)
        play.emit(events.Aimed(id=self.id, target=self.target))


class Tally(Command, frozen=True):
    """What real dice did. With no `result`, the entry is rubbed out."""

    do: Literal["tally"] = "tally"
    actor: Id
    subject: Id
    result: Result | None

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        actor, subject = play.fighter(self.actor), play.fighter(self.subject)
        phase = play.game.phase
        if phase in ONE_DIE_PHASES:
            if actor != subject or actor not in flow.rollers(play.game, phase):
                raise Refusal(
                    "no_roll", "{id} has nothing to roll in this phase; choose one that has.", id=self.subject
                )
            fates = [flow.fate_at_stake(phase)]
        else:
            _check_reach(play, actor, self.subject)
            fates = [Fate.DOWN, Fate.DEAD]
        if phase is Phase.SHOOTING:
            _wipe(play, self.actor)
        infects = actor.side is Side.ZOMBIE and subject.side is Side.HERO
        outcome = self.result.outcome(*fates, infects=infects) if self.result else None
        play.emit(events.Tallied(actor=self.actor, subject=self.subject, outcome=outcome))


class Roll(Command, frozen=True):
    """Rolls for one model, and in combat for its whole fight. With no `id`, for all that are untouched."""

    once: ClassVar[bool] = True
    do: Literal["roll"] = "roll"
    id: Id | None = None

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        game = play.game
        if game.phase in COMBAT_PHASES:
            groups = brawls(game)
        else:
            rollers = game.heroes if game.phase is Phase.SHOOTING else flow.rollers(game, game.phase)
            groups = [(fighter.id,) for fighter in rollers]
        touched = {actor for actor, _ in game.tally}
        for group in groups:
            is_due = self.id in group if self.id else touched.isdisjoint(group)
            if is_due:
                _wipe(play, *group)
                for (actor, subject), outcome in _rolled(play, group).items():
                    play.emit(events.Tallied(actor=actor, subject=subject, outcome=outcome))


def _rolled(play: Play, group: tuple[ModelId, ...]) -> rolling.Tally:
    if play.game.phase in COMBAT_PHASES:
        return rolling.roll_brawl(play.game, play.cup, group)
    return rolled_alone(play, play.game.fighters[group[0]])


def rolled_alone(play: Play, fighter: Fighter) -> rolling.Tally:
    """A model's shot, or its one die for infection or to stand."""
    game = play.game
    if game.phase is Phase.SHOOTING:
        return _shoot(play, fighter)
    return {(fighter.id, fighter.id): rolling.roll_one_die(play.cup, game.phase, fighter)}


def _shoot(play: Play, hero: Fighter) -> rolling.Tally:
    game = play.game
    reckoning = Reckoning(game)

    def by_now(zombie: ModelId) -> Fighter:
        return reckoning.found_by(hero.id, zombie)

    shots = [shot for shot in shots_open(game, hero) if not by_now(shot.attack.defender).removed]
    shot = chosen_shot(game, hero, shots)
    if shot is None:
        return {}
    target = shot.attack.defender
    return {(hero.id, target): rolling.roll_shot(play.cup, shot, by_now(target))}


def _check_reach(play: Play, actor: Fighter, target: ModelId) -> None:
    if play.game.phase is Phase.SHOOTING:
        if target not in (shot.attack.defender for shot in shots_open(play.game, actor)):
            raise no_shot(actor.id, target)
    elif actor.down or target not in (enemy.id for enemy in play.game.enemies_of(actor.id)):
        raise Refusal(
            "no_blow",
            "{id} cannot strike {target}; choose an enemy that it touches.",
            id=actor.id,
            target=target,
        )


def _wipe(play: Play, *actors: ModelId) -> None:
    pairs = [pair for pair in play.game.tally if pair[0] in actors]
    play.emit(*(events.Tallied(actor=actor, subject=subject, outcome=None) for actor, subject in pairs))
