"""The lens, when the corners are set by hand."""

import cv2
import numpy as np
import pytest

from calibration.edges import from_corners_and_edges
from calibration.model import from_corners
from server.cli.footage import open_footage
from tests.running import SAMPLES
from tests.scoring import sample, truth
from vision.frames import Frame
from vision.pipeline import Pipeline

TABLE = 48, 48
PLACES = np.mgrid[0:49:6, 0:49:6].reshape(2, -1).T
CORNERS = np.array(truth("wide-lens")["corners"])


def error_in(calibration, name="wide-lens"):
    return np.linalg.norm(calibration.to_inches(sample(name)[1].to_pixels(PLACES)) - PLACES, axis=1).max()


@pytest.mark.parametrize("name", ["wide-lens", "tilted", "720p"])
def test_the_edges_give_the_lens(name):
    calibration = from_corners_and_edges(sample(name)[0], np.array(truth(name)["corners"]), TABLE)
    assert calibration.by_hand
    assert calibration.barrel != 0
    assert error_in(calibration, name) < 0.15


def test_corners_that_a_finger_missed_still_give_the_lens():
    picture, by_cards = sample("wide-lens")
    missed = CORNERS + np.array([(6, -5), (-4, -6), (5, 6), (7, -3)])
    assert from_corners_and_edges(picture, missed, TABLE).barrel == pytest.approx(by_cards.barrel, abs=0.02)


@pytest.mark.parametrize("barrel", [0, -0.1])
def test_corners_on_no_edge_leave_the_lens_as_it_was(barrel):
    picture = sample("wide-lens")[0]
    earlier = from_corners(CORNERS, (1920, 1080), TABLE, barrel)
    inside = CORNERS + 0.4 * (CORNERS.mean(0) - CORNERS)
    assert from_corners_and_edges(picture, inside, TABLE, earlier).barrel == barrel


def test_one_crooked_edge_is_not_taken_for_a_lens():
    mat = np.array([(500, 1000), (950, 1030), (1400, 1000), (1400, 100), (500, 100)])
    picture = cv2.fillPoly(np.zeros((1080, 1920, 3), np.uint8), [mat], (60, 140, 60))
    assert abs(from_corners_and_edges(picture, np.delete(mat, 1, axis=0), TABLE).barrel) < 0.02


def test_corners_that_are_kept_keep_their_lens():
    picture, by_cards = sample("wide-lens")
    assert (
        from_corners_and_edges(picture, np.array(by_cards.corners), TABLE, by_cards).barrel == by_cards.barrel
    )


def test_the_page_and_the_command_line_both_correct_the_lens():
    pipeline = Pipeline()
    pipeline.calibrate(Frame(sample("wide-lens")[0], 0), CORNERS.tolist())
    assert error_in(pipeline.location.calibration) < 0.15
    with open_footage(str(SAMPLES / "wide-lens.jpg"), corners=CORNERS.tolist()) as footage:
        location = footage.find_table()
    assert error_in(location.calibration) < 0.15
