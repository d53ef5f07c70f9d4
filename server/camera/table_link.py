"""The one owner of what is on the table. It outlives sources, calibrations and games.

It turns the pipeline's observations into reports for the game. It tells a move from a change in how the table
is measured, and decides whether this table belongs to this game at all.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, TypeVar

from calibration.heights import Viewpoint
from calibration.model import Calibration
from rules.game.fighter import MarkerId
from rules.game.history import History
from rules.game.layout import Layout
from rules.game.state import HORDE_PHASES, Phase
from rules.orders import Order
from rules.play.witness import Report
from server.camera.agreement import Agreement, Comparison, compare
from server.camera.expectations import expectations
from server.camera.measure import Measure, Poses, measure
from server.camera.photos import Moment
from server.camera.placing import Placing
from server.camera.watch import watch_of
from vision.tracking.observation import Expected, Observation, Survey, View

T = TypeVar("T")
_ARMS_REACH_IN = 48
"""How high a phone is held over the table, for a photo that does not give that away."""


class GameHost(Protocol):
    """What the link needs of the one writer of a game."""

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
class _Told:
    """How the table was measured when the game was last told of it."""

    survey: Survey
    camera_height: float | None
    camera: Viewpoint | None


class TableLink:
    """Keeps the game up to date with the pipeline's observations.

    Any thread may call it. Nothing in it waits for a camera.
    """

    def __init__(
        self, host: GameHost, camera_height: float | None, preview: Callable[[], Sequence[Order]] = tuple
    ) -> None:
        """`preview` gives the horde's orders as they were last planned, and does not wait."""
        self._host, self._camera_height, self._preview = host, camera_height, preview
        self._lock = threading.RLock()
        self._observation = Observation()
        self._told: _Told | None = None
        self._agreement: Agreement | None = None
        """None until the table has been compared with the game, and again after any break in the view."""
        self._has_a_new_photo = False
        self._guards_set_up = False
        self._expected: tuple[tuple[object, ...], Expected] | None = None
        self._placing: Placing | None = None
        self.status = LinkStatus(camera_height=camera_height)

    def attach(self, host: GameHost, *, saved: bool) -> None:
        """Goes over to another game. A new one's set-up follows the table, but a `saved` one's is guarded."""
        with self._lock:
            self._host, self._guards_set_up = host, saved
            self._told = self._agreement = None
            self.status = replace(self.status, dispute=None)
            self.update()

    def receive(self, observation: Observation) -> None:
        with self._lock:
            if observation is not self._observation:
                if observation.photo != self._observation.photo:
                    self._agreement = None  # any photo may be of another table, or from last week
                    self._has_a_new_photo = observation.photo is not None
                self._observation = observation
                self.update()

    def set_camera_height(self, inches: float) -> None:
        with self._lock:
            self._camera_height = inches
            self.update()

    def play_without_a_camera(self) -> None:
        """Tells the game that no marker is seen.

        In set-up, the models that only the camera had brought in leave with it.
        """
        with self._lock:
            self.receive(Observation())
            self._host.witness(Report({}))

    def expected(self) -> Expected:
        with self._lock:
            game = self._host.read(lambda history: history.game)
            orders = game.pending if game.phase in (Phase.SETUP, *HORDE_PHASES) else self._preview()
            key = game, orders, self._host.name, self._placing
            if self._expected is None or self._expected[0] != key:
                self._expected = key, expectations(game, orders, self._host.name, self._placing)
            return self._expected[1]

    def north_is_settled(self) -> bool:
        """Whether the game holds terrain or moves, which would not turn with the table's corners."""
        with self._lock:
            game = self._host.read(lambda history: history.game)
            return bool(game.layout.pieces) or game.phase is not Phase.SETUP

    @property
    def placing(self) -> Placing | None:
        return self._placing

    def moment(self) -> Moment:
        with self._lock:
            return self._host.read(
                lambda history: Moment.of(self._host.name, history.game, history.phases_undone)
            )

    def update(self) -> None:
        """Brings the game up to date with the table, after a change to either."""
        with self._lock:
            try:
                status = self._host.read(self._tell)  # no command comes between the reading and the telling
            except Exception:  # One report that the rules trip over must not cost the evening its camera.
                if not self.status.has_failed:
                    logging.getLogger(__name__).exception("Could not tell the game what the camera sees")
                status = LinkStatus(has_failed=True)
            knows_height = bool(self._placing and self._placing.camera)
            self.status = replace(status, knows_height=knows_height, camera_height=self._camera_height)

    def _tell(self, history: History) -> LinkStatus:
        game, seen = history.game, self._observation
        self._placing = (
            self._place(seen.calibration, game.layout, self._camera_height) if seen.calibration else None
        )
        self._forget_what_no_longer_holds(history)
        # Rings were named for the last game, and a photo was taken of it.
        is_of_another_game = (seen.faceless or seen.photo is not None) and seen.game != self._host.name
        if self._placing is None or game.ending or is_of_another_game:
            return LinkStatus()
        if seen.view is View.CHECKING and not self._agreement:
            return LinkStatus(dispute=self.status.dispute)
        now = measure(seen, game.sightings, self._placing_when_last_told(history), self._placing)
        if seen.view not in (View.VERIFIED, View.CHECKING):
            if self._told:
                self._report(Report(now.last_seen, corrections=now.remeasured))
            return LinkStatus()
        agreement = self._agreement or self._compare(history, now)
        if not isinstance(agreement, Agreement):
            return LinkStatus(dispute=agreement)
        report = agreement.report(game, now, faceless=seen.faceless)
        # A photo is heard once. It says nothing of the table as later decisions leave it.
        if seen.view is View.VERIFIED and (seen.photo is None or self._has_a_new_photo):
            report = replace(report, watch=watch_of(seen, now.in_view))
        if self._has_a_new_photo:
            report = replace(report, insisted=now.in_view.keys() - report.ignored)
        if self._report(report):
            self._has_a_new_photo = False
            self._agreement = agreement.after_seeing(now.in_view)
            self._guards_set_up = False
        return LinkStatus(frozenset(now.in_view))

    def _forget_what_no_longer_holds(self, history: History) -> None:
        seen = self._observation
        if history.game.ending or (self._told and self._told.survey not in seen.surveys):
            self._told = self._agreement = None
        is_undone = self._agreement and self._agreement.answers != len(history.answers)
        if is_undone or seen.view not in (View.VERIFIED, View.CHECKING):
            self._agreement = None

    def _compare(self, history: History, now: Measure) -> Agreement | Dispute | None:
        """Settles whether this table is the game's.

        None while no model is in view, since an empty table would agree with any game.
        """
        game = history.game
        comparison = compare(game, now.last_seen, now.in_view, same_survey=self._told is not None)
        if game.phase is not Phase.SETUP or (self._guards_set_up and game.sightings):
            if not comparison.compared:
                return None
            if self._is_disputed(comparison):
                return Dispute(len(comparison.elsewhere), now.in_view)
        was_answered = self.status.dispute and history.past and history.past[-1].settles_the_table
        return Agreement.reached(
            game, comparison, len(history.answers), history.past[-1] if was_answered else None
        )

    def _is_disputed(self, comparison: Comparison) -> bool:
        if self.status.dispute:
            # Once asked, the question stands until it is answered or the table has been put right.
            return not comparison.few_disagree
        return comparison.many_disagree

    def _report(self, report: Report) -> bool:
        assert self._observation.survey
        assert self._placing
        if is_saved := self._host.witness(report):
            self._told = _Told(self._observation.survey, self._camera_height, self._placing.camera)
        return is_saved

    def _placing_when_last_told(self, history: History) -> Placing:
        """The placing by which the game was last told of the table.

        If that was by a calibration that is no longer known, today's stands in for it.
        """
        seen, told = self._observation, self._told
        assert seen.calibration
        if told is None:
            return self._place(seen.calibration, history.sighted_on, self._camera_height)
        then = self._place(seen.surveys[told.survey], history.sighted_on, told.camera_height)
        # A knock may give the camera's height away, or hide it. That is a change of measure too.
        return then if bool(then.camera) == bool(told.camera) else replace(then, camera=told.camera)

    def _place(self, calibration: Calibration, layout: Layout, camera_height: float | None) -> Placing:
        if self._observation.photo is None:
            return Placing.of(calibration, layout, camera_height)
        placing = Placing.of(calibration, layout, None)
        return placing if placing.camera else Placing.of(calibration, layout, _ARMS_REACH_IN)
