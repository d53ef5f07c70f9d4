"""What all events share."""

from typing import Any

from pydantic import BaseModel

from rules.game.fighter import LONGEST_NOTE, Fighter
from rules.game.state import Game
from rules.table import ModelId


class Event(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False, str_max_length=LONGEST_NOTE):
    def apply(self, game: Game) -> Game:
        raise NotImplementedError


class ModelEvent(Event, frozen=True):
    id: ModelId

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, **self.changes(game.fighters[self.id]))

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        raise NotImplementedError
