"""The scenario's house rules, and those who join under them: waves, and players who come back."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.commands.command import Command, Id, Marker
from rules.frozen import replace
from rules.game import events
from rules.game.deployment import hero_spot
from rules.game.fighter import Fighter, side_of
from rules.game.newcomers import may_come_back, new_heros_place, own_marker, spare_markers, wave_spots
from rules.game.scenario import EveningName
from rules.game.state import HORDE_PHASES, Phase
from rules.horde.manoeuvres import step_clear
from rules.play import horde, roster
from rules.play.play import Play, Refusal
from rules.table import Many, ModelId, Side


class ChooseEvening(Command, frozen=True):
    """Takes a ready evening's rules."""

    do: Literal["choose_evening"] = "choose_evening"
    name: EveningName

    def play(self, play: Play) -> None:
        roster.set_evening(play, self.name)


class Reinforce(Command, frozen=True):
    """Spare zombies' markers join where they lie. With no camera, the wave is put at its edges."""

    once: ClassVar[bool] = True
    do: Literal["reinforce"] = "reinforce"
    markers: Many[Marker] | None = Field(default=None, max_length=roster.MOST_MODELS)
    """The markers that may join. If it is left out, all may."""

    def play(self, play: Play) -> None:
        game = play.game
        spare = [marker for marker in spare_markers(game) if self.markers is None or marker in self.markers]
        if spare:
            joined = [roster.enter(play, marker, game.sightings[marker], None) for marker in spare]
        elif game.wave.due and not play.in_view:
            joined = [
                roster.enter(play, roster.unused_marker(play.game, Side.ZOMBIE), spot, None, make_room=True)
                for spot in wave_spots(game)
            ]
        else:
            raise Refusal(
                "no_reinforcements",
                "No spare zombie is in view; put them at the table's edge, on their markers.",
            )
        play.emit(*(events.Arrived(id=zombie) for zombie in joined))
        horde.follow_the_table(play, joined)


class ComeBack(Command, frozen=True):
    """A player who is out begins again, on their marker or else in the centre, with all their kills."""

    once: ClassVar[bool] = True
    do: Literal["come_back"] = "come_back"
    id: Id

    def play(self, play: Play) -> None:
        play.require_phase(*(phase for phase in Phase if phase not in HORDE_PHASES))
        player = play.anyone(self.id)
        if not may_come_back(play.game, player):
            raise Refusal(
                "no_comeback",
                "{id} cannot come back now; check the house rules, or wait until they are out.",
                id=self.id,
            )
        before = play.game
        marker = own_marker(before, player) or roster.unused_marker(before, Side.HERO)
        play.emit(events.CameBack(id=player.id, marker=marker))
        if not player.removed:
            _leave_the_body(play, player, [hero.id for hero in before.enemies_of(player.id)])
        pose = new_heros_place(before, player, marker)
        if pose is None:
            spot = hero_spot(before.layout, len(before.players) + len(before.comebacks))
            pose = step_clear(play.game.table, replace(play.game.model(play.fighter(player.id)), pose=spot))
        play.emit(events.Moved(id=player.id, pose=pose, start=pose))


def _leave_the_body(play: Play, body: Fighter, enemies: list[ModelId]) -> None:
    """Keeps a returning player's zombie in the horde as a model of its own, on a zombie's marker."""
    has_its_own = side_of(body.marker) is Side.ZOMBIE
    marker = body.marker if has_its_own else roster.unused_marker(play.game, Side.ZOMBIE)
    zombie = roster.enter(play, marker, body.pose, None)
    if body.down:
        play.emit(events.KnockedDown(id=zombie))
    play.emit(*(events.Engaged(hero=hero, zombie=zombie) for hero in enemies))
