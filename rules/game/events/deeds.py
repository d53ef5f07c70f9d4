"""What a model does in a round, and whom it goes for."""

from typing import Literal

from rules.combat.dice import Purpose
from rules.game.events.base import ModelEvent
from rules.game.fighter import Deed
from rules.game.state import Game
from rules.table import ModelId


class Did(ModelEvent, frozen=True):
    kind: Literal["did"] = "did"
    deed: Deed

    def apply(self, game: Game) -> Game:
        fighter = game.fighters[self.id]
        fleeing = self.deed is Deed.FLED_A_CHARGE or (fighter.fleeing and self.deed is not Deed.RALLIED)
        return game.changing(self.id, deeds=(*fighter.deeds, self.deed), fleeing=fleeing)


class Silenced(ModelEvent, frozen=True):
    kind: Literal["silenced"] = "silenced"

    def apply(self, game: Game) -> Game:
        fighter = game.fighters[self.id]
        return game.changing(self.id, deeds=(*fighter.deeds, Deed.QUIET), hushed_at=fighter.pose)


class Aimed(ModelEvent, frozen=True):
    kind: Literal["aimed"] = "aimed"
    target: ModelId | None

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, aim=self.target)


class Overruled(ModelEvent, frozen=True):
    kind: Literal["overruled"] = "overruled"
    prey: ModelId | None

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, prey=self.prey)


class Charged(ModelEvent, frozen=True):
    kind: Literal["charged"] = "charged"
    target: ModelId
    reached: bool

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, deeds=(*game.fighters[self.id].deeds, Deed.CHARGED), aim=None)


class Tested(ModelEvent, frozen=True):
    kind: Literal["tested"] = "tested"
    test: Purpose
    passed: bool

    def apply(self, game: Game) -> Game:
        return game.changing(self.id)  # nothing changes, but the model must be in the game
