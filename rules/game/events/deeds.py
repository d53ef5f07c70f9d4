"""What a model does in a round, and whom it goes for."""

from typing import Any, Literal

from rules.combat.dice import Purpose
from rules.game.events.base import ModelEvent
from rules.game.fighter import Deed, Fighter
from rules.table import ModelId


class Did(ModelEvent, frozen=True):
    kind: Literal["did"] = "did"
    deed: Deed

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        fleeing = self.deed is Deed.FLED_A_CHARGE or (fighter.fleeing and self.deed is not Deed.RALLIED)
        return {"deeds": (*fighter.deeds, self.deed), "fleeing": fleeing}


class Silenced(ModelEvent, frozen=True):
    kind: Literal["silenced"] = "silenced"

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"deeds": (*fighter.deeds, Deed.QUIET), "hushed_at": fighter.pose}


class Aimed(ModelEvent, frozen=True):
    kind: Literal["aimed"] = "aimed"
    target: ModelId | None

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"aim": self.target}


class Overruled(ModelEvent, frozen=True):
    kind: Literal["overruled"] = "overruled"
    prey: ModelId | None

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"prey": self.prey}


class Charged(ModelEvent, frozen=True):
    kind: Literal["charged"] = "charged"
    target: ModelId
    reached: bool

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"deeds": (*fighter.deeds, Deed.CHARGED), "aim": None}


class Tested(ModelEvent, frozen=True):
    kind: Literal["tested"] = "tested"
    test: Purpose
    passed: bool

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {}
