import cv2
import numpy as np
import pytest

from calibration.errors import CalibrationError
from calibration.fit import from_cards
from calibration.heights import viewpoint
from calibration.model import from_corners, table_corners
from tests.scoring import PICTURES, sample, truth

SIZE = 1920, 1080


@pytest.mark.parametrize("name", PICTURES)
def test_the_cards_give_the_corners_within_two_millimetres(name):
    corners = sample(name)[1].to_inches(np.array(truth(name)["corners"]))
    assert 25.4 * np.linalg.norm(corners - table_corners(48, 48), axis=1).max() < 2


def test_a_mirrored_picture_and_a_wrong_table_size_are_noticed():
    with pytest.raises(CalibrationError, match="mirrored"):
        from_cards(cv2.flip(sample("standard")[0], 1))
    with pytest.raises(CalibrationError, match="don't fit a table"):
        from_cards(sample("standard")[0], (72, 48))


def seen_from(camera, points):
    """Through a pinhole that looks at the table's middle."""
    forward = np.array([24, 24, 0]) - camera
    forward = forward / np.linalg.norm(forward)
    right = np.array([1.0, 0, 0])
    spots = (np.array(points, float) - camera) @ np.column_stack([right, np.cross(forward, right), forward])
    return spots[:, :2] / spots[:, 2:] * 1200 + (np.array(SIZE) - 1) / 2


@pytest.mark.parametrize(("camera", "told"), [((24, -8, 62), None), ((24, 23, 62), 62)])
def test_a_model_on_a_hill_is_put_back_where_it_stands(camera, told):
    calibration = from_corners(seen_from(camera, [(*at, 0) for at in table_corners(48, 48)]), SIZE, (48, 48))
    [appears] = calibration.to_inches(seen_from(camera, [(44, 40, 3)]))
    assert np.linalg.norm(appears - (44, 40)) > 1
    assert viewpoint(calibration, told).lowered(*appears, 3) == pytest.approx((44, 40), abs=0.05)


def test_a_camera_straight_overhead_does_not_give_its_height_away():
    corners = seen_from((24, 23, 62), [(*at, 0) for at in table_corners(48, 48)])
    assert viewpoint(from_corners(corners, SIZE, (48, 48))) is None
