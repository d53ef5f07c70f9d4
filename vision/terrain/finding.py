"""Finds every piece, by comparing the table with the bare mat."""

from collections.abc import Sequence

from calibration.arrays import Picture
from vision.terrain.look import Found, Look


def find_pieces(looks: Sequence[Look], bare: Picture) -> list[Found]:
    """Several `looks` show one table from different sides. `bare` is the picture of a look at the bare mat."""
    raise NotImplementedError
