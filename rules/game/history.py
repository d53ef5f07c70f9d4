"""A game's entries, folded, with undo and redo. Undo is an entry too, so nothing is ever rewritten."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from rules.frozen import replace
from rules.game import events
from rules.game.clues import PieceClue, Weight
from rules.game.events import ClockSet, Concluded, Event, Moved, PhaseBegan, Sighted
from rules.game.fighter import MarkerId
from rules.game.state import Clock, Game
from rules.table import Many, ModelId

if TYPE_CHECKING:
    StoredEvent = Event
else:
    StoredEvent = events.AnyEvent

_BREAKS_KEPT = 50
"""Each step of an undo looks at them all, and nobody goes back through more."""


class Entry(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    kind: Literal["decision", "sighting", "undo", "redo"]
    """A sighting is whatever nobody decided: what the camera saw, or a `Break`, which sets the clock."""
    time_s: float
    """Seconds since 1970."""
    events: Many[StoredEvent] = ()
    """The events of an undo or a redo bring the restored game up to date with the camera."""
    steps: int = Field(default=1, ge=1)
    """How many decisions an undo or a redo spans."""


@dataclass(frozen=True)
class Step:
    """A decision, with the game as it was just before and just after."""

    before: Game
    entry: Entry
    after: Game

    @property
    def settles_the_table(self) -> bool:
        """Whether the step answers if the camera's table is this game's. No other step holds sightings."""
        return any(isinstance(event, Sighted) for event in self.entry.events)

    @property
    def begins_a_phase(self) -> bool:
        return any(isinstance(event, PhaseBegan) for event in self.entry.events)

    @property
    def players_in_or_out(self) -> set[ModelId]:
        """The players who joined the game, or were withdrawn from it."""
        before, after = self.before.fighters, self.after.fighters
        return {each for each in before.keys() ^ after.keys() if (before.get(each) or after[each]).player}

    @property
    def conclusion(self) -> Concluded | None:
        """What the camera concluded, if this decision is the camera's."""
        return next((event for event in self.entry.events[:1] if isinstance(event, Concluded)), None)


@dataclass(frozen=True)
class Break:
    """A time that does not count, since the laptop slept or the program was closed."""

    from_s: float
    to_s: float | None
    """None if the break leaves the clock paused."""

    def taken_off(self, clock: Clock) -> Clock:
        if clock.since_s is None or clock.since_s > self.from_s:
            return clock
        return replace(clock, left_s=clock.left_at(self.from_s), since_s=self.to_s)


class History:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.game = Game()
        self.past: list[Step] = []
        self.future: list[tuple[Step, Game]] = []
        """Decisions taken back, the earliest last, each with the game as it was just before its undo."""
        self.answers: list[Step] = []
        """The past steps that settle the table."""
        self.phases_undone = 0
        self.revision = 0
        self.decision = 0
        """Grows with everything but sightings, so that the camera never makes a command stale."""
        self.last_time_s = 0.0
        self.sighted_on = self.game.layout
        """The layout whose size and heights the game's sightings were worked out for."""
        self._roll_calls: list[Step] = []
        """The past steps by which players came or went."""
        self._breaks: tuple[Break, ...] = ()
        self._undone_at_s: list[float] = []
        """When each step of the future was taken back."""
        for entry in entries:
            self.add(entry)

    def arrivals(self) -> dict[ModelId, float]:
        """For each player, the time of the last decision that gave out or freed their id, or else 0.

        It tells a player from any other who has had that id, and undo and redo bring it back with them.
        """
        times = {each: step.entry.time_s for step in self._roll_calls for each in step.players_in_or_out}
        return {player.id: times.get(player.id, 0) for player in self.game.players}

    def add(self, entry: Entry) -> None:
        if entry.kind in ("undo", "redo"):
            left = self.game
            for _ in range(entry.steps):
                if entry.kind == "undo":
                    self._undo(entry.time_s)
                else:
                    self._redo(entry.time_s)
                self._leave_out_the_breaks()
            self.game = _rewound(fold(self.game, entry.events), left)
        else:
            before = self.game
            self.game = fold(before, entry.events)
            if entry.kind == "decision":
                self._remember(Step(before, entry, self.game))
                self.future.clear()
                self._undone_at_s.clear()
            else:
                clocks = (event.clock for event in entry.events if isinstance(event, ClockSet))
                for clock in clocks:
                    self._breaks = (*self._breaks, Break(entry.time_s, clock.since_s))[-_BREAKS_KEPT:]
            if any(isinstance(event, Sighted) for event in entry.events):
                self.sighted_on = self.game.layout
        self.revision += 1
        if entry.kind != "sighting":
            self.decision += 1
        self.last_time_s = entry.time_s

    def fork(self) -> "History":
        """A copy, on which entries can be tried."""
        trial = copy.copy(self)
        trial.past, trial.future, trial.answers = list(self.past), list(self.future), list(self.answers)
        trial._undone_at_s, trial._roll_calls = list(self._undone_at_s), list(self._roll_calls)
        return trial

    def undone_by(self, entry: Entry) -> list[Step]:
        return self.past[-entry.steps :] if entry.kind == "undo" else []

    def _undo(self, now_s: float) -> None:
        step = self.past.pop()
        if step.settles_the_table:
            self.answers.pop()
        if step.players_in_or_out:
            self._roll_calls.pop()
        if step.begins_a_phase:
            self.phases_undone += 1
        self.future.append((step, self.game))
        self._undone_at_s.append(now_s)
        spent = {marker: self.game.sightings[marker] for marker in spent_markers(step, self.game)}
        sightings = {**step.before.sightings, **spent}
        self.game = replace(step.before, sightings=sightings, clock=_clock_after_undo(step, self.game, now_s))

    def _redo(self, now_s: float) -> None:
        (step, game), undone_at_s = self.future.pop(), self._undone_at_s.pop()
        if step.before.clock == step.after.clock:
            game = replace(game, clock=self.game.clock)
        elif self.game.clock.since_s is None:  # it has stood still since the undo
            game = replace(game, clock=Break(undone_at_s, now_s).taken_off(game.clock))
        self.game = game
        self._remember(step)

    def _leave_out_the_breaks(self) -> None:
        """A clock that an undo or a redo brings back knows nothing of the breaks since."""
        for each in self._breaks:
            if (clock := each.taken_off(self.game.clock)) != self.game.clock:
                self.game = replace(self.game, clock=clock)

    def _remember(self, step: Step) -> None:
        self.past.append(step)
        if step.settles_the_table:
            self.answers.append(step)
        if step.players_in_or_out:
            self._roll_calls.append(step)


def fold(game: Game, happenings: Iterable[Event]) -> Game:
    for event in happenings:
        game = event.apply(game)
    return game


def spent_markers(step: Step, game: Game) -> list[MarkerId]:
    """The markers to ignore once a step is undone, so that their models get ghosts to go back to."""
    if step.settles_the_table:
        return []
    if step.begins_a_phase:
        return list(game.sightings)
    moved = {event.id for event in step.entry.events if isinstance(event, Moved)}
    markers = {fighter.marker for fighter in game.fighters.values() if fighter.id in moved}
    return [marker for marker in game.sightings if marker in markers]


def _rewound(restored: Game, left: Game) -> Game:
    """The game after an undo or a redo. It keeps every clue, but none can bring a conclusion again."""
    clues = {}
    for marker, clue in {**left.clues, **restored.clues}.items():
        is_settled = marker in restored.clues and clue.weight in (Weight.USED, Weight.EXPLAINED)
        clues[marker] = clue if is_settled else replace(clue, weight=Weight.SPENT)
    return replace(restored, clues=clues, piece_clues=_piece_clues_after(restored, left), rewound=True)


def _piece_clues_after(restored: Game, left: Game) -> dict[str, PieceClue]:
    """Undo moves no real piece, so what was last seen of each holds. One that it unfollows is asked about."""
    clues = {}
    for key, piece in restored.pieces.items():
        then = restored.piece_clues.get(key)
        if then and then.weight is Weight.EXPLAINED:
            clues[key] = then
        elif clue := left.piece_clues.get(key, then):
            clues[key] = replace(clue, weight=Weight.USED if clue.is_at(piece.polygon) else Weight.SPENT)
    return clues


def _clock_after_undo(step: Step, game: Game, now_s: float) -> Clock:
    """The clock once a step is undone.

    Undo turns back no time, and loses none: a clock that was paused takes up from where it stopped.
    """
    before = step.before.clock
    if before == step.after.clock:
        return game.clock
    if before.since_s is None or step.after.clock.since_s is not None:
        return before
    return replace(before, left_s=before.left_at(step.entry.time_s), since_s=now_s)
