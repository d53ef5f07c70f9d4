import cv2
import numpy as np
import pytest

from calibration.fit import from_cards
from calibration.top_view import PX_PER_INCH, TopView
from tests.scoring import PICTURES, sample, score, sightings_in, truth
from vision.detection.detector import Detector
from vision.kit.codes import MARKERS


@pytest.mark.parametrize("name", PICTURES)
def test_markers_are_read_and_never_misread(name):
    result = score(sightings_in(*sample(name)), truth(name)["models"])
    assert result.clear >= (0.99 if name == "standard" else 0.96)
    assert result.wrong == 0
    assert result.position_mm <= (2 if name == "standard" else 3)
    assert result.facing_deg <= 3


def test_clutter_in_the_markers_colours_is_no_marker():
    assert sightings_in(*sample("empty")) == ()


def test_a_picture_at_a_quarter_of_the_light_is_read():
    picture = (sample("standard")[0] * 0.25 ** (1 / 2.2)).astype(np.uint8)
    result = score(sightings_in(picture, from_cards(picture)), truth("standard")["models"])
    assert (result.clear >= 0.98, result.wrong) == (True, 0)


def share_read(change):
    """Of the standard sample's clear markers, after a change to its top view."""
    picture, calibration = sample("standard")
    top_view, models = TopView(calibration), truth("standard")["models"]
    places = top_view.to_pixels(np.array([(model["x"], model["y"]) for model in models]))
    read = {
        MARKERS[index].id for index in Detector().read(change(top_view.straighten(picture), places)).markers
    }
    return np.mean([model["id"] in read for model in models if model["visible"] >= 0.5])


@pytest.mark.parametrize("scale", [0.9, 1.05])
def test_a_print_of_slightly_the_wrong_size_is_read(scale):
    assert share_read(lambda view, _: cv2.resize(view, None, fx=scale, fy=scale)) >= 0.97


def test_markers_are_read_round_32_mm_bases():
    def with_bases(view, places):
        for place in (16 * places).round().astype(int).tolist():
            cv2.circle(
                view, place, round(16 * 16 / 25.4 * PX_PER_INCH), (35, 45, 50), cv2.FILLED, cv2.LINE_AA, 4
            )
        return view

    assert share_read(with_bases) >= 0.95
