"""The answers about a piece of terrain that the camera does not see in its outline."""

from dataclasses import replace
from typing import ClassVar, Literal

from rules.commands.command import Command, Id
from rules.game import events
from rules.game.clues import Weight
from rules.play.play import Play, Refusal
from rules.play.pushed import push


class FollowPiece(Command, frozen=True):
    """A piece has been moved to where the camera has found it."""

    once: ClassVar[bool] = True
    do: Literal["follow_piece"] = "follow_piece"
    key: Id

    def play(self, play: Play) -> None:
        clue = play.game.piece_clues.get(self.key)
        if clue is None or clue.lies is None:
            raise Refusal("out_of_date", "The terrain has changed meanwhile; choose the piece again.")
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
