"""Finds the table in a photo, which may be taken from any side, and refuses one that is not fit to read."""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.card_sheet import UncutCards
from calibration.errors import CalibrationError
from calibration.fit import FewCards, from_cards, only_part_in_view
from calibration.location import TableLocation
from calibration.model import TableSize, size_of
from calibration.top_view import MARGIN_IN, PX_PER_INCH, top_view
from vision.detection.colourless import NO_COLOUR, markers_have_no_colour
from vision.quality import has_edges, is_blurred, is_dark, is_whole_in_view
from vision.tracking.framing import markers_are_too_large

LONGEST_SIDE_PX = 2800
"""More than the detector can use, even on the far side of a table that is seen aslant."""
_JUDGED_AT_PX = 1300
"""The shorter side at which a photo that just holds the table shows it about as large as a top view does."""


def at_working_size(photo: Picture) -> Picture:
    shrink = int(np.ceil(max(size_of(photo)) / LONGEST_SIDE_PX))
    return cv2.resize(photo, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)


def table_in_photo(
    photo: Picture, table: TableSize, last: TableLocation | None, card_mm: float
) -> TableLocation:
    """Finds the table by the cards or, with some hidden or gone, by the last photo's view.

    Raises `CalibrationError` if it can't, or if the photo is unfit to read.
    """
    try:
        location = TableLocation.of(photo, from_cards(photo, table, card_mm))
    except UncutCards:
        raise
    except CalibrationError as fault:
        recognised = _recognised(last.for_table(table), photo) if last else None
        if not recognised:
            raise _why_not(photo, table, fault) from fault
        location = recognised
    if not is_whole_in_view(location.calibration):
        raise only_part_in_view()
    if is_dark(photo, location.calibration):
        raise _too_dark()
    margin = MARGIN_IN * PX_PER_INCH
    view = top_view(location.calibration).straighten(photo)[margin:-margin, margin:-margin]
    if is_blurred(view) and has_edges(view):
        raise _blurred()
    if markers_have_no_colour(view):
        raise CalibrationError(NO_COLOUR)
    return location


def _recognised(last: TableLocation, photo: Picture) -> TableLocation | None:
    calibration = last.reference.search(photo, last.calibration) if last.reference else None
    fix = last.moved_to(calibration).refined(photo) if calibration else None
    return TableLocation(fix, last.reference, source=photo) if fix else None


def _why_not(photo: Picture, table: TableSize, fault: CalibrationError) -> CalibrationError:
    scale = min(1, _JUDGED_AT_PX / min(size_of(photo)))
    if is_dark(photo, None):
        return _too_dark()
    if is_blurred(cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)):
        return _blurred()
    if not isinstance(fault, FewCards):
        return fault
    if markers_are_too_large(photo, table):
        return only_part_in_view()
    # The camera's own sentence offers corners by hand, which would fit no later photo.
    return CalibrationError(
        "The photo shows too few of the corner cards; lay all four flush in the table's corners, get the"
        " whole table in the picture, and take another."
    )


def _blurred() -> CalibrationError:
    return CalibrationError("The photo is blurred; hold the phone still, let it focus, and take another.")


def _too_dark() -> CalibrationError:
    return CalibrationError("The photo is too dark; put a light on, and take another.")
