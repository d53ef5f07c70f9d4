"""Finding the table again never turns the models against the terrain."""

from contextlib import closing

import numpy as np
import pytest

from tests.evening import Evening, apart, hill
from tests.server.camera.test_view import forget_the_view, set_corners


def has_the_rooms_north(evening):
    return np.abs(evening.camera["corners"] - evening.room.corners).max() < 2


@pytest.mark.parametrize("quarters", [1, 2])
def test_corners_in_another_order_turn_no_model(evening, quarters):
    before = evening.models
    set_corners(evening, np.roll(evening.room.corners, quarters, axis=0))
    assert evening.wait().disturbed_since(before) == set()
    assert has_the_rooms_north(evening)


def test_the_markers_tell_north_when_the_camera_has_turned_and_no_view_is_saved(evening):
    evening.close()
    forget_the_view(evening.folder)
    evening.room.cards = False
    evening.room.knock(60, 0, 90, 0.9)
    evening.start()
    set_corners(evening.wait(0.25), np.roll(evening.room.corners, -1, axis=0))
    assert has_the_rooms_north(evening)


@pytest.fixture
def setting_up(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        yield evening.wait()


def add_a_hill(evening):
    assert evening.page.do("lay_out", layout={"pieces": [hill(10, 10, 0)]}).status_code == 200


def test_the_saved_view_tells_north_on_a_table_with_no_models(setting_up):
    add_a_hill(setting_up)
    for marker in setting_up.room.figures:
        setting_up.room.lift(marker)
    setting_up.room.knock(60, 0, 90, 0.9)
    set_corners(setting_up.wait(1 / 8), np.roll(setting_up.room.corners, 1, axis=0))
    assert has_the_rooms_north(setting_up)


def test_north_is_free_until_there_is_terrain_and_then_the_cards_cannot_turn_it(setting_up):
    set_corners(setting_up, np.roll(setting_up.room.corners, 1, axis=0))
    assert not has_the_rooms_north(setting_up)
    add_a_hill(setting_up)
    before = setting_up.wait().models
    refusal = setting_up.page.post("/api/calibration", json={"corners": None}).json
    assert "south-west card" in refusal["error"]
    assert setting_up.wait().disturbed_since(before) == set()


def test_north_is_turned_when_that_is_what_is_asked_for(evening):
    old = evening.models["Z1"]
    turned = np.roll(evening.room.corners, -1, axis=0).tolist()
    evening.companion.evening.rig.in_use().calibrate(turned, may_turn=True)
    assert apart(evening.wait().models["Z1"], {"x": old["y"], "y": 48 - old["x"]}) < 0.3
