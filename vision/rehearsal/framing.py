"""Whether a table would fit the picture, and how large a marker would look on it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from calibration.arrays import Points
from calibration.errors import N_
from calibration.lens import FrameSize
from calibration.model import Calibration, TableSize
from vision.findings import Finding, check_pixels
from vision.quality import marker_pixels
from vision.rehearsal.plane import Plane

_FITS, _SURELY_DOES_NOT = 1.02, 1.1
"""How far the table reaches toward the picture's rim. It is worked out from a few sheets, so only roughly."""
_FARTHEST = 5
"""A table that would reach behind the camera has no finite reach."""
_FEWEST_PIXELS_AFAR = 14
"""The way in which it is foreshortened. A stand at the table's side leaves about 15, and will do."""
_PARTS = (
    (N_("at the top left"), N_("at the top"), N_("at the top right")),
    (N_("on the left"), N_("in the middle"), N_("on the right")),
    (N_("at the bottom left"), N_("at the bottom"), N_("at the bottom right")),
)


@dataclass(frozen=True, eq=False)
class Framing:
    """A table of the game's size, where it would fit the picture best."""

    table: TableSize
    outline: Points
    """In pixels."""
    reach: float
    middle_pixels: float
    far_pixels: float
    far_part: Finding

    @classmethod
    def of(cls, plane: Plane, ground: Calibration, table: TableSize, pixels_on_it: Points) -> "Framing":
        inches, reach = plane.best_place(table, pixels_on_it)
        spots = plane.to_pixels(np.vstack([inches.mean(0), inches]))
        middle, *round_the_edge = (marker_pixels(ground, spot[None]) for spot in ground.to_inches(spots))
        outline = spots[1:]
        far_part = part_of_the_picture(outline[np.argmin(round_the_edge)], plane.size)
        return cls(table, outline, reach, middle, min(round_the_edge), far_part)

    @property
    def is_far_too_close(self) -> bool:
        return self.reach > _SURELY_DOES_NOT

    def changes(self) -> Iterator[Finding]:
        if self.reach > _FITS:
            yield Finding(
                "Move the camera about {percent}% farther from the table, and aim it at the middle.",
                percent=int(5 * np.ceil(20 * min(self.reach - 1, _FARTHEST))),
            )
        yield from check_pixels(self.middle_pixels)
        yield from check_pixels(self.far_pixels, _FEWEST_PIXELS_AFAR)

    def facts(self) -> Iterator[Finding]:
        width, depth = (f"{side:g}" for side in self.table)
        if self.reach > _FITS:
            yield Finding(
                'A table of {width}" x {depth}" is too large for the picture.', width=width, depth=depth
            )
            return
        yield Finding(
            'The picture has room for a table of {width}" x {depth}".',
            width=width,
            depth=depth,
        )
        yield Finding(
            "At its far edge, {where}, a marker is about {pixels} pixels across.",
            where=self.far_part,
            pixels=int(self.far_pixels),
        )


def part_of_the_picture(pixel: Points, size: FrameSize) -> Finding:
    """Which ninth of the picture holds this pixel. A square table fills only the middle of a wide picture."""
    column, row = (1.5 + 3 * (pixel - np.divide(size, 2)) / min(size)).clip(0, 2).astype(int)
    return Finding(_PARTS[row][column])
