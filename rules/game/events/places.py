"""Where markers lie, where models stand, and who is in base contact."""

from typing import Literal

from rules.frozen import replace
from rules.game.doubts import is_unreadable
from rules.game.events.base import Event, ModelEvent
from rules.game.fighter import MarkerId, is_bump
from rules.game.shift import Shift
from rules.game.state import Fight, Game, without
from rules.orders import Order
from rules.table import ModelId, Pose


class Sighted(Event, frozen=True):
    kind: Literal["sighted"] = "sighted"
    marker: MarkerId
    pose: Pose | None

    def apply(self, game: Game) -> Game:
        sightings, old = without(game.sightings, self.marker), game.sightings.get(self.marker)
        if self.pose is None:
            return replace(game, sightings=sightings)
        rewound = game.rewound and old is not None and is_bump(old, self.pose)
        return replace(game, sightings={**sightings, self.marker: self.pose}, rewound=rewound)


class Engaged(Event, frozen=True):
    kind: Literal["engaged"] = "engaged"
    hero: ModelId
    zombie: ModelId

    def apply(self, game: Game) -> Game:
        return replace(game, fights=(*game.fights, Fight(self.hero, self.zombie)))


class Parted(Event, frozen=True):
    kind: Literal["parted"] = "parted"
    hero: ModelId
    zombie: ModelId

    def apply(self, game: Game) -> Game:
        pair = self.hero, self.zombie
        return replace(game, fights=tuple(f for f in game.fights if (f.hero, f.zombie) != pair))


class RoundFought(Event, frozen=True):
    kind: Literal["round_fought"] = "round_fought"

    def apply(self, game: Game) -> Game:
        return replace(game, fights=tuple(replace(fight, fresh=False) for fight in game.fights))


class Moved(ModelEvent, frozen=True):
    kind: Literal["moved"] = "moved"
    pose: Pose
    start: Pose | None = None
    """Given when this must not count as a move."""

    def apply(self, game: Game) -> Game:
        """The new place accounts for whatever was seen of the model, unless it is known not to be seen."""
        fighter = game.fighters[self.id]
        game = game.changing(self.id, pose=self.pose, start=self.start or fighter.start)
        if is_unreadable(game, fighter):
            return game
        return replace(game, clues=without(game.clues, fighter.marker))


class Corrected(ModelEvent, frozen=True):
    """The table is measured otherwise than it was, and the model has not moved."""

    kind: Literal["corrected"] = "corrected"
    by: Shift

    def apply(self, game: Game) -> Game:
        total = game.corrections.get(self.id, Shift()) + self.by
        game = replace(game, corrections={**game.corrections, self.id: total})
        if self.id not in game.fighters:  # an undo has gone back to before it joined, and a redo may follow
            return game
        fighter = game.fighters[self.id]
        pose, start = self.by.of(fighter.pose), self.by.of(fighter.start)
        hushed_at = self.by.of(fighter.hushed_at) if fighter.hushed_at else None
        game = game.changing(self.id, pose=pose, start=start, hushed_at=hushed_at)
        return replace(game, orders=tuple(map(self._kept_in_step, game.orders)))

    def _kept_in_step(self, order: Order) -> Order:
        """The order, shifted so that its own still begins at it, and a charge at it still ends flush."""
        path, facing = list(order.path), order.facing
        if order.id == self.id:
            path[0] = self.by.of_point(path[0])
            if len(path) == 1:
                facing = self.by.of(order.end).facing
        elif order.target == self.id and order.ends_in_contact:
            path[-1] = self.by.of_point(path[-1])
        return replace(order, path=tuple(path), facing=facing)
