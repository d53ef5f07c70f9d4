"""What all events share."""

from pydantic import BaseModel

from rules.game.fighter import LONGEST_NOTE
from rules.game.state import Game
from rules.table import ModelId


class Event(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False, str_max_length=LONGEST_NOTE):
    def apply(self, game: Game) -> Game:
        raise NotImplementedError


class ModelEvent(Event, frozen=True):
    id: ModelId
