"""Changes from a form. Each holds only the fields that were changed, so that it reverts nobody else's."""

from typing import Annotated, ClassVar, Literal, TypeVar

import shapely
from pydantic import BaseModel, Field, ValidationError
from shapely import affinity

from rules.combat.profile import ZOMBIE, Name, Profile
from rules.commands.command import Checked, Command, Id, Marker, OnlyWhatChanges
from rules.commands.setup import LONGEST_GAME_MINUTES, Enlist, LayOut, SetClock, SetRules
from rules.game import events
from rules.game.fighter import Note, Player
from rules.game.layout import LONGEST_SIDE, MOST_PIECES, Cover, Height, Outline, Piece, TableSide
from rules.game.options import Options
from rules.game.scenario import Scenario
from rules.game.state import Ending
from rules.play.play import Play, Refusal
from rules.table import HouseRules

T = TypeVar("T", bound=BaseModel)
PieceNumber = Annotated[int, Field(ge=0)]
"""Its place in the layout's list."""


def _changed(old: T, changes: BaseModel) -> T:
    """`old`, with every field that was given in `changes`, however deep it lies."""
    update = {}
    for name in changes.model_fields_set:
        value = getattr(changes, name)
        update[name] = _changed(getattr(old, name), value) if isinstance(value, BaseModel) else value
    return old.model_copy(update=update)


class ChangeRules(Command, OnlyWhatChanges, frozen=True):
    do: Literal["change_rules"] = "change_rules"
    house_rules: HouseRules = HouseRules()
    zombie: Profile = Profile()
    scenario: Scenario = Scenario()
    options: Options = Options()

    def play(self, play: Play) -> None:
        ChangeOptions(options=self.options).play(play)
        scenario = _changed(play.game.scenario, self.scenario)
        if scenario.evening and scenario != scenario.as_evening(scenario.evening, len(play.game.players)):
            scenario = scenario.model_copy(update={"evening": None})  # the rules are now the user's own
        if scenario != play.game.scenario:
            play.emit(events.ScenarioSet(scenario=scenario))
        if not (self.house_rules.model_fields_set or self.zombie.model_fields_set):
            return
        game = play.game
        SetRules(
            house_rules=_changed(game.house_rules, self.house_rules),
            zombie=_changed(game.zombie, self.zombie),
        ).play(play)


class UsualZombie(Command, frozen=True):
    """Gives the zombies the army book's profile again. Their move stays the house rules'."""

    do: Literal["usual_zombie"] = "usual_zombie"

    def play(self, play: Play) -> None:
        SetRules(house_rules=play.game.house_rules, zombie=ZOMBIE).play(play)


class ChangeOptions(Command, OnlyWhatChanges, frozen=True):
    do: Literal["change_options"] = "change_options"
    options: Options

    def play(self, play: Play) -> None:
        old = play.game.options
        if (new := _changed(old, self.options)) != old:
            play.emit(events.OptionsSet(options=new))


class ChangePlayer(Command, OnlyWhatChanges, frozen=True):
    do: Literal["change_player"] = "change_player"
    id: Id
    player: Player = Player()
    marker: Marker | None = None
    note: Note | None = None

    def play(self, play: Play) -> None:
        player = _changed(play.anyone(self.id).player or Player(), self.player)
        Enlist(id=self.id, player=player, marker=self.marker, note=self.note).play(play)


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


class Resize(Command, frozen=True):
    do: Literal["resize"] = "resize"
    width: TableSide | None = None
    depth: TableSide | None = None

    def play(self, play: Play) -> None:
        layout = play.game.layout
        sides = {"width": self.width or layout.width, "depth": self.depth or layout.depth}
        LayOut(layout=layout.model_copy(update=sides)).play(play)


class AddPiece(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["add_piece"] = "add_piece"
    piece: Piece

    def play(self, play: Play) -> None:
        pieces = play.game.layout.pieces
        if len(pieces) >= MOST_PIECES:
            raise Refusal(
                "too_many",
                "A table holds at most {most} pieces of terrain; delete one first.",
                most=MOST_PIECES,
            )
        _lay_out(play, [*pieces, self.piece])


class PieceChanges(Checked, frozen=True):
    """The defaults are never used."""

    name: Name = Field(default="piece", min_length=1)
    polygon: Outline = ()
    blocks_sight: bool = True
    blocks_movement: bool = True
    cover: Cover | None = None
    height: Height = 0


class ChangePiece(Command, OnlyWhatChanges, frozen=True):
    do: Literal["change_piece"] = "change_piece"
    number: PieceNumber
    changes: PieceChanges

    def play(self, play: Play) -> None:
        _change_piece(play, _number_now(play, self.number), self.changes)


class NudgePiece(Command, frozen=True):
    """Moves a piece by so many inches, turns it clockwise about its middle, and scales it."""

    do: Literal["nudge_piece"] = "nudge_piece"
    number: PieceNumber
    east: float = Field(default=0, ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    north: float = Field(default=0, ge=-LONGEST_SIDE, le=LONGEST_SIDE)
    degrees: float = Field(default=0, ge=-360, le=360)
    scale: float = Field(default=1, ge=0.1, le=10)

    def play(self, play: Play) -> None:
        number = _number_now(play, self.number)
        corners = shapely.MultiPoint(play.game.layout.pieces[number].polygon)
        corners = affinity.scale(affinity.rotate(corners, -self.degrees), self.scale, self.scale)
        corners = affinity.translate(corners, self.east, self.north)
        try:
            changes = PieceChanges(polygon=shapely.get_coordinates(corners).tolist())
        except ValidationError as error:
            raise Refusal(
                "off_the_table", "That would take the piece off the table; move it back."
            ) from error
        _change_piece(play, number, changes)


class RemovePiece(Command, frozen=True):
    do: Literal["remove_piece"] = "remove_piece"
    number: PieceNumber

    def play(self, play: Play) -> None:
        meant = play.seen.piece_keys[self.number : self.number + 1]
        if meant and meant[0] not in play.game.piece_keys:
            return  # somebody else has deleted it
        pieces = list(play.game.layout.pieces)
        del pieces[_number_now(play, self.number)]
        _lay_out(play, pieces)


def _number_now(play: Play, number_as_seen: int) -> int:
    """The number of the piece that the sender meant. Refused if that has been deleted meanwhile."""
    seen, now = play.seen.piece_keys, play.game.piece_keys
    if number_as_seen >= len(seen) or seen[number_as_seen] not in now:
        raise Refusal("out_of_date", "The terrain has changed meanwhile; choose the piece again.")
    return now.index(seen[number_as_seen])


def _change_piece(play: Play, number: int, changes: PieceChanges) -> None:
    pieces = list(play.game.layout.pieces)
    pieces[number] = _changed(pieces[number], changes)
    _lay_out(play, pieces)


def _lay_out(play: Play, pieces: list[Piece]) -> None:
    LayOut(layout=play.game.layout.model_copy(update={"pieces": tuple(pieces)})).play(play)
