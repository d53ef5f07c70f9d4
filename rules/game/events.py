"""What can happen. A game is the fold of its events, which are stored: add to them, but change none.

An event records a result and applies no rule, so an old game still opens after a rule is corrected.
"""

import functools
import operator
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from rules.combat.dice import Purpose, Roll
from rules.combat.profile import Profile
from rules.game.fighter import LONGEST_NOTE, Deed, Fighter, MarkerId, Note, Player
from rules.game.layout import Layout
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.shift import Shift
from rules.game.state import Clock, Ending, Fight, Game, Kill, Outcome, Phase, PhaseEnd, Wave
from rules.orders import Order
from rules.table import HouseRules, ModelId, Pose, Side


class Event(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False, str_max_length=LONGEST_NOTE):
    version: ClassVar[int] = 1
    """The first version of the journal that can hold it."""

    def apply(self, game: Game) -> Game:
        raise NotImplementedError


class LaidOut(Event, frozen=True):
    kind: Literal["laid_out"] = "laid_out"
    layout: Layout

    def apply(self, game: Game) -> Game:
        return replace(game, layout=self.layout)


class RulesSet(Event, frozen=True):
    kind: Literal["rules_set"] = "rules_set"
    house_rules: HouseRules
    zombie: Profile

    def apply(self, game: Game) -> Game:
        return replace(game, house_rules=self.house_rules, zombie=self.zombie)


class ScenarioSet(Event, frozen=True):
    version: ClassVar[int] = 2
    kind: Literal["scenario_set"] = "scenario_set"
    scenario: Scenario

    def apply(self, game: Game) -> Game:
        return replace(game, scenario=self.scenario)


class WaveCalled(Event, frozen=True):
    version: ClassVar[int] = 2
    kind: Literal["wave_called"] = "wave_called"
    wave: Wave

    def apply(self, game: Game) -> Game:
        return replace(game, wave=self.wave)


class OptionsSet(Event, frozen=True):
    version: ClassVar[int] = 2
    kind: Literal["options_set"] = "options_set"
    options: Options

    def apply(self, game: Game) -> Game:
        return replace(game, options=self.options)


class ClockSet(Event, frozen=True):
    kind: Literal["clock_set"] = "clock_set"
    clock: Clock

    def apply(self, game: Game) -> Game:
        return replace(game, clock=self.clock)


class RoundBegan(Event, frozen=True):
    kind: Literal["round_began"] = "round_began"
    round: int

    def apply(self, game: Game) -> Game:
        fighters = {
            f.id: replace(f, start=f.pose, deeds=(), prey=None, hushed_at=None)
            for f in game.fighters.values()
        }
        return replace(game, round=self.round, fighters=fighters, wave=Wave())


class PhaseBegan(Event, frozen=True):
    kind: Literal["phase_began"] = "phase_began"
    phase: Phase

    def apply(self, game: Game) -> Game:
        fighters = {f.id: replace(f, aim=None) if f.aim else f for f in game.fighters.values()}
        game = replace(
            game, phase=self.phase, fighters=fighters, tally={}, reported=frozenset(), phase_closed=False
        )
        if self.phase is Phase.HORDE_MOVE:
            return game
        return replace(game, rolls=(), orders=(), carried_out=frozenset())


class Ended(Event, frozen=True):
    kind: Literal["ended"] = "ended"
    ending: Ending | None
    """None when the game master has brought the game back to life."""

    def apply(self, game: Game) -> Game:
        return replace(game, ending=self.ending)


class Entered(Event, frozen=True):
    kind: Literal["entered"] = "entered"
    fighter: Fighter

    def apply(self, game: Game) -> Game:
        return replace(game, fighters={**game.fighters, self.fighter.id: self.fighter})


class Sighted(Event, frozen=True):
    kind: Literal["sighted"] = "sighted"
    marker: MarkerId
    pose: Pose | None

    def apply(self, game: Game) -> Game:
        sightings = {marker: pose for marker, pose in game.sightings.items() if marker != self.marker}
        if self.pose:
            sightings[self.marker] = self.pose
        return replace(game, sightings=sightings)


class Rolled(Event, frozen=True):
    kind: Literal["rolled"] = "rolled"
    roll: Roll

    def apply(self, game: Game) -> Game:
        return replace(game, rolls=(*game.rolls, self.roll))


class OrdersGiven(Event, frozen=True):
    kind: Literal["orders_given"] = "orders_given"
    orders: tuple[Order, ...]
    """They replace all that are not yet carried out."""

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
        tally = {other: outcome for other, outcome in game.tally.items() if other != pair}
        if self.outcome:
            tally[pair] = self.outcome
        return replace(game, tally=tally)


class PhaseClosed(Event, frozen=True):
    kind: Literal["phase_closed"] = "phase_closed"

    def apply(self, game: Game) -> Game:
        return replace(game, tally={}, phase_closed=True, last_phase=PhaseEnd(game.fighters, game.sightings))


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


class ModelEvent(Event, frozen=True):
    id: ModelId

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, **self.changes(game.fighters[self.id]))

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        raise NotImplementedError


class Reported(ModelEvent, frozen=True):
    """The rest of this decision comes from this player's own phone."""

    version: ClassVar[int] = 2
    kind: Literal["reported"] = "reported"

    def apply(self, game: Game) -> Game:
        return replace(game, reported=game.reported | {self.id})


class Arrived(ModelEvent, frozen=True):
    """A zombie that has just entered is one of a wave."""

    version: ClassVar[int] = 2
    kind: Literal["arrived"] = "arrived"

    def apply(self, game: Game) -> Game:
        return replace(game, wave=replace(game.wave, due=max(0, game.wave.due - 1)))


class CameBack(ModelEvent, frozen=True):
    """A player who was out has a new hero, under the same id and so with the same kills."""

    version: ClassVar[int] = 2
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


class Noted(ModelEvent, frozen=True):
    version: ClassVar[int] = 2
    kind: Literal["noted"] = "noted"
    note: Note

    def apply(self, game: Game) -> Game:
        return replace(game, notes={**game.notes, self.id: self.note})


class Seated(ModelEvent, frozen=True):
    kind: Literal["seated"] = "seated"
    player: Player

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"player": self.player}


class Bound(ModelEvent, frozen=True):
    kind: Literal["bound"] = "bound"
    marker: MarkerId

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"marker": self.marker}


class Moved(ModelEvent, frozen=True):
    kind: Literal["moved"] = "moved"
    pose: Pose
    start: Pose | None = None
    """Given when this must not count as a move."""

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"pose": self.pose, "start": self.start or fighter.start}


class Corrected(ModelEvent, frozen=True):
    """The table is measured otherwise than it was, and the model has not moved."""

    version: ClassVar[int] = 2
    kind: Literal["corrected"] = "corrected"
    by: Shift

    def apply(self, game: Game) -> Game:
        total = game.corrections.get(self.id, Shift()) + self.by
        game = replace(game, corrections={**game.corrections, self.id: total})
        if self.id not in game.fighters:  # an undo has gone back to before it joined, and a redo may follow
            return game
        return replace(super().apply(game), orders=tuple(map(self._kept_in_step, game.orders)))

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        hushed_at = self.by.of(fighter.hushed_at) if fighter.hushed_at else None
        return {"pose": self.by.of(fighter.pose), "start": self.by.of(fighter.start), "hushed_at": hushed_at}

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


class Infected(ModelEvent, frozen=True):
    kind: Literal["infected"] = "infected"
    tokens: int
    """How many it has now."""

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"tokens": self.tokens}


class WoundsSet(ModelEvent, frozen=True):
    kind: Literal["wounds_set"] = "wounds_set"
    wounds: int

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"wounds": self.wounds}


class KnockedDown(ModelEvent, frozen=True):
    kind: Literal["knocked_down"] = "knocked_down"
    by: ModelId | None = None

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"wounds": 0, "down": True, "fleeing": False}


class StoodUp(ModelEvent, frozen=True):
    kind: Literal["stood_up"] = "stood_up"

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"wounds": 1, "down": False}


class ScoreCorrected(ModelEvent, frozen=True):
    kind: Literal["score_corrected"] = "score_corrected"
    extra_kills: int

    def changes(self, fighter: Fighter) -> dict[str, Any]:
        return {"extra_kills": self.extra_kills}


class CarriedOut(ModelEvent, frozen=True):
    kind: Literal["carried_out"] = "carried_out"

    def apply(self, game: Game) -> Game:
        return replace(game, carried_out=game.carried_out | {self.id})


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
    """Brought back, or un-turned, and whoever killed it loses that kill."""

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
    """Gone as if it had never been in the game."""

    kind: Literal["withdrawn"] = "withdrawn"

    def apply(self, game: Game) -> Game:
        fighters = {fighter.id: fighter for fighter in game.fighters.values() if fighter.id != self.id}
        notes = {model_id: note for model_id, note in game.notes.items() if model_id != self.id}
        return replace(_taken_off(game, self.id), fighters=fighters, notes=notes)


def _taken_off(game: Game, model_id: ModelId) -> Game:
    """The game without the model's fights and order, or any outcome that it has yet to suffer."""
    return replace(
        game,
        fights=tuple(fight for fight in game.fights if model_id not in (fight.hero, fight.zombie)),
        orders=tuple(order for order in game.orders if order.id != model_id),
        carried_out=game.carried_out - {model_id},
        tally={pair: outcome for pair, outcome in game.tally.items() if model_id != pair[1]},
    )


_KINDS = [kind for kind in Event.__subclasses__() + ModelEvent.__subclasses__() if kind is not ModelEvent]
AnyEvent: Any = Annotated[functools.reduce(operator.or_, _KINDS), Field(discriminator="kind")]
