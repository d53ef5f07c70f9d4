"""The table, the rules, the clock and the roster. All of them can be changed in mid-game too."""

from typing import ClassVar, Literal

from pydantic import Field

from rules.combat.profile import ZOMBIE, Profile
from rules.commands.command import Command, Id, Marker, OnlyWhatChanges, Spot, changed
from rules.frozen import replace
from rules.game import events
from rules.game.deployment import hero_spot, zombie_spots
from rules.game.fighter import Note, Player
from rules.game.layout import Layout, TableSide
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.state import Clock, Ending, Phase
from rules.play import eligibility, roster
from rules.play.fates import let_the_hunters_arrive
from rules.play.horde import follow_the_table
from rules.play.play import Play, Refusal
from rules.play.refitting import lay_out, set_rules
from rules.table import HouseRules, ModelId, Side

LONGEST_GAME_MINUTES = 24 * 60
_ONE_ZOMBIES_OFFSET = 0.125
"""Half-way along the first of the table's four edges."""
LARGEST_DEPLOYMENT = 200


class LayOut(Command, frozen=True):
    do: Literal["lay_out"] = "lay_out"
    layout: Layout

    def play(self, play: Play) -> None:
        lay_out(play, self.layout)


class Resize(Command, frozen=True):
    do: Literal["resize"] = "resize"
    width: TableSide | None = None
    depth: TableSide | None = None

    def play(self, play: Play) -> None:
        layout = play.game.layout
        sides = {"width": self.width or layout.width, "depth": self.depth or layout.depth}
        lay_out(play, layout.model_copy(update=sides))


class SetRules(Command, frozen=True):
    """Sets the house rules and the zombies' profile outright: what is left out takes its default."""

    do: Literal["set_rules"] = "set_rules"
    house_rules: HouseRules
    zombie: Profile

    def play(self, play: Play) -> None:
        set_rules(play, self.house_rules, self.zombie)


class ChangeRules(Command, OnlyWhatChanges, frozen=True):
    """Changes only the fields that are given, so that a form reverts nobody else's."""

    do: Literal["change_rules"] = "change_rules"
    house_rules: HouseRules = HouseRules()
    zombie: Profile = Profile()
    scenario: Scenario = Scenario()
    options: Options = Options()

    def play(self, play: Play) -> None:
        ChangeOptions(options=self.options).play(play)
        scenario = changed(play.game.scenario, self.scenario)
        if scenario.evening and scenario != scenario.as_evening(scenario.evening, len(play.game.players)):
            scenario = scenario.model_copy(update={"evening": None})  # the rules are now the user's own
        if scenario != play.game.scenario:
            play.emit(events.ScenarioSet(scenario=scenario))
        if self.house_rules.model_fields_set or self.zombie.model_fields_set:
            game = play.game
            set_rules(play, changed(game.house_rules, self.house_rules), changed(game.zombie, self.zombie))


class UsualZombie(Command, frozen=True):
    """Gives the zombies the army book's profile again. Their move stays the house rules'."""

    do: Literal["usual_zombie"] = "usual_zombie"

    def play(self, play: Play) -> None:
        set_rules(play, play.game.house_rules, ZOMBIE)


class ChangeOptions(Command, OnlyWhatChanges, frozen=True):
    do: Literal["change_options"] = "change_options"
    options: Options

    def play(self, play: Play) -> None:
        old = play.game.options
        if (new := changed(old, self.options)) != old:
            play.emit(events.OptionsSet(options=new))


class SetClock(Command, frozen=True):
    do: Literal["set_clock"] = "set_clock"
    running: bool
    left_s: float | None = Field(default=None, gt=0, le=60 * LONGEST_GAME_MINUTES)

    def play(self, play: Play) -> None:
        left_s = self.left_s or play.game.clock.left_at(play.now_s)
        finishing = play.game.clock.finishing_round and not self.left_s
        play.emit(events.ClockSet(clock=Clock(left_s, play.now_s if self.running else None, finishing)))
        if self.left_s and play.game.ending is Ending.TIME_UP:
            play.emit(events.Ended(ending=None))


class SetLength(Command, frozen=True):
    """How long there is left to play. In mid-game the clock then runs, unless it was paused."""

    do: Literal["set_length"] = "set_length"
    minutes: float = Field(gt=0, le=LONGEST_GAME_MINUTES)

    def play(self, play: Play) -> None:
        game = play.game
        is_paused = game.clock.since_s is None and game.clock_is_set and not game.ending
        SetClock(left_s=60 * self.minutes, running=game.round > 0 and not is_paused).play(play)


class ClearClock(Command, frozen=True):
    """Lifts the time limit. A game that it had ended goes on."""

    do: Literal["clear_clock"] = "clear_clock"

    def play(self, play: Play) -> None:
        play.emit(events.ClockCleared())
        if play.game.ending is Ending.TIME_UP:
            play.emit(events.Ended(ending=None))


class FinishRound(Command, frozen=True):
    """When time is up, play on to the end of the round."""

    do: Literal["finish_round"] = "finish_round"

    def play(self, play: Play) -> None:
        play.emit(events.ClockSet(clock=replace(play.game.clock, finishing_round=True)))
        if play.game.ending is Ending.TIME_UP:
            play.emit(events.Ended(ending=None))


class Enlist(Command, frozen=True):
    """A new player or, with an `id`, new details for one."""

    once: ClassVar[bool] = True
    do: Literal["enlist"] = "enlist"
    player: Player
    id: Id | None = None
    marker: Marker | None = None
    note: Note | None = None
    """The game master's note on the player. None leaves the old one."""

    def play(self, play: Play) -> None:
        eligibility.check_trooper(self.player.profile)
        if not self._keeps_its_army(play):
            eligibility.check_army(self.player.profile.army)
        hero = self._join(play) if self.id is None else self._change(play, self.id)
        if self.note is not None and self.note.strip() != play.game.notes.get(hero, ""):
            play.emit(events.Noted(id=hero, note=self.note.strip()))

    def _keeps_its_army(self, play: Play) -> bool:
        """Whether the army is unchanged. A stored game may keep one whose name was not barred then."""
        before = play.anyone(self.id).player if self.id else None
        return before is not None and before.profile.army == self.player.profile.army

    def _join(self, play: Play) -> ModelId:
        game = play.game
        marker = self.marker or roster.free_marker(game, Side.HERO)
        lies = game.sightings.get(marker)
        spot = lies or hero_spot(game.layout, len(game.players))
        return roster.enter(play, marker, spot, self.player, make_room=not lies)

    def _change(self, play: Play, hero: ModelId) -> ModelId:
        fighter = play.anyone(hero)
        if fighter.player is None:
            raise Refusal("no_player", "{id} belongs to the horde; choose a player's model.", id=hero)
        play.emit(events.Seated(id=hero, player=self.player))
        if self.marker and self.marker != fighter.marker:
            Bind(id=hero, marker=self.marker).play(play)
        return hero


class EnlistAgain(Enlist, frozen=True):
    """A player of the last game joins the next, whatever their army is called. No page can send this."""

    def _keeps_its_army(self, play: Play) -> bool:
        return True


class ChangePlayer(Command, OnlyWhatChanges, frozen=True):
    do: Literal["change_player"] = "change_player"
    id: Id
    player: Player = Player()
    marker: Marker | None = None
    note: Note | None = None

    def play(self, play: Play) -> None:
        player = changed(play.anyone(self.id).player or Player(), self.player)
        Enlist(id=self.id, player=player, marker=self.marker, note=self.note).play(play)


class Bind(Command, frozen=True):
    """Stands a model on other paper: a turned hero on a zombie's marker, say."""

    once: ClassVar[bool] = True
    do: Literal["bind"] = "bind"
    id: Id
    marker: Marker

    def play(self, play: Play) -> None:
        play.anyone(self.id)
        roster.check_free(play.game, self.marker)
        play.emit(events.Bound(id=self.id, marker=self.marker))


class AddZombie(Command, frozen=True):
    """At a spot, or where the camera sees its marker."""

    once: ClassVar[bool] = True
    do: Literal["add_zombie"] = "add_zombie"
    marker: Marker | None = None
    at: Spot | None = None

    def play(self, play: Play) -> None:
        game = play.game
        marker = self.marker or roster.free_marker(game, Side.ZOMBIE)
        lies = None if self.at else game.sightings.get(marker)
        if self.at:
            pose = self.at.on(game.layout)
        else:
            pose = lies or next(zombie_spots(game.layout, 1, _ONE_ZOMBIES_OFFSET))
        zombie = roster.enter(play, marker, pose, None, make_room=not lies)
        follow_the_table(play, {zombie})


class DeployHorde(Command, frozen=True):
    """For a game with no camera: this many zombies round the edge, in place of those there now."""

    do: Literal["deploy_horde"] = "deploy_horde"
    count: int = Field(ge=0, le=LARGEST_DEPLOYMENT)
    offset: float = Field(default=0.5, ge=0, lt=1)

    def play(self, play: Play) -> None:
        play.require_phase(Phase.SETUP)
        play.emit(*(events.Withdrawn(id=zombie.id) for zombie in play.game.zombies if not zombie.player))
        for pose in zombie_spots(play.game.layout, self.count, self.offset):
            roster.enter(play, roster.free_marker(play.game, Side.ZOMBIE), pose, None, make_room=True)


class Withdraw(Command, frozen=True):
    """Takes a model out with no kill for anyone. A player who leaves in mid-game keeps their score."""

    once: ClassVar[bool] = True
    do: Literal["withdraw"] = "withdraw"
    id: Id

    def play(self, play: Play) -> None:
        fighter = play.fighter(self.id)
        let_the_hunters_arrive(play, fighter)
        begun = play.game.phase is not Phase.SETUP
        play.emit(events.Killed(id=self.id, side=fighter.side) if begun else events.Withdrawn(id=self.id))
        follow_the_table(play)
