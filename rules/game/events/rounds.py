"""The course of play: rounds, phases, waves, dice, orders and the tally."""

from typing import Literal

from rules.combat.dice import Roll
from rules.frozen import replace
from rules.game.events.base import Event, ModelEvent
from rules.game.state import EarlyDie, Ending, Game, Outcome, Phase, PhaseEnd, Wave, without
from rules.orders import Order
from rules.table import Many, ModelId


class WaveCalled(Event, frozen=True):
    kind: Literal["wave_called"] = "wave_called"
    wave: Wave

    def apply(self, game: Game) -> Game:
        return replace(game, wave=self.wave)


class RoundBegan(Event, frozen=True):
    kind: Literal["round_began"] = "round_began"
    round: int

    def apply(self, game: Game) -> Game:
        fighters = {
            f.id: replace(f, start=f.pose, deeds=(), prey=None, hushed_at=None)
            for f in game.fighters.values()
        }
        return replace(game, round=self.round, fighters=fighters, wave=Wave())


def _place_of(phase: Phase) -> int:
    """How far a phase comes after the horde's orders, across which no die is told early."""
    phases = list(Phase)
    return (phases.index(phase) - phases.index(Phase.HORDE_CHARGE)) % len(phases)


class PhaseBegan(Event, frozen=True):
    kind: Literal["phase_began"] = "phase_began"
    phase: Phase

    def apply(self, game: Game) -> Game:
        fighters = {f.id: replace(f, aim=None) if f.aim else f for f in game.fighters.values()}
        game = game if fighters == game.fighters else replace(game, fighters=fighters)
        game = replace(game, phase=self.phase, tally={}, reported=frozenset(), phase_closed=False)
        early = {key: die for key, die in game.early.items() if _place_of(die.phase) > _place_of(self.phase)}
        game = replace(game, early=early)
        if self.phase is Phase.HORDE_MOVE:
            return replace(game, rewound=False)
        owed = {} if self.phase is Phase.HORDE_CHARGE else game.owed
        return replace(game, rolls=(), orders=(), carried_out=frozenset(), owed=owed, rewound=False)


class Ended(Event, frozen=True):
    kind: Literal["ended"] = "ended"
    ending: Ending | None
    """None when the game master has brought the game back to life."""

    def apply(self, game: Game) -> Game:
        return replace(game, ending=self.ending)


class Rolled(Event, frozen=True):
    kind: Literal["rolled"] = "rolled"
    roll: Roll

    def apply(self, game: Game) -> Game:
        return replace(game, rolls=(*game.rolls, self.roll))


class OrdersGiven(Event, frozen=True):
    kind: Literal["orders_given"] = "orders_given"
    orders: Many[Order]
    """These orders replace all that are not yet carried out."""

    def apply(self, game: Game) -> Game:
        done = (order for order in game.orders if order.id in game.carried_out)
        return replace(game, orders=(*done, *self.orders))


class Tallied(Event, frozen=True):
    kind: Literal["tallied"] = "tallied"
    actor: ModelId
    subject: ModelId
    outcome: Outcome | None

    def apply(self, game: Game) -> Game:
        pair = self.actor, self.subject
        tally = without(game.tally, pair)
        return replace(game, tally={**tally, pair: self.outcome} if self.outcome else tally)


class ToldEarly(ModelEvent, frozen=True):
    kind: Literal["told_early"] = "told_early"
    die: EarlyDie

    def apply(self, game: Game) -> Game:
        return replace(game, early={**game.early, (self.die.phase, self.id): self.die})


class PhaseClosed(Event, frozen=True):
    kind: Literal["phase_closed"] = "phase_closed"

    def apply(self, game: Game) -> Game:
        ended = PhaseEnd(game.fighters, game.clues, game.fights)
        return replace(game, tally={}, phase_closed=True, last_phase=ended)


class Reported(ModelEvent, frozen=True):
    """The rest of this decision comes from this player's own phone."""

    kind: Literal["reported"] = "reported"

    def apply(self, game: Game) -> Game:
        return replace(game, reported=game.reported | {self.id})


class Arrived(ModelEvent, frozen=True):
    """A zombie that has just entered is one of a wave."""

    kind: Literal["arrived"] = "arrived"

    def apply(self, game: Game) -> Game:
        return replace(game, wave=replace(game.wave, due=max(0, game.wave.due - 1)))


class CarriedOut(ModelEvent, frozen=True):
    kind: Literal["carried_out"] = "carried_out"

    def apply(self, game: Game) -> Game:
        return replace(game, carried_out=game.carried_out | {self.id}, rewound=False)
