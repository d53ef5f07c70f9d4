"""What the table has shown, beyond where its markers lie, and what the game made of that."""

from typing import Literal

from rules.frozen import replace
from rules.game.clues import Clue, Finding, PieceClue
from rules.game.events.base import Event, ModelEvent
from rules.game.fighter import MarkerId
from rules.game.state import Game, without
from rules.orders import Order
from rules.table import Many, ModelId


class Noticed(Event, frozen=True):
    kind: Literal["noticed"] = "noticed"
    marker: MarkerId
    clue: Clue | None

    def apply(self, game: Game) -> Game:
        clues = without(game.clues, self.marker)
        return replace(game, clues={**clues, self.marker: self.clue} if self.clue else clues)


class PieceNoticed(Event, frozen=True):
    kind: Literal["piece_noticed"] = "piece_noticed"
    key: str
    clue: PieceClue | None

    def apply(self, game: Game) -> Game:
        if self.key not in game.pieces:
            raise KeyError(self.key)
        clues = without(game.piece_clues, self.key)
        return replace(game, piece_clues={**clues, self.key: self.clue} if self.clue else clues)


class Concluded(Event, frozen=True):
    """The rest of this decision is the camera's."""

    kind: Literal["concluded"] = "concluded"
    finding: Finding
    about: Many[ModelId] = ()
    """The models, or the name of a piece of terrain."""

    def apply(self, game: Game) -> Game:
        return game


class Owed(ModelEvent, frozen=True):
    """Play has gone on without this zombie's move, which may still be made. With no `order`, it has been."""

    kind: Literal["owed"] = "owed"
    order: Order | None

    def apply(self, game: Game) -> Game:
        owed = without(game.owed, self.id)
        return replace(game, owed={**owed, self.id: self.order} if self.order else owed)
