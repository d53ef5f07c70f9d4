"""What becomes of a model: joining, harm, death, turning and coming back."""

from typing import Literal

from rules.frozen import replace
from rules.game.events.base import Event, ModelEvent
from rules.game.fighter import Fighter, MarkerId
from rules.game.state import Game, Kill, without
from rules.table import ModelId, Side


class Entered(Event, frozen=True):
    kind: Literal["entered"] = "entered"
    fighter: Fighter

    def apply(self, game: Game) -> Game:
        fighters = {**game.fighters, self.fighter.id: self.fighter}
        return replace(game, fighters=fighters, clues=without(game.clues, self.fighter.marker))


class CameBack(ModelEvent, frozen=True):
    """A player who was out has a new hero, under the same id and so with the same kills."""

    kind: Literal["came_back"] = "came_back"
    marker: MarkerId

    def apply(self, game: Game) -> Game:
        old = game.fighters[self.id]
        wounds = old.player.profile.wounds if old.player else 1
        new = Fighter(old.id, self.marker, Side.HERO, old.pose, old.pose, old.player, wounds)
        fighters = {**game.fighters, old.id: replace(new, extra_kills=old.extra_kills)}
        kills = tuple(replace(kill, final=True) if kill.victim == old.id else kill for kill in game.kills)
        return replace(
            _taken_off(game, old.id), kills=kills, fighters=fighters, comebacks=(*game.comebacks, old.id)
        )


class Infected(ModelEvent, frozen=True):
    kind: Literal["infected"] = "infected"
    tokens: int
    """The hero's tokens from now on."""

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, tokens=self.tokens)


class WoundsSet(ModelEvent, frozen=True):
    kind: Literal["wounds_set"] = "wounds_set"
    wounds: int

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, wounds=self.wounds)


class KnockedDown(ModelEvent, frozen=True):
    kind: Literal["knocked_down"] = "knocked_down"
    by: ModelId | None = None

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, wounds=0, down=True, fleeing=False)


class StoodUp(ModelEvent, frozen=True):
    kind: Literal["stood_up"] = "stood_up"

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, wounds=1, down=False)


class ScoreCorrected(ModelEvent, frozen=True):
    kind: Literal["score_corrected"] = "score_corrected"
    extra_kills: int

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, extra_kills=self.extra_kills)


class Killed(ModelEvent, frozen=True):
    kind: Literal["killed"] = "killed"
    side: Side
    by: ModelId | None = None
    credited: bool = False

    def apply(self, game: Game) -> Game:
        kills = (Kill(self.by, self.id, self.side),) if self.by and self.credited else ()
        game = _taken_off(game, self.id).changing(self.id, removed=True, down=False, fleeing=False)
        return replace(game, kills=game.kills + kills)


class Turned(ModelEvent, frozen=True):
    kind: Literal["turned"] = "turned"
    steered: bool

    def apply(self, game: Game) -> Game:
        risen = {"wounds": 1, "down": False, "fleeing": False, "removed": False, "deeds": ()}
        return _taken_off(game, self.id).changing(self.id, side=Side.ZOMBIE, steered=self.steered, **risen)


class Restored(ModelEvent, frozen=True):
    """A model is brought back, or un-turned, and whoever killed it loses that kill."""

    kind: Literal["restored"] = "restored"
    side: Side

    def apply(self, game: Game) -> Game:
        kills = tuple(kill for kill in game.kills if not self._undoes(kill))
        steered = game.fighters[self.id].steered and self.side is Side.ZOMBIE
        game = replace(_taken_off(game, self.id), kills=kills)
        wounds = max(1, game.fighters[self.id].wounds)
        return game.changing(
            self.id, side=self.side, steered=steered, removed=False, down=False, wounds=wounds
        )

    def _undoes(self, kill: Kill) -> bool:
        return not kill.final and kill.victim == self.id and kill.victim_side in (Side.ZOMBIE, self.side)


class Withdrawn(ModelEvent, frozen=True):
    """A model is gone as if it had never been in the game."""

    kind: Literal["withdrawn"] = "withdrawn"

    def apply(self, game: Game) -> Game:
        fighters = without(game.fighters, self.id)
        notes, clues = without(game.notes, self.id), without(game.clues, game.fighters[self.id].marker)
        return replace(_taken_off(game, self.id), fighters=fighters, notes=notes, clues=clues)


def _taken_off(game: Game, model_id: ModelId) -> Game:
    """The game without the model's fights and order, or any outcome that it has yet to suffer."""
    return replace(
        game,
        fights=tuple(fight for fight in game.fights if model_id not in (fight.hero, fight.zombie)),
        orders=tuple(order for order in game.orders if order.id != model_id),
        carried_out=game.carried_out - {model_id},
        owed=without(game.owed, model_id),
        tally={pair: outcome for pair, outcome in game.tally.items() if model_id != pair[1]},
        early={key: die for key, die in game.early.items() if model_id != key[1]},
    )
