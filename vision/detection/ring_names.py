"""Names plain rings by their places.

A ring keeps its name by staying put, or by being the nearest to where one stood or was sent. It faces the way
that it last moved.
"""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from calibration.arrays import Points
from calibration.top_view import PX_PER_INCH
from vision.detection.collars import Reads
from vision.kit.codes import MARKERS, MarkerSide

_MOVED_PX, _FARTHEST_PX = 0.5 * PX_PER_INCH, 20 * PX_PER_INCH


def name_rings(side: MarkerSide, places: Points, known: Reads, sent: Reads, middle: Points) -> Reads:
    own = np.array([index for index, marker in enumerate(MARKERS) if marker.side == side])
    known = known[np.isin(known.markers, own)]
    markers, turns = np.full(len(places), -1), np.zeros(len(places))
    for ring, old in _pairs(places, known, sent):
        moved = np.linalg.norm(places[ring] - known.places[old]) > _MOVED_PX
        markers[ring] = known.markers[old]
        turns[ring] = _turn(known.places[old], places[ring]) if moved else known.turns[old]
    for ring, marker in zip(
        np.flatnonzero(markers < 0).tolist(), np.setdiff1d(own, known.markers), strict=False
    ):
        # As they deploy: heroes face outward, and zombies the middle.
        markers[ring], turns[ring] = marker, _turn(middle, places[ring]) + (0 if side == "hero" else np.pi)
    return Reads(markers, places, turns)[markers >= 0]


def _pairs(places: Points, known: Reads, sent: Reads) -> list[tuple[int, int]]:
    """Rows of `places`, each with the row of `known` that it is most likely to be."""
    ways = cdist(places, known.places)
    # One that has stayed put keeps its name, however convenient it would be for a mover.
    stayed = ways < _MOVED_PX / 2
    for marker, goal in zip(sent.markers, sent.places, strict=True):
        column = known.markers == marker
        ways[:, column] = np.minimum(ways[:, column], cdist(places, [goal]))
    costs = np.where(stayed, -(_FARTHEST_PX**2), np.minimum(ways, _FARTHEST_PX) ** 2)
    pairs = np.transpose(linear_sum_assignment(costs)).tolist()
    return [(ring, old) for ring, old in pairs if ways[ring, old] < _FARTHEST_PX]


def _turn(start: Points, end: Points) -> float:
    return float(np.arctan2(end[0] - start[0], start[1] - end[1]))
