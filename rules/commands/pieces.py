"""Changes to one piece of terrain, which leave the others as they are."""

from typing import Annotated, ClassVar, Literal

import shapely
from pydantic import Field, ValidationError
from shapely import affinity

from rules.combat.profile import Name
from rules.commands.command import Checked, Command, Id, OnlyWhatChanges, changed
from rules.frozen import replace
from rules.game import events
from rules.game.clues import Weight
from rules.game.layout import LONGEST_SIDE, MOST_PIECES, Cover, Height, Kind, Outline, Piece
from rules.game.sketches import Sketch, resketched
from rules.play.play import Play, Refusal
from rules.play.pushed import push
from rules.play.refitting import lay_out

PieceNumber = Annotated[int, Field(ge=0)]
"""A piece's place in the layout's list."""


class AddPiece(Command, frozen=True):
    once: ClassVar[bool] = True
    do: Literal["add_piece"] = "add_piece"
    piece: Piece | Sketch

    def play(self, play: Play) -> None:
        pieces = play.game.layout.pieces
        if len(pieces) >= MOST_PIECES:
            raise Refusal(
                "too_many",
                "A table holds at most {most} pieces of terrain; delete one first.",
                most=MOST_PIECES,
            )
        piece = self.piece.piece_on(play.game.layout) if isinstance(self.piece, Sketch) else self.piece
        _set_pieces(play, [*pieces, piece])


class PieceChanges(Checked, frozen=True):
    """The defaults are never used."""

    name: Name = Field(default="piece", min_length=1)
    kind: Kind = Kind.BUILDING
    """Another kind brings its usual effects, unless they are given too."""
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
        _set_pieces(play, pieces)


class FollowPiece(Command, frozen=True):
    """A piece has been moved to where the camera has found it."""

    once: ClassVar[bool] = True
    do: Literal["follow_piece"] = "follow_piece"
    key: Id

    def play(self, play: Play) -> None:
        clue = play.game.piece_clues.get(self.key)
        if clue is None or clue.lies is None:
            raise _terrain_has_changed()
        if clue.weight is not Weight.USED:
            push(play, self.key, clue.lies)


class KeepPiece(Command, frozen=True):
    """A piece stands in its outline, whatever the camera makes of it."""

    once: ClassVar[bool] = True
    do: Literal["keep_piece"] = "keep_piece"
    key: Id

    def play(self, play: Play) -> None:
        if (clue := play.game.piece_clues.get(self.key)) and clue.is_open:
            play.emit(events.PieceNoticed(key=self.key, clue=replace(clue, weight=Weight.EXPLAINED)))


def _terrain_has_changed() -> Refusal:
    return Refusal("out_of_date", "The terrain has changed meanwhile; choose the piece again.")


def _number_now(play: Play, number_as_seen: int) -> int:
    """The number of the piece that the sender meant. Refused if that has been deleted meanwhile."""
    seen, now = play.seen.piece_keys, play.game.piece_keys
    if number_as_seen >= len(seen) or seen[number_as_seen] not in now:
        raise _terrain_has_changed()
    return now.index(seen[number_as_seen])


def _change_piece(play: Play, number: int, changes: PieceChanges) -> None:
    pieces = list(play.game.layout.pieces)
    piece = pieces[number]
    if "kind" in changes.model_fields_set and changes.kind is not piece.kind:
        piece = resketched(play.game.layout, piece, Sketch(kind=changes.kind, polygon=piece.polygon))
    pieces[number] = changed(piece, changes)
    _set_pieces(play, pieces)


def _set_pieces(play: Play, pieces: list[Piece]) -> None:
    lay_out(play, play.game.layout.holding(pieces))
