"""A noisy camera's frames are averaged where the table is still."""

import math

import cv2
import numpy as np
import pytest

from tests.scoring import pale, pipeline_for, sample, score, truth
from vision.detection import detector
from vision.frames import Frame
from vision.tracking.averaging import Averager

PICTURE, CALIBRATION = sample("720p")
MODELS = truth("720p")["models"]
FPS = 10


class NoisyCamera:
    def __init__(self, levels):
        self.chance, self.frames = np.random.default_rng(0), 0
        self.grain = self.chance.normal(0, levels, np.add(PICTURE.shape, (200, 200, 0))).astype(np.int16)
        self.pipeline = pipeline_for(PICTURE, CALIBRATION)

    def show(self, picture, seconds):
        for _ in range(round(seconds * FPS)):
            (top, left), (height, width) = self.chance.integers(200, size=2), picture.shape[:2]
            noisy = cv2.add(picture, self.grain[top : top + height, left : left + width], dtype=cv2.CV_8U)
            self.pipeline.take(Frame(noisy, self.frames / FPS))
            self.frames += 1
        return [sighting for sighting in self.pipeline.observation.sightings if sighting.seen]


@pytest.fixture
def averaged(monkeypatch):
    """The times of the frames that went into an average."""
    times, add = [], Averager._add
    monkeypatch.setattr(Averager, "_add", lambda self, frame: (times.append(frame.time_s), add(self, frame)))
    return times


def test_markers_lost_in_noise_are_read_within_three_seconds():
    camera, picture = NoisyCamera(16), pale("720p", 0.5)
    at_first = camera.show(picture, 0.1)
    later = camera.show(picture, 2.9)
    result = score(later, MODELS)
    assert len(later) >= len(at_first) + 5
    assert result.clear >= 0.9
    assert result.wrong == 0


def test_a_move_shows_at_once_and_the_average_does_not_take_it_back(averaged):
    model = max(MODELS, key=lambda model: model["visible"])
    x, y = CALIBRATION.to_pixels(np.array([(model["x"], model["y"])]))[0].round().astype(int)
    moved = PICTURE.copy()
    moved[y - 20 : y + 20, x - 20 : x + 20] = PICTURE[y - 20 : y + 20, x - 26 : x + 14]
    target = CALIBRATION.to_inches(np.array([(x + 6.0, y)]))[0]
    camera = NoisyCamera(8)
    camera.show(PICTURE, 1)
    assert len(averaged) > 6
    camera.show(moved, 0.2)
    for _ in range(8):
        [sighting] = (each for each in camera.show(moved, 0.1) if each.marker == model["id"])
        assert math.dist((sighting.x, sighting.y), target) < 0.15


def test_a_torn_frame_is_left_out_of_the_average(averaged):
    torn = PICTURE.copy()
    torn[320:368] = np.roll(PICTURE[320:368], 16, axis=1)
    camera = NoisyCamera(8)
    for picture, seconds in (PICTURE, 0.5), (torn, 0.2), (PICTURE, 0.2):
        camera.show(picture, seconds)
    assert [time_s for time_s in averaged if time_s > 0.35] == [0.4, 0.7, 0.8]


def test_a_quiet_camera_is_not_averaged(averaged):
    NoisyCamera(2).show(PICTURE, 0.5)
    assert averaged == []


def test_a_busy_empty_table_is_not_looked_at_hard_at_every_change(monkeypatch):
    looks, hard_look = [], detector.hard_look
    monkeypatch.setattr(detector, "hard_look", lambda *args: (looks.append(1), hard_look(*args))[1])
    picture, calibration = sample("empty")
    pipeline = pipeline_for(picture, calibration)
    for step in range(14):
        die = cv2.circle(picture.copy(), (800 + 30 * (step // 2), 500), 20, (255, 255, 255), cv2.FILLED)
        pipeline.take(Frame(die, step / 2))
    assert len(looks) == 2
