"""A calibration from the corner cards: perspective and lens together, with no chessboard."""

import numpy as np
from scipy.optimize import least_squares

from calibration import lens
from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.cards import PATTERN_CORNERS, Cards, Corner, find_cards, is_mirrored
from calibration.errors import N_, CalibrationError
from calibration.framing import runs_out_of_the_picture
from calibration.lens import FrameSize
from calibration.model import (
    STANDARD_TABLE,
    Calibration,
    TableSize,
    from_corners,
    homography_between,
    size_of,
    table_corners,
)
from calibration.sharpen import sharpen

# How far each thing usually strays. The fit lets each give by about this much.
PIXEL_ERROR = 0.12
PLACING_ERROR_IN = 0.7 / MM_PER_INCH
TURNING_ERROR_RAD = np.radians(0.7)
PRINT_SCALE_ERROR = 0.04
BARREL_ERROR = 0.2

_PATTERN = PATTERN_CORNERS @ (1, 1j)
_ONE_MISSING = {
    Corner.SOUTH_WEST: N_(
        "The south-west card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
    Corner.SOUTH_EAST: N_(
        "The south-east card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
    Corner.NORTH_EAST: N_(
        "The north-east card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
    Corner.NORTH_WEST: N_(
        "The north-west card is not in view; clear that corner and get it in the picture,"
        " or give the table's corners by hand."
    ),
}


class FewCards(CalibrationError):
    """The others may be missing, or outside the picture."""


class CardSpotter:
    """Gathers the cards over several frames, since hands hide one now and another then."""

    def __init__(self, table: TableSize) -> None:
        self.table = table
        self._cards: Cards = {}

    def calibrate(self, frame: Picture) -> Calibration:
        """Raises `CalibrationError` until every card has been seen."""
        found = find_cards(frame)
        if any(self._has_moved(corner, outline) for corner, outline in found.items()):
            self._cards.clear()
        self._cards |= {corner: sharpen(frame, corner, outline) for corner, outline in found.items()}
        if len(self._cards) < len(Corner):
            raise _what_is_missing(frame, self._cards, self.table)
        return _fit(self._cards, size_of(frame), *self.table)

    def _has_moved(self, corner: Corner, outline: Points) -> bool:
        return corner in self._cards and bool(np.abs((self._cards[corner] - outline).mean(0)).max() > 1.5)


def from_cards(frame: Picture, table: TableSize = STANDARD_TABLE) -> Calibration:
    return CardSpotter(table).calibrate(frame)


def only_part_in_view() -> CalibrationError:
    return CalibrationError(
        "Only part of the table is in the picture; move the camera higher or farther off, and aim it at the"
        " middle."
    )


def _what_is_missing(frame: Picture, cards: Cards, table: TableSize) -> CalibrationError:
    if runs_out_of_the_picture(cards, size_of(frame), table):
        return only_part_in_view()
    missing = [corner for corner in Corner if corner not in cards]
    if len(missing) == 1:
        return CalibrationError(_ONE_MISSING[missing[0]])
    if cards:
        return FewCards(
            "{count} of the four corner cards are not in view; clear the corners and get the whole table"
            " in the picture, or give the table's corners by hand.",
            count=len(missing),
        )
    if is_mirrored(frame):
        return CalibrationError("The picture is mirrored; switch mirroring off in the camera's settings.")
    return FewCards(
        "No corner card is in view; lay the kit's four cards flush in the table's corners and get the whole"
        " table in the picture, or give the table's corners by hand."
    )


def _fit(cards: Cards, size: FrameSize, width: float, depth: float) -> Calibration:
    laid = np.array([corner.card_centre(width, depth) for corner in Corner])
    outlines = _anticlockwise(cards)
    rough = homography_between(laid, lens.from_pixels(outlines.mean(1), size, 0))
    outlines = _upright(outlines, lens.to_pixels(lens.project(rough, _patterns(width, depth)), size, 0))

    def misses(unknowns: Points) -> Points:
        homography, (barrel, shrink), slips = _unpack(unknowns)
        expected = lens.project(homography, _patterns(width, depth, 1 + shrink, slips))
        seen = (lens.to_pixels(expected, size, barrel) - outlines) / PIXEL_ERROR
        slipped = slips / (PLACING_ERROR_IN, PLACING_ERROR_IN, TURNING_ERROR_RAD)
        return np.hstack([seen.ravel(), slipped.ravel(), barrel / BARREL_ERROR, shrink / PRINT_SCALE_ERROR])

    start = np.hstack([rough.ravel()[:8], np.zeros(14)])
    best = least_squares(misses, start, x_scale="jac", loss="soft_l1", f_scale=3, max_nfev=60)
    homography, (barrel, shrink), _ = _unpack(best.x)
    stray = np.abs(best.fun[: outlines.size]).mean() * PIXEL_ERROR / np.ptp(outlines, axis=1).mean()
    if stray > 0.012 or abs(shrink) > 0.15 or not -0.5 < barrel < 0.15:
        raise CalibrationError(
            "The cards don't fit a table of {width}\" x {depth}\"; check the table's size,"
            " and that each card is printed at 100% and lies flat and flush in its corner.",
            width=f"{width:g}",
            depth=f"{depth:g}",
        )
    corners = lens.to_pixels(lens.project(homography, table_corners(width, depth)), size, barrel)
    return from_corners(corners, size, (width, depth), round(barrel, 5), by_hand=False)


def _unpack(unknowns: Points) -> tuple[Points, list[float], Points]:
    return np.append(unknowns[:8], 1).reshape(3, 3), unknowns[8:10].tolist(), unknowns[10:].reshape(4, 3)


def _patterns(width: float, depth: float, print_scale: float = 1, slips: Points | None = None) -> Points:
    """The corners of each card's pattern on the table, if it has slipped east, north and round by so much."""
    east, north, turn = np.zeros((3, 4, 1)) if slips is None else slips.T[..., None]
    centres = np.array([[complex(*corner.card_centre(width, depth, print_scale))] for corner in Corner])
    spots = centres + east + 1j * north + _PATTERN * print_scale * np.exp(1j * turn)
    return np.stack([spots.real, spots.imag], -1)


def _anticlockwise(cards: Cards) -> Points:
    """Round the table from the south-west card, so that the other three may lie in any corner."""
    outlines = np.array([cards[corner] for corner in Corner])
    right, down = (outlines.mean(1) - outlines.mean((0, 1))).T
    angles = np.arctan2(-down, right)
    return outlines[np.argsort((angles - angles[0]) % (2 * np.pi))]


def _upright(outlines: Points, expected: Points) -> Points:
    """Each outline from its north-west corner, so that a card may lie any way round."""
    turned = np.stack([np.roll(outlines, turns, axis=1) for turns in range(4)])
    best = ((turned - expected) ** 2).sum((2, 3)).argmin(0)
    return np.asarray(turned[best, np.arange(4)])
