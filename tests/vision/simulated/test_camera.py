"""The simulated frames go through the real calibration and detector."""

import math
import time
from dataclasses import replace

import numpy as np
import pytest

from calibration.fit import from_cards
from tests.scoring import pipeline_for
from vision.simulated import OPENING, Figure, Move, SimulatedCamera


def misses(camera, from_s):
    """How far off, in inches, each marker is read once the table has been still for a while."""
    picture = camera.frame_at(from_s).picture
    pipeline = pipeline_for(picture, from_cards(picture))
    for step in range(4):
        pipeline.take(camera.frame_at(from_s + step / 2))
    truth = {figure.marker: (figure.x, figure.y) for figure in camera.figures}
    return {
        seen.marker: math.dist((seen.x, seen.y), truth[seen.marker])
        for seen in pipeline.observation.sightings
    }


def test_the_cards_are_found_and_the_whole_opening_is_read():
    off = misses(SimulatedCamera(), 0)
    assert off.keys() == {figure.marker for figure in OPENING}
    assert max(off.values()) < 0.1


def test_a_carried_figure_ends_where_it_was_sent_and_is_read_there_even_in_the_copse():
    camera = SimulatedCamera()
    camera.carry([Move("Z26", ((6, 9), (9.5, 10.5)), 70)])
    camera.frame_at(1)
    assert camera.busy
    assert misses(camera, 3)["Z26"] < 0.1
    assert not camera.busy
    (zombie,) = (figure for figure in camera.figures if figure.marker == "Z26")
    assert math.dist((zombie.x, zombie.y), (9.5, 10.5)) < 0.05
    assert zombie.facing == pytest.approx(70, abs=2)


def test_the_seed_decides_the_noise_and_it_changes_from_frame_to_frame():
    camera, twin, other = (SimulatedCamera(seed=seed) for seed in (1, 1, 2))
    picture = camera.frame_at(0).picture
    assert picture.shape == (1080, 1920, 3)
    assert np.array_equal(picture, twin.frame_at(0).picture)
    assert not np.array_equal(picture, other.frame_at(0).picture)
    assert not np.array_equal(picture, camera.frame_at(0.1).picture)


def test_rearranging_calls_the_hands_off():
    camera, alone = SimulatedCamera(), (Figure("H1", 24, 24, 0),)
    camera.carry([Move("Z1", ((30, 30),), 0)])
    camera.rearrange(alone)
    camera.frame_at(5)
    assert camera.figures == alone
    with pytest.raises(ValueError, match="Z1"):
        camera.carry([Move("Z1", (), 0)])


def test_reading_keeps_to_the_frame_rate_until_the_camera_is_closed():
    camera, started_s = SimulatedCamera((), fps=10), time.monotonic()
    times_s = [camera.read().time_s for _ in range(4)]
    assert time.monotonic() - started_s >= 0.29
    assert min(np.diff(times_s)) >= 0.099
    camera.close()
    assert camera.read() is None


def test_a_tipped_figure_is_not_read_until_a_hand_stands_it_up():
    camera = SimulatedCamera([replace(figure, down=n % 2 == 1) for n, figure in enumerate(OPENING)])
    assert misses(camera, 0).keys() == {figure.marker for figure in OPENING[::2]}
    camera.carry([Move("H2", (), 40)])
    assert misses(camera, 6)["H2"] < 0.1


def test_a_held_figure_is_off_the_table_until_it_is_put_back_and_a_pocketed_one_for_good():
    camera = SimulatedCamera()
    camera.carry([Move("H1", (), 0, held_s=10), Move("Z1", (), 0, pocketed=True)])
    assert {figure.marker for figure in OPENING} - misses(camera, 4).keys() == {"H1", "Z1"}
    assert misses(camera, 14).keys() == {figure.marker for figure in OPENING} - {"Z1"}


def test_a_resting_arm_hides_a_figure_and_moves_none():
    camera = SimulatedCamera()
    camera.reach_across((29.4, 14), rest_s=5)
    assert "Z4" not in misses(camera, 2)
    assert "Z4" in misses(camera, 7)
    assert (camera.figures, camera.busy) == (OPENING, False)
