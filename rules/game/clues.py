"""What the camera has seen and the game has yet to account for. This is a stored format.

A marker has one clue at most. `put_down` gives it one whenever it is read somewhere new, and `waiting` ripens
that with time: MOVED into RESTED or STRAYED, and LIFTED into BARE. A clue ends when the marker is read anew,
or when the game gives its model a new place or marker.
"""

import math
from dataclasses import dataclass
from enum import StrEnum

from rules.game.layout import Outline
from rules.table import ModelId

_SAME_PLACE_IN = 0.5


class Sign(StrEnum):
    """What was seen of one marker."""

    MOVED = "moved"
    """The model was put down where the game cannot follow it, or not yet."""
    OUT_OF_TURN = "out_of_turn"
    """The hero was moved after the orders froze, and perhaps not for the next round."""
    CARRIED_OVER = "carried_over"
    """The hero's move out of turn has been counted in the next round, with nobody's word for that."""
    AHEAD = "ahead"
    """The hero has made the next round's move, and the table has come to rest with zombies still to move."""
    RESTED = "rested"
    """The model was moved so, and has been left there."""
    STRAYED = "strayed"
    """The model has been left far from any move that it could make."""
    LIFTED = "lifted"
    """The place is bare, but the model may only be in somebody's hand."""
    UNSEEN = "unseen"
    """The marker was not in view when play needed its model."""
    BARE = "bare"
    """The place has stayed bare."""
    COVERED = "covered"
    """The place has stayed covered, with no hand over it."""
    HIDDEN = "hidden"
    """The model has gone where the camera cannot read it, so the game only assumes its place."""
    SHOWN = "shown"
    """The marker shows again, though its model was taken for down or dead."""
    APPEARED = "appeared"
    """The marker was put down, and no model in play stands on it."""
    CONTACT = "contact"
    """The model was put down against an enemy."""
    TWIN = "twin"
    """The marker is a plain ring, and may have swapped names with another."""


DISPLACED = Sign.MOVED, Sign.OUT_OF_TURN, Sign.AHEAD, Sign.RESTED, Sign.STRAYED
OUT_OF_SIGHT = Sign.LIFTED, Sign.UNSEEN, Sign.BARE, Sign.COVERED, Sign.HIDDEN
GONE = Sign.UNSEEN, Sign.BARE, Sign.STRAYED


class Weight(StrEnum):
    """What a clue is still good for."""

    FRESH = "fresh"
    """A conclusion may be drawn from the clue."""
    USED = "used"
    """A conclusion has been drawn from the clue."""
    SPENT = "spent"
    """The clue is only enough for a question: it is weak, or an undo has come since."""
    EXPLAINED = "explained"
    """The game master has said that the clue means nothing."""


@dataclass(frozen=True)
class Clue:
    sign: Sign
    round: int
    weight: Weight = Weight.FRESH
    rival: ModelId | None = None
    """The one hero that the marker's zombie was fighting, or the hero whose ring the marker may be."""


@dataclass(frozen=True)
class PieceClue:
    """A piece of terrain that was seen to have left its outline."""

    lies: Outline | None
    """The outline, corner for corner, where the piece was found. None if it was not."""
    weight: Weight = Weight.FRESH

    def is_at(self, outline: Outline) -> bool:
        return self.lies is not None and max(map(math.dist, self.lies, outline)) < _SAME_PLACE_IN

    @property
    def is_open(self) -> bool:
        return self.weight in (Weight.FRESH, Weight.SPENT)


class Finding(StrEnum):
    """What the game can conclude from the table."""

    HORDE_SET_OFF = "horde_set_off"
    CHARGES_MADE = "charges_made"
    CHARGES_LEFT = "charges_left"
    HORDE_MOVED = "horde_moved"
    FIGHT = "fight"
    KILL = "kill"
    PUT_BACK = "put_back"
    STANDS = "stands"
    REPLACED = "replaced"
    WAVE = "wave"
    COMEBACK = "comeback"
    PIECE_MOVED = "piece_moved"
