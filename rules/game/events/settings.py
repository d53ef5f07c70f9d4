"""Changes to the terrain, the rules, the clock and the players' details."""

from typing import Literal

from rules.combat.profile import Profile
from rules.frozen import replace
from rules.game.events.base import Event, ModelEvent
from rules.game.fighter import MarkerId, Note, Player
from rules.game.layout import Layout, piece_keys
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.state import Clock, Game, without
from rules.table import HouseRules


class LaidOut(Event, frozen=True):
    kind: Literal["laid_out"] = "laid_out"
    layout: Layout

    def apply(self, game: Game) -> Game:
        keys = piece_keys(game.layout, game.piece_keys, self.layout)
        clues = {
            key: game.piece_clues[key]
            for key, piece in zip(keys, self.layout.pieces, strict=True)
            if key in game.piece_clues and piece.polygon == game.pieces[key].polygon
        }
        return replace(game, layout=self.layout, piece_keys=keys, piece_clues=clues)


class RulesSet(Event, frozen=True):
    kind: Literal["rules_set"] = "rules_set"
    house_rules: HouseRules
    zombie: Profile

    def apply(self, game: Game) -> Game:
        return replace(game, house_rules=self.house_rules, zombie=self.zombie)


class ScenarioSet(Event, frozen=True):
    kind: Literal["scenario_set"] = "scenario_set"
    scenario: Scenario

    def apply(self, game: Game) -> Game:
        return replace(game, scenario=self.scenario)


class OptionsSet(Event, frozen=True):
    kind: Literal["options_set"] = "options_set"
    options: Options

    def apply(self, game: Game) -> Game:
        return replace(game, options=self.options)


class ClockSet(Event, frozen=True):
    kind: Literal["clock_set"] = "clock_set"
    clock: Clock

    def apply(self, game: Game) -> Game:
        return replace(game, clock=self.clock, clock_is_set=True)


class ClockCleared(Event, frozen=True):
    kind: Literal["clock_cleared"] = "clock_cleared"

    def apply(self, game: Game) -> Game:
        return replace(game, clock=Clock(), clock_is_set=False)


class Noted(ModelEvent, frozen=True):
    kind: Literal["noted"] = "noted"
    note: Note

    def apply(self, game: Game) -> Game:
        return replace(game, notes={**game.notes, self.id: self.note})


class Seated(ModelEvent, frozen=True):
    kind: Literal["seated"] = "seated"
    player: Player

    def apply(self, game: Game) -> Game:
        return game.changing(self.id, player=self.player)


class Bound(ModelEvent, frozen=True):
    kind: Literal["bound"] = "bound"
    marker: MarkerId

    def apply(self, game: Game) -> Game:
        clues = without(without(game.clues, self.marker), game.fighters[self.id].marker)
        return replace(game.changing(self.id, marker=self.marker), clues=clues)
