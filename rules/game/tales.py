"""Each player's night, read from the decisions that stand: their path, their kills and their fate."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from rules.frozen import replace
from rules.game import events
from rules.game.fighter import NUDGE_IN, Fighter
from rules.game.history import History
from rules.game.shift import Shift
from rules.game.state import Game, Phase
from rules.table import ModelId, Point, Side


class What(Enum):
    STOOD = auto()
    KILLED = auto()
    SLAIN = auto()
    """Died as a hero, and rose."""
    TURNED = auto()
    """Became a zombie without being killed."""
    DESTROYED = auto()
    """Died as a zombie."""
    LEFT = auto()
    """Taken off the table while still a hero."""
    CAME_BACK = auto()


FALLS = What.SLAIN, What.TURNED


@dataclass(frozen=True)
class Mark:
    what: What
    moment: int
    """The number of the mark's decision. Marks that share one happened at once."""
    round: int
    phase: Phase
    at: Point
    """The place, as the table is measured now."""
    other: Fighter | None = None
    """The victim or the killer, as it was then."""


@dataclass(frozen=True)
class Leg:
    """A stretch of a path: one hero's life, or its time as a zombie."""

    side: Side
    came_back: bool
    stops: list[Mark]

    @property
    def inches(self) -> float:
        return sum(math.dist(a.at, b.at) for a, b in pairwise(self.stops))


@dataclass(frozen=True)
class Tale:
    player: Fighter
    marks: tuple[Mark, ...]

    def all(self, *kinds: What) -> list[Mark]:
        return [mark for mark in self.marks if mark.what in kinds]

    @property
    def first_fall(self) -> Mark | None:
        return next(iter(self.all(*FALLS)), None)

    @property
    def legs(self) -> list[Leg]:
        legs = [Leg(Side.HERO, False, [])]
        for mark in self.marks:
            if mark.what is What.CAME_BACK:
                legs.append(Leg(Side.HERO, True, []))
            elif mark.what is not What.KILLED:
                _add_stop(legs[-1].stops, mark)
            if mark.what in FALLS:
                legs.append(Leg(Side.ZOMBIE, legs[-1].came_back, [mark]))
        return [leg for leg in legs if leg.stops]


@dataclass(frozen=True)
class Night:
    game: Game
    tales: tuple[Tale, ...]
    time_s: float
    """The time of the last entry, in seconds since 1970."""
    unclaimed: tuple[int, ...]
    """The moments at which zombies were destroyed with no killer named."""


def night_of(history: History) -> Night:
    """Reads every player's tale from a game's history. It folds every decision again, so keep the answer."""
    game = history.game
    collector = _MarkCollector(game)
    for step in history.past:
        # The camera's moves are no decisions: they show in the game that the next decision finds.
        collector.note_places(step.before, step.before)
        then = step.before
        for event in step.entry.events:
            before = then
            then = event.apply(before)
            collector.note(event, before, then)
        collector.note_places(step.after, step.before)
        collector.moment += 1
    collector.note_places(game, game)
    tales = tuple(Tale(player, tuple(collector.marks[player.id])) for player in game.players)
    return Night(game, tales, history.last_time_s, tuple(collector.unclaimed.values()))


def _add_stop(stops: list[Mark], mark: Mark) -> None:
    """Adds a stop to a path. Being put down several times in a phase is one move, and a nudge is none."""
    if len(stops) > 1 and (stops[-1].round, stops[-1].phase) == (mark.round, mark.phase):
        stops.pop()
    if not stops or math.dist(stops[-1].at, mark.at) > NUDGE_IN:
        stops.append(mark)


class _MarkCollector:
    def __init__(self, last: Game) -> None:
        self._last = last
        self.moment = 0
        self.marks: dict[ModelId, list[Mark]] = {player.id: [] for player in last.players}
        self.unclaimed: dict[ModelId, int] = {}

    def note_places(self, game: Game, dated: Game) -> None:
        """Marks where each player stands in `game`, with the round and phase of `dated`.

        They differ for a decision that ends a phase, which has made its moves in that phase.
        """
        for player, marks in self.marks.items():
            fighter = game.fighters.get(player)
            if game.round and fighter and not fighter.removed:
                at = self._as_mapped_now(fighter.pose.at, player, game)
                if not marks or marks[-1].what is not What.STOOD or marks[-1].at != at:
                    marks.append(Mark(What.STOOD, self.moment, dated.round, dated.phase, at))

    def note(self, event: events.Event, before: Game, after: Game) -> None:
        match event:
            case events.Killed():
                victim = before.fighters[event.id]
                if event.by and event.credited:
                    self._add(What.KILLED, event.by, before, victim.pose.at, victim)
                if event.side is Side.ZOMBIE and not event.by:
                    self.unclaimed[event.id] = self.moment
                what = What.LEFT if event.side is Side.HERO else What.DESTROYED
                self._add(what, event.id, before, victim.pose.at, before.fighters.get(event.by or ""))
            case events.Turned() if event.id in self.marks:
                marks = self.marks[event.id]
                if before.fighters[event.id].removed:
                    death = max((n for n, mark in enumerate(marks) if mark.what is What.LEFT), default=None)
                    if death is not None:
                        marks[death] = replace(marks[death], what=What.SLAIN)
                else:
                    self._add(What.TURNED, event.id, before, before.fighters[event.id].pose.at)
            case events.CameBack():
                self._add(What.CAME_BACK, event.id, before, before.fighters[event.id].pose.at)
            case events.Restored():
                self.unclaimed.pop(event.id, None)
                self._take_back_the_fate(event)
                for player, marks in self.marks.items():
                    marks[:] = list(_without_lost_kills(marks, player, after))

    def _add(self, what: What, player: ModelId, game: Game, at: Point, other: Fighter | None = None) -> None:
        if player in self.marks:
            at = self._as_mapped_now(at, player, game)
            self.marks[player].append(Mark(what, self.moment, game.round, game.phase, at, other))

    def _as_mapped_now(self, at: Point, player: ModelId, then: Game) -> Point:
        since = self._last.corrections.get(player, Shift()) - then.corrections.get(player, Shift())
        return since.of_point(at)

    def _take_back_the_fate(self, event: events.Restored) -> None:
        """Drops the marks of a restored model's fate. Heroes from before a comeback stay fallen."""
        marks = self.marks.get(event.id, [])
        undone = (What.DESTROYED, What.LEFT, *FALLS) if event.side is Side.HERO else (What.DESTROYED,)
        born = max((n for n, mark in enumerate(marks) if mark.what is What.CAME_BACK), default=0)
        marks[born:] = [mark for mark in marks[born:] if mark.what not in undone]


def _without_lost_kills(marks: list[Mark], player: ModelId, game: Game) -> Iterator[Mark]:
    """The marks without those kills that the game's own list no longer counts."""
    standing = [(kill.victim, kill.victim_side) for kill in game.kills if kill.killer == player]
    for mark in marks:
        if mark.what is not What.KILLED:
            yield mark
        elif mark.other and standing[:1] == [(mark.other.id, mark.other.side)]:
            del standing[0]
            yield mark
