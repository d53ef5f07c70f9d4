"""In a blurred picture, a half-hidden collar is named by the half that shows, or not at all."""

import cv2
import numpy as np

from calibration.top_view import TopView
from tests.scoring import sample, truth
from tests.vision.detection.test_rough import smeared, view_of
from vision.detection.detector import Detector
from vision.kit.codes import MARKERS

LEAVES = 40, 90, 50


def names_read(hidden_deg, seed):
    """With so much of many collars hidden: the share of those that is read, and the number of misreads."""
    picture, calibration = sample("standard")
    chance, top, view = np.random.default_rng(seed), TopView(calibration), view_of(picture)
    models = truth("standard")["models"]
    places = {model["id"]: top.to_pixels(np.array([model["x"], model["y"]])) for model in models}
    hidden = [model["id"] for model in models if model["visible"] > 0.8][::2]
    for name in hidden:
        middle = places[name].round().astype(int).tolist()
        cv2.ellipse(view, middle, (26, 26), chance.uniform(0, 360), 0, hidden_deg, LEAVES, cv2.FILLED)
    reads = Detector().read(smeared(view))
    at = {MARKERS[marker].id: place for marker, place in zip(reads.markers, reads.places, strict=True)}
    right = {name for name in at.keys() & places.keys() if np.linalg.norm(at[name] - places[name]) < 12}
    return len(right.intersection(hidden)) / len(hidden), len(at) - len(right)


def test_most_collars_are_read_with_six_slots_hidden():
    shares, misreads = zip(*(names_read(150, seed) for seed in range(3)), strict=True)
    assert np.mean(shares) > 0.5
    assert misreads == (0, 0, 0)


def test_too_short_an_arc_is_given_no_wrong_name():
    assert [names_read(220, seed)[1] for seed in range(2)] == [0, 0]
