"""Perspective and lens together, from three or four cards, with no chessboard."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares

from calibration import lens
from calibration.arrays import MM_PER_INCH, Points
from calibration.cards import PATTERN_CORNERS, Cards, Corner
from calibration.errors import CalibrationError
from calibration.lens import FrameSize
from calibration.model import Calibration, TableSize, from_corners, table_corners

# How far each thing usually strays. The fit lets each give by about this much.
PIXEL_ERROR = 0.12
PLACING_ERROR_IN = 0.7 / MM_PER_INCH
TURNING_ERROR_RAD = np.radians(0.7)
PRINT_SCALE_ERROR = 0.04
BARREL_ERROR = 0.2

_WORST_STRAY = {4: 0.012, 3: 0.007}
"""A share of a card's side, by the number of cards. Three bend more easily to a table of the wrong size."""
_WORST_PRINT_SCALE = 0.15
_WORST_SLIP_IN = 0.5
"""A card that has to slip farther to fit is a spare, or the table is of another size."""
_WORST_ROUGH_STRAY = 0.15
"""A share of a card's side, before the lens is allowed for. The widest lens explains less."""
_MOST_FITS = 3
"""A fit is slow, so only the likeliest layouts get one."""
_PATTERN = PATTERN_CORNERS @ (1, 1j)


@dataclass(frozen=True)
class _Guess:
    corners: list[Corner]
    outlines: Points
    """Each card's outline, from its north-west corner."""
    homography: Points
    stray: float


def best_fit(layouts: Iterable[Cards], size: FrameSize, table: TableSize) -> Calibration | None:
    """The calibration from the layout that fits this table best, if any does."""
    guesses = [guess for layout in layouts if (guess := _guess(layout, size, table))]
    likeliest = sorted(guesses, key=lambda guess: guess.stray)[:_MOST_FITS]
    fits = [fit for guess in likeliest if (fit := _fit(guess, size, table))]
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _guess(layout: Cards, size: FrameSize, table: TableSize) -> _Guess | None:
    """A rough fit, as if the lens were perfect. None if the layout is plainly wrong."""
    corners, outlines = list(layout), np.array(list(layout.values()))
    patterns = _patterns(corners, table)
    lifted = np.concatenate([patterns, np.ones_like(patterns[..., :1])], -1)
    affine = np.linalg.lstsq(lifted.mean(1), outlines.mean(1), rcond=None)[0]
    outlines = _upright(outlines, lifted @ affine)
    found, _ = cv2.findHomography(patterns.reshape(-1, 2), lens.from_pixels(outlines, size, 0).reshape(-1, 2))
    if found is None:
        return None
    homography = np.asarray(found, float)
    stray = _stray(lens.to_pixels(lens.project(homography, patterns), size, 0) - outlines, outlines)
    return _Guess(corners, outlines, homography, stray) if stray < _WORST_ROUGH_STRAY else None


def _fit(guess: _Guess, size: FrameSize, table: TableSize) -> tuple[float, Calibration] | None:
    """How much had to give, and the calibration. None if that was too much."""
    corners, outlines = guess.corners, guess.outlines

    def misses(unknowns: Points) -> Points:
        homography, (barrel, shrink), slips = _unpack(unknowns)
        expected = lens.project(homography, _patterns(corners, table, 1 + shrink, slips))
        seen = (lens.to_pixels(expected, size, barrel) - outlines) / PIXEL_ERROR
        slipped = slips / (PLACING_ERROR_IN, PLACING_ERROR_IN, TURNING_ERROR_RAD)
        return np.hstack([seen.ravel(), slipped.ravel(), barrel / BARREL_ERROR, shrink / PRINT_SCALE_ERROR])

    start = np.hstack([guess.homography.ravel()[:8], np.zeros(2 + 3 * len(corners))])
    best = least_squares(misses, start, x_scale="jac", loss="soft_l1", f_scale=3, max_nfev=30)
    homography, (barrel, shrink), slips = _unpack(best.x)
    stray = _stray(best.fun[: outlines.size] * PIXEL_ERROR, outlines)
    if stray > _WORST_STRAY[len(corners)] or abs(shrink) > _WORST_PRINT_SCALE:
        return None
    if np.abs(slips[:, :2]).max() < _WORST_SLIP_IN and lens.WIDEST_BARREL < barrel < lens.MOST_PINCUSHION:
        pixels = lens.to_pixels(lens.project(homography, table_corners(*table)), size, barrel)
        with suppress(CalibrationError):  # its corners are not those of a table
            return best.cost, from_corners(pixels, size, table, round(barrel, 5), by_hand=False)
    return None


def _stray(misses_px: Points, outlines: Points) -> float:
    return float(np.abs(misses_px).mean() / np.ptp(outlines, axis=1).mean())


def _unpack(unknowns: Points) -> tuple[Points, list[float], Points]:
    return np.append(unknowns[:8], 1).reshape(3, 3), unknowns[8:10].tolist(), unknowns[10:].reshape(-1, 3)


def _patterns(
    corners: list[Corner], table: TableSize, print_scale: float = 1, slips: Points | None = None
) -> Points:
    """The corners of each card's pattern on the table, if it has slipped east, north and round by so much."""
    east, north, turn = np.zeros((3, len(corners), 1)) if slips is None else slips.T[..., None]
    centres = np.array([[complex(*corner.card_centre(*table, print_scale))] for corner in corners])
    spots = centres + east + 1j * north + _PATTERN * print_scale * np.exp(1j * turn)
    return np.stack([spots.real, spots.imag], -1)


def _upright(outlines: Points, expected: Points) -> Points:
    """Each outline from its north-west corner, so that a card may lie any way round."""
    turned = np.stack([np.roll(outlines, turns, axis=1) for turns in range(4)])
    best = ((turned - expected) ** 2).sum((2, 3)).argmin(0)
    return np.asarray(turned[best, np.arange(len(outlines))])
