"""A die for infection or to stand up, told from the phase before its own. It counts when its phase comes."""

from typing import Literal

from rules.combat.charts import Fate
from rules.commands.command import Command, Id
from rules.game import events
from rules.game.fighter import Fighter
from rules.game.state import EarlyDie, Game, Phase
from rules.play import flow, rolling
from rules.play.outlook import outlook
from rules.play.play import Play, Refusal
from rules.play.tallying import no_roll
from rules.table import ModelId


class TellEarly(Command, frozen=True):
    """Whether a model turns, or stands, by real dice."""

    do: Literal["tell_early"] = "tell_early"
    id: Id
    phase: Phase
    happens: bool

    def play(self, play: Play) -> None:
        fighter = _roller(_game_in(play, self.phase), self.id)
        _note(play, self.phase, fighter, flow.fate_at_stake(self.phase) if self.happens else None)


class RollEarly(Command, frozen=True):
    """Rolls one model's die, or with no `id` all that are untold. Whoever has a result already keeps it."""

    do: Literal["roll_early"] = "roll_early"
    id: Id | None = None
    phase: Phase

    def play(self, play: Play) -> None:
        then = _game_in(play, self.phase)
        asked = [_roller(then, self.id)] if self.id else then.in_play
        for fighter in flow.yet_to_roll(then):
            if fighter in asked:
                _note(play, self.phase, fighter, rolling.roll_one_die(play.cup, self.phase, fighter).fate)


def roll_all_beside(play: Play) -> None:
    """Rolls every untold die that is shown beside this phase. One phase's may bring a fight between."""
    for phase in Phase.ZOMBIES_STAND, Phase.INFECTION, Phase.HEROES_STAND:
        if any(then.phase is phase for then in outlook(play.game, play.now_s, play.in_view).beside):
            RollEarly(phase=phase).play(play)


def _game_in(play: Play, phase: Phase) -> Game:
    play.require_phase(*Phase)
    for game in outlook(play.game, play.now_s, play.in_view).beside:
        if game.phase is phase:
            return game
    raise Refusal("wrong_phase", "That cannot be done in this phase; move on to the right one first.")


def _roller(then: Game, model_id: ModelId) -> Fighter:
    """The model as it will be then. It is refused unless it has a die to roll."""
    for fighter in flow.rollers(then, then.phase):
        if fighter.id == model_id:
            return fighter
    raise no_roll(model_id)


def _note(play: Play, phase: Phase, fighter: Fighter, fate: Fate | None) -> None:
    play.emit(events.ToldEarly(id=fighter.id, die=EarlyDie(phase, fate, fighter.tokens)))
