"""From the tags that were found to an alignment, or to the reason why they give none."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from calibration import lens
from calibration.alignment import Alignment, aligned_by
from calibration.arrays import Points
from calibration.errors import CalibrationError
from calibration.model import TableSize, table_corners

_FEWEST_TAGS = 16
"""Each half of the tags must give a fit of its own, with some to spare."""
_SLIP_IN = 0.12
"""A tag that lies further from the fit has fallen on something raised."""
_LEAST_AGREEING, _FEWEST_TO_JUDGE = 0.5, 6
"""A share of each pattern's tags. Fewer agree if the projector moved between two patterns."""
_HALVES_AGREE_IN = 0.25
"""The fit to all the tags is about twice as true as its halves are to each other."""
_LEAST_LIT = 0.08
"""A share of the table. On a standard one, that is less room than a zombie's move takes each way."""


class Match(NamedTuple):
    serial: int
    """The serial of the tag's pattern."""
    share: Points
    inches: Points


def fit(matches: Sequence[Match], table: TableSize) -> Alignment:
    """The alignment that these tags give. Raises `CalibrationError` if they give none that can be trusted."""
    if len(matches) < _FEWEST_TAGS:
        raise _too_few()
    serials, shares, inches = (np.array(column) for column in zip(*matches, strict=True))
    to_inches, votes = cv2.findHomography(shares, inches, cv2.RANSAC, _SLIP_IN)
    if to_inches is None:
        raise _disagreement()
    agree = votes.ravel() > 0
    by_pattern = [agree[serials == serial] for serial in np.unique(serials)]
    if any(len(each) >= _FEWEST_TO_JUDGE and each.mean() < _LEAST_AGREEING for each in by_pattern):
        raise _disagreement()
    if agree.sum() < _FEWEST_TAGS:
        raise _too_few()
    alignment = aligned_by(lens.project(np.linalg.inv(to_inches).astype(float), table_corners(*table)))
    lit = alignment.lit_part(table)
    if cv2.contourArea(lit.astype(np.float32)) < _LEAST_LIT * np.prod(table):
        raise CalibrationError(
            "The projector lights too little of the table; aim it at the middle, or move it further away."
        )
    if not _halves_agree(shares[agree], inches[agree], alignment.to_page(lit, table)):
        raise _too_few()
    return alignment


def _halves_agree(shares: Points, inches: Points, outline: Points) -> bool:
    """Whether two halves of the tags give the same fit at the lit part's outline.

    That is where a fit to tags that huddle together goes furthest astray.
    """
    one, other = (cv2.findHomography(shares[half::2], inches[half::2])[0] for half in (0, 1))
    if one is None or other is None:
        return False
    gaps = lens.project(one.astype(float), outline) - lens.project(other.astype(float), outline)
    return bool(np.linalg.norm(gaps, axis=1).max() <= _HALVES_AGREE_IN)


def _too_few() -> CalibrationError:
    return CalibrationError(
        "The camera made out too little of the projector's patterns; aim more of its picture at the table,"
        " focus it, dim the room, and try again."
    )


def _disagreement() -> CalibrationError:
    return CalibrationError(
        "The projector's patterns disagree about where the table is; keep the projector still, take large"
        " hills off the table, and try again."
    )
