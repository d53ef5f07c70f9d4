"""The last few decisions, by which a command from a page that has not seen them yet is judged."""

from collections import deque
from collections.abc import Sequence

from rules.combat.charts import Fate
from rules.combat.dice import MoreDice
from rules.commands import Command, decide
from rules.commands.overrides import SetFate, Slay
from rules.commands.phases import Advance, Mark
from rules.commands.setup import AddZombie
from rules.game.events import Rolled
from rules.game.state import Game
from rules.play.play import Refusal, moved_on
from rules.table import ModelId
from server.live.decisions import Decision

_KEPT = 500


class Recent:
    def __init__(self) -> None:
        self._decisions: deque[tuple[int, Game, Decision]] = deque(maxlen=_KEPT)
        """Each decision with its number, and the game before it."""

    def add(self, number: int, before: Game, decision: Decision) -> None:
        self._decisions.append((number, before, decision))

    def game_as_seen(self, seen: int) -> Game:
        """The game that a page showed, if a decision has followed the last that it saw."""
        for number, before, _ in self._decisions:
            if number == seen + 1:
                return before
        raise moved_on()

    def by_others_since(self, seen: int) -> list[Decision]:
        """What phones and the camera have decided since both `seen` and the game master's last decision."""
        found = []
        for number, _, decision in reversed(self._decisions):
            if number <= seen or not decision.again:
                break
            found.append(decision)
        return found[::-1]

    def has_said(self, command: Command, seen: int, game: Game) -> bool:
        """Whether another tap or the camera has said the same since `seen`, and it still stands in `game`."""
        for number, _, decision in reversed(self._decisions):
            if number <= seen or not decision.commands:
                break
            if any(_says_the_same(said, command, game) for said in decision.commands):
                return True
            if any(_is_of_one_matter(said, command) for said in decision.commands):
                break
        return False


def _says_the_same(said: Command, command: Command, game: Game) -> bool:
    if isinstance(command, Advance):
        return isinstance(said, Advance)
    if (kill := _kill_in(command)) and (earlier := _kill_in(said)):
        victim, killer = kill
        if victim in game.fighters and game.fighters[victim].removed:
            return victim == earlier[0] and killer in (None, earlier[1])
    if command == AddZombie():
        return False  # it names no marker or place, and so means one more
    return command.once and said == command


def _kill_in(command: Command) -> tuple[ModelId, ModelId | None] | None:
    """Who has died, and by whose hand if the command says."""
    match command:
        case Slay():
            return command.id, command.by
        case Mark(what=Fate.DEAD):
            return command.subject, command.actor
        case SetFate(fate=Fate.DEAD):
            return command.id, None
    return None


def _is_of_one_matter(said: Command, command: Command) -> bool:
    """Whether both tell the same kind of thing of the same model, so that the later overrules the earlier."""
    model = getattr(command, "id", None)
    return model is not None and type(said) is type(command) and getattr(said, "id", None) == model


def check_same_roll(seen: Game, present: Game, command: Command, dice: Sequence[int]) -> None:
    """Refuses dice that were typed for one roll, and would now be used for another."""
    if _uses_of(seen, command, dice) != _uses_of(present, command, dice):
        raise Refusal("out_of_date", "That roll has changed meanwhile; check the panel and roll again.")


def _uses_of(game: Game, command: Command, dice: Sequence[int]) -> Sequence[object]:
    try:
        return [event.roll for event in decide(game, command, iter(dice), 0) if isinstance(event, Rolled)]
    except MoreDice as more:
        return more.args
    except Refusal:
        return []
