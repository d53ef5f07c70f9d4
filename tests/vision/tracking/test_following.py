import math
from dataclasses import replace
from itertools import chain

import cv2
import numpy as np
import pytest

from calibration.fit import from_cards
from tests.running import SAMPLES
from tests.scoring import pipeline_for, sample, score, truth
from vision.frames import Frame
from vision.simulated import OPENING, Move, SimulatedCamera, errands
from vision.sources import open_source
from vision.tracking.observation import Tracking
from vision.tracking.scanner import MarkerScanner

CLIP = truth("clip")


@pytest.fixture(scope="module")
def beliefs():
    source = open_source(str(SAMPLES / "clip.mp4"))
    first = source.read()
    pipeline = pipeline_for(first.picture, from_cards(first.picture))
    return [pipeline.take(frame).sightings for frame in chain([first], iter(source.read, None))]


def places(sightings):
    return {sighting.marker: (sighting.x, sighting.y) for sighting in sightings}


def test_a_second_after_every_arm_and_the_bump_each_model_is_where_it_belongs(beliefs):
    frames = CLIP["frames"]
    steady = [n for n in range(10, len(frames)) if not any(f["arm"] for f in frames[n - 10 : n + 1])]
    steady = [n for n in steady if not 0 <= n - CLIP["bump"] < 10]
    assert len(steady) > 40
    for number in steady:
        result = score(
            [s for s in beliefs[number] if s.seen], CLIP["states"][frames[number]["state"]]["models"]
        )
        assert (result.clear, result.wrong, result.position_mm < 2.5) == (1, 0, True), number


def test_a_model_that_nobody_touches_is_never_dropped_and_never_jitters(beliefs):
    poses = [{(m["id"], m["x"], m["y"], m["down"]) for m in state["models"]} for state in CLIP["states"]]
    untouched = {marker for marker, *_ in set.intersection(*poses)} & places(beliefs[0]).keys()
    assert any(not s.seen for sightings in beliefs for s in sightings if s.marker in untouched)
    for sightings in beliefs:
        assert all(math.dist(places(sightings)[m], places(beliefs[0])[m]) < 0.1 for m in untouched)


def test_a_removed_model_is_forgotten(beliefs):
    first, last = ({model["id"] for model in CLIP["states"][index]["models"]} for index in (0, -1))
    [removed] = first - last
    assert (removed in places(beliefs[0]), removed in places(beliefs[-1])) == (True, False)


def test_a_change_of_resolution_needs_no_new_calibration():
    picture, calibration = sample("standard")
    pipeline = pipeline_for(picture, calibration)
    pipeline.take(Frame(picture, 0))
    result = score(
        pipeline.take(Frame(cv2.resize(picture, (1280, 720), interpolation=cv2.INTER_AREA), 1)).sightings,
        truth("standard")["models"],
    )
    assert (result.clear, result.wrong) == (1, 0)


def test_a_covered_camera_holds_the_positions_and_recovers():
    picture, calibration = sample("standard")
    pipeline = pipeline_for(picture, calibration)
    before = places(pipeline.take(Frame(picture, 0)).sightings)
    for step in range(1, 40):
        held = pipeline.take(Frame(np.full_like(picture, 20), step / 10)).sightings
    assert (pipeline.observation.tracking, places(held)) == (Tracking.DARK, before)
    for step in range(40, 50):
        again = pipeline.take(Frame(picture, step / 10)).sightings
    assert (pipeline.observation.tracking, places(s for s in again if s.seen)) == (Tracking.VERIFIED, before)


class Table:
    def __init__(self, fps):
        self.camera, self.fps, self.now_s = SimulatedCamera(), fps, 0
        picture = self.camera.frame_at(0).picture
        self.pipeline = pipeline_for(picture, from_cards(picture))
        self.wait(0.5)

    def wait(self, seconds):
        for _ in range(round(seconds * self.fps)):
            self.now_s += 1 / self.fps
            self.pipeline.take(self.camera.frame_at(self.now_s))
        return places(self.pipeline.observation.sightings)


@pytest.mark.parametrize("fps", [5, 15, 30])
def test_ten_hands_move_ten_models_at_once(monkeypatch, fps):
    monkeypatch.setattr(errands, "HANDS", 10)
    monkeypatch.setattr(errands, "_STAGGER_S", 0)
    table = Table(fps)
    movers = [
        figure
        for figure in OPENING
        if figure.marker in {f"Z{n}" for n in (2, 3, 4, 9, 13, 15, 19, 24, 27, 32)}
    ]
    table.camera.carry(
        [Move(f.marker, ((f.x + (24 - f.x) / 12, f.y + (24 - f.y) / 12),), 90) for f in movers]
    )
    believed = table.wait(3)
    assert not table.camera.busy
    assert all(math.dist(believed[f.marker], (f.x, f.y)) < 0.1 for f in table.camera.figures)


def test_a_lifted_marker_is_found_again_when_it_is_put_back():
    table = Table(8)
    table.camera.rearrange(OPENING[1:])
    assert "H1" not in table.wait(3)
    table.camera.rearrange([replace(OPENING[0], x=22.9), *OPENING[1:]])
    assert table.wait(0.5)["H1"] == pytest.approx((22.9, OPENING[0].y), abs=0.1)


def test_a_fast_camera_is_read_ten_times_a_second(monkeypatch):
    table, times = Table(30), []
    monkeypatch.setattr(MarkerScanner, "scan", lambda _, frame, expected: times.append(frame.time_s))
    table.wait(2)
    assert np.diff(times) == pytest.approx([0.1] * 19)
