"""A decision as `Host` remembers it: its entry, what was asked for, and how to make it again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.commands import Command, decide
from rules.commands.reports import is_own
from rules.commands.setup import Enlist
from rules.following.conclusions import Conclusion, conclusions
from rules.game.events import Reported
from rules.game.fighter import MarkerId
from rules.game.history import Entry
from rules.game.state import Game
from rules.play.play import moved_on
from rules.play.waiting import Watch
from rules.table import ModelId
from server.dice import program_dice


@dataclass(frozen=True)
class Decision:
    entry: Entry
    commands: Sequence[Command] = ()
    """Empty for an undo or a redo."""
    again: Callable[[Game], Entry] | None = None
    """Makes a phone's or the camera's decision anew, with the same dice. The game master's have none."""


def noting(cup: Iterator[int], drawn: list[int]) -> Iterator[int]:
    """The cup's dice. Each is added to `drawn` as it is taken."""
    for die in cup:
        drawn.append(die)
        yield die


def reported(player: ModelId, command: Command, entry: Entry, dice: Sequence[int]) -> Decision:
    """The entry, as a decision of this player's phone."""

    def again(game: Game) -> Entry:
        if not (isinstance(command, Enlist) or is_own(game, player, command)):
            raise moved_on()
        events = decide(game, command, iter(dice), entry.time_s)
        return _signed(entry.model_copy(update={"events": events}), player)

    return Decision(_signed(entry, player), [command], again)


def concluded(
    conclusion: Conclusion, game: Game, watch: Watch | None, now_s: float, in_view: Collection[MarkerId]
) -> Decision:
    """The camera's conclusion, as a decision."""
    dice: list[int] = []
    events = conclusion.decide(game, noting(program_dice(), dice), now_s, in_view)
    entry = Entry(kind="decision", time_s=now_s, events=events)

    def again(other: Game) -> Entry:
        """The conclusion once more. It stands only if the same evidence leads to the same events."""
        other = replace(other, clues=game.clues, sightings=game.sightings, rewound=game.rewound)
        other = replace(other, piece_clues={k: v for k, v in game.piece_clues.items() if k in other.pieces})
        follows = conclusion in conclusions(other, watch, now_s)
        if not follows or conclusion.decide(other, iter(dice), now_s, in_view) != events:
            raise moved_on()
        return entry

    return Decision(entry, conclusion.commands, again)


def _signed(entry: Entry, player: ModelId) -> Entry:
    signature = Reported(id=player)
    return entry.model_copy(update={"events": (signature, *(e for e in entry.events if e != signature))})
