"""The answers to the table's questions that no other command gives."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.charts import Fate
from rules.commands.command import Command, Id, Marker
from rules.frozen import replace
from rules.game import events
from rules.game.clues import OUT_OF_SIGHT, Clue, Sign, Weight
from rules.game.doubts import hidden_clue, horde_table
from rules.game.fighter import Deed
from rules.game.landing import awaits_dice
from rules.game.state import HORDE_PHASES, Phase
from rules.horde import replan
from rules.play import horde, moving, roster
from rules.play.doubting import note
from rules.play.fates import befall
from rules.play.play import Play, Refusal
from rules.play.put_down import take_the_move
from rules.table import Many, Side


class Dismiss(Command, frozen=True):
    """What the camera has seen of these markers means nothing, until they are moved again."""

    once: ClassVar[bool] = True
    do: Literal["dismiss"] = "dismiss"
    markers: Many[Marker] = Field(max_length=roster.MOST_MODELS)

    def play(self, play: Play) -> None:
        for marker in self.markers:
            if marker in play.game.sightings or play.game.standing_on(marker):
                clue = play.game.clues.get(marker, Clue(Sign.RESTED, play.game.round))
                note(play, marker, replace(clue, weight=Weight.EXPLAINED))
        horde.follow_the_table(play, ())


class KnockDown(Command, frozen=True):
    """Several models are down, to nobody's credit."""

    once: ClassVar[bool] = True
    do: Literal["knock_down"] = "knock_down"
    ids: Many[Id] = Field(max_length=roster.MOST_MODELS)

    def play(self, play: Play) -> None:
        for model_id in self.ids:
            befall(play, play.fighter(model_id), Fate.DOWN, play.fighter(model_id))


class ChargedHome(Command, frozen=True):
    """A zombie that the camera has lost has made its charge, and stands buried in the fight."""

    once: ClassVar[bool] = True
    do: Literal["charged_home"] = "charged_home"
    id: Id
    target: Id

    def play(self, play: Play) -> None:
        zombie, hero = play.fighter(self.id, Side.ZOMBIE), play.fighter(self.target, Side.HERO)
        if zombie in play.game.enemies_of(hero.id):
            return
        play.emit(events.Noticed(marker=zombie.marker, clue=None), events.Owed(id=zombie.id, order=None))
        moving.close_in(play, hero.id, zombie.id)
        if play.game.phase in HORDE_PHASES:
            play.emit(events.CarriedOut(id=zombie.id))
        horde.follow_the_table(play, {order.id for order in play.game.pending if order.target == hero.id})


class MadeItsMove(Command, frozen=True):
    """A zombie that the camera has lost stands on its ghost, out of sight. If it charged, it fell short."""

    once: ClassVar[bool] = True
    do: Literal["made_its_move"] = "made_its_move"
    id: Id

    def play(self, play: Play) -> None:
        game, zombie = play.game, play.fighter(self.id, Side.ZOMBIE)
        order = game.owed.get(zombie.id)
        if order is None:
            raise Refusal("no_order", "{id} has no move left to make; choose one that has.", id=self.id)
        if awaits_dice(order) and order.target in game.fighters:
            order = horde.as_called(game, order, made_it=False) or order
        play.emit(
            events.Noticed(marker=zombie.marker, clue=hidden_clue(game)),
            events.Owed(id=zombie.id, order=None),
        )
        play.emit(events.Moved(id=zombie.id, pose=order.end, start=order.end))
        if game.phase in HORDE_PHASES:
            play.emit(events.CarriedOut(id=zombie.id))


class CountMove(Command, frozen=True):
    """A hero has moved to where its marker lies, in this round. The horde's orders are given afresh."""

    once: ClassVar[bool] = True
    do: Literal["count_move"] = "count_move"
    id: Id
    last_round: bool = False
    """The move that brought it to its place was the last round's, so it has yet to move in this one."""

    def play(self, play: Play) -> None:
        hero = play.fighter(self.id, Side.HERO)
        if self.last_round:
            play.require_phase(*(phase for phase in Phase if phase.turn is Side.HERO))
            play.emit(events.Moved(id=hero.id, pose=hero.pose, start=hero.pose))
            return
        if play.game.sign_of(hero) in OUT_OF_SIGHT:  # its place is not known any better, but it is heard
            note(play, hero.marker, hidden_clue(play.game))
            play.emit(events.Did(id=hero.id, deed=Deed.NOISE))
        else:
            take_the_move(play, hero, play.game.sightings.get(hero.marker, hero.pose))
        if pending := {order.id for order in play.game.pending}:
            rolled = {order.id: order.dice for order in play.game.pending}
            orders = replan(horde_table(play.game), (), pending)
            play.emit(events.OrdersGiven(orders=tuple(replace(o, dice=rolled[o.id]) for o in orders)))
            horde.follow_the_table(play, ())


class TurnInto(Command, frozen=True):
    """A player's model has been replaced by a zombie's, on this marker. If it was still a hero, it turns."""

    once: ClassVar[bool] = True
    do: Literal["turn_into"] = "turn_into"
    id: Id
    marker: Marker

    def play(self, play: Play) -> None:
        roster.check_free(play.game, self.marker)
        lies = play.game.sightings.get(self.marker, play.fighter(self.id).pose)
        play.emit(events.Bound(id=self.id, marker=self.marker))
        if play.fighter(self.id).side is Side.HERO:
            befall(play, play.fighter(self.id), Fate.TURNS, play.fighter(self.id))
        if not play.game.enemies_of(self.id):
            play.emit(events.Moved(id=self.id, pose=lies, start=lies))
        horde.follow_the_table(play, {self.id})


class SwapNames(Command, frozen=True):
    """Two heroes on plain rings have been taken for each other. Each gets the other's ring and place."""

    once: ClassVar[bool] = True
    do: Literal["swap_names"] = "swap_names"
    id: Id
    other: Id

    def play(self, play: Play) -> None:
        first, second = play.fighter(self.id, Side.HERO), play.fighter(self.other, Side.HERO)
        clues = (play.game.clues.get(hero.marker) for hero in (first, second))
        is_of_this_round = not any(clue and clue.round != play.game.round for clue in clues)
        for hero, ring in (first, second), (second, first):
            play.emit(events.Bound(id=hero.id, marker=ring.marker))
        for hero, ring in (first, second), (second, first):
            if is_of_this_round:
                take_the_move(play, play.fighter(hero.id), ring.pose)
            else:
                moving.leave_fights(play, hero)
                play.emit(events.Moved(id=hero.id, pose=ring.pose, start=ring.start))
        horde.follow_the_table(play)
