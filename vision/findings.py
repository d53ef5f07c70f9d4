"""What a marker needs of the camera, the light and the print, and what to do if it lacks that."""

from collections.abc import Iterator

import numpy as np

from calibration.arrays import Picture
from calibration.errors import TranslatableError
from vision.detection import collars
from vision.detection.collars import Reads
from vision.kit.codes import Ink
from vision.quality import BLEACHED, DARK, brightness, has_edges, is_blurred

FEWEST_PIXELS = 21
"""Across a marker. A 720p camera that just holds a 48" table gives 24."""
_AMPLE_PIXELS = 28
"""With fewer, a sound picture looks soft and its inks run together, so less is asked of both."""
_SHARP, _SHARP_IF_COARSE = 1.5, 1.3
_VIVID, _VIVID_IF_COARSE = 0.3, 0.2
"""The inks' saturation. A sound print shows about 0.45."""
_MOST_CLIPPED_INK = 0.35


class Finding(TranslatableError):
    """Something to put right. It is told, not raised."""


def check_pixels(pixels: float, least: int = FEWEST_PIXELS) -> Iterator[Finding]:
    if pixels < least:
        yield Finding(
            "A marker is only {pixels} pixels across, and needs {least}; bring the camera closer until the"
            " table fills the picture, or use a sharper one.",
            pixels=int(pixels),
            least=least,
        )


def check_light(table: Picture, pixels: float) -> Iterator[Finding]:
    least_sharpness = _SHARP if pixels >= _AMPLE_PIXELS else _SHARP_IF_COARSE
    if brightness(table) < DARK:
        yield Finding("The table is too dark; put a lamp beside it.")
    elif pixels >= FEWEST_PIXELS and is_blurred(table, least_sharpness) and has_edges(table):
        yield Finding("The picture is out of focus; focus the camera on the table, and wipe its lens.")


def check_inks(view: Picture, reads: Reads, pixels: float) -> Iterator[Finding]:
    middles = collars.MID_SLOT & (reads.inks < Ink.HERO_PLATE)
    inks = collars.sample(view, reads.places, reads.turns)[:, 1][middles].astype(float)
    saturation = np.median(np.ptp(inks, axis=1) / inks.max(1).clip(min=1))
    if (inks.max(1) >= BLEACHED).mean() > _MOST_CLIPPED_INK:
        yield Finding("The markers are overexposed; turn the camera's exposure down, or use a lighter mat.")
    elif saturation < (_VIVID if pixels >= _AMPLE_PIXELS else _VIVID_IF_COARSE):
        yield Finding(
            "The markers' colours are pale, from the print or from the camera; if some are not read, print at"
            " normal quality, and put more light on the table."
        )
