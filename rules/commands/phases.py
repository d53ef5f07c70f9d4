"""A phase's outcomes, tapped or rolled, and moving on."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.charts import Fate
from rules.commands.command import MOST_HITS, Command, Id, Result
from rules.commands.early import roll_all_beside
from rules.frozen import replace
from rules.game import events
from rules.game.brawls import is_horde, likely_targets, strike_at
from rules.game.fighter import Fighter
from rules.game.reckoning import Pair, line_of
from rules.game.state import (
    COMBAT_PHASES,
    ONE_DIE_PHASES,
    REFORM_PHASES,
    TALLIED_PHASES,
    Clock,
    Ending,
    Outcome,
    Phase,
)
from rules.play import flow, tallying
from rules.play.play import Play, Refusal
from rules.table import Many, ModelId, by_number


class Advance(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["advance"] = "advance"
    past: Many[Phase] = Field(default=(), max_length=len(Phase))
    """The phases to go on through, if they come next: only reforms, standing up and infection."""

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
        tallying.check_reach(play, play.fighter(self.id), self.target)
        tallying.forget_the_shot(play, self.id)
        play.emit(events.Aimed(id=self.id, target=self.target))


class RollFor(Command, frozen=True):
    """Rolls for one model, or with no `id` for all. Whoever has a result already keeps it."""

    do: Literal["roll_for"] = "roll_for"
    id: Id | None = None
    and_beside: bool = False
    """Then also rolls the untold dice of later phases that are shown beside this one."""

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        tallying.roll_for(play, self.id)
        if self.and_beside:
            roll_all_beside(play)


class Tally(Command, frozen=True):
    """What real dice did. With no `result`, the entry is rubbed out."""

    do: Literal["tally"] = "tally"
    actor: Id
    subject: Id
    result: Result | None

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        outcome = self.result.outcome if self.result else None
        tallying.enter(play, play.fighter(self.actor), play.fighter(self.subject), outcome)


class Mark(Command, frozen=True):
    """More tokens or one more wound for the subject, or its fate."""

    do: Literal["mark"] = "mark"
    actor: Id
    subject: Id
    what: Literal["token", "two_tokens", "wound"] | Fate

    def play(self, play: Play) -> None:
        play.require_phase(*TALLIED_PHASES)
        actor, subject = play.fighter(self.actor), play.fighter(self.subject)
        outcome = play.game.tally.get((actor.id, subject.id), Outcome())
        if isinstance(self.what, Fate):
            outcome = replace(outcome, fate=self.what)
            if is_horde(actor):
                _take_back_the_hordes_fates(play, subject.id)
        elif self.what == "wound":
            outcome = replace(outcome, wounds=min(max(0, subject.wounds - 1), outcome.wounds + 1))
        else:
            hits = 1 if self.what == "token" else 2
            outcome = replace(outcome, tokens=min(MOST_HITS, outcome.tokens + hits))
        if play.game.phase in COMBAT_PHASES and not is_horde(actor):
            _spare_an_attack(play, actor, subject)
        tallying.enter(play, actor, subject, outcome)


def _spare_an_attack(play: Play, actor: Fighter, subject: Fighter) -> None:
    """Rubs out a model's earliest victim if one more would give it more victims than attacks."""
    others = [victim for doer, victim in play.game.tally if doer == actor.id and victim != subject.id]
    too_many = len(others) + 1 - strike_at(play.game, actor, subject).attack.count
    for victim in others[: max(0, too_many)]:
        play.emit(events.Tallied(actor=actor.id, subject=victim, outcome=None))


def _take_back_the_hordes_fates(play: Play, hero: ModelId) -> None:
    """Rubs out the fates that the horde has dealt a hero.

    Its blows at one hero are shown as one, so a fate that is tapped stands for them all.
    """
    for (actor, subject), outcome in play.game.tally.items():
        if subject == hero and outcome.fate and is_horde(play.game.fighters[actor]):
            play.emit(events.Tallied(actor=actor, subject=subject, outcome=replace(outcome, fate=None)))


class NothingHappened(Command, frozen=True):
    """This model's dice did nothing, and in a fight nor did the horde's against it."""

    do: Literal["nothing"] = "nothing"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(*(phase for phase in TALLIED_PHASES if phase is not Phase.SHOOTING))
        if play.game.phase not in COMBAT_PHASES:
            tallying.enter(play, play.fighter(self.id), play.fighter(self.id), Outcome())
            return
        blank = _first_blow_of_a_line(play, self.id)
        for actor, subject in line_of(play.game, self.id):
            play.emit(events.Tallied(actor=actor, subject=subject, outcome=None))
        play.emit(
            *(events.Tallied(actor=actor, subject=subject, outcome=Outcome()) for actor, subject in blank)
        )


def _first_blow_of_a_line(play: Play, player: ModelId) -> list[Pair]:
    """The blow, if any, whose empty entry marks a player's line as reported: the one that it shows."""
    game, fighter = play.game, play.fighter(player)
    enemies = sorted(game.enemies_of(player), key=lambda enemy: by_number(enemy.id))
    if fighter.down:
        return [(enemy.id, player) for enemy in enemies if is_horde(enemy) and not enemy.down][:1]
    struck = [pair for pair in game.tally if pair[0] == player]
    return struck[-1:] or [(player, target.id) for target in likely_targets(fighter, game.enemies_of(player))]
