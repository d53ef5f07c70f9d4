"""Moves, charges, reactions and the tests that go with them."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.charts import Fate
from rules.combat.dice import Purpose
from rules.commands.command import Command, Id, Result, Spot
from rules.frozen import replace
from rules.game import events
from rules.game.brawls import may_reform
from rules.game.charges import chargers_of, has_charged_home, is_free, may_flee
from rules.game.fighter import Deed
from rules.game.landing import is_at_its_ghost
from rules.game.layout import LONGEST_SIDE
from rules.game.shots import parting_shot
from rules.game.state import HORDE_PHASES, REFORM_PHASES, Phase
from rules.geometry import bearing, compass
from rules.play import charging, doubting, flow, horde, moving
from rules.play.harm import inflict
from rules.play.placing import put
from rules.play.play import Play, Refusal
from rules.play.rolling import roll_shot
from rules.play.tallying import check_outcome, no_shot
from rules.table import Side

_CHARGE_PHASES = (Phase.STEERED_MOVE, Phase.HORDE_CHARGE)


class Place(Command, frozen=True):
    """Moves and turns a model in one step. More than a nudge takes it out of its fights."""

    do: Literal["place"] = "place"
    id: Id
    at: Spot

    def play(self, play: Play) -> None:
        put(play, self.id, self.at.on(play.game.layout))


class MoveTo(Command, frozen=True):
    """Moves a model. On its ghost a zombie faces as the ghost does, and elsewhere as it did."""

    do: Literal["move_to"] = "move_to"
    id: Id
    x: float
    y: float

    def play(self, play: Play) -> None:
        facing = play.fighter(self.id).pose.facing
        order = play.game.pending_for(self.id)
        if order and is_at_its_ghost(play.game, order, (self.x, self.y)):
            facing = order.facing
        put(play, self.id, Spot(x=self.x, y=self.y, facing=facing).on(play.game.layout))


class Nudge(Command, frozen=True):
    """Moves a model by so many inches, and turns it clockwise by so many degrees."""

    do: Literal["nudge"] = "nudge"
    id: Id
    east: float = Field(default=0, ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    north: float = Field(default=0, ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    degrees: float = Field(default=0, ge=-360, le=360)

    def play(self, play: Play) -> None:
        pose = play.fighter(self.id).pose
        spot = Spot(x=pose.x + self.east, y=pose.y + self.north, facing=pose.facing + self.degrees)
        put(play, self.id, spot.on(play.game.layout))


class Face(Command, frozen=True):
    """Turns any model on the spot."""

    do: Literal["face"] = "face"
    id: Id
    facing: float

    def play(self, play: Play) -> None:
        put(play, self.id, replace(play.fighter(self.id).pose, facing=compass(self.facing)))


class Declare(Command, frozen=True):
    """A player's zombie names its prey, who may then react."""

    do: Literal["declare"] = "declare"
    id: Id
    target: Id

    def play(self, play: Play) -> None:
        play.require_phase(Phase.STEERED_MOVE)
        charging.name_the_prey(play, self.id, self.target)


class Charge(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["charge"] = "charge"
    id: Id
    target: Id
    made_it: bool = False
    """The player has rolled real dice, and enough."""

    def play(self, play: Play) -> None:
        play.require_phase(Phase.HEROES_MOVE, Phase.STEERED_MOVE)
        if not (self.made_it and has_charged_home(play.game, *map(play.fighter, (self.id, self.target)))):
            charging.declare_charge(play, self.id, self.target)
        moving.charge(play, play.fighter(self.id), play.fighter(self.target), made_it=self.made_it)


class FallShort(Command, frozen=True):
    """A player's charge has failed on real dice. The player moves the model, by the higher die."""

    once: ClassVar[bool] = True
    do: Literal["fall_short"] = "fall_short"
    id: Id
    target: Id

    def play(self, play: Play) -> None:
        charging.declare_charge(play, self.id, self.target)
        play.emit(events.Charged(id=self.id, target=self.target, reached=False))


class TakeTest(Command, frozen=True):
    """A Leadership test: to march near an enemy, to rally, or to hold back in a frenzy."""

    once: ClassVar[bool] = True
    do: Literal["take_test"] = "take_test"
    id: Id
    test: Literal[Purpose.MARCH, Purpose.RALLY, Purpose.RESTRAINT]
    passed: bool | None = None
    """What real dice did, if the player has rolled them."""

    def play(self, play: Play) -> None:
        play.require_phase(Phase.HEROES_MOVE)
        hero = play.fighter(self.id, Side.HERO)
        may_move = is_free(play.game, hero) and not hero.fleeing
        due = hero.fleeing if self.test is Purpose.RALLY else may_move
        if not due or hero.did(*moving.TEST_DEEDS[self.test]):
            raise Refusal("no_test", "{id} has no such test to take; carry on with the phase.", id=self.id)
        moving.take_test(play, hero, self.test, self.passed)


class Flee(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["flee"] = "flee"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(*_CHARGE_PHASES)
        hero = play.fighter(self.id, Side.HERO)
        if not may_flee(play.game, hero):
            raise Refusal("cannot_flee", "{id} cannot flee now, and must hold.", id=self.id)
        moving.flee_a_charge(play, hero)
        horde.reconsider(play)


class StandAndShoot(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["stand_and_shoot"] = "stand_and_shoot"
    id: Id
    target: Id
    result: Result | None = None
    """What real dice did, if the player has rolled them."""

    def play(self, play: Play) -> None:
        play.require_phase(*_CHARGE_PHASES)
        hero, charger = play.fighter(self.id, Side.HERO), play.fighter(self.target, Side.ZOMBIE)
        shot = parting_shot(play.game, hero, charger) if charger in chargers_of(play.game, hero) else None
        if shot is None:
            raise no_shot(self.id, self.target)
        if self.result:
            outcome = self.result.outcome
            check_outcome(outcome, Fate.DOWN, Fate.DEAD)
        else:
            outcome = roll_shot(play.cup, shot, charger)
        play.emit(
            events.Did(id=self.id, deed=Deed.STOOD_AND_SHOT), events.Aimed(id=self.id, target=self.target)
        )
        inflict(play, {(self.id, self.target): outcome})
        if outcome.fate:
            play.emit(events.Aimed(id=self.target, target=None))
            horde.reconsider(play)


class RollCharges(Command, frozen=True):
    """The dice of one of the horde's chargers, or of all that the camera does not miss."""

    once: ClassVar[bool] = True
    do: Literal["roll_charges"] = "roll_charges"
    id: Id | None = None

    def play(self, play: Play) -> None:
        play.require_phase(*HORDE_PHASES)
        flow.flee_again(play)
        if self.id is None:
            doubting.doubt_hidden_chargers(play)
            horde.roll_charges(play)
        elif orders := [order for order in horde.unrolled(play.game) if order.id == self.id]:
            horde.roll(play, orders)


class CallCharge(Command, frozen=True):
    """Whether one of the horde's chargers made it on real dice. With no `id`, all that are not yet known."""

    once: ClassVar[bool] = True
    do: Literal["call_charge"] = "call_charge"
    id: Id | None = None
    made_it: bool

    def play(self, play: Play) -> None:
        play.require_phase(*HORDE_PHASES)
        flow.flee_again(play)
        if self.id is None:
            charging.call_the_rest(play, self.made_it)
        else:
            charging.call(play, self.id, self.made_it)


class CarryOut(Command, frozen=True):
    """Ticks off a zombie that the camera cannot see."""

    once: ClassVar[bool] = True
    do: Literal["carry_out"] = "carry_out"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(Phase.HORDE_MOVE)
        order = play.game.pending_for(self.id)
        if order is None:
            raise Refusal("no_order", "{id} has no move left to make; choose one that has.", id=self.id)
        horde.carry_out(play, order)


class Reform(Command, frozen=True):
    """Turns a hero to face its enemy."""

    once: ClassVar[bool] = True
    do: Literal["reform"] = "reform"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(*REFORM_PHASES)
        hero = play.fighter(self.id, Side.HERO)
        if not may_reform(play.game, hero):
            raise Refusal(
                "no_reform", "{id} cannot reform; only a hero fought from one side can.", id=self.id
            )
        [enemy] = play.game.enemies_of(self.id)
        play.emit(
            events.Moved(id=self.id, pose=replace(hero.pose, facing=bearing(hero.pose.at, enemy.pose.at)))
        )
