"""The one way from frames to sightings, for the page and the command line alike: find, steady, verify, read.

It knows no game and no files. One thread at a time may use it.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from calibration.card_sheet import UncutCards
from calibration.cards import CARD_MM
from calibration.edges import from_corners_and_edges
from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.location import TableLocation
from calibration.model import STANDARD_TABLE, Calibration, Pixel, size_of
from calibration.sway import Shift
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.pipeline.search import Search
from vision.pipeline.tracker import Tracker
from vision.tracking.light import Afterglow, LightEraser
from vision.tracking.north import turned_by_markers, turned_like
from vision.tracking.observation import NOTHING_EXPECTED, Expected, Light, Observation, Sighting, Tracking
from vision.tracking.stand import Stand
from vision.tracking.table_finder import Found, TableFinder

PATIENCE_S = 1.0
"""A doubt that is over sooner is not worth a word."""
_LONGEST_GAP_S = 5.0
"""In a longer gap between two frames, a model may have been lifted and put back unseen."""
_SHORTEST_GAP_S = 0.075
"""A frame that comes sooner is passed over. About ten a second catch every move, for a third of the work."""


class Pipeline:
    """Turns frames into observations.

    Its state is a `Tracker` until a frame casts doubt on the calibration, and then a `Search` until the table
    is found again. In either, every frame that is believed goes through `_read`.
    """

    def __init__(
        self, location: TableLocation | None = None, rings: Rings | None = None, card_mm: float = CARD_MM
    ) -> None:
        """`location` is where the table was last time. It is not believed until it has been verified."""
        self.rings, self.card_mm = rings, card_mm
        self._table = location.calibration.table if location else STANDARD_TABLE
        self._state: Search | Tracker = Search(self._new_finder(location, starting=True))
        self._game = ""
        self._photo: int | None = None
        self._now_s, self._verified_at_s, self._due_at_s = 0.0, -math.inf, -math.inf
        self._afterglow, self._eraser = Afterglow(), LightEraser()
        self._lights: tuple[Light, ...] = ()
        self.stand, self.observation = Stand(), Observation()
        self.verified_frame: Frame | None = None
        """The last frame that surely shows the table, and in which that looked any different."""

    @classmethod
    def trusting(cls, location: TableLocation, frame: Frame, rings: Rings | None = None) -> "Pipeline":
        """A pipeline for a table that has already been found in this frame."""
        if location.reference is None:
            location = TableLocation.of(frame.picture, location.calibration.resized(size_of(frame.picture)))
        pipeline = cls(rings=rings)
        pipeline._assume(location, frame)
        return pipeline

    @property
    def location(self) -> TableLocation | None:
        return self._state.location

    def take(self, frame: Frame, expected: Expected = NOTHING_EXPECTED, *, last: bool = False) -> Observation:
        """Reads one frame, and gives all that is now known of the table.

        `last` says that no other frame is coming for now, so that this one must be believed alone.
        """
        is_unreadable = self._shows_a_pattern(frame, expected)
        if self._now_s < frame.time_s < self._due_at_s and not last:
            if not (is_unreadable or self.stand.is_at_rest):  # ten frames may fall in step with a shake
                self.measure_the_sway(frame)
            return self.observation
        is_unbroken = 0 <= frame.time_s - self._now_s <= _LONGEST_GAP_S
        self._now_s, self._due_at_s = frame.time_s, frame.time_s + _SHORTEST_GAP_S
        if self._tracker and (is_unreadable or not is_unbroken):
            self._tracker.scanner.restart_the_clocks(frame.time_s)
        if is_unreadable:
            return self.observation
        self._keep_up_with(expected)
        self._fit_to(frame)
        if last and self._tracker:
            self._tracker.scanner.start_afresh()
        shift = None if last else self.measure_the_sway(frame)
        if isinstance(tracker := self._state, Tracker):
            steadied = tracker.steadied(frame, shift, self.stand) if shift else frame
            if not self._read(tracker, steadied, expected, last):
                self._start_search(tracker.location)
        if isinstance(self._state, Search):
            self._search(self._state, frame, expected, last)
        return self.observation

    def measure_the_sway(self, frame: Frame) -> Shift | None:
        """How far the camera has swayed in this frame, which `stand` remembers."""
        return self.stand.measure(frame, self.location)

    def seek_table(
        self, frame: Frame, expected: Expected = NOTHING_EXPECTED, *, last: bool = False
    ) -> TableLocation | None:
        """Seeks the table as `take` does, but reads no marker. If the `last` frame lacks it, raises why."""
        self._keep_up_with(expected)
        if isinstance(search := self._state, Tracker):
            return search.location
        if found := search.finder.find(frame, last=last):
            return self._adopt(found).location
        if last and search.finder.fault:
            raise search.finder.fault
        return None

    def calibrate(
        self,
        frame: Frame,
        corners: list[Pixel] | None,
        expected: Expected = NOTHING_EXPECTED,
        *,
        may_turn: bool = True,
    ) -> TableLocation:
        """Finds the table anew, by four corners that a person chose, or else by the cards.

        Unless it `may_turn`, north stays where it was. On failure the calibration stays as it was.
        """
        if self._shows_a_pattern(frame, expected):
            raise CalibrationError("The projector is showing its patterns; wait until it has finished.")
        self._keep_up_with(expected)
        self._fit_to(frame)
        if corners is None:
            calibration = from_cards(frame.picture, self._table, self.card_mm)
        else:
            earlier = self.location.calibration if self.location else None
            calibration = from_corners_and_edges(frame.picture, np.array(corners), self._table, earlier)
        if not may_turn:
            calibration = self._with_the_old_north(calibration, frame, expected)
        location = TableLocation.of(self._unlit(frame, calibration).picture, calibration)
        self._assume(location, frame)
        return location

    def take_photo(self, frame: Frame, location: TableLocation, expected: Expected) -> Observation:
        """Reads a photo, in which `table_in_photo` has found the table."""
        self._keep_up_with(expected)
        lights = Afterglow().note(expected.light, frame.time_s)  # earlier light is in no later photo
        unlit = LightEraser().erase(frame, lights, location.calibration)
        self._adopt(Found(location, same_coordinates=True)).scanner.take_photo(unlit, expected)
        self.verified_frame, self._photo, self._now_s = frame, frame.number, frame.time_s
        return self._publish(Tracking.VERIFIED)

    def use_rings(self, rings: Rings | None) -> None:
        """Reads these plain rings from now on, or with None the kit. More colours leave rings their names."""
        before, self.rings = self.rings, rings
        if self._tracker and before and rings:
            self._tracker.scanner.use_rings(rings)
        elif self._tracker and before != rings:
            self._tracker.forget_the_markers(rings)

    def set_card_width(self, mm: float) -> None:
        """Takes the printed cards to be so wide, whenever the table is sought from now on."""
        self.card_mm = mm
        if isinstance(self._state, Search):
            self._start_search(self.location)

    def interrupt(self) -> Observation:
        """Holds the sightings, as the frames have stopped and the next may show anything."""
        self._verified_at_s = self._due_at_s = -math.inf
        self._start_search(self.location)
        return self._hold(Tracking.LOST if self._tracker else Tracking.CHECKING)

    @property
    def _tracker(self) -> Tracker | None:
        """The table that is being tracked, or that is held while it is sought again."""
        return self._state.held if isinstance(self._state, Search) else self._state

    @property
    def _is_for_one_game(self) -> bool:
        """Whether the sightings say nothing of the next game: rings take a game's names, and a photo ages."""
        return self.rings is not None or self._photo is not None

    def _read(self, tracker: Tracker, as_taken: Frame, expected: Expected, last: bool) -> bool:
        """Reads a steadied frame and publishes what it shows. False if it casts doubt on the calibration."""
        frame = self._unlit(as_taken, tracker.location.calibration)
        if not tracker.read(frame, expected, self.card_mm, alone=last):
            return False
        if not last:  # one frame does not tell a piece of terrain from an arm
            tracker.watch_the_terrain(frame, expected, self._lights)
        if tracker.assumed_at_s is None:
            self._verified_at_s = frame.time_s
        self._publish(Tracking.VERIFIED)
        if tracker.scanner.stirred and tracker.scanner.is_mostly_unchanged:
            self.verified_frame = as_taken
            self._eraser.trust(as_taken)
        return True

    def _search(self, search: Search, frame: Frame, expected: Expected, last: bool) -> None:
        markers_agree = partial(self._markers_agree, frame, expected)
        if found := search.finder.find(frame, last=last, markers_agree=markers_agree):
            if not last:
                frame = replace(frame, picture=found.location.steadied(frame.picture))
            tracker = self._adopt(self._without_light(found, frame))
            if self._read(tracker, frame, expected, last):
                return
            search.finder.resume(tracker.location)
            search = self._state = Search(search.finder, tracker)
        # Once models stand on the table, a view that is lost has another cause than a spare sheet.
        if isinstance(search.finder.fault, UncutCards) and not expected.standing:
            self._hold(Tracking.NOT_FOUND, search.finder.fault)
        elif frame.time_s - self._verified_at_s < PATIENCE_S and not last:
            self._publish(Tracking.CHECKING)
        else:
            self._hold(*search.why_not_found(frame))

    def _new_finder(self, location: TableLocation | None, *, starting: bool) -> TableFinder:
        return TableFinder(self._table, location, self.card_mm, starting=starting)

    def _start_search(self, location: TableLocation | None) -> None:
        """Seeks the table, starting from this calibration. With none, the markers are forgotten too."""
        held = self._tracker if location else None
        if held and location:
            held.location = location
        self._state = Search(self._new_finder(location, starting=held is None), held)

    def _adopt(self, found: Found) -> Tracker:
        if (tracker := self._tracker) and found.same_coordinates:
            tracker.follow(found.location)
        else:
            tracker = Tracker(found.location, self.rings)
        self._state = tracker
        return tracker

    def _assume(self, location: TableLocation, frame: Frame) -> None:
        """Takes the caller's word for where the table is in this frame. Nothing is read until the next."""
        if tracker := self._tracker_that_holds(frame):
            tracker.recalibrate(location)
        else:
            tracker = self._state = Tracker(location, self.rings)
        self._table = location.calibration.table
        self._now_s = self._verified_at_s = tracker.assumed_at_s = frame.time_s
        self._publish(Tracking.CHECKING)

    def _tracker_that_holds(self, frame: Frame) -> Tracker | None:
        """The tracker, unless the camera has been knocked, perhaps so lately that no scan has told."""
        if not isinstance(tracker := self._state, Tracker):
            return None
        fix = tracker.location.find_landmarks(frame.picture)
        return tracker if tracker.location.holds(frame.picture, fix) else None

    def _with_the_old_north(self, new: Calibration, frame: Frame, expected: Expected) -> Calibration:
        """The new corners in the old order, as far as the view or the markers tell what that was."""

        def read(turn: Calibration) -> tuple[Sighting, ...]:
            trial = Pipeline.trusting(TableLocation(turn), frame, self.rings)
            return trial.take(frame, expected, last=True).sightings

        kept = None if self._tracker_that_holds(frame) else turned_by_markers(new, expected.standing, read)
        if kept is None and self.location:
            found = self._new_finder(self.location, starting=False).find(frame, last=True)
            old = found.location if found and found.same_coordinates else self.location
            kept = turned_like(new, old.calibration)
        if kept not in (None, new) and not new.by_hand:
            raise CalibrationError(
                "The south-west card lies in another corner than this game's south-west, which would turn the"
                " models against the terrain; move it there, or turn north first."
            )
        return kept or new

    def _keep_up_with(self, expected: Expected) -> None:
        """Takes in a change of game, or of the table's size."""
        if expected.game != self._game:
            self._game = expected.game
            if self._tracker and self._is_for_one_game:
                self._tracker.forget_the_markers(self.rings)
        if expected.table and expected.table != self._table:
            self._table = expected.table
            if self._tracker:
                self._tracker.resize(self._table)
            if isinstance(self._state, Search):
                self._start_search(self.location and self.location.for_table(self._table))

    def _fit_to(self, frame: Frame) -> None:
        location, size = self.location, size_of(frame.picture)
        if location and location.calibration.frame_size != size:
            try:
                self._start_search(location.moved_to(location.calibration.resized(size)))
            except CalibrationError:  # the picture has another shape
                self._start_search(None)

    def _markers_agree(self, frame: Frame, expected: Expected, location: TableLocation) -> bool:
        scanner = (self._tracker or Tracker(location, self.rings)).scanner
        scanner.aim(location.calibration)
        return scanner.finds_most_in_place(self._unlit(frame, location.calibration), expected)

    def _shows_a_pattern(self, frame: Frame, expected: Expected) -> bool:
        """Whether a projector's pattern may be in this frame. It also notes what else may be lit."""
        self._lights = self._afterglow.note(expected.light, frame.time_s)
        return any(light.is_pattern for light in self._lights)

    def _unlit(self, frame: Frame, calibration: Calibration) -> Frame:
        return self._eraser.erase(frame, self._lights, calibration)

    def _without_light(self, found: Found, frame: Frame) -> Found:
        """The find with an unlit reference. Only a calibration can say which pixels are lit."""
        if not self._lights or found.location.source is None or found.location is self.location:
            return found
        calibration = found.location.calibration
        location = TableLocation.of(self._unlit(frame, calibration).picture, calibration)
        return replace(found, location=replace(location, is_plain=found.location.is_plain))

    def _hold(self, tracking: Tracking, fault: CalibrationError | None = None) -> Observation:
        if self._tracker:
            self._tracker.scanner.lose_sight()
        return self._publish(tracking, fault)

    def _publish(self, tracking: Tracking, fault: CalibrationError | None = None) -> Observation:
        observation = Observation(
            tracking,
            fault,
            faceless=self.rings is not None,
            game=self._game if self._is_for_one_game else None,
            photo=self._photo,
            uncut=isinstance(fault, UncutCards),
            time_s=math.floor(self._now_s),
        )
        if tracker := self._tracker:
            if tracking is not Tracking.VERIFIED:
                tracker.scanner.restart_the_clocks(observation.time_s)
            observation = tracker.added_to(observation, self._now_s)
        if observation != self.observation:
            self.observation = observation
        return self.observation
