"""Where the table lies in the camera's picture. This is saved, so its fields are a stored format."""

from functools import lru_cache
from typing import Annotated, Literal, Self

import cv2
import numpy as np
from pydantic import BaseModel, Field, model_validator

from calibration import lens
from calibration.arrays import Picture, Points
from calibration.errors import CalibrationError
from calibration.lens import FrameSize

SHORTEST_SIDE, LONGEST_SIDE = 6, 120
TableSide = Annotated[float, Field(ge=SHORTEST_SIDE, le=LONGEST_SIDE)]
Pixels = Annotated[int, Field(ge=16, le=20_000)]
Pixel = tuple[float, float]
TableSize = tuple[float, float]
"""Width and depth in inches."""
STANDARD_TABLE: TableSize = (48, 48)
_SAME_SHAPE = 0.01
"""How far the proportions of two resolutions may differ."""
_FARTHEST_CORNER = 1.5
"""From the picture's centre, in lengths of its longer side."""
_LEAST_TURN_PX = 100
"""Square pixels. Two sides that span less lie in a line."""


def size_of(picture: Picture) -> FrameSize:
    return picture.shape[1], picture.shape[0]


def table_corners(width: float, depth: float) -> Points:
    return np.array([(0, 0), (width, 0), (width, depth), (0, depth)], float)


def corner_turns(corners: Points) -> Points:
    """The area that each two neighbouring sides span: positive where they turn anticlockwise in a picture."""
    x, y = (np.roll(corners, -1, axis=0) - corners).T
    return np.asarray(y * np.roll(x, -1) - x * np.roll(y, -1))


def homography_between(four: Points, other_four: Points) -> Points:
    return np.asarray(cv2.getPerspectiveTransform(four.astype(np.float32), other_four.astype(np.float32)))


class Calibration(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    version: Literal[1] = 1
    width: TableSide
    depth: TableSide
    frame_size: tuple[Pixels, Pixels]
    corners: tuple[Pixel, Pixel, Pixel, Pixel]
    """The table's south-west, south-east, north-east and north-west corners, in pixels."""
    barrel: float = Field(default=0, ge=-0.5, le=0.2)
    """The lens's radial distortion: negative where it bows straight lines outward."""
    by_hand: bool = False
    """Corners that a person chose are never overruled by the cards."""

    @model_validator(mode="after")
    def _has_the_shape_of_a_table(self) -> Self:
        if _shape_fault(np.array(self.corners), self.frame_size):
            raise ValueError("the corners are not those of a table in the picture, so calibrate again")
        return self

    def to_pixels(self, inches: Points) -> Points:
        return lens.to_pixels(lens.project(self.homography(), inches), self.frame_size, self.barrel)

    def to_inches(self, pixels: Points) -> Points:
        straight = lens.from_pixels(pixels, self.frame_size, self.barrel)
        return lens.project(np.linalg.inv(self.homography()), straight)

    def homography(self) -> Points:
        """From inches to the lens's own coordinates."""
        return _homography(self)

    def with_corners(self, corners: Points, size: FrameSize | None = None) -> "Calibration":
        return from_corners(corners, size or self.frame_size, self.table, self.barrel, self.by_hand)

    @property
    def table(self) -> TableSize:
        return self.width, self.depth

    def for_table(self, table: TableSize) -> "Calibration":
        """The same corners, for a table of another size."""
        return self.model_copy(update={"width": table[0], "depth": table[1]})

    def resized(self, size: FrameSize) -> "Calibration":
        """The same view at another resolution."""
        if size == self.frame_size:
            return self
        across, down = np.divide(size, self.frame_size)
        if abs(across / down - 1) > _SAME_SHAPE:
            raise CalibrationError(
                "The calibration is for a {was} picture, but this one is {now}, another shape;"
                " calibrate again.",
                was="{}x{}".format(*self.frame_size),
                now="{}x{}".format(*size),
            )
        return self.with_corners((np.array(self.corners) + 0.5) * (across, down) - 0.5, size)

    def offset_from(self, other: "Calibration") -> float:
        """How far, in inches, the two disagree about the table's corners."""
        corners = table_corners(self.width, self.depth)
        return float(np.linalg.norm(other.to_inches(self.to_pixels(corners)) - corners, axis=1).max())


@lru_cache(4)
def _homography(calibration: Calibration) -> Points:
    corners = lens.from_pixels(np.array(calibration.corners), calibration.frame_size, calibration.barrel)
    return homography_between(table_corners(calibration.width, calibration.depth), corners)


def from_corners(
    corners: Points, size: FrameSize, table: TableSize, barrel: float = 0, by_hand: bool = True
) -> Calibration:
    if fault := _shape_fault(corners, size):
        raise fault
    fields = {"width": table[0], "depth": table[1], "frame_size": size, "barrel": barrel, "by_hand": by_hand}
    return Calibration.model_validate({**fields, "corners": corners.round(3).tolist()})


def _shape_fault(corners: Points, size: FrameSize) -> CalibrationError | None:
    """Why these pixels can't be a table's corners, if they can't."""
    if not (np.abs(corners - np.divide(size, 2)) < _FARTHEST_CORNER * max(size)).all():
        return CalibrationError("The table's corners lie far outside the picture; give them in its pixels.")
    turns = corner_turns(corners)
    if (turns < 0).all():
        return CalibrationError(
            "The table's corners run clockwise; give them in the order south-west, south-east, north-east,"
            " north-west, in a picture that is not mirrored."
        )
    if not (turns > _LEAST_TURN_PX).all():
        return CalibrationError(
            "The table's corners cross or lie in a line; give them in the order south-west, south-east,"
            " north-east, north-west."
        )
    return None
