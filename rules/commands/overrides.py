"""The game master's last word. These commands work in any phase, and after the end."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.charts import Fate
from rules.commands.command import Command, Id
from rules.game import events
from rules.game.fighter import Deed
from rules.game.state import HORDE_PHASES
from rules.horde.manoeuvres import step_clear
from rules.play import charging, counters, horde, roster
from rules.play.counters import Counter
from rules.play.fates import befall
from rules.play.play import Play, Refusal
from rules.table import Side

_A_KNOCK_IN = 1.5
"""A hushed hero who is no farther than this from its start has not moved at all."""


class SetNoise(Command, frozen=True):
    do: Literal["set_noise"] = "set_noise"
    id: Id
    noisy: bool

    def play(self, play: Play) -> None:
        hero = play.fighter(self.id, Side.HERO)
        if not self.noisy and not hero.deeds and hero.distance_moved <= _A_KNOCK_IN:
            play.emit(events.Moved(id=self.id, pose=hero.pose, start=hero.pose))
        play.emit(events.Did(id=self.id, deed=Deed.NOISE) if self.noisy else events.Silenced(id=self.id))


class SetPrey(Command, frozen=True):
    """Sends a zombie after a hero for its next move. With no `prey`, it follows its senses again."""

    do: Literal["set_prey"] = "set_prey"
    id: Id
    prey: Id | None

    def play(self, play: Play) -> None:
        play.fighter(self.id, Side.ZOMBIE)
        if self.prey:
            play.fighter(self.prey, Side.HERO)
        play.emit(events.Overruled(id=self.id, prey=self.prey))
        horde.follow_the_table(play, {self.id})


class Correct(Command, frozen=True):
    """Sets counters outright. No wounds means knocked down."""

    do: Literal["correct"] = "correct"
    id: Id
    tokens: int | None = Field(default=None, ge=0, le=counters.MOST["tokens"])
    wounds: int | None = Field(default=None, ge=0, le=counters.MOST["wounds"])
    kills: int | None = Field(default=None, ge=0, le=counters.MOST["kills"])

    def play(self, play: Play) -> None:
        play.anyone(self.id)
        for counter in "kills", "tokens", "wounds":
            if (value := getattr(self, counter)) is not None:
                counters.set_count(play, self.id, counter, value)


class Adjust(Command, frozen=True):
    """One more on a counter, or one fewer, so that quick taps add up. A counter stops at its limits."""

    do: Literal["adjust"] = "adjust"
    id: Id
    counter: Counter
    by: Literal[-1, 1]

    def play(self, play: Play) -> None:
        value = counters.count(play.game, play.anyone(self.id), self.counter) + self.by
        if 0 <= value <= counters.MOST[self.counter]:
            counters.set_count(play, self.id, self.counter, value)


class SetFate(Command, frozen=True):
    """A model falls, stands, dies or turns at once, to nobody's credit."""

    once: ClassVar[bool] = True
    do: Literal["set_fate"] = "set_fate"
    id: Id
    fate: Fate

    def play(self, play: Play) -> None:
        fighter = play.fighter(self.id)
        befall(play, fighter, self.fate, fighter)


class Slay(Command, frozen=True):
    """A death, to the credit of `by`. A hero slain by nobody simply turns."""

    once: ClassVar[bool] = True
    do: Literal["slay"] = "slay"
    id: Id
    by: Id | None = None

    def play(self, play: Play) -> None:
        victim, killer = play.fighter(self.id), play.anyone(self.by or self.id)
        turns = victim.side is Side.HERO and not self.by
        befall(play, victim, Fate.TURNS if turns else Fate.DEAD, killer)


class Restore(Command, frozen=True):
    """Brings back a destroyed model, or makes a turned one a hero again."""

    once: ClassVar[bool] = True
    do: Literal["restore"] = "restore"
    id: Id
    side: Side

    def play(self, play: Play) -> None:
        fighter = play.anyone(self.id)
        possible = fighter.player if self.side is Side.HERO else fighter.side is Side.ZOMBIE
        if not possible or (fighter.side is self.side and not fighter.removed):
            raise Refusal(
                "not_lost", "{id} cannot be brought back as that; choose a model that was lost.", id=self.id
            )
        if fighter.removed:
            roster.check_room(play.game)
        if fighter.removed and play.game.standing_on(fighter.marker):
            play.emit(events.Bound(id=self.id, marker=roster.free_marker(play.game, self.side)))
        play.emit(events.Restored(id=self.id, side=self.side))
        pose = step_clear(play.game.table, play.game.model(play.fighter(self.id)))
        play.emit(events.Moved(id=self.id, pose=pose, start=pose))
        if play.game.phase in HORDE_PHASES and self.side is Side.ZOMBIE and fighter.has_moved:
            play.emit(events.CarriedOut(id=self.id))
        horde.follow_the_table(play, {self.id, *(order.id for order in play.game.pending)})


class SetFight(Command, frozen=True):
    """Starts or ends a fight. Whichever of the two is free is set flush against the other."""

    do: Literal["set_fight"] = "set_fight"
    hero: Id
    zombie: Id
    engaged: bool

    def play(self, play: Play) -> None:
        charging.set_fight(play, self.hero, self.zombie, engaged=self.engaged)
