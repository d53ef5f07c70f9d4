"""A die for infection or to stand up, told from the phase before its own. It counts when its phase comes."""

from typing import Literal

from rules.commands.command import Command, Id
from rules.game import events
from rules.game.fighter import Fighter
from rules.game.state import EarlyDie, Game, Outcome, Phase
from rules.play import flow, rolling
from rules.play.outlook import outlook
from rules.play.play import Play, Refusal
from rules.table import ModelId


class TellEarly(Command, frozen=True):
    """Whether a model turns, or stands, by real dice."""

    do: Literal["tell_early"] = "tell_early"
    id: Id
    phase: Phase
    happens: bool

    def play(self, play: Play) -> None:
        _, fighter = _roller(play, self.phase, self.id)
        _note(
            play, self.phase, fighter, Outcome(fate=flow.fate_at_stake(self.phase) if self.happens else None)
        )


class RollEarly(Command, frozen=True):
    """Rolls one model's die, or with no `id` all that are untold. Whoever has a result already keeps it."""

    do: Literal["roll_early"] = "roll_early"
    id: Id | None = None
    phase: Phase

    def play(self, play: Play) -> None:
        then = _roller(play, self.phase, self.id)[0] if self.id else _game_in(play, self.phase)
        for fighter in flow.yet_to_roll(then):
            if self.id in (None, fighter.id):
                _note(play, self.phase, fighter, rolling.roll_one_die(play.cup, self.phase, fighter))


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


def _roller(play: Play, phase: Phase, model_id: ModelId) -> tuple[Game, Fighter]:
    """The game and the model, as they will be in that phase."""
    then = _game_in(play, phase)
    for fighter in flow.rollers(then, phase):
        if fighter.id == model_id:
            return then, fighter
    raise Refusal("no_roll", "{id} has nothing to roll in this phase; choose one that has.", id=model_id)


def _note(play: Play, phase: Phase, fighter: Fighter, outcome: Outcome) -> None:
    play.emit(events.ToldEarly(id=fighter.id, die=EarlyDie(phase, outcome.fate, fighter.tokens)))
