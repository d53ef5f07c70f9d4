"""The pipeline under a camera whose stand sways, on the simulated table."""

import math
from contextlib import closing

import numpy as np
import pytest

from calibration.sway import SwayGauge
from server.cli.examination import examine_footage
from server.cli.footage import open_footage
from tests.evening import FPS, Room, apart
from vision.frames import Frame
from vision.pipeline import Pipeline
from vision.pipeline.diagnosis import diagnose
from vision.recorder import Recorder
from vision.tracking.observation import Shows, Tracking


class Boom(Room):
    """The camera swings by `sway_px` either way about `rest_px`, and rolls a little as it does."""

    def __init__(self, sway_px=0):
        super().__init__()
        self.pipeline, self.sway_px, self.rest_px = Pipeline(), sway_px, 0

    def frame(self):
        swing, nod = self.sway_px * np.sin(2 * np.pi * 2.3 * self.now_s + np.array([0.8, 2.5]))
        self.knock(self.rest_px + 0.7 * swing, 0.7 * nod, 0.02 * swing)
        return super().frame()

    def watch(self, seconds):
        return [self.pipeline.take(self.frame()) for _ in range(round(seconds * FPS))]

    def worst_miss(self, observation):
        seen = {each.marker: each for each in observation.sightings if each.seen}
        return max(apart(seen[m], figure) if m in seen else math.inf for m, figure in self.figures.items())

    def is_said_to_shake(self):
        return any("shakes" in str(finding) for finding in diagnose(self.pipeline, self.frame()))


def places(observation):
    return {each.marker: (each.x, each.y) for each in observation.sightings}


def test_the_table_is_found_and_a_move_is_followed_under_a_swaying_camera():
    boom = Boom(4)
    assert boom.worst_miss(boom.watch(0.5)[-1]) < 0.2
    boom.put("Z4", 28, 13)
    observations = boom.watch(2)
    assert {each.tracking for each in observations} == {Tracking.VERIFIED}
    assert boom.worst_miss(observations[FPS // 2]) < 0.2
    assert not boom.is_said_to_shake()


def test_sway_is_no_movement_and_changes_the_look_of_no_place():
    boom = Boom()
    boom.watch(1)
    boom.lift("Z4")
    before = boom.watch(2)[-1]
    assert {marker: each.shows for marker, each in before.absences.items()} == {"Z4": Shows.MAT}
    boom.sway_px = 5
    for each in boom.watch(2):
        assert (each.still_since_s, each.absences) == (before.still_since_s, before.absences)
        assert each.sightings == before.sightings


def test_a_camera_that_comes_to_rest_a_little_aside_gets_its_corners_anew():
    boom = Boom()
    before = boom.watch(1)[-1]
    boom.rest_px = 6
    observations = boom.watch(3)
    assert all((each.tracking, places(each)) == (Tracking.VERIFIED, places(before)) for each in observations)
    shift = np.subtract(observations[-1].calibration.corners, before.calibration.corners)
    assert np.abs(shift - (6, 0)).max() < 0.5


@pytest.mark.parametrize("mishap", ["knock", "tears"])
def test_a_mishap_to_a_swaying_camera_moves_nobody_and_is_not_called_shaking(mishap):
    boom = Boom(3)
    before = boom.watch(0.5)[-1]
    boom.cards, boom.rest_px, boom.tearing = False, 30 * (mishap == "knock"), mishap == "tears"
    observations = boom.watch(2)
    assert not boom.is_said_to_shake()
    boom.tearing = False
    observations += boom.watch(1)
    assert all(places(each) == places(before) for each in observations)
    assert boom.worst_miss(observations[-1]) < 0.2


def test_too_much_shaking_moves_nobody_and_is_named_until_it_ends():
    boom = Boom()
    before = boom.watch(0.5)[-1]
    boom.sway_px = 20
    assert all(places(each) == places(before) for each in boom.watch(2))
    assert boom.is_said_to_shake()
    boom.sway_px = 0
    boom.watch(3)
    assert not boom.is_said_to_shake()


@pytest.mark.parametrize(("hertz", "lag"), [(2.3, np.pi / 2), (10 / 3, 0)], ids=["in a circle", "in step"])
def test_a_fast_camera_that_shakes_is_named(hertz, lag):
    """The second swing is caught in the middle by one in three of the frames that are read."""
    boom = Boom()
    boom.watch(0.5)
    still = boom.frame()
    for number in range(60):
        across, down = 12 * np.sin(2 * np.pi * hertz * number / 30 + np.array([0, lag]))
        picture = np.roll(still.picture, (round(down), round(across)), (0, 1))
        boom.pipeline.take(Frame(picture, still.time_s + number / 30))
    assert boom.pipeline.stand.shakes_too_much


def test_a_camera_that_swings_too_far_for_the_table_to_be_found_is_told_so():
    observation = Boom(60).watch(2)[-1]
    assert (observation.tracking, "steady the camera" in str(observation.fault)) == (Tracking.NOT_FOUND, True)


@pytest.mark.parametrize(("sway_px", "verdict"), [(3, "There is nothing to fix."), (12, "The camera shakes")])
def test_the_doctor_tells_too_much_shaking_from_a_sway(tmp_path, sway_px, verdict):
    boom, film = Boom(sway_px), tmp_path / "boom.avi"
    with closing(Recorder(film, FPS)) as recorder:
        for _ in range(2 * FPS):
            recorder.add(boom.frame())
    with open_footage(str(film)) as footage:
        found, said = examine_footage(footage)
    assert f"{len(boom.figures)} markers are read" in found
    assert said.startswith(verdict)


@pytest.mark.parametrize("sway_px", [2, 5])
def test_a_resting_camera_is_seldom_measured_and_yet_its_first_swing_is_undone(sway_px, monkeypatch):
    boom = Boom()
    boom.watch(2.5)
    measured, measure = [], SwayGauge.measure
    monkeypatch.setattr(SwayGauge, "measure", lambda *args: measured.append(1) or measure(*args))
    before = boom.watch(1)[-1]
    assert len(measured) < FPS / 2
    boom.sway_px = sway_px
    for each in boom.watch(1):
        assert places(each) == places(before)
        assert (each.still_since_s, each.absences) == (before.still_since_s, before.absences)
    assert boom.worst_miss(each) < 0.2
