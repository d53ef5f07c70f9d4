"""One command being played out: the events so far, and the game that they lead to."""

from collections.abc import Collection, Iterator

from rules.combat.dice import Cup
from rules.game.events import Event, Rolled
from rules.game.fighter import Fighter, MarkerId
from rules.game.state import Game, Phase
from rules.table import ModelId, Side


class Refusal(Exception):
    """A command that the rules do not allow. The sentence gives cause and cure, and can be translated."""

    def __init__(self, code: str, template: str, /, **fields: object) -> None:
        super().__init__(code, template)
        self.code, self.template, self.fields = code, template, fields

    def __str__(self) -> str:
        return self.template.format(**self.fields)


def moved_on() -> Refusal:
    return Refusal("out_of_date", "The game has moved on; check the table and try again.")


class Play:
    def __init__(
        self,
        game: Game,
        dice: Iterator[int],
        now_s: float,
        seen: Game | None = None,
        in_view: Collection[MarkerId] = (),
    ) -> None:
        self.game = game
        self.before = game
        """The game as it was before the present command."""
        self.cup = Cup(dice)
        self.now_s = now_s
        self.seen = seen or game
        """The game as it was shown to whoever gave the command."""
        self.in_view = in_view
        """The markers that the camera sees at this moment."""
        self._events: list[Event] = []

    def emit(self, *events: Event) -> None:
        """Applies and records the events, after any dice that were rolled since the last."""
        if self.cup.rolls:
            events = (*(Rolled(roll=roll) for roll in self.cup.rolls), *events)
            self.cup.rolls.clear()
        for event in events:
            self.game = event.apply(self.game)
            self._events.append(event)

    def events(self) -> tuple[Event, ...]:
        self.emit()
        return tuple(self._events)

    def anyone(self, model_id: ModelId) -> Fighter:
        if model_id not in self.game.fighters:
            raise Refusal(
                "unknown_model", "There is no {id} in this game; choose a model on the table.", id=model_id
            )
        return self.game.fighters[model_id]

    def fighter(self, model_id: ModelId, side: Side | None = None) -> Fighter:
        """The model with this id. It is refused unless it is in play, and on `side` if that is given."""
        fighter = self.anyone(model_id)
        if fighter.removed:
            raise Refusal("destroyed", "{id} has been destroyed; bring it back first.", id=model_id)
        if side is Side.HERO and fighter.side is not side:
            raise Refusal("wrong_side", "{id} is a zombie; choose a hero.", id=model_id)
        if side is Side.ZOMBIE and fighter.side is not side:
            raise Refusal("wrong_side", "{id} is a hero; choose a zombie.", id=model_id)
        return fighter

    def require_phase(self, *phases: Phase) -> None:
        """Refuses a command outside these phases, or after the phase in which it was given."""
        if (self.seen.round, self.seen.phase) != (self.game.round, self.game.phase):
            raise moved_on()
        if self.game.ending:
            raise Refusal("game_over", "The game is over; undo its last step, or start a new one.")
        if self.game.phase not in phases:
            raise Refusal("wrong_phase", "That cannot be done in this phase; move on to the right one first.")
