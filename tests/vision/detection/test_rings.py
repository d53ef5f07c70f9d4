import cv2
import numpy as np
import pytest

from calibration.model import from_corners
from tests.scoring import pipeline_for
from vision.detection.rings import Rings, colour_at
from vision.frames import Frame

PX = 21
CALIBRATION = from_corners(
    np.array([(0, 20), (30, 20), (30, 0), (0, 0)]) * float(PX), (30 * PX, 20 * PX), (30, 20)
)
RED, BLUE = (50, 40, 200), (210, 120, 30)


def table(*rings):
    """Grass, with a blot and a stripe in the rings' own colours."""
    picture = (
        np.random.default_rng(0).normal((60, 120, 80), 9, (20 * PX, 30 * PX, 3)).clip(0, 255).astype(np.uint8)
    )
    cv2.circle(picture, (3 * PX, 3 * PX), 14, RED, cv2.FILLED)
    cv2.line(picture, (0, PX), (30 * PX, 2 * PX), BLUE, 3)
    for colour, x, y in rings:
        centre = round(x * PX), round((20 - y) * PX)
        cv2.circle(picture, centre, 13, colour, 3, cv2.LINE_AA)
        cv2.line(picture, centre, (centre[0] + 18, centre[1]), (30, 30, 30), 7)  # a figure leans over it
    return cv2.GaussianBlur(picture, (0, 0), 0.7)


@pytest.fixture
def pipeline():
    picture = table((RED, 10, 10), (BLUE, 20, 10))
    taps = ("zombie", (10 * PX - 13, 10 * PX)), ("hero", (20 * PX - 12, 10 * PX))
    return pipeline_for(
        picture, CALIBRATION, Rings(colours=[(side, colour_at(picture, pixel)) for side, pixel in taps])
    )


def believed(pipeline, time_s, *rings):
    for step in range(4):
        sightings = pipeline.take(Frame(table(*rings), time_s + step / 10)).sightings
    return {s.marker: (round(s.x, 1), round(s.y, 1)) for s in sightings}


def test_rings_are_found_by_colour_and_shape(pipeline):
    assert believed(pipeline, 0, (RED, 10, 10), (BLUE, 20, 10)) == {"Z1": (10, 10), "H1": (20, 10)}


def test_a_ring_that_moves_past_another_keeps_its_name_and_faces_the_way_it_went(pipeline):
    before = believed(pipeline, 0, (RED, 10, 10), (RED, 13, 10))
    mover, stayer = sorted(before, key=before.get)
    assert believed(pipeline, 1, (RED, 16, 10), (RED, 13, 10)) == {mover: (16, 10), stayer: (13, 10)}
    assert next(s.facing for s in pipeline.observation.sightings if s.marker == mover) == pytest.approx(
        90, abs=2
    )


def found(pipeline, picture):
    return [(s.x, s.y) for s in pipeline.take(Frame(cv2.GaussianBlur(picture, (0, 0), 0.7), 0)).sightings]


@pytest.mark.parametrize("hidden", [[(0, 180)], [(50, 230)], [(200, 380)], [(0, 90), (150, 230)]])
def test_a_ring_half_hidden_by_its_figure_is_found_in_its_place(pipeline, hidden):
    picture, centre = table(), (10 * PX, 10 * PX)
    cv2.circle(picture, centre, 13, RED, 2, cv2.LINE_AA)
    for start, end in hidden:
        cv2.ellipse(picture, centre, (20, 20), 0, start, end, (30, 30, 30), cv2.FILLED)
    assert found(pipeline, picture) == [pytest.approx((10, 10), abs=0.1)]


def test_corners_and_bends_in_the_rings_colour_are_not_half_rings(pipeline):
    picture = table()
    for column, half in enumerate(range(9, 17), start=1):
        x = column * 70
        bracket = [(x + half, 150 - half), (x - half, 150 - half), (x - half, 150 + half)]
        fork = [(x + 20, 230 - half), (x - 20, 230), (x + 20, 230 + half)]
        cv2.polylines(picture, np.array([bracket, fork]), False, RED, 2, cv2.LINE_AA)
        cv2.ellipse(picture, (x, 310), (half, half), 0, 0, 90, RED, 2, cv2.LINE_AA)
    assert found(pipeline, picture) == []
