"""Accuracy on the sample frames, and speed against decoding alone and against OpenCV's ArUco detector."""

from collections import deque
from contextlib import closing
from functools import partial

import cv2

from calibration.top_view import TopView
from server.footage import Footage
from tests.benchmarks import seconds
from tests.running import SAMPLES
from tests.scoring import PICTURES, sample, score, sightings_in, truth
from vision.detection.detector import Detector
from vision.sources import open_source
from vision.tracking.watcher import Watcher

CLIP = str(SAMPLES / "clip.mp4")


def read_cold(picture, top_view):
    Detector().read(top_view.straighten(picture))


def pictures():
    aruco = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100))
    print("sample      clear  wrong  mm p95  deg p95  cold ms  x ArUco")
    for name in PICTURES:
        picture, calibration = sample(name)
        result = score(sightings_in(picture, calibration), truth(name)["models"])
        ours = seconds(partial(read_cold, picture, TopView(calibration)), 9)
        theirs = seconds(partial(aruco.detectMarkers, picture), 9)
        errors = f"{result.wrong:6} {result.position_mm:7.1f} {result.facing_deg:8.1f}"
        print(f"{name:10} {result.clear:6.1%} {errors} {1000 * ours:8.0f} {ours / theirs:8.1f}")


def decode():
    with closing(open_source(CLIP)) as source:
        deque(iter(source.read, None), 0)


def clip():
    with Footage(CLIP) as footage:
        calibration = footage.calibrate((48, 48), None)

    def follow():
        with Footage(CLIP) as footage:
            deque(footage.watch(Watcher(calibration)), 0)

    decoding, following = seconds(decode, 3), seconds(follow, 3)
    print(f"clip: decoding {decoding:.2f} s, following {following / decoding:.2f} times as long")


if __name__ == "__main__":
    pictures()
    clip()
