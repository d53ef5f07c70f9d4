"""The one writer of a game. Nothing has happened until it is on disk.

A thread takes locks in this order, and may skip any: a request's receipt, `Companion`, `Seats`, `Evening`,
`Rig`, `Tracer`, `TableLink`, `Host`. So whatever `Host` calls under its lock takes none of them.
"""

import math
import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rules.commands import Command, decide
from rules.commands.reports import check_own, is_overtaken
from rules.commands.setup import Enlist
from rules.following import Ask, Follow, read_table
from rules.following.question import Question
from rules.game.awards import Award, awards
from rules.game.events import ClockSet, Entered, Event
from rules.game.fighter import MarkerId
from rules.game.history import Break, Entry, History, Step, fold
from rules.game.state import Ending, Game
from rules.game.tales import night_of
from rules.play.play import Refusal, moved_on
from rules.play.witness import Report, caught_up
from rules.table import ModelId
from server.dice import program_dice
from server.files.journal import Journal, NotSaved
from server.live.decisions import Decision, concluded, noting, reported
from server.live.recent import Recent, check_same_roll
from server.live.undoing import undo_beneath

T = TypeVar("T")
_LATEST_STEPS = 60
"""Enough steps for the last lines of the story."""
_SLEEP_S = 60
"""If `keep_time` is not called for this long, the laptop has slept."""
_LONG_BREAK_S = 20 * 60
"""After this long the players have gone too, so the clock waits to be started again."""
_MOST_STEPS_AT_ONCE = 1000
"""Far more than one photo of the largest game can lead to."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All that a page needs, to be read without a lock."""

    name: str
    game: Game
    revision: int
    decision: int
    latest: list[Step]
    can_redo: bool
    phases_undone: int = 0
    awards: tuple[Award, ...] = ()
    questions: tuple[Question, ...] = ()
    arrivals: Mapping[ModelId, float] = field(default_factory=dict)
    """When each hero arrived, as `History.arrivals` gives it."""
    unsaved: NotSaved | None = None
    """Why the last change could not be made."""


class Listener:
    """Whoever a `Host` tells of changes. This base class ignores them, and has no camera."""

    def game_changed(self) -> None:
        """Called under the host's lock, after each new snapshot."""

    def decision_made(self) -> None:
        """Called with the host's lock released, after each decision, undo or redo."""

    def markers_in_view(self, snapshot: Snapshot) -> Collection[MarkerId]:
        """The markers that the camera sees. It may be called under the host's lock."""
        return ()


class Host:
    def __init__(
        self,
        name: str,
        journal: Journal,
        clock: Callable[[], float] = time.time,
        listener: Listener | None = None,
    ) -> None:
        """The `listener` hears only of what happens once the game has been taken up."""
        self.name, self._journal, self._clock = name, journal, clock
        self._history = journal.history()
        self._recent = Recent()
        self._closed = False
        self._lock = threading.RLock()
        self._awake_s = math.inf
        """When the laptop was last known to be awake. No sleep is noticed before the first `keep_time`."""
        self._listener = Listener()
        self.snapshot = self._snapshot(())
        if clock() - self._history.last_time_s > _LONG_BREAK_S:
            with suppress(NotSaved):
                self._take_a_break(self._history.last_time_s)
        self.witness(None)
        self._listener = listener or self._listener

    def command(
        self,
        command: Command,
        decision: int | None = None,
        dice: Sequence[int] | None = None,
        *,
        seen: int | None = None,
        by: ModelId | None = None,
    ) -> None:
        """Carries out a command. One that changes nothing, or has just been said by another, is let pass.

        Any decision after `decision` refuses it, and one after `seen` only if the two conflict. With no
        `dice`, the program rolls. `by` is the player whose phone has sent it, and who may report only their
        own results.
        """
        with self._lock:
            self._get_ready(decision)
            game = self._history.game
            seen = self._history.decision if seen is None else seen
            as_seen = game if seen == self._history.decision else self._recent.game_as_seen(seen)
            if by:
                check_own(as_seen, game, by, command)
                if is_overtaken(as_seen, game, by, command):
                    return
            if dice is not None and as_seen is not game:
                check_same_roll(as_seen, game, command, dice)
            elif self._recent.has_said(command, seen, game):
                return
            entry, drawn = self._decide(command, dice, as_seen)
            if fold(game, entry.events) != game:
                self._record(reported(by, command, entry, drawn) if by else Decision(entry, [command]))
        self._listener.decision_made()

    def sign_up(self, command: Enlist, *, by_phone: bool) -> ModelId:
        """Enlists a new hero, at the word of its player's phone or of the game master."""
        with self._lock:
            self._get_ready()
            entry, drawn = self._decide(command, None)
            [hero] = (event.fighter for event in entry.events if isinstance(event, Entered))
            command = command.model_copy(update={"marker": hero.marker})
            self._record(reported(hero.id, command, entry, drawn) if by_phone else Decision(entry, [command]))
        self._listener.decision_made()
        return hero.id

    def undo(self, steps: int = 1, decision: int | None = None, noticed: int | None = None) -> bool:
        """Takes back the steps that were the last at `decision`, and keeps what others have said since.

        What phones and the camera said after `noticed` is passed over too. True if any of theirs could not
        be kept, since it belongs to a phase that was taken back.
        """
        with self._lock:
            self._get_ready()
            latest = self._history.decision
            seen = latest if decision is None else decision
            later = self._recent.by_others_since(seen if noticed is None else min(seen, noticed))
            if not latest - len(later) <= seen <= latest:
                raise moved_on()
            _check_steps(steps, len(self._history.past) - len(later))
            undo, *kept = undo_beneath(self._history, steps, later, self._clock())
            self._record(undo, *kept)
        self._listener.decision_made()
        return len(kept) < len(later)

    def redo(self, steps: int = 1, decision: int | None = None) -> None:
        with self._lock:
            self._get_ready(decision)
            _check_steps(steps, len(self._history.future))
            redo = Entry(kind="redo", time_s=self._clock(), steps=steps)
            self._record(Decision(caught_up(self._history, redo)))
        self._listener.decision_made()

    def witness(self, report: Report | None) -> bool:
        """Catches up with the camera's report. False if the disk would not take it, as the page shows."""
        with self._lock:
            try:
                self._allow_for_sleep()
                self._follow_the_table(report)
            except NotSaved:
                return False
            return True

    def keep_time(self) -> None:
        """Keeps the laptop's sleep off the game's clock, if it is called every few seconds."""
        with self._lock, suppress(NotSaved):
            if not self._closed:
                self._allow_for_sleep()
                self._awake_s = self._clock()

    def in_view(self) -> Collection[MarkerId]:
        return self._listener.markers_in_view(self.snapshot)

    def read(self, reader: Callable[[History], T]) -> T:
        with self._lock:
            return reader(self._history)

    def entries(self) -> list[Entry]:
        with self._lock:
            return self._journal.entries()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._journal.close()

    def _get_ready(self, decision: int | None = None) -> None:
        """Refuses if another game has been opened, or if `decision` is given and is not the latest."""
        if self._closed or decision not in (None, self._history.decision):
            raise moved_on()
        self._allow_for_sleep()

    def _decide(
        self, command: Command, dice: Sequence[int] | None, seen: Game | None = None
    ) -> tuple[Entry, list[int]]:
        """The entry that follows from a command, and the dice that it took."""
        drawn: list[int] = []
        cup = noting(program_dice() if dice is None else iter(dice), drawn)
        now_s = self._clock()
        events = decide(self._history.game, command, cup, now_s, seen, self.in_view())
        if dice is not None and next(cup, None):
            raise Refusal("spare_dice", "That is more dice than the roll takes; type them again.")
        return Entry(kind="decision", time_s=now_s, events=events), drawn

    def _record(self, *decisions: Decision) -> None:
        """Writes decisions, and then whatever the table has been waiting for them to allow."""
        self._write(*decisions)
        self.witness(None)

    def _follow_the_table(self, report: Report | None) -> None:
        """Follows and concludes until only questions are left. Pages see none of the steps between."""
        asked: tuple[Question, ...] = ()
        unsaved = None
        try:
            asked = self._catch_up(report)
        except NotSaved as error:
            asked, unsaved = self.snapshot.questions, error
            raise
        finally:
            self._publish(asked, unsaved)

    def _catch_up(self, report: Report | None) -> tuple[Question, ...]:
        for _ in range(_MOST_STEPS_AT_ONCE):
            game, now_s = self._history.game, self._clock()
            match read_table(game, report, now_s):
                case Ask(asked):
                    return asked
                case Follow(events):
                    self._write_sighting(now_s, events)
                case conclusion:
                    watch = report.watch if report else None
                    in_view = watch.in_view if watch else self.in_view()
                    self._write(concluded(conclusion, game, watch, now_s, in_view))
            report = report and report.heard()
        raise RuntimeError("The game does not come to rest")

    def _write(self, *decisions: Decision) -> None:
        self._save([decision.entry for decision in decisions])
        for decision in decisions:
            self._recent.add(self._history.decision + 1, self._history.game, decision)
            self._history.add(decision.entry)

    def _write_sighting(self, time_s: float, events: tuple[Event, ...]) -> None:
        entry = Entry(kind="sighting", time_s=time_s, events=events)
        self._save([entry])
        self._history.add(entry)

    def _save(self, entries: Sequence[Entry]) -> None:
        try:
            self._journal.append(self._history.revision, entries)
        except NotSaved as error:
            self.snapshot = replace(self.snapshot, unsaved=error)
            raise

    def _publish(self, asked: tuple[Question, ...], unsaved: NotSaved | None) -> None:
        if (self._history.revision, asked) != (self.snapshot.revision, self.snapshot.questions):
            self.snapshot = replace(self._snapshot(asked), unsaved=unsaved)
            self._listener.game_changed()

    def _snapshot(self, asked: tuple[Question, ...]) -> Snapshot:
        history = self._history
        return Snapshot(
            self.name,
            history.game,
            history.revision,
            history.decision,
            history.past[-_LATEST_STEPS:],
            bool(history.future),
            history.phases_undone,
            awards(night_of(history)) if history.game.ending else (),
            asked,
            history.arrivals(),
        )

    def _allow_for_sleep(self) -> None:
        if self._clock() - self._awake_s > _SLEEP_S:
            self._take_a_break(self._awake_s)
            self._awake_s = self._clock()
            self._publish(self.snapshot.questions, None)

    def _take_a_break(self, from_s: float) -> None:
        """Takes the time since then off the clock. That is nobody's decision, so it is no step to undo."""
        game, now_s = self._history.game, self._clock()
        if game.clock.since_s is not None and game.ending is not Ending.TIME_UP:  # a slip may have ended it
            from_s = max(from_s, game.clock.since_s)
            clock = Break(from_s, now_s if now_s - from_s <= _LONG_BREAK_S else None).taken_off(game.clock)
            self._write_sighting(from_s, (ClockSet(clock=clock),))


def _check_steps(steps: int, most: int) -> None:
    if steps > most:
        raise Refusal("no_step", "There is no such step to go to; check the log.")
