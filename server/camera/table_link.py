"""The one owner of what is on the table. It outlives sources, calibrations and games.

It turns the pipeline's observations into reports for the game. It tells a move from a change in how the table
is measured, and decides whether this table belongs to this game at all.
"""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from calibration.heights import Viewpoint
from calibration.model import Calibration
from rules.game.fighter import MarkerId
from rules.game.history import History
from rules.game.state import Game, Phase
from rules.play.witness import Report
from rules.table import Pose
from server.camera.agreement import Comparison, compare
from server.camera.expectations import expectations
from server.camera.placing import Placing, carried
from vision.tracking.observation import Expected, Observation, Survey, View

T = TypeVar("T")
Poses = Mapping[MarkerId, Pose]


class Keeper(Protocol):
    """The writer of a game."""

    name: str

    def read(self, reader: Callable[[History], T]) -> T: ...

    def witness(self, report: Report) -> bool: ...


@dataclass(frozen=True)
class Dispute:
    """So many markers lie elsewhere than their models that the game is not told, until somebody answers."""

    elsewhere: int
    lying: Poses


@dataclass(frozen=True)
class LinkStatus:
    seen: frozenset[MarkerId] | None = None
    """The markers in plain view. None while the game is not being told of any."""
    dispute: Dispute | None = None
    knows_height: bool = False
    camera_height: float | None = None
    has_failed: bool = False
    """The rules raised an error over the last report."""


@dataclass(frozen=True)
class _Agreement:
    """How the table was measured when the game was last told of it."""

    survey: Survey
    camera: Viewpoint | None
    comparison: Comparison
    unseen: frozenset[MarkerId]
    """Markers that have not shown since the table and the game were compared."""


class TableLink:
    """Any thread may call it. Nothing in it waits for a camera."""

    def __init__(self, keeper: Keeper, camera_height: float | None) -> None:
        self._keeper, self._camera_height = keeper, camera_height
        self._lock = threading.RLock()
        self._observation = Observation()
        self._agreement: _Agreement | None = None
        self._guards_set_up = False
        self._expected: tuple[tuple[object, ...], Expected] | None = None
        self._placing: Placing | None = None
        self.status = LinkStatus(camera_height=camera_height)

    def attach(self, keeper: Keeper, *, saved: bool) -> None:
        """Another game. A new one's set-up follows the table, but a `saved` one's is guarded."""
        with self._lock:
            self._keeper, self._agreement, self._guards_set_up = keeper, None, saved
            self.status = replace(self.status, dispute=None)
            self.update()

    def observe(self, observation: Observation) -> None:
        with self._lock:
            if observation is not self._observation:
                self._observation = observation
                self.update()

    def set_camera_height(self, inches: float) -> None:
        with self._lock:
            self._camera_height = inches
            self.update()

    def play_without_a_camera(self) -> None:
        """In set-up, the models that only the camera had brought in leave with it."""
        with self._lock:
            self.observe(Observation())
            self._keeper.witness(Report({}))

    def expected(self) -> Expected:
        with self._lock:
            game = self._keeper.read(lambda history: history.game)
            key = game, self._keeper.name, self._placing
            if self._expected is None or self._expected[0] != key:
                self._expected = key, expectations(game, self._keeper.name, self._placing)
            return self._expected[1]

    def update(self) -> None:
        """Brings the game up to date with the table, after a change to either."""
        with self._lock:
            try:
                status = self._keeper.read(self._tell)
            except Exception:  # One report that the rules trip over must not cost the evening its camera.
                if not self.status.has_failed:
                    logging.getLogger(__name__).exception("Could not tell the game what the camera sees")
                status = LinkStatus(has_failed=True)
            knows_height = bool(self._placing and self._placing.camera)
            self.status = replace(status, knows_height=knows_height, camera_height=self._camera_height)

    def _tell(self, history: History) -> LinkStatus:
        game, seen = history.game, self._observation
        if seen.calibration is None or seen.survey is None:
            self._placing = None
            return LinkStatus()
        now = self._placing = Placing.of(seen.calibration, game.layout, self._camera_height)
        if game.ending or (seen.faceless and seen.game != self._keeper.name):
            self._agreement = None
            return LinkStatus()
        if self._agreement and self._agreement.survey not in seen.surveys:
            self._agreement = None
        if self._agreement is None and seen.view is not View.VERIFIED:
            return LinkStatus(dispute=self.status.dispute)

        lying = {marker: now.lowered(flat) for marker, flat in _flats(seen, now).items()}
        then = self._placing_when_last_told(history, seen.calibration)
        corrections = _remeasured(game.sightings, then, now, _flats(seen, then)) if then != now else {}
        last_seen = {**game.sightings, **corrections}
        if (agreement := self._agreement) is None:
            comparison = compare(game, last_seen, lying)
            if self._is_disputed(game, comparison):
                return LinkStatus(dispute=Dispute(len(comparison.elsewhere), lying))
            unseen = frozenset(fighter.marker for fighter in game.in_play)
            agreement = _Agreement(seen.survey, now.camera, comparison, unseen)
        corrections |= _first_readings(game, agreement, last_seen, lying, faceless=seen.faceless)

        is_saved = self._keeper.witness(Report(lying, seen.faceless, corrections))
        # An empty table agrees with any game, so it settles nothing.
        if is_saved and (self._agreement or agreement.comparison.compared or not _has_places(game)):
            unseen = agreement.unseen.difference(lying)
            self._agreement = replace(agreement, survey=seen.survey, camera=now.camera, unseen=unseen)
            self._guards_set_up = False
        if seen.view not in (View.VERIFIED, View.CHECKING):
            return LinkStatus()
        return LinkStatus(frozenset(sighting.marker for sighting in seen.sightings if sighting.seen))

    def _placing_when_last_told(self, history: History, calibration: Calibration) -> Placing:
        """With no agreement, the calibration of that time is not known, and today's stands in for it."""
        if self._agreement is None:
            return Placing.of(calibration, history.sighted_on, self._camera_height)
        old = Placing.of(self._observation.surveys[self._agreement.survey], history.sighted_on, None)
        return replace(old, camera=self._agreement.camera)

    def _is_disputed(self, game: Game, comparison: Comparison) -> bool:
        """Once asked, the question stands until it is answered or the table has been put right."""
        if game.phase is Phase.SETUP and not self._guards_set_up:
            return False
        return not comparison.few_disagree if self.status.dispute else comparison.many_disagree


def _has_places(game: Game) -> bool:
    return game.phase is not Phase.SETUP or bool(game.sightings)


def _flats(seen: Observation, placing: Placing) -> dict[MarkerId, Pose]:
    """Where the markers appear on the table's surface, by that placing."""
    assert seen.calibration
    flats = carried([Pose(s.x, s.y, s.facing) for s in seen.sightings], seen.calibration, placing.calibration)
    return {sighting.marker: flat for sighting, flat in zip(seen.sightings, flats, strict=True)}


def _remeasured(sightings: Poses, then: Placing, now: Placing, hints: Poses) -> dict[MarkerId, Pose]:
    """Where the markers, hidden ones too, were last seen, in today's measure."""
    flats = [then.raised(pose, hints.get(marker)) for marker, pose in sightings.items()]
    return dict(
        zip(sightings, map(now.lowered, carried(flats, then.calibration, now.calibration)), strict=True)
    )


def _first_readings(
    game: Game, agreement: _Agreement, last_seen: Poses, lying: Poses, *, faceless: bool
) -> dict[MarkerId, Pose]:
    """The markers that a new calibration shows for the first time, and only measures a little otherwise."""
    corrections = {}
    for marker in agreement.unseen.intersection(lying):
        fighter = game.standing_on(marker)
        if (
            fighter is None
            or game.phase is Phase.SETUP
            or (marker not in last_seen and game.enemies_of(fighter.id))
        ):
            continue
        old = last_seen.get(marker, fighter.pose)
        new = replace(lying[marker], facing=old.facing) if faceless else lying[marker]
        if agreement.comparison.is_remeasured(old, new):
            corrections[marker] = new
    return dict(sorted(corrections.items()))
