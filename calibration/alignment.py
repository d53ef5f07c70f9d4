"""Where the table lies on a projector's page. This is saved, so its fields are a stored format."""

from typing import Literal, Self

import cv2
import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, model_validator

from calibration import lens
from calibration.arrays import Points
from calibration.errors import CalibrationError
from calibration.heights import Viewpoint
from calibration.model import TableSize, corner_turns, homography_between, table_corners

Share = tuple[float, float]
"""A place as shares of the page's width and height, from its top left."""
_FARTHEST = 50
"""In pages. A projector that lights only a hand's breadth of the table stays within this."""
_LEAST_AREA = 0.002
"""The share of the page that two neighbouring sides must span: a table of some sixty pixels across."""
_ROUNDING_PX = 4
"""A browser that is zoomed gives its window's size only roughly."""


class Window(BaseModel, frozen=True, extra="forbid"):
    """The browser's window that a projector's page fills, in pixels."""

    size: tuple[int, int]
    at: tuple[int, int] | None = None
    """The window's top left on the desktop. None while it fills a screen."""

    def is_like(self, other: "Window") -> bool:
        gaps = (abs(one - another) for one, another in zip(self.size, other.size, strict=True))
        return self.at == other.at and max(gaps) <= _ROUNDING_PX


class Alignment(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    version: Literal[1] = 1
    corners: tuple[Share, Share, Share, Share]
    """The table's south-west, south-east, north-east and north-west corners. A mirror reverses their turn."""
    table: tuple[float, float] | None = None
    """The width and depth of the table that was aligned to, if that is known."""
    window: Window | None = None
    """The window that was aligned, if that is known. In another, the same shares fall elsewhere."""
    lamp: Viewpoint | None = None
    """Where the projector hangs, if that was measured."""

    @model_validator(mode="after")
    def _has_the_shape_of_a_table(self) -> Self:
        if _shape_fault(np.array(self.corners)):
            raise ValueError("the corners are not those of a table under a projector, so align it again")
        return self

    def to_page(self, inches: Points, table: TableSize) -> Points:
        return lens.project(self._homography(table), inches)

    def to_inches(self, shares: Points, table: TableSize) -> Points:
        return lens.project(np.linalg.inv(self._homography(table)), shares)

    def lit_part(self, table: TableSize) -> Points:
        """The convex outline, in inches, of as much of the table as the projector reaches."""
        # It is cut on the page, since a corner of the page may point above the table's horizon.
        return self.to_inches(_on_the_page(np.array(self.corners)), table)

    def _homography(self, table: TableSize) -> Points:
        return homography_between(table_corners(*table), np.array(self.corners))


def aligned_by(corners: ArrayLike) -> Alignment:
    """The alignment with these corners. Raises `CalibrationError` if they can't be a table's."""
    shares = np.asarray(corners, float)
    if fault := _shape_fault(shares):
        raise fault
    return Alignment.model_validate({"corners": shares.round(6).tolist()})


def _on_the_page(corners: Points) -> Points:
    _, outline = cv2.intersectConvexConvex(corners.astype(np.float32), table_corners(1, 1).astype(np.float32))
    return np.array([] if outline is None else outline, float).reshape(-1, 2)


def _shape_fault(corners: Points) -> CalibrationError | None:
    """Why these shares can't be a table's corners, if they can't."""
    missed = CalibrationError(
        "With those corners the projector would miss the table; aim it at the table, and align it again."
    )
    if corners.shape != (4, 2) or not (np.abs(corners) < _FARTHEST).all():
        return missed
    turns = corner_turns(corners)
    if not ((turns > _LEAST_AREA).all() or (turns < -_LEAST_AREA).all()):
        return CalibrationError(
            "The projected corners cross or lie in a line; put each on its own corner of the table."
        )
    lit = _on_the_page(corners).astype(np.float32)
    return missed if len(lit) < 3 or cv2.contourArea(lit) < _LEAST_AREA else None
