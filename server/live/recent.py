"""The last few decisions, by which a command from a page that has not seen them yet is judged."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from rules.combat.dice import MoreDice
from rules.commands import Command, decide
from rules.game.events import Rolled
from rules.game.state import Game
from rules.play.play import Refusal, moved_on

_KEPT = 500


@dataclass(frozen=True)
class _Decision:
    number: int
    before: Game
    command: Command | None
    """None for an undo or a redo."""


class Recent:
    def __init__(self) -> None:
        self._decisions: deque[_Decision] = deque(maxlen=_KEPT)

    def add(self, number: int, before: Game, command: Command | None) -> None:
        self._decisions.append(_Decision(number, before, command))

    def game_as_seen(self, seen: int) -> Game:
        """The game that a page showed, if a decision has followed the last that it saw."""
        for decision in self._decisions:
            if decision.number == seen + 1:
                return decision.before
        raise moved_on()

    def is_repeat(self, command: Command, seen: int) -> bool:
        """Whether it has been done already, and the sender had no way of knowing."""
        for decision in reversed(self._decisions):
            if decision.number <= seen or decision.command is None:
                break
            if command.once and decision.command == command:
                return True
        return False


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
