"""Where a projector hangs, from how far its tags were shifted by falling on a hill."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from scipy.optimize import least_squares

from calibration.alignment import Alignment
from calibration.arrays import Points
from calibration.heights import Viewpoint
from calibration.model import TableSize
from vision.aligning.fit import Match
from vision.aligning.patterns import patterns

_HEIGHTS_IN = 20, 200
_USUAL_HEIGHT_IN, _PULL_IN = 70, 0.05
"""Tags that lie close together hardly tell how far off the lamp is, so the fit leans to the usual."""
_SLIP_IN = 0.1
"""A tag that lies further from the fit fell on a slope, or on a model."""
_LOWEST_IN = 0.75
"""A lower floor shifts its tags too little to measure a higher one by."""


class Floor(NamedTuple):
    """The top of a piece that models stand on."""

    outline: shapely.Polygon
    height: float


def find_lamp(
    matches: Sequence[Match],
    alignment: Alignment,
    table: TableSize,
    camera: Viewpoint,
    floors: Sequence[Floor],
) -> Viewpoint | None:
    """Where the light comes from, or None if no tag fell wholly on one of the `floors`, highest first.

    The flat table can't tell: a lens that throws upward lights it just as a tilted one does from elsewhere.
    """
    rays = []
    for match in matches:
        aim = alignment.to_inches(match.share, table)
        if np.linalg.norm(aim - match.inches) < _SLIP_IN:  # on the mat, though a hill may be drawn there
            continue
        corners = alignment.to_inches(patterns()[match.serial].corners_round(match.share), table)
        for outline, height in floors:
            met = camera.lowered(match.inches[0], match.inches[1], height)
            # A tag that hangs over the edge is bent, and its middle is misread.
            if _LOWEST_IN <= height < camera.height and outline.contains(
                shapely.Polygon(corners - aim + met)
            ):
                rays.append((*aim, *met, height))
                break
    if not rays:
        return None
    aimed_at, fell_on, heights = np.hsplit(np.array(rays), [2, 4])

    def misses(lamp: Points) -> Points:
        return np.asarray(aimed_at + (lamp[:2] - aimed_at) * heights / lamp[2] - fell_on)

    def residuals(lamp: Points) -> Points:
        return np.append(misses(lamp), _PULL_IN * (_USUAL_HEIGHT_IN / lamp[2] - 1))

    above = aimed_at + (fell_on - aimed_at) * _USUAL_HEIGHT_IN / heights
    lowest, highest = _HEIGHTS_IN
    lamp = least_squares(
        residuals,
        (*np.median(above, axis=0), _USUAL_HEIGHT_IN),
        bounds=((-np.inf, -np.inf, lowest), (np.inf, np.inf, highest)),
        loss="cauchy",
        f_scale=_SLIP_IN / 2,
    ).x
    agree = np.linalg.norm(misses(lamp), axis=1) < _SLIP_IN
    return Viewpoint(*lamp.round(2).tolist()) if agree.mean() > 0.5 else None
