"""The one owner of what is on the table. It outlives sources, calibrations and games.

It turns the pipeline's observations into reports for the game. It tells a move from a change in how the table
is mapped, and decides whether this table belongs to this game at all.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeVar

from calibration.heights import Viewpoint
from calibration.model import Calibration
from rules.game.fighter import MarkerId
from rules.game.history import History
from rules.game.layout import Layout
from rules.game.state import HORDE_PHASES, Phase
from rules.orders import Order
from rules.play.witness import Report
from server.camera.comparison import Matched, compare
from server.camera.expectations import expectations
from server.camera.mapping import MarkerPoses, Poses, TableMapping, marker_poses
from server.camera.photos import Moment, Photos, as_a_new_photo
from server.camera.watch import watch_of
from vision.tracking.observation import Coordinates, Expected, Observation, Tracking

T = TypeVar("T")
_ARMS_REACH_IN = 48
"""How high a phone is held over the table, for a photo that does not give that away."""


class GameHost(Protocol):
    """What the link needs of the one writer of a game."""

    name: str

    def read(self, reader: Callable[[History], T]) -> T: ...

    def witness(self, report: Report) -> bool: ...


class Uncompared:
    """The table has yet to be compared with the game: at the start, and after any break in the view."""


@dataclass(frozen=True)
class Dispute:
    """So many markers lie elsewhere than their models that the game is not told, until somebody answers."""

    elsewhere: int
    lying: Poses


@dataclass(frozen=True)
class LinkStatus:
    seen: frozenset[MarkerId] | None = None
    """The markers in plain view, or in any photo of one moment. None while the game is told of none."""
    photos: Photos = field(default_factory=Photos)
    dispute: Dispute | None = None
    knows_height: bool = False
    camera_height: float | None = None
    has_failed: bool = False
    """The rules raised an error over the last report."""


@dataclass(frozen=True)
class _Told:
    """How the table was mapped when the game was last told of it."""

    coordinates: Coordinates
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
        self._state: Uncompared | Dispute | Matched = Uncompared()
        self._photos = Photos()
        self._has_a_new_photo = False
        self._guards_set_up = False
        self._expected: tuple[tuple[object, ...], Expected] | None = None
        self.mapping: TableMapping | None = None
        self.status = LinkStatus(camera_height=camera_height)

    def attach(self, host: GameHost, *, saved: bool) -> None:
        """Goes over to another game. A new one's set-up follows the table, but a `saved` one's is guarded."""
        with self._lock:
            self._host, self._guards_set_up = host, saved
            self._state, self._told = Uncompared(), None
            self.update()

    def receive(self, observation: Observation) -> None:
        with self._lock:
            if observation is not self._observation:
                if observation.photo is None:
                    self._photos, self._has_a_new_photo = Photos(), False
                self._observation = observation
                self.update()

    def receive_photo(self, observation: Observation, moment: Moment) -> None:
        with self._lock:
            self._photos = self._photos.with_another(moment, observation.sightings)
            self._has_a_new_photo = True
            self.receive(observation)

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
            key = game, orders, self._host.name, self.mapping
            if self._expected is None or self._expected[0] != key:
                self._expected = key, expectations(game, orders, self._host.name, self.mapping)
            return self._expected[1]

    def north_is_settled(self) -> bool:
        """Whether the game holds terrain or moves, which would not turn with the table's corners."""
        with self._lock:
            game = self._host.read(lambda history: history.game)
            return bool(game.layout.pieces) or game.phase is not Phase.SETUP

    def moment(self) -> Moment:
        with self._lock:
            return self._host.read(
                lambda history: Moment.of(self._host.name, history.game, history.phases_undone)
            )

    def update(self) -> None:
        """Brings the game up to date with the table, after a change to either."""
        with self._lock:
            seen, has_failed = None, False
            try:
                seen = self._host.read(self._tell)  # no command comes between the reading and the telling
            except Exception:  # One report that the rules trip over must not cost the evening its camera.
                if not self.status.has_failed:
                    logging.getLogger(__name__).exception("Could not tell the game what the camera sees")
                has_failed = True
            dispute = self._state if isinstance(self._state, Dispute) and not has_failed else None
            knows_height = bool(self.mapping and self.mapping.camera)
            self.status = LinkStatus(
                seen, self._photos, dispute, knows_height, self._camera_height, has_failed
            )

    def _tell(self, history: History) -> frozenset[MarkerId] | None:
        """Tells the game what it may be told. Gives the markers that are seen, if the table is the game's."""
        game, seen, height = history.game, self._observation, self._camera_height
        self.mapping = self._mapping_for(seen.calibration, game.layout, height) if seen.calibration else None
        if game.ending or (self._told and self._told.coordinates not in seen.calibrations):
            self._told = None
        mapping = None if game.ending or seen.game not in (None, self._host.name) else self.mapping
        if mapping is None or seen.tracking.is_held or self._match_has_lapsed(history):
            self._state = Uncompared()
        if mapping is None or (seen.tracking is Tracking.CHECKING and not isinstance(self._state, Matched)):
            return None
        now = marker_poses(seen, game.sightings, self._mapping_when_last_told(history), mapping)
        if seen.tracking.is_held:
            if self._told:
                self._report(Report(now.last_seen, corrections=now.remapped))
            return None
        state = self._state if isinstance(self._state, Matched) else self._compare(history, now)
        if not isinstance(state, Matched):
            self._state = state
            return None
        report = state.report(game, now, faceless=seen.faceless)
        if self._has_a_new_photo:  # it is heard once, as it says nothing of what later decisions leave
            report = as_a_new_photo(report, watch_of(seen, now.in_view, game.pieces))
        elif seen.tracking is Tracking.VERIFIED and seen.photo is None:
            report = replace(report, watch=watch_of(seen, now.in_view, game.pieces))
        if self._report(report):
            self._state = state.after_seeing(now.in_view)
            self._has_a_new_photo = self._guards_set_up = False
        elif isinstance(self._state, Dispute):
            self._state = Uncompared()
        return self._photos.seen.union(now.in_view)

    def _match_has_lapsed(self, history: History) -> bool:
        """Whether an answer was undone, the inches are new, or a photo is, which may be of any table."""
        if not isinstance(self._state, Matched):
            return False
        return self._state.answers != len(history.answers) or self._told is None or self._has_a_new_photo

    def _compare(self, history: History, now: MarkerPoses) -> Uncompared | Dispute | Matched:
        """Settles whether this table is the game's."""
        game, was_asked = history.game, isinstance(self._state, Dispute)
        comparison = compare(game, now.last_seen, now.in_view, same_coordinates=self._told is not None)
        if game.phase is not Phase.SETUP or (self._guards_set_up and game.sightings):
            if not comparison.compared:  # an empty table would agree with any game
                return Uncompared()
            # Once asked, the question stands until it is answered or the table has been put right.
            is_disputed = not comparison.few_disagree if was_asked else comparison.many_disagree
            if is_disputed:
                return Dispute(len(comparison.elsewhere), now.in_view)
        was_answered = was_asked and history.past and history.past[-1].settles_the_table
        answer = history.past[-1] if was_answered else None
        return Matched.reached(game, comparison, len(history.answers), answer)

    def _report(self, report: Report) -> bool:
        assert self._observation.coordinates
        assert self.mapping
        if is_saved := self._host.witness(report):
            self._told = _Told(self._observation.coordinates, self._camera_height, self.mapping.camera)
        return is_saved

    def _mapping_when_last_told(self, history: History) -> TableMapping:
        """The mapping by which the game was last told of the table.

        If that was by a calibration that is no longer known, today's stands in for it.
        """
        seen, told = self._observation, self._told
        assert seen.calibration
        if told is None:
            return self._mapping_for(seen.calibration, history.sighted_on, self._camera_height)
        then = self._mapping_for(seen.calibrations[told.coordinates], history.sighted_on, told.camera_height)
        # A knock may give the camera's height away, or hide it. That is a change of mapping too.
        return then if bool(then.camera) == bool(told.camera) else replace(then, camera=told.camera)

    def _mapping_for(self, calibration: Calibration, layout: Layout, height: float | None) -> TableMapping:
        if self._observation.photo is None:
            return TableMapping.of(calibration, layout, height)
        mapping = TableMapping.of(calibration, layout, None)
        return mapping if mapping.camera else TableMapping.of(calibration, layout, _ARMS_REACH_IN)
