import cv2
import numpy as np
import pytest

from calibration.arrays import MM_PER_INCH
from vision.simulated import Mount, SimulatedCamera, SimulatedProjector
from vision.simulated.lens import project

PAGE = 1280, 720
BLACK = np.zeros(PAGE[::-1], np.uint8)


def added(projector, page, times=(0,)):
    """What the projector adds to each frame."""
    lit, plain = SimulatedCamera(projector=projector), SimulatedCamera()
    projector.show(page)
    return [cv2.subtract(lit.frame_at(s).picture, plain.frame_at(s).picture) for s in times]


def miss_px(mount, spot):
    """How far from a spot on the table the camera sees a dot that was aimed at it."""
    projector = SimulatedProjector(mount, black_level=0)
    centre = projector.alignment.to_page(np.array(spot), (48, 48)) * PAGE
    (light,) = added(projector, cv2.circle(BLACK.copy(), centre.astype(int).tolist(), 3, 255, cv2.FILLED))
    seen = np.argwhere(light.max(2) > 20).mean(0)[::-1]
    return np.linalg.norm(seen - project(np.array([*spot, 0]) * MM_PER_INCH))


@pytest.mark.parametrize("mount", [Mount(), Mount(at=(70, 20, 60), turn=115, mirrored=True)])
def test_a_dot_lands_where_it_was_aimed_unless_a_roof_is_in_the_way(mount):
    assert miss_px(mount, (30, 15)) < 2
    assert miss_px(mount, (10.2, 35.4)) > 15


def test_the_chapel_casts_a_shadow():
    (light,) = added(SimulatedProjector(Mount(at=(10, 90, 50), aim=(10, 30))), BLACK + 255)
    behind, beyond = project(np.array([(10, 31, 0), (15, 23, 0)]) * MM_PER_INCH).astype(int)
    assert light[behind[1], behind[0]].max() == 0
    assert light[beyond[1], beyond[0]].max() > 30


def test_the_light_comes_late_and_even_black_is_grey():
    early, late = added(SimulatedProjector(lag_s=2, black_level=0.1), BLACK, times=(0, 2))
    assert not early.any()
    assert 4 < late[300:800, 700:1200].mean() < 20


def test_bands_roll_through_the_light():
    first, second = added(SimulatedProjector(banding=0.3), BLACK + 128, times=(0, 0.2))
    assert cv2.absdiff(first, second)[300:800, 700:1200].mean() > 8
