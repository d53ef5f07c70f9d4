"""The game master's answers when the table and the game disagree about many models."""

import math
from typing import ClassVar, Literal

from pydantic import Field

from rules.commands.command import Command, Marker, Spot
from rules.game import events
from rules.game.clues import Sign
from rules.game.fighter import Fighter, is_bump
from rules.game.landing import awaits_dice, is_untouched, needs_a_hand, obeys, slack
from rules.game.shift import Shift
from rules.game.state import Phase
from rules.play import horde
from rules.play.doubting import note
from rules.play.play import Play
from rules.play.roster import MOST_MODELS
from rules.table import Many, Pose

_STILL_FIGHTING_IN = 3.0
"""Between centres: two large bases with their collars touching, put down roughly."""


class Lying(Spot, frozen=True):
    marker: Marker


class SettleTable(Command, frozen=True):
    """The models take their markers' places, or else keep their own and get ghosts. Neither is a move."""

    once: ClassVar[bool] = True
    do: Literal["settle_table"] = "settle_table"
    markers: Many[Lying] = Field(max_length=MOST_MODELS)
    take: bool

    def play(self, play: Play) -> None:
        play.require_phase(*Phase)
        for lying in self.markers:
            fighter = play.game.standing_on(lying.marker)
            pose = lying.on(play.game.layout)
            if fighter is None:
                continue
            play.emit(events.Sighted(marker=lying.marker, pose=pose))
            if self.take:
                _take(play, fighter, pose)
        if self.take:
            _end_broken_fights(play)
            horde.follow_the_table(play)


class TakeTable(Command, frozen=True):
    """These markers' models take the places where the camera last saw them. For a hero that is no move."""

    do: Literal["take_table"] = "take_table"
    markers: Many[Marker] = Field(max_length=MOST_MODELS)

    def play(self, play: Play) -> None:
        before = play.game.fighters
        for marker in self.markers:
            game = play.game
            fighter, lies = game.standing_on(marker), game.sightings.get(marker)
            if fighter is None or lies is None or is_untouched(fighter.pose, lies):
                continue
            if game.sign_of(fighter) is Sign.STRAYED:
                note(play, marker, None)
            order = play.game.pending_for(fighter.id)
            if order and needs_a_hand(game, order):
                # A charger that may only be waiting for its dice, or showing them, keeps its order.
                if not (awaits_dice(order) and (is_bump(fighter.pose, lies) or obeys(game, order, lies))):
                    horde.carry_out(play, order, lies)
            else:
                _take(play, fighter, lies)
        _end_broken_fights(play)
        shifted = {hero.id for hero in play.game.heroes if hero.pose != before[hero.id].pose}
        horde.follow_the_table(play, {order.id for order in play.game.pending if order.target in shifted})


def _take(play: Play, fighter: Fighter, pose: Pose) -> None:
    """Gives a model its marker's place, without counting that as a move."""
    in_a_fight = bool(play.game.enemies_of(fighter.id))
    if in_a_fight and math.dist(pose.at, fighter.pose.at) <= slack(play.game, fighter):
        return
    start = Shift.between(fighter.pose, pose).of(fighter.start)
    play.emit(events.Moved(id=fighter.id, pose=pose, start=start))
    if fighter.hushed_at and not fighter.acted:
        play.emit(events.Silenced(id=fighter.id))


def _end_broken_fights(play: Play) -> None:
    game = play.game
    for fight in game.fights:
        hero, zombie = game.fighters[fight.hero], game.fighters[fight.zombie]
        if math.dist(hero.pose.at, zombie.pose.at) > _STILL_FIGHTING_IN:
            play.emit(events.Parted(hero=fight.hero, zombie=fight.zombie))
