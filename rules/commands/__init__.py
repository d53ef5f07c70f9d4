"""Everything that the game master can tell the game, and the one door through which it goes."""

import functools
import operator
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from rules.commands import (  # noqa: F401 (each adds its commands to `AnyCommand`)
    answers,
    disputes,
    early,
    evening,
    movement,
    overrides,
    phases,
    pieces,
    reports,
    setup,
)
from rules.commands.command import Command
from rules.game.events import Event
from rules.game.fighter import MarkerId
from rules.game.state import Game
from rules.play.flow import begin_phase, close_phase, is_all_told, phase_to_begin
from rules.play.horde import rest_the_risen
from rules.play.moving import unflush
from rules.play.play import Play
from rules.play.refitting import refit_wounds
from rules.play.roster import set_evening

__all__ = ["AnyCommand", "Command", "decide", "obey"]

if TYPE_CHECKING:
    AnyCommand = Command
else:
    AnyCommand = Annotated[
        functools.reduce(operator.or_, Command.__subclasses__()), Field(discriminator="do")
    ]


def decide(
    game: Game,
    command: Command,
    dice: Iterator[int],
    now_s: float,
    seen: Game | None = None,
    in_view: Collection[MarkerId] = (),
) -> tuple[Event, ...]:
    """What follows from a command. It may raise `Refusal`, or `MoreDice` if `dice` runs out.

    `seen` is the game as the command's sender saw it, if decisions have been made since. `in_view` holds
    the markers that the camera sees at this moment.
    """
    play = Play(game, dice, now_s, seen, in_view)
    obey(play, command)
    return play.events()


def obey(play: Play, command: Command) -> None:
    """Plays a command out, with all that follows from it."""
    past = command.past if isinstance(command, phases.Advance) else ()
    play.before = play.game
    command.play(play)
    while _follow_up(play) and (play.game.phase in past or is_all_told(play.game)):
        play.before = play.game
        close_phase(play)


def _follow_up(play: Play) -> bool:
    """Does what follows any change to the game. True if that has begun a phase."""
    rest_the_risen(play)
    refit_wounds(play, play.before)
    unflush(play, play.before)
    set_evening(play, play.game.scenario.evening)
    if phase := phase_to_begin(play):
        begin_phase(play, phase)
    return phase is not None
