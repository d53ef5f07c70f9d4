"""Whether the table under the camera is this game's, when the two meet for the first time in a while."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from rules.game.events import Moved
from rules.game.fighter import NUDGE_DEG, Fighter, MarkerId, is_near
from rules.game.history import Step
from rules.game.landing import charge_shown, is_at_its_ghost, touches_an_enemy
from rules.game.state import Game, Phase
from rules.orders import Order
from rules.play.horde import preview
from rules.play.witness import Report
from rules.table import Pose, Side
from server.camera.mapping import MarkerPoses, Poses

ELSEWHERE_IN = 1.5
"""A marker that lies farther than this from where it should is no error of calibration."""
_LEAST_SLACK_IN, _SLACK_PER_MEDIAN = 0.3, 3
_NOISE_IN, _NOISE_DEG = 0.1, 5
_AGREEING_PER_STRAY = 10


@dataclass(frozen=True)
class Comparison:
    """How many markers lie where the game has them, and which lie elsewhere."""

    agreeing: int
    elsewhere: tuple[MarkerId, ...]
    slack_in: float
    """How far an untouched marker may now seem to be from where it was."""

    @property
    def compared(self) -> int:
        return self.agreeing + len(self.elsewhere)

    @property
    def many_disagree(self) -> bool:
        """Whether over a third of the markers lie elsewhere.

        One alone has simply been moved, unless it is all that there is to go by.
        """
        count = len(self.elsewhere)
        return count > self.agreeing / 2 and (count > 1 or not self.agreeing)

    @property
    def few_disagree(self) -> bool:
        """Whether no more markers lie elsewhere than on a table that has been put right."""
        return len(self.elsewhere) <= self.agreeing / _AGREEING_PER_STRAY

    def is_only_remapped(self, old: Pose, new: Pose) -> bool:
        """Whether two poses differ, but by no more than two calibrations do."""
        return is_near(old, new, self.slack_in, NUDGE_DEG) and not is_near(old, new, _NOISE_IN, _NOISE_DEG)


@dataclass(frozen=True)
class Matched:
    """The table is this game's. It remains to be seen whether the markers that were hidden agree."""

    comparison: Comparison
    unseen: frozenset[MarkerId]
    answers: int
    """The number of answers about the table in the journal. If it falls, one was undone."""
    takes_the_table: bool | None
    """The game master's answer, which holds for the unseen too. None if there was no question."""

    @classmethod
    def reached(cls, game: Game, comparison: Comparison, answers: int, answer: Step | None) -> Self:
        takes = any(isinstance(event, Moved) for event in answer.entry.events) if answer else None
        return cls(comparison, frozenset(fighter.marker for fighter in game.in_play), answers, takes)

    def after_seeing(self, markers: Iterable[MarkerId]) -> Self:
        return replace(self, unseen=self.unseen.difference(markers))

    def report(self, game: Game, now: MarkerPoses, *, faceless: bool) -> Report:
        """What to tell the game of the markers.

        A marker's first reading since the comparison may be no move, though it differs from the last.
        """
        corrections, first = dict(now.remapped), sorted(self.unseen.intersection(now.in_view))
        if self.takes_the_table is False:
            return Report(now.lying, faceless, corrections, ignored=first)
        for marker in first:
            fighter = game.standing_on(marker)
            if fighter is None or (marker not in now.last_seen and game.enemies_of(fighter.id)):
                continue
            old, new = now.last_seen.get(marker, fighter.pose), now.in_view[marker]
            new = replace(new, facing=old.facing) if faceless else new
            if game.phase is not Phase.SETUP and (
                self.takes_the_table or self.comparison.is_only_remapped(old, new)
            ):
                corrections[marker] = new
        return Report(now.lying, faceless, corrections)


def compare(game: Game, last_seen: Poses, lying: Poses, *, same_coordinates: bool) -> Comparison:
    """Compares where the markers lie with where the game has them.

    With the `same_coordinates`, play has only been out of sight: between two photos, or in the dark.

    Then the heroes may well all have moved, and no difference is an error of calibration.
    """
    # In set-up, a model that the camera has never seen has no place yet.
    placed = [f for f in game.in_play if f.marker in last_seen or game.phase is not Phase.SETUP]
    in_view = [fighter for fighter in placed if fighter.marker in lying]
    if same_coordinates:
        in_view = [fighter for fighter in in_view if fighter.side is Side.ZOMBIE] or in_view
    offsets = {f.marker: math.dist(last_seen.get(f.marker, f.pose).at, lying[f.marker].at) for f in in_view}
    moved = [fighter for fighter in in_view if offsets[fighter.marker] > ELSEWHERE_IN]
    # The horde may have made its move out of sight, but only on a table that is known to be this game's.
    orders = (game.pending or preview(game)) if moved and same_coordinates else game.pending
    elsewhere = tuple(f.marker for f in moved if not _belongs(game, f, lying[f.marker], orders))
    usual = statistics.median([offset for offset in offsets.values() if offset <= ELSEWHERE_IN] or [0])
    slack_in = 0 if same_coordinates else min(ELSEWHERE_IN, max(_LEAST_SLACK_IN, _SLACK_PER_MEDIAN * usual))
    return Comparison(len(in_view) - len(elsewhere), elsewhere, slack_in)


def _belongs(game: Game, fighter: Fighter, lies: Pose, orders: Iterable[Order]) -> bool:
    """Whether a marker lies where its model may be: at its place, against an enemy, or where it was sent."""
    if math.dist(fighter.pose.at, lies.at) <= ELSEWHERE_IN or touches_an_enemy(game, fighter, lies.at):
        return True
    own = (order for order in orders if order.id == fighter.id)
    return any(is_at_its_ghost(game, o, lies.at) or charge_shown(game, o, lies) is not None for o in own)
