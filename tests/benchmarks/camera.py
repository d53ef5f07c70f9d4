"""Accuracy on the sample frames, and speed against decoding alone and against OpenCV's ArUco detector."""

import tempfile
import time
import urllib.request
from collections import Counter, deque
from contextlib import closing
from functools import partial

import cv2
import numpy as np

from calibration.top_view import TopView
from server.camera.expectations import expected_piece
from server.cli.footage import open_footage
from server.graveyard import graveyard
from tests.benchmarks import seconds
from tests.evening import FPS, Room
from tests.running import SAMPLES, eventually, running
from tests.scoring import PICTURES, sample, score, sightings_in, truth
from vision.detection.detector import Detector
from vision.pipeline import Pipeline
from vision.simulated import OPENING
from vision.sources import open_source
from vision.tracking.observation import NOTHING_EXPECTED, Expected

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
    with open_footage(CLIP) as footage:
        location = footage.find_table()

    def follow():
        with open_footage(CLIP) as footage:
            deque(footage.watch(location), 0)

    decoding, following = seconds(decode, 3), seconds(follow, 3)
    print(f"clip: decoding {decoding:.2f} s, following {following / decoding:.2f} times as long")


def a_minute_of_play():
    room, figures = Room(), iter(OPENING[8:20])
    for number in range(60 * FPS):
        if number % (5 * FPS) == 2 * FPS:
            figure = next(figures)
            room.carry(figure.marker, figure.x + (24 - figure.x) / 8, figure.y + (24 - figure.y) / 8)
        yield room.frame()


def terrain(name, frames):
    """What watching the demo's outlines adds to the CPU time of following these frames, with no decoding."""
    watching = Expected(terrain=tuple(map(expected_piece, graveyard().pieces)))
    pipelines, spent_s = [(NOTHING_EXPECTED, Pipeline()), (watching, watcher := Pipeline())], Counter()
    for frame in frames:
        pipelines.reverse()  # the second finds the frame in the processor's cache
        for expected, pipeline in pipelines:
            started = time.process_time()
            pipeline.take(frame, expected)
            spent_s[expected] += time.process_time() - started
    news, share = watcher.observation.terrain, spent_s[watching] / spent_s[NOTHING_EXPECTED] - 1
    print(f"{name}: watching {len(news)} pieces adds {share:.1%}, and doubts {sum(map(bool, news.values()))}")


def photo():
    """From sending the JPEG to having the orders, for a game's first photo and for a later one."""
    picture = cv2.resize(sample("standard")[0][:, 260:1700], (4032, 3024), interpolation=cv2.INTER_CUBIC)
    grain = np.random.default_rng(0).integers(0, 9, picture.shape, np.uint8)
    jpeg = cv2.imencode(".jpg", cv2.add(picture, grain), [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
    decoding = seconds(partial(cv2.imdecode, jpeg, cv2.IMREAD_COLOR), 3)
    with tempfile.TemporaryDirectory() as folder, running("serve", "--data", folder) as server:

        def send():
            urllib.request.urlopen(f"{server.url}api/photo", jpeg.tobytes()).close()
            eventually(lambda: (state := server.state())["orders"] and not state["planning"])

        first, later = seconds(send, 1), seconds(send, 5)
    print(f"12 megapixels: {first:.2f} s at first, then {later:.2f} s, or {later / decoding:.1f} decodings")


if __name__ == "__main__":
    pictures()
    clip()
    terrain("a minute of play", a_minute_of_play())
    with closing(open_source(CLIP)) as source:
        terrain("clip", iter(source.read, None))
    photo()
