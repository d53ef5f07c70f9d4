"""A picture that goes soft for a while loses no marker for good, and invents none."""

import cv2
import numpy as np

from calibration.top_view import top_view
from tests.scoring import pipeline_for, sample, score, sightings_in, truth
from vision.detection.collars import Reads
from vision.detection.detector import Detector
from vision.frames import Frame
from vision.tracking.scanner import MarkerScanner

PICTURE, CALIBRATION = sample("720p")
FPS = 10


def film(blurs):
    pipeline = pipeline_for(PICTURE, CALIBRATION)
    for number, blur in enumerate(blurs):
        picture = cv2.GaussianBlur(PICTURE, (0, 0), blur) if blur else PICTURE
        yield [each for each in pipeline.take(Frame(picture, number / FPS)).sightings if each.seen]


def test_markers_that_were_missed_out_of_focus_are_read_as_soon_as_it_is_back():
    at_first, *_, at_last = film([2.6, 2.2, 1.8, 1.4, 1, 0.6, 0, 0, 0])
    models = truth("720p")["models"]
    assert len(at_first) < len(at_last) - 5
    assert score(at_last, models).clear >= 0.97


def test_a_picture_that_stays_as_sharp_is_read_once(monkeypatch):
    scans, accept = [], MarkerScanner.accept
    monkeypatch.setattr(MarkerScanner, "accept", lambda *args: (scans.append(1), accept(*args)))
    list(film([0, 0, 0.4, 0, 0.4, 0, 0]))
    assert len(scans) == 1


def test_a_read_on_a_corner_card_is_dropped_and_one_on_a_collar_there_is_kept(monkeypatch):
    on_card = np.array([(1.5, 46.4)])
    read = Reads(np.array([0]), top_view(CALIBRATION).to_pixels(on_card), np.zeros(1))
    monkeypatch.setattr(Detector, "read", lambda *_, **__: read)
    bluish = cv2.multiply(cv2.GaussianBlur(PICTURE, (0, 0), 1), (1.1, 0.9, 0.8, 0))
    assert sightings_in(bluish, CALIBRATION) == ()

    model = max(truth("720p")["models"], key=lambda model: model["visible"])
    collar, (x, y) = CALIBRATION.to_pixels(np.array([(model["x"], model["y"]), *on_card])).round().astype(int)
    bluish[y - 15 : y + 16, x - 15 : x + 16] = cv2.getRectSubPix(bluish, (31, 31), collar.tolist())
    assert len(sightings_in(bluish, CALIBRATION)) == 1
