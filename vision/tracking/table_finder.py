"""One search for the table: by an old location's reference, by the cards, or by the markers themselves."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from calibration.arrays import Picture
from calibration.card_sheet import UncutCards
from calibration.errors import CalibrationError
from calibration.fit import CardCollector, FewCards, from_cards, only_part_in_view
from calibration.location import MOST_TORN_TO_ADOPT, MOST_TORN_TO_READ, TableLocation
from calibration.model import Calibration, TableSize, size_of
from vision.frames import Frame
from vision.tracking.framing import markers_are_too_large

SEARCH_EVERY_S, FAR_SEARCH_EVERY_S = 0.4, 2.0
SECOND_FRAME_AFTER_S = 0.09
CARDS_AGREE_IN, CARDS_AGREE_WITH_A_HAND_IN = 0.15, 0.5
_HURRY_S = 0.6
"""A knock or a torn frame is soon over, so at first every frame is searched."""
_MOST_DISAGREEMENTS = 2
"""So many frames that contradict the one before are put down to a hand on the camera."""
MarkerTest = Callable[[TableLocation], bool]
"""Whether a location reads this frame's markers where they are known to be."""


@dataclass(frozen=True)
class Found:
    location: TableLocation
    same_coordinates: bool
    """Whether the new location lays the inches on the table as the old location did."""


class TornPicture(CalibrationError):
    """The table is there, but too many of the frame's rows are out of place."""


class TableFinder:
    """Seeks the table's corners in frame after frame, for as long as the view is in doubt."""

    def __init__(
        self, table: TableSize, old: TableLocation | None, card_mm: float, *, starting: bool
    ) -> None:
        """When `starting`, cards in view count for more than the old location, unless a person made that."""
        self.table, self.old, self._starting = table, old, starting
        self._cards = CardCollector(table, card_mm)
        self._began_s: float | None = None
        self._searched_at_s = self._searched_far_at_s = self._measured_at_s = -math.inf
        self._was_too_close = False
        self._proposal: Found | None = None
        self._disagreements = 0
        self.fault: CalibrationError | None = None
        """Why the last search failed."""

    def find(
        self, frame: Frame, *, last: bool = False, markers_agree: MarkerTest = lambda _: False
    ) -> Found | None:
        """The table, once two frames agree on it but for a sway. The `last` frame is believed alone."""
        now_s = frame.time_s
        if self._began_s is None:
            self._began_s = now_s
        if self._proposal and not last:
            if now_s - self._searched_at_s < SECOND_FRAME_AFTER_S:
                return None
            proposal, self._proposal = self._proposal, None
            if location := proposal.location.borne_out_by(proposal.location.steadied(frame.picture)):
                return replace(proposal, location=location)
            self._note_a_disagreement()
        hurried = self.old is not None and now_s - self._began_s < _HURRY_S
        if not (last or hurried or now_s - self._searched_at_s >= SEARCH_EVERY_S):
            return None
        self._searched_at_s = now_s
        found = self._search(frame, markers_agree, last)
        if found and (last or found.location is self.old):
            return found
        self._proposal = found
        return None

    def resume(self, old: TableLocation | None) -> None:
        """Goes on searching at its own pace, as what was found proved of no use: too dark, perhaps."""
        self.old, self._starting, self._disagreements = old, False, 0
        if isinstance(self.fault, UncutCards):
            self.fault = None

    def _note_a_disagreement(self) -> None:
        self._disagreements += 1
        if self._disagreements > _MOST_DISAGREEMENTS:
            self.fault = CalibrationError(
                "The table is in view, but never twice in the same place; steady the camera, or if it hangs"
                " still, check its cable or its Wi-Fi."
            )

    def _search(self, frame: Frame, markers_agree: MarkerTest, last: bool) -> Found | None:
        try:
            return self._by_reference_or_cards(frame, last)
        except CalibrationError as fault:
            if self.old and not isinstance(fault, TornPicture) and markers_agree(self.old):
                return Found(TableLocation.of(frame.picture, self.old.calibration), same_coordinates=True)
            # Measuring is slow, and a view that is lost in play is reported without this cause.
            is_cropped = self._starting and isinstance(fault, FewCards) and self._is_too_close(frame)
            self.fault = only_part_in_view() if is_cropped else fault
            return None

    def _is_too_close(self, frame: Frame) -> bool:
        if frame.time_s - self._measured_at_s >= FAR_SEARCH_EVERY_S:
            self._measured_at_s = frame.time_s
            self._was_too_close = markers_are_too_large(frame.picture, self.table)
        return self._was_too_close

    def _by_reference_or_cards(self, frame: Frame, last: bool) -> Found:
        old, picture = self.old, frame.picture
        recovered = self._recover(old, frame, may_sway=not (last or self._starting)) if old else None
        if recovered and (recovered.calibration.by_hand or not (self._starting or recovered.is_plain)):
            return Found(recovered, same_coordinates=True)
        try:
            # Three cards overrule no view that has been recovered.
            by_cards = self._cards.calibrate(picture, may_wait=bool(recovered) or not last)
        except CalibrationError:
            if recovered:
                return Found(recovered, same_coordinates=True)
            raise
        if recovered and _agree(recovered.calibration, by_cards):
            return Found(recovered, same_coordinates=True)
        if old and _agree(old.calibration, by_cards):
            return Found(TableLocation.of(picture, old.calibration), same_coordinates=True)
        if old and old.calibration.by_hand and old.reference is None:
            raise CalibrationError(
                "The cards in view disagree with the corners that were set by hand; look for the cards,"
                " or set the corners again."
            )
        return Found(TableLocation.of(picture, by_cards), same_coordinates=False)

    def _recover(self, old: TableLocation, frame: Frame, *, may_sway: bool) -> TableLocation | None:
        """The old location if it holds, or else moved to where its reference is found."""
        picture = frame.picture
        steadied = old.steadied(picture) if may_sway else picture
        fix = old.find_landmarks(steadied)
        if old.holds(steadied, fix):
            return _untorn(old, steadied, MOST_TORN_TO_READ)
        rough = fix.calibration if fix else self._search_far(old, frame)
        exact = old.moved_to(rough).refined(picture) if rough else None
        return _untorn(old.moved_to(exact), picture, MOST_TORN_TO_ADOPT) if exact else None

    def _search_far(self, old: TableLocation, frame: Frame) -> Calibration | None:
        if old.reference is None or 0 < frame.time_s - self._searched_far_at_s < FAR_SEARCH_EVERY_S:
            return None
        self._searched_far_at_s = frame.time_s
        return old.reference.search(frame.picture, old.calibration)


def cards_disagree(calibration: Calibration, picture: Picture, card_mm: float) -> bool:
    """Whether cards in view put the table elsewhere than a person did."""
    with suppress(CalibrationError):
        if calibration.by_hand:
            by_cards = from_cards(picture, calibration.table, card_mm)
            return not _agree(calibration.resized(size_of(picture)), by_cards)
    return False


def _agree(calibration: Calibration, by_cards: Calibration) -> bool:
    most_in = CARDS_AGREE_WITH_A_HAND_IN if calibration.by_hand else CARDS_AGREE_IN
    return calibration.offset_from(by_cards) <= most_in


def _untorn(location: TableLocation, picture: Picture, most: float) -> TableLocation:
    if location.tears(picture).share > most:
        raise TornPicture(
            "The camera's pictures arrive damaged, so positions are held; check its cable or its Wi-Fi."
        )
    return location
