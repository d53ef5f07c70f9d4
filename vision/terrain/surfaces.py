"""Guesses what a piece is made of, by its grain more than by its colour: terrain is painted any colour."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.terrain import masks
from vision.terrain.look import Kind
from vision.terrain.mat import blurred, logarithm

_WATERS_GRAIN, _BLUE_WATERS_GRAIN = 0.013, 0.035
"""The most that water's brightness varies from pixel to pixel, as a share."""
_NARROWEST_POND_IN = 2
_FOLIAGES_CLUMPS = 0.07
"""The least that the colour of trees varies from one half inch to the next. Flock varies about half that."""
_MASONRYS_SQUARENESS = 0.14
"""Tiles, planks and stones run two ways, at a right angle. Flock and leaves score up to 0.1."""


def kind_by_surface(pictures: Sequence[Picture], mask: Picture) -> Kind:
    """What a broad piece is likely to be, from one or more pictures of it."""
    depth = masks.depth(mask)
    inner = depth >= 0.3 * depth.max()
    grain, clumps, squareness = np.mean([_measure(picture, inner) for picture in pictures], 0)
    blue, _, red = np.median(pictures[0][inner], 0)
    is_smooth = grain < (_BLUE_WATERS_GRAIN if blue > 1.3 * red else _WATERS_GRAIN)
    if squareness > _MASONRYS_SQUARENESS:
        return "building"
    if is_smooth and 2 * depth.max() > _NARROWEST_POND_IN:
        return "pond"
    return "wood" if clumps > _FOLIAGES_CLUMPS else "hill"


def is_wooden(picture: Picture, mask: Picture) -> bool:
    blue, green, red = np.median(picture[mask], 0)
    return bool(red > 1.1 * green and red > 1.4 * blue)


def _measure(picture: Picture, inner: Picture) -> tuple[float, float, float]:
    """The grain, the clumps and the squareness."""
    colours = logarithm(picture)
    grey = blurred(cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), 0.8)
    grain = np.median(np.abs(grey - blurred(grey, 2.5))[inner])
    clumps = np.std((blurred(colours, 3) - cv2.blur(colours, (41, 41)))[inner], 0).max()
    slopes = cv2.Scharr(grey, -1, 1, 0)[inner] + 1j * cv2.Scharr(grey, -1, 0, 1)[inner]
    # Four times a slope's angle is the same for all four sides of a square.
    squareness = abs(np.sum(abs(slopes) * np.exp(4j * np.angle(slopes)))) / (abs(slopes).sum() + 1e-6)
    return float(grain), float(clumps), float(squareness)
