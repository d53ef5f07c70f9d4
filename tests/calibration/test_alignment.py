import cv2
import numpy as np
import pytest
from pydantic import ValidationError

from calibration.alignment import Alignment, aligned_by
from calibration.errors import CalibrationError

KEYSTONE = [(0.1, 0.9), (0.9, 0.95), (0.7, 0.1), (0.3, 0.15)]


@pytest.mark.parametrize("corners", [KEYSTONE, KEYSTONE[::-1]], ids=["plain", "mirrored"])
def test_it_maps_both_ways_and_can_be_saved(corners):
    alignment = Alignment.model_validate_json(aligned_by(corners).model_dump_json())
    inches = np.array([(0, 0), (72, 0), (72, 48), (0, 48)], float)
    assert alignment.to_page(inches, (72, 48)) == pytest.approx(np.array(corners), abs=1e-5)
    assert alignment.to_inches(np.array(corners), (72, 48)) == pytest.approx(inches, abs=1e-3)
    assert cv2.contourArea(alignment.lit_part((72, 48)).astype(np.float32)) == pytest.approx(72 * 48, abs=1)


def test_the_lit_part_ends_where_the_page_does():
    lit = aligned_by([(0, 2), (1, 2), (1, 0), (0, 0)]).lit_part((48, 48))
    assert sorted(lit.round(2).tolist()) == [[0, 24], [0, 48], [48, 24], [48, 48]]


@pytest.mark.parametrize(
    ("corners", "reason"),
    [
        ([(0, 0), (1, 1), (1, 0), (0, 1)], "cross"),
        ([(0, 0), (0.3, 0.3), (0.6, 0.6), (1, 1)], "in a line"),
        ([(2, 2), (3, 2), (3, 3), (2, 3)], "miss the table"),
        ([(0, 0), (1, 0), (1, np.nan), (0, 1)], "miss the table"),
        (KEYSTONE[:3], "miss the table"),
    ],
)
def test_senseless_corners_are_refused(corners, reason):
    with pytest.raises(CalibrationError, match=reason):
        aligned_by(corners)
    with pytest.raises(ValidationError):
        Alignment(corners=corners)
