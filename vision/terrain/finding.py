"""Finds every piece, by comparing the table with the bare mat."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.terrain import masks
from vision.terrain.look import Found, Look
from vision.terrain.pieces import SMALLEST_SQ_IN, piece_of
from vision.terrain.showing import Showing
from vision.terrain.silhouette import Silhouette

_WIDEST_CRACK_IN, _WIDEST_CRACKED_WALL_IN = 0.7, 1.3
_RAGGED_EDGE_IN = 0.06
_NARROWEST_BODY_IN = 1.6
_SHORTEST_NEIGHBOUR_IN = 3
"""A thin part that is shorter belongs to the body that it sticks out of, or is a die."""


def find_pieces(showings: Sequence[Showing]) -> list[Found]:
    """The pieces on one table, shown from one side or several. Raises `AnotherMat` if its mat differs."""
    looks, hidden = [each.look for each in showings], [each.hidden_by_terrain for each in showings]
    agreed = _mended(_agreed(hidden))
    pieces = (piece_of(silhouette, looks, hidden) for silhouette in _silhouettes(agreed, looks))
    return [piece for piece in pieces if piece]


def _agreed(hidden: Sequence[Picture]) -> Picture:
    """What every look has hidden. One may be outvoted along the edge, which each has a little ragged."""
    if len(hidden) == 1:
        return hidden[0]
    votes = np.sum(hidden, 0, np.uint8)
    return np.asarray(masks.grown(votes == len(hidden), _RAGGED_EDGE_IN) & (votes >= len(hidden) - 1))


def _mended(hidden: Picture) -> Picture:
    """Joins the halves of a wall whose middle looks like the mat. No model could pass between them."""
    mended = hidden.copy()
    for window, group in masks.parts(masks.grown(hidden, _WIDEST_CRACK_IN / 2), SMALLEST_SQ_IN):
        width, length = masks.width_and_length(group)
        if width - _WIDEST_CRACK_IN < _WIDEST_CRACKED_WALL_IN and length > _SHORTEST_NEIGHBOUR_IN:
            halves = hidden[window] & group
            if cv2.connectedComponents(halves.astype(np.uint8))[0] > 2:
                mended[window] |= masks.hull(halves)
    return mended


def _silhouettes(hidden: Picture, looks: Sequence[Look]) -> Iterator[Silhouette]:
    """One for each piece. A wall that touches a house is parted from it."""
    for window, part in masks.parts(hidden, SMALLEST_SQ_IN):
        whole = Silhouette.seen_in(looks, window, part)
        if whole.is_thin:
            yield whole
            continue
        bodies = part & masks.grown(masks.opened(part, _NARROWEST_BODY_IN), 0.3)
        thin = [
            (inner, piece)
            for inner, piece in masks.parts(part & ~bodies, SMALLEST_SQ_IN)
            if masks.width_and_length(piece)[1] > _SHORTEST_NEIGHBOUR_IN
        ]
        for inner, piece in [*masks.parts(bodies, SMALLEST_SQ_IN), *thin]:
            mask = np.zeros_like(part)
            mask[inner] = piece
            yield Silhouette.seen_in(looks, window, mask)
