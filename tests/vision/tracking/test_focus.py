"""A picture that goes soft for a while loses no marker for good, and invents none."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.top_view import top_view
from tests.scoring import pale, pipeline_for, sample, sightings_in, truth
from vision.detection.collars import Reads
from vision.detection.detector import Detector
from vision.detection.search import Search
from vision.frames import Frame
from vision.kit.codes import MARKERS
from vision.tracking import scanner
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


class MisreadingCamera:
    """In the frames that it is told to, one marker is read as another, which is not on the table."""

    TRUE, WRONG = MARKERS[0].id, MARKERS[-1].id

    def __init__(self, monkeypatch):
        self.pipeline, self.frames, self.misreads = pipeline_for(PICTURE, CALIBRATION), 0, False
        finish = Search.finish

        def misreading(*args, **options):
            reads = finish(*args, **options)
            is_misread = (reads.markers == 0) & self.misreads
            return replace(reads, markers=np.where(is_misread, len(MARKERS) - 1, reads.markers))

        monkeypatch.setattr(Search, "finish", misreading)
        monkeypatch.setattr(scanner, "SCAN_ANYWAY_S", 0)

    def show(self, blur=0, *, misread=False, seconds=0.3):
        """Which of the two markers are listed in the frame that comes so much later."""
        self.misreads, self.frames = misread, self.frames + round(seconds * FPS)
        picture = cv2.GaussianBlur(PICTURE, (0, 0), blur) if blur else PICTURE
        sightings = self.pipeline.take(Frame(picture, self.frames / FPS, self.frames)).sightings
        return {each.marker for each in sightings} & {self.TRUE, self.WRONG}


def test_a_misread_while_the_focus_hunts_is_never_listed(monkeypatch):
    camera = MisreadingCamera(monkeypatch)
    listed = [camera.show(), camera.show(1.5, misread=True), camera.show(1.5, misread=True), camera.show()]
    assert listed == [{camera.TRUE}] * 4


def test_a_picture_that_stays_soft_is_believed_again(monkeypatch):
    camera = MisreadingCamera(monkeypatch)
    camera.show(misread=True)
    assert camera.TRUE not in camera.show(1.5)
    assert camera.TRUE in camera.show(1.5, seconds=2)


@pytest.mark.parametrize(("misreads", "stays"), [(1, False), (2, True)])
def test_a_marker_that_was_read_only_once_gives_way_to_one_read_on_its_spot(monkeypatch, misreads, stays):
    camera = MisreadingCamera(monkeypatch)
    for _ in range(misreads):
        assert camera.show(misread=True) == {camera.WRONG}
    listed = camera.show()
    assert (camera.TRUE in listed, camera.WRONG in listed) == (True, stays)


def test_a_marker_that_is_read_again_takes_its_spot_back_from_a_misread(monkeypatch):
    camera = MisreadingCamera(monkeypatch)
    for misread in False, False, True:
        camera.show(misread=misread)
    assert camera.show() == {camera.TRUE}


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
