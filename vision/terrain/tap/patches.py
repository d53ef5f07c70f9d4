"""A look cut into small patches that follow its edges, each with its colour and its grain."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain.look import Look

STEP_PX = PX_PER_INCH // 4
"""Two patches fit across a thin wall."""
AREA_IN2 = (STEP_PX / PX_PER_INCH) ** 2
BRIGHTNESS, HUES, COLOUR, FINEST_GRAIN, SQUARENESS, LINE = 0, slice(1, 3), slice(0, 3), 3, 7, 8
"""Columns of the traits. Those between are coarser grains, and the hue's."""
NOISE = np.array([0.05, 0.012, 0.012, 0.05, 0.05, 0.05, 0.06, 0.02, 0.02])
"""The least that each trait is taken to vary on one surface."""
VARIETY = np.array([0.6, 0.3, 0.3, 0.5, 0.5, 0.5, 0.6, 0.15, 0.15])
"""How much each varies among all that might stand on a table."""
_BLACK = 12
"""Added before taking logarithms, so that the noise in a dark place is no colour."""
_GRAINS_PX = 0.8, 1.6, 3.2
_GRAIN_WINDOW = 7
"""In pixels of half size."""
_LINE_HALF_WIDTH, _LINE_HALF_LENGTH = 0.9, 6
"""In pixels of quarter size. Two inches is longer than the side of a printed cobble."""
_SMOOTHEST = 0.004
"""A fainter ripple is noise."""

Choice = NDArray[np.bool_]
Pairs = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Patches:
    numbers: NDArray[np.int32]
    """The patch of each pixel."""
    places: Points
    """In inches."""
    traits: Points
    """A row for each patch, of logarithms. A shadow changes the brightness, and little else."""
    neighbours: Pairs
    """Pairs of patches."""
    borders: Points
    """The length that each pair shares, in steps."""

    @classmethod
    def of(cls, look: Look) -> "Patches":
        numbers, seeds = _flooded(look.picture)
        blue, green, red = cv2.split(cv2.log(look.picture.astype(np.float32) + _BLACK))
        colour = [(blue + 2 * green + red) / 4, red - green, (red + green) / 2 - blue]
        halved = map(_halved, colour)
        coarse = numbers[::2, ::2].ravel()
        sizes = np.bincount(coarse, minlength=len(seeds)).clip(1)
        planes = [*halved, *_grains(colour), *_straightness(colour[0])]
        traits = np.column_stack([np.bincount(coarse, each.ravel(), len(seeds)) / sizes for each in planes])
        return cls(numbers, look.top_view.to_inches(seeds), traits, *_neighbours(numbers, len(seeds)))


def _flooded(picture: Picture) -> tuple[NDArray[np.int32], Points]:
    """Each pixel's patch, and the pixels from which the patches spread."""
    numbers = np.zeros(picture.shape[:2], np.int32)
    height, width = picture.shape[:2]
    rows, columns = np.mgrid[2 : height - 1 : STEP_PX, 2 : width - 1 : STEP_PX].reshape(2, -1)
    numbers[rows, columns] = np.arange(len(rows)) + 1
    cv2.watershed(cv2.GaussianBlur(picture, (0, 0), 1), numbers)
    # The watershed leaves lines between its basins.
    beside = cv2.dilate(numbers.astype(np.float32), np.ones((5, 5), np.uint8)).astype(np.int32)
    close = cv2.dilate(numbers.astype(np.float32), np.ones((3, 3), np.uint8)).astype(np.int32)
    numbers = np.where(numbers > 0, numbers, np.where(close > 0, close, beside))
    return (numbers - 1).clip(0), np.column_stack([columns, rows]).astype(float)


def _neighbours(numbers: NDArray[np.int32], count: int) -> tuple[Pairs, Points]:
    codes = []
    for one, other in (numbers[1:], numbers[:-1]), (numbers[:, 1:], numbers[:, :-1]):
        differ = one != other
        one, other = one[differ], other[differ]
        codes.append(np.minimum(one, other).astype(np.int64) * count + np.maximum(one, other))
    pairs, lengths = np.unique(np.concatenate(codes), return_counts=True)
    return np.column_stack(np.divmod(pairs, count)), lengths / STEP_PX


def _grains(colour: list[Picture]) -> list[Picture]:
    """How much the brightness varies at each of three scales, and how much the hue does."""
    blurred = [colour[0], *(cv2.GaussianBlur(colour[0], (0, 0), grain) for grain in _GRAINS_PX)]
    ripples = [cv2.absdiff(fine, coarse) for fine, coarse in pairwise(blurred)]
    hues = [cv2.blur(each, (3, 3)) - cv2.blur(each, (9, 9)) for each in colour[1:]]
    return [_typical(each) for each in (*ripples, cv2.magnitude(*hues))]


def _typical(ripple: Picture) -> Picture:
    """Its logarithm's median round each pixel: a mean would smear a piece's edge over the mat."""
    half = cv2.blur(_halved(ripple), (2, 2))
    levels = cv2.convertScaleAbs(np.log1p(half / _SMOOTHEST), alpha=50)
    return np.asarray(cv2.medianBlur(levels, _GRAIN_WINDOW) / 50, np.float32)


def _straightness(brightness: Picture) -> list[Picture]:
    """How well the edges round each pixel keep to right angles, and to one long line, from 0 to 1."""
    smooth = cv2.GaussianBlur(brightness, (0, 0), 0.8)
    strength, angle = cv2.cartToPolar(cv2.Scharr(smooth, -1, 1, 0), cv2.Scharr(smooth, -1, 0, 1))
    # A faint edge counts nearly as much as a strong one.
    strength /= strength + float(np.median(strength[::4, ::4])) / 2 + 1e-3
    # Multiplied by four, angles that are square to each other agree; by two, those of one line do.
    square = cv2.magnitude(
        *(cv2.GaussianBlur(_halved(each), (0, 0), 3) for each in cv2.polarToCart(strength, 4 * angle))
    )
    cosines, sines = (cv2.pyrDown(_halved(each)) for each in cv2.polarToCart(strength, 2 * angle))
    right, down = np.meshgrid(*[np.arange(-8, 9)] * 2)
    lines = []
    for turn in np.linspace(0, np.pi, 16, endpoint=False):
        across, along = right * np.cos(turn) + down * np.sin(turn), down * np.cos(turn) - right * np.sin(turn)
        strip = np.exp(-((across / _LINE_HALF_WIDTH) ** 2) - (along / _LINE_HALF_LENGTH) ** 4)
        agreement = cv2.addWeighted(cosines, np.cos(2 * turn), sines, np.sin(2 * turn), 0)
        lines.append(cv2.filter2D(agreement, -1, strip / strip.sum()))
    return [square, cv2.resize(np.max(lines, axis=0), square.shape[::-1])]


def _halved(plane: Picture) -> Picture:
    return cv2.resize(plane, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
