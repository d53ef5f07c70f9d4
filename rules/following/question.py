"""A question about the table, with a command for each of its readings."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.commands import Command
from rules.commands.answers import Dismiss
from rules.game.fighter import MarkerId
from rules.table import ModelId, Pose


class Topic(Enum):
    GONE = auto()
    COVERED = auto()
    SHOWN = auto()
    HIDDEN = auto()
    ASTRAY = auto()
    CONTACT = auto()
    REPLACED = auto()
    TWINS = auto()
    LATE_MOVE = auto()
    CARRIED_OVER = auto()
    SET_OFF = auto()
    LEFT_BEHIND = auto()
    STRANGER = auto()
    UNDEPLOYED = auto()
    PIECE_GONE = auto()
    PIECE_MOVED = auto()


class Reading(Enum):
    """What an answer says has happened."""

    NOTHING = auto()
    KILLED_BY = auto()
    DEAD = auto()
    ALIVE = auto()
    DOWN = auto()
    STANDS = auto()
    TURNED = auto()
    LEFT_THE_GAME = auto()
    CHARGED = auto()
    MADE_ITS_MOVE = auto()
    FIGHTING = auto()
    BELONGS_THERE = auto()
    MOVED = auto()
    MOVED_EARLIER = auto()
    SWAPPED = auto()
    MOVE_ON = auto()
    JOINS = auto()
    ENLISTS = auto()
    IS = auto()
    COMES_BACK = auto()
    TAKEN_AWAY = auto()
    PUSHED = auto()


@dataclass(frozen=True)
class Answer:
    reading: Reading
    command: Command
    other: ModelId | None = None
    """The model that the reading names: the killer, say."""


@dataclass(frozen=True)
class Question:
    topic: Topic
    about: tuple[ModelId, ...]
    """The models, a marker that none stands on, or the name of a piece of terrain."""
    answers: tuple[Answer, ...]
    """The likeliest first."""
    marker: MarkerId | None = None
    """The marker that must be in view for the question to make sense, if any."""
    goal: Pose | None = None
    """Where the model should be put."""
    piece: str | None = None
    """The key of the piece of terrain, which may have a namesake."""


def nothing(*markers: MarkerId) -> Answer:
    """The answer that what was seen of these markers means nothing."""
    return Answer(Reading.NOTHING, Dismiss(markers=markers))
