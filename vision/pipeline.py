"""The one way from frames to sightings, for the page and the command line alike: find, steady, verify, read.

It knows no game and no files. One thread at a time may use it.
"""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from calibration.arrays import Picture
from calibration.cards import CARD_MM
from calibration.claim import BUMP_IN, MOST_TORN_TO_ADOPT, MOST_TORN_TO_READ, Claim, Renewal
from calibration.edges import from_corners_and_edges
from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.model import STANDARD_TABLE, Calibration, Pixel, TableSize, size_of
from calibration.tears import NO_TEARS
from vision.checkup import check_up
from vision.detection.rings import Rings
from vision.findings import Finding
from vision.frames import Frame
from vision.kit.codes import MarkerId
from vision.quality import is_dark
from vision.rehearsal.card_sheet import SheetWatch, UncutCards, refuse_the_sheet
from vision.rehearsal.marker_sheets import still_uncut
from vision.tracking import photos
from vision.tracking.light import Afterglow, LightEraser
from vision.tracking.north import turned_by_markers, turned_like
from vision.tracking.observation import (
    NO_LIGHT,
    NOTHING_EXPECTED,
    Expected,
    Light,
    Observation,
    Sighting,
    Survey,
    Surveys,
    View,
)
from vision.tracking.scanner import MarkerScanner, Scan
from vision.tracking.stand import Stand
from vision.tracking.table_finder import SECOND_FRAME_AFTER_S, Found, TableFinder, TornPicture, cards_disagree

PATIENCE_S = 1.0
"""A doubt that is over sooner is not worth a word."""
_LONGEST_GAP_S = 5.0
"""Between two frames. In a longer one, a model may have been lifted and put back unseen."""


def check_the_stand(stand: Stand) -> list[Finding]:
    """What to put right about the stand. Shaking blurs a picture, so that is not judged beside it."""
    if not stand.shakes_too_much:
        return []
    return [
        Finding(
            "The camera shakes too much, so moves are seen late or missed; shorten or tighten its arm, or fix"
            " it to something that nobody leans on."
        )
    ]


def table_in_photo(photo: Picture, table: TableSize, last: Claim | None, card_mm: float) -> Claim:
    refuse_the_sheet(photo)
    return photos.find_table(photo, table, last, card_mm)


class Pipeline:
    """Turns frames into observations.

    A `TableFinder` seeks the table while the view is in doubt. Otherwise a `MarkerScanner` reads the markers,
    and each scan is accepted only if the `Claim` still holds.
    """

    def __init__(
        self, claim: Claim | None = None, rings: Rings | None = None, card_mm: float = CARD_MM
    ) -> None:
        """`claim` is where the table was last time. It is not believed until it has been verified."""
        self.claim, self.rings, self.card_mm = claim, rings, card_mm
        self._table = claim.calibration.table if claim else STANDARD_TABLE
        self._game = ""
        self._scanner: MarkerScanner | None = None
        self._finder: TableFinder | None = TableFinder(self._table, claim, card_mm=card_mm)
        """There is one for as long as the view is in doubt."""
        self._surveys: Surveys = {}
        self._stand = Stand()
        self._sheet = SheetWatch()
        self._renewal = Renewal()
        self._now_s, self._verified_at_s = 0.0, -math.inf
        self._awaits_a_second_frame = self._cards_disagree = False
        self._photo: int | None = None
        self._afterglow, self._eraser = Afterglow(), LightEraser()
        self._lights: tuple[Light, ...] = ()
        self.observation = Observation()
        self.verified_frame: Frame | None = None
        """The last frame that surely shows the table, and in which that looked any different."""

    @classmethod
    def trusting(cls, claim: Claim, frame: Frame, rings: Rings | None = None) -> "Pipeline":
        """A pipeline for a table that has already been found in this frame."""
        if claim.reference is None:
            claim = Claim.of(frame.picture, claim.calibration.resized(size_of(frame.picture)))
        pipeline = cls(rings=rings)
        pipeline.assume(claim, frame)
        return pipeline

    def take(self, frame: Frame, expected: Expected = NOTHING_EXPECTED, *, last: bool = False) -> Observation:
        """Reads one frame, and gives all that is now known of the table.

        `last` says that no other frame is coming for now, so that this one must be believed alone.
        """
        is_unbroken = 0 <= frame.time_s - self._now_s <= _LONGEST_GAP_S
        self._now_s = frame.time_s
        is_unreadable = self._shows_a_pattern(frame, expected)
        if self._scanner and (is_unreadable or not is_unbroken):
            self._scanner.restart_the_clocks(frame.time_s)
        if is_unreadable:
            return self.observation
        self._keep_up_with(expected)
        self._fit_to(frame)
        if last and self._scanner:
            self._scanner.start_afresh()
        steadied = frame if last else self._follow_the_stand(frame)
        if self._finder is None and not self._read_markers(steadied, expected, last):
            self._start_search()
        if self._finder:
            self._find_table(self._finder, frame, expected, last)
        return self.observation

    def calibrate(
        self,
        frame: Frame,
        corners: list[Pixel] | None,
        expected: Expected = NOTHING_EXPECTED,
        *,
        may_turn: bool = True,
    ) -> Observation:
        """Finds the table anew, by four corners that a person chose, or else by the cards.

        Unless it `may_turn`, north stays where it was. On failure the calibration stays as it was.
        """
        if self._shows_a_pattern(frame, expected):
            raise CalibrationError("The projector is showing its patterns; wait until it has finished.")
        self._keep_up_with(expected)
        self._fit_to(frame)
        if corners is None:
            refuse_the_sheet(frame.picture)
            calibration = from_cards(frame.picture, self._table, self.card_mm)
        else:
            earlier = self.claim.calibration if self.claim else None
            calibration = from_corners_and_edges(frame.picture, np.array(corners), self._table, earlier)
        if not may_turn:
            calibration = self._with_the_old_north(calibration, frame, expected)
        return self.assume(Claim.of(self._unlit(frame, calibration).picture, calibration), frame)

    def assume(self, claim: Claim, frame: Frame) -> Observation:
        """Takes the caller's word for where the table is in this frame. Nothing is read until the next."""
        if self._scanner and self._shows_the_old_view(frame):
            self._scanner.recalibrate(claim.calibration)
            self._surveys = {**self._surveys, Survey(): claim.calibration}
        else:
            self._start_survey(claim.calibration)
        self.claim = claim
        self._table = claim.calibration.table
        self._finder = None
        self._renewal = Renewal()
        self._now_s = self._verified_at_s = frame.time_s
        self._awaits_a_second_frame = True
        return self._publish(View.CHECKING)

    def take_photo(self, frame: Frame, expected: Expected) -> Observation:
        """Reads a photo.

        Each is calibrated afresh, and a missed marker keeps its place. On failure nothing changes.
        """
        claim = table_in_photo(frame.picture, expected.table or self._table, self.claim, self.card_mm)
        self._keep_up_with(expected)
        self._adopt(Found(claim, same_survey=True))
        assert self._scanner
        lights = () if expected.light == NO_LIGHT else (expected.light,)
        self._scanner.take_photo(LightEraser().erase(frame, lights, claim.calibration), expected)
        self.verified_frame, self._photo, self._now_s = frame, frame.number, frame.time_s
        return self._publish(View.VERIFIED)

    def use_rings(self, rings: Rings | None) -> None:
        """Reads these plain rings from now on.

        None goes back to the printed kit. More colours leave the rings their names.
        """
        before, self.rings = self.rings, rings
        if self._scanner and before and rings:
            self._scanner.use_rings(rings)
        elif before != rings:
            self._forget_the_markers()

    def set_card_width(self, mm: float) -> None:
        """Takes the printed cards to be so wide, whenever the table is sought from now on."""
        self.card_mm = mm
        if self._finder:
            self._start_search()

    @property
    def is_mirrored(self) -> bool:
        """Whether the markers show as in a mirror. None is read then."""
        return bool(self._scanner and self._scanner.is_mirrored)

    @property
    def shows_uncut_sheets(self) -> bool:
        """Whether the picture is of a rehearsal: the card sheet or, on a known table, a sheet of markers."""
        uncut = self._uncut_markers()
        return isinstance(self.observation.fault, UncutCards) or bool(
            self._scanner and any(each.seen for each in self._scanner.sightings() if each.marker in uncut)
        )

    def check_up(self, frame: Frame) -> list[Finding]:
        """What to fix in the picture, once the table has been found."""
        assert self.claim
        shaking = check_the_stand(self._stand)
        if self.observation.view in (View.LOST, View.TORN):  # its corners say nothing of this frame
            fault = self.observation.fault
            if fault:
                return [Finding(fault.template, **fault.fields)]
            return shaking or [
                Finding(
                    "The camera has moved or is covered, so positions are held; uncover it, or find the table"
                    " again."
                )
            ]
        return shaking or check_up(
            self.claim.steadied(frame.picture), self.claim.calibration, rings=self.rings
        )

    def interrupt(self) -> Observation:
        """Holds the sightings, as the frames have stopped and the next may show anything."""
        self._verified_at_s = -math.inf
        self._start_search()
        return self._hold(View.LOST if self._scanner else View.CHECKING)

    def _shows_a_pattern(self, frame: Frame, expected: Expected) -> bool:
        """Whether a projector's pattern may be in this frame. It also notes what else may be lit."""
        self._lights = self._afterglow.note(expected.light, frame.time_s)
        return any(light.is_pattern for light in self._lights)

    def _unlit(self, frame: Frame, calibration: Calibration) -> Frame:
        return self._eraser.erase(frame, self._lights, calibration)

    def _shows_the_old_view(self, frame: Frame) -> bool:
        """Whether the claim holds in this very frame.

        The camera may have been knocked so lately that no scan has told.
        """
        if self._finder or self.claim is None:
            return False
        return self.claim.holds(frame.picture, self.claim.find_landmarks(frame.picture))

    def _with_the_old_north(self, new: Calibration, frame: Frame, expected: Expected) -> Calibration:
        """The new corners in the old order, as far as the view or the markers tell what that was."""

        def read(turn: Calibration) -> tuple[Sighting, ...]:
            return (
                Pipeline.trusting(Claim(turn), frame, self.rings).take(frame, expected, last=True).sightings
            )

        kept = None if self._shows_the_old_view(frame) else turned_by_markers(new, expected.standing, read)
        if kept is None and self.claim:
            finder = TableFinder(self._table, self.claim, starting=False, card_mm=self.card_mm)
            found = finder.find(frame, last=True)
            kept = turned_like(new, (found.claim if found and found.same_survey else self.claim).calibration)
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
            if self.rings or self._photo is not None:
                self._forget_the_markers()
        if expected.table and expected.table != self._table:
            self._resize_table(expected.table)

    def _fit_to(self, frame: Frame) -> None:
        if self.claim and self.claim.calibration.frame_size != size_of(frame.picture):
            try:
                self.claim = self.claim.moved_to(self.claim.calibration.resized(size_of(frame.picture)))
            except CalibrationError:
                self.claim, self._scanner, self._surveys = None, None, {}
            self._start_search()

    def _resize_table(self, table: TableSize) -> None:
        """Its corners stay where they are in the picture."""
        self._table, self._renewal = table, Renewal()
        self._surveys = {survey: each.for_table(table) for survey, each in self._surveys.items()}
        if self.claim:
            self.claim = self.claim.moved_to(self.claim.calibration.for_table(table))
        if self._scanner:
            self._scanner.recalibrate(self._scanner.top_view.calibration.for_table(table))
        if self._finder:
            self._start_search()

    def _forget_the_markers(self) -> None:
        if self.claim and self._scanner:
            self._start_survey(self.claim.calibration)

    def _start_survey(self, calibration: Calibration) -> None:
        """Begins again, with no marker known."""
        self._scanner = MarkerScanner(calibration, self.rings)
        self._surveys = {Survey(): calibration}

    def _start_search(self) -> None:
        self._finder = TableFinder(
            self._table, self.claim, starting=self._scanner is None, card_mm=self.card_mm
        )

    def _follow_the_stand(self, frame: Frame) -> Frame:
        """The frame without the camera's sway. If the camera has come to rest aside, the claim goes there."""
        shift = self.claim.shift_of(frame.picture) if self.claim else None
        self._stand.note(frame.time_s, shift)
        if shift is None or self._finder:
            return frame
        if self._stand.is_at_rest and (shift.inches <= BUMP_IN or self._move_the_claim(frame)):
            return frame
        return replace(frame, picture=shift.undone(frame.picture))

    def _move_the_claim(self, frame: Frame) -> bool:
        """Goes over to where the table is in this frame, if that is surely elsewhere."""
        assert self.claim
        self._stand.wait_for_rest()
        exact = self.claim.refined(frame.picture)
        if exact is None or exact.offset_from(self.claim.calibration) <= BUMP_IN:
            return False
        moved = self.claim.moved_to(exact)
        if moved.tears(frame.picture).share > MOST_TORN_TO_ADOPT:
            return False
        self._adopt(Found(moved, same_survey=True))
        return True

    def _read_markers(self, as_taken: Frame, expected: Expected, last: bool) -> bool:
        """Scans the frame and publishes what it shows. False if the frame casts doubt on the view."""
        assert self.claim
        assert self._scanner
        frame = self._unlit(as_taken, self.claim.calibration)
        if self._awaits_a_second_frame and frame.time_s - self._verified_at_s >= SECOND_FRAME_AFTER_S:
            # Only a second frame tells a plain mat from one with landmarks.
            self.claim = self.claim.borne_out_by(frame.picture) or self.claim
            self._awaits_a_second_frame = False
        scanner = self._scanner
        scan = scanner.scan(frame, expected)
        if scan and not self._accept_if_verified(self.claim, scanner, scan, frame):
            return False
        if not self._awaits_a_second_frame:
            self._verified_at_s = frame.time_s
        scanner.watch_places(frame, expected, alone=last)
        self._publish(View.VERIFIED)
        if scanner.stirred and scanner.is_mostly_unchanged:
            self.verified_frame = as_taken
            self._eraser.trust(as_taken)
        return True

    def _accept_if_verified(self, claim: Claim, scanner: MarkerScanner, scan: Scan, frame: Frame) -> bool:
        """Takes a scan in, if the view that it was taken through can be verified."""
        if not (scan.is_whole or scanner.has_news(scan, frame)):
            scanner.accept(scan, frame, NO_TEARS)  # it only tells which markers are hidden
            return True
        picture = frame.picture
        tears = claim.tears(picture)
        if tears.share > MOST_TORN_TO_READ:
            return False
        if scanner.reads_little(scan) and is_dark(picture, claim.calibration):
            return False
        fix = claim.find_landmarks(picture)
        if not claim.holds(picture, fix) or (fix is None and scanner.all_have_slipped(scan)):
            return False
        if scan.is_whole:
            self._cards_disagree = cards_disagree(claim.calibration, picture, self.card_mm)
            self.claim = self._renewal.consider(claim, picture, frame.time_s, fix, tears)
        scanner.accept(scan, frame, tears)
        return True

    def _find_table(self, finder: TableFinder, frame: Frame, expected: Expected, last: bool) -> None:
        found = finder.find(frame, last=last, markers_agree=partial(self._markers_agree, frame, expected))
        # Once models stand on the table, a view that is lost has another cause than a spare sheet.
        may_be_a_rehearsal = not found.same_survey if found else not expected.standing
        if may_be_a_rehearsal and self._sheet.is_in(frame, at_once=last or bool(found)):
            self._hold(View.NOT_FOUND, UncutCards())
            return
        if found:
            if not last:
                frame = replace(frame, picture=found.claim.steadied(frame.picture))
            self._adopt(self._without_light(found, frame))
            if self._read_markers(frame, expected, last):
                return
            finder.resume(self.claim)
            self._finder = finder
        if frame.time_s - self._verified_at_s < PATIENCE_S and not last:
            self._publish(View.CHECKING)
        elif is_dark(frame.picture, self.claim.calibration if self.claim else None):
            self._hold(View.DARK)
        elif isinstance(finder.fault, TornPicture):
            self._hold(View.TORN, finder.fault)
        elif self._scanner:
            self._hold(View.LOST)
        else:
            self._hold(View.NOT_FOUND if finder.fault else View.CHECKING, finder.fault)

    def _without_light(self, found: Found, frame: Frame) -> Found:
        """What was found, with a reference that is free of the projector's light.

        A search goes by the frame as it is, since only a calibration can say which pixels are lit.
        """
        if not self._lights or found.claim.source is None or found.claim is self.claim:
            return found
        calibration = found.claim.calibration
        claim = Claim.of(self._unlit(frame, calibration).picture, calibration)
        return replace(found, claim=replace(claim, is_plain=found.claim.is_plain))

    def _adopt(self, found: Found) -> None:
        calibration = found.claim.calibration
        if not (self._scanner and found.same_survey):
            self._start_survey(calibration)
        elif calibration != next(reversed(self._surveys.values())):
            self._surveys = {next(reversed(self._surveys)): calibration}
        assert self._scanner
        self._scanner.aim(calibration)
        self.claim, self._finder = found.claim, None
        self._renewal, self._awaits_a_second_frame = Renewal(), False

    def _markers_agree(self, frame: Frame, expected: Expected) -> bool:
        assert self.claim
        scanner = self._scanner or MarkerScanner(self.claim.calibration, self.rings)
        scanner.aim(self.claim.calibration)
        return scanner.finds_most_in_place(self._unlit(frame, self.claim.calibration), expected)

    def _hold(self, view: View, fault: CalibrationError | None = None) -> Observation:
        if self._scanner:
            self._scanner.lose_sight()
        return self._publish(view, fault)

    def _uncut_markers(self) -> frozenset[MarkerId]:
        return still_uncut(self._scanner.sightings()) if self._scanner and not self.rings else frozenset()

    def _publish(self, view: View, fault: CalibrationError | None = None) -> Observation:
        scanner, time_s = self._scanner, math.floor(self._now_s)
        if scanner and view is not View.VERIFIED:
            scanner.restart_the_clocks(time_s)
        uncut = self._uncut_markers()
        observation = Observation(
            view,
            fault,
            self._surveys,
            tuple(each for each in scanner.sightings() if each.marker not in uncut) if scanner else (),
            faceless=self.rings is not None,
            game=self._game,
            photo=self._photo,
            cards_disagree=self._cards_disagree,
            time_s=time_s,
            absences=scanner.absences() if scanner else {},
            put_down_s=scanner.put_down_s() if scanner else {},
            still_since_s=scanner.still_since_s(self._now_s) if scanner and view is View.VERIFIED else None,
        )
        if observation != self.observation:
            self.observation = observation
        return self.observation
