"""Plain rings of one colour, for tables with no printed kit. They show no name and no front."""

from typing import Annotated, Literal

import cv2
import numpy as np
from pydantic import BaseModel, Field
from scipy.spatial.distance import cdist

from calibration.arrays import Picture, Points
from calibration.errors import CalibrationError
from calibration.model import Pixel, size_of
from vision.detection.candidates import peaks
from vision.detection.collars import NO_READS, PX_PER_MM, Floats, Reads, between
from vision.detection.palette import tones
from vision.detection.ring_names import name_rings
from vision.kit.codes import MarkerSide

Level = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[Level, Level, Level]
"""Blue, green and red."""

_HUE_COUNTS_MORE = np.array([0.35, 1, 1], np.float32)
_LEAST_CONTRAST = 0.15
_MOST_OF_A_RING = 0.55
_HALF_A_RING = 0.41
"""Less than half, since the colour fades where the figure's edge blurs into it."""
_WORTH_FITTING = 0.3
"""A first guess is off centre, and so fewer of its spokes cross the ring."""
_ROUND, _TRULY_ROUND = 0.04, 0.03
"""How far the band may stray from a circle, in radii."""
_TIGHTEST_BEND = 0.75
"""In radii. An arc that is tighter is part of something smaller than a ring."""
_SPOKES = np.exp(2j * np.pi * np.arange(48) / 48)
_BAND, _LOOSE_BAND = (0.72, 1.02), (0.64, 1.11)
"""Where a ring's colour lies, in radii: from its true centre, and from a guess at that."""
_MIDDLE, _SURROUND = 0.5, (1.15, 1.35)
"""Where a ring's colour does not lie: under the figure, and on the mat."""
_RADII = np.linspace(0.45, _SURROUND[1], 19)
_ON_RING = between(_RADII, _LOOSE_BAND)
_FITTING_PASSES = 4
_WAY_TO_THE_MAT = 0.55
"""This far from the ring's colour toward the mat's, the likeness has fallen to about a third."""
USUAL_RING_MM, SMALLEST_RING_MM, LARGEST_RING_MM = 34, 15, 80
_FAINTEST_RING, _MOST_GUESSES = 0.07, 400
_BAND_STANDS_OUT = 0.35
"""A spoke crosses a ring if its likeness there is this much above that at both its ends."""


class Rings(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """The colours and size of the rings in use. This is saved, so its fields are a stored format."""

    version: Literal[1] = 1
    colours: tuple[tuple[MarkerSide, Colour], ...] = Field(min_length=1, max_length=20, fail_fast=True)
    diameter_mm: float = Field(default=USUAL_RING_MM, ge=SMALLEST_RING_MM, le=LARGEST_RING_MM)


def colour_at(frame: Picture, pixel: Pixel) -> Colour:
    """The colour of the ring at a tapped pixel.

    It is taken from the neighbours least like the picture as a whole, since a ring is thin and a tap rough.
    """
    if not all(0 <= along < side for along, side in zip(pixel, size_of(frame), strict=True)):
        raise CalibrationError(
            "The pixel {x:g},{y:g} is outside the picture; choose one on a ring.", x=pixel[0], y=pixel[1]
        )
    near = cv2.getRectSubPix(frame, (5, 5), pixel).reshape(-1, 3)
    unlike = _distances(near, np.median(frame[::16, ::16].reshape(-1, 3), axis=0))
    blue, green, red = np.median(near[unlike >= np.median(unlike)], axis=0).astype(int).tolist()
    return blue, green, red


class RingFinder:
    def __init__(self, rings: Rings) -> None:
        self._colours, self._radius = rings.colours, rings.diameter_mm / 2 * PX_PER_MM

    def read(self, view: Picture, known: Reads, sent: Reads) -> Reads:
        """The rings in a top view.

        Names come from where the rings are `known` to have been, and where they were `sent`.
        """
        reads = NO_READS
        for side in dict.fromkeys(side for side, _ in self._colours):
            likeness = np.max(
                [_likeness(view, colour) for own, colour in self._colours if own == side], axis=0
            )
            reads += name_rings(side, self._centres(likeness), known, sent, np.array(size_of(view)) / 2)
        return reads

    def _centres(self, likeness: Floats) -> Points:
        reach = int(_SURROUND[1] * self._radius)
        radii = np.hypot(*np.meshgrid(*[np.arange(-reach, reach + 1)] * 2)) / self._radius
        on, off = between(radii, _BAND), (radii < _MIDDLE) | between(radii, _SURROUND)
        response = cv2.filter2D(likeness, -1, (on / on.sum() - off / off.sum()).astype(np.float32))
        centres = np.zeros((0, 2))
        for guess in peaks(response, floor=_FAINTEST_RING, most=_MOST_GUESSES):
            centre = self._fitted(likeness, guess)
            if centre is not None and (cdist([centre], centres) > self._radius).all():
                centres = np.vstack([centres, centre])
        return centres

    def _fitted(self, likeness: Floats, centre: Points) -> Points | None:
        """The centre of the circle that its spokes cross, if enough cross a thin band of the colour."""
        for _ in range(_FITTING_PASSES):
            spots = complex(*centre) + self._radius * np.outer(_SPOKES, _RADII)
            along = cv2.remap(
                likeness, spots.real.astype(np.float32), spots.imag.astype(np.float32), cv2.INTER_LINEAR
            )
            band = along[:, _ON_RING]
            crosses = band.max(1) - np.maximum(along[:, 0], along[:, -1]) > _BAND_STANDS_OUT
            if crosses.mean() < _WORTH_FITTING:
                return None
            radii = (band**2 @ _RADII[_ON_RING] / (band**2).sum(1).clip(1e-6))[crosses]
            circle = np.column_stack([_SPOKES.real, _SPOKES.imag, np.ones(len(_SPOKES))])[crosses]
            fit = np.linalg.lstsq(circle, radii)[0]
            centre = centre + fit[:2] * self._radius
        return centre if _is_ring(np.abs(circle @ fit - radii), fit[2]) else None


def _is_ring(strays: Floats, radius: float) -> bool:
    """Whether the crossings lie close enough to their circle. The less that shows, the rounder it must be."""
    if len(strays) >= _MOST_OF_A_RING * len(_SPOKES) and np.median(strays) < _ROUND:
        return True
    return bool(np.sum(strays < _TRULY_ROUND) >= _HALF_A_RING * len(_SPOKES) and radius > _TIGHTEST_BEND)


def _distances(colours: Picture, colour: Floats | Colour) -> Floats:
    apart = (tones(colours.astype(np.float32)) - tones(np.array(colour, np.float32))) * _HUE_COUNTS_MORE
    return np.asarray(np.sqrt(np.einsum("...c,...c->...", apart, apart)))


def _likeness(view: Picture, colour: Colour) -> Floats:
    """1 for the ring's colour, falling to nearly 0 on the way to the mat's."""
    distances = _distances(view, colour)
    to_the_mat = float(np.median(distances[::8, ::8]))
    tolerance = max(_LEAST_CONTRAST, _WAY_TO_THE_MAT * to_the_mat)
    return np.asarray(np.exp(-((distances / tolerance) ** 2)), np.float32)
