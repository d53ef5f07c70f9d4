"""A picture that goes soft for a while loses no marker for good, and invents none."""

import cv2
import numpy as np
import pytest

from calibration.top_view import top_view
from tests.scoring import pale, pipeline_for, sample, sightings_in, truth
from vision.detection.collars import Reads
from vision.detection.detector import Detector
from vision.frames import Frame
from vision.tracking.scanner import MarkerScanner

PICTURE, CALIBRATION = sample("720p")
FPS = 10


@pytest.mark.parametrize(
    ("blurs", "read_whole"),
    [([1.5, 1.1, 0.7, 0, 0, 0, 0], [0, 4]), ([0, 0, 0.4, 0, 0.4, 0, 0], [0])],
    ids=["hunting", "steady"],
)
def test_the_table_is_read_again_as_soon_as_the_focus_is_back(monkeypatch, blurs, read_whole):
    numbers, accept = [], MarkerScanner.accept

    def noting(scanner, scan, frame, tears):
        if scan.is_whole:
            numbers.append(frame.number)
        accept(scanner, scan, frame, tears)

    monkeypatch.setattr(MarkerScanner, "accept", noting)
    sharp = pale("720p", 0.5)
    pipeline = pipeline_for(sharp, CALIBRATION)
    for number, blur in enumerate(blurs):
        pipeline.take(Frame(cv2.GaussianBlur(sharp, (0, 0), blur) if blur else sharp, number / FPS, number))
    assert numbers == read_whole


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
