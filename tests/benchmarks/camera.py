"""Accuracy on the sample frames, and speed against decoding alone and against OpenCV's ArUco detector.

`--beside DIR` goes on to give another checkout's figures for pictures and the clip.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter, deque
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from calibration.top_view import TopView
from server.camera.expectations import expected_piece
from server.cli.footage import open_footage
from server.graveyard import graveyard
from tests.benchmarks import seconds
from tests.running import SAMPLES, eventually, running
from tests.scoring import PICTURES, sample, score, sightings_in, truth
from vision.detection.detector import Detector
from vision.pipeline import Pipeline
from vision.recorder import Recorder
from vision.simulated import OPENING, Move, SimulatedCamera
from vision.sources import open_source
from vision.tracking.observation import NOTHING_EXPECTED, Expected

CLIP = str(SAMPLES / "clip.mp4")


def read_cold(picture, top_view):
    Detector().read(top_view.straighten(picture))


def in_turn(works, repeats):
    """Each work's median time, by the clock and of the processor. They take turns, to be slowed alike."""

    def spent(work):
        started = time.perf_counter(), time.process_time()
        work()
        return np.subtract((time.perf_counter(), time.process_time()), started)

    return np.median([[spent(work) for work in works] for _ in range(repeats)], axis=0)


def pictures():
    aruco = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_100))
    print("sample      clear  wrong  mm p95  deg p95  cold ms  x ArUco  x its CPU")
    for name in PICTURES:
        picture, calibration = sample(name)
        result = score(sightings_in(picture, calibration), truth(name)["models"])
        works = partial(read_cold, picture, TopView(calibration)), partial(aruco.detectMarkers, picture)
        ours, theirs = in_turn(works, 15)
        by_clock, by_cpu = ours / theirs
        errors = f"{result.wrong:6} {result.position_mm:7.1f} {result.facing_deg:8.1f}"
        print(f"{name:10} {result.clear:6.1%} {errors} {1000 * ours[0]:8.0f} {by_clock:8.1f} {by_cpu:10.1f}")


def decode(video=CLIP):
    with closing(open_source(video)) as source:
        deque(iter(source.read, None), 0)


def clip(video=CLIP):
    with open_footage(video) as footage:
        location = footage.find_table()

    def follow():
        with open_footage(video) as footage:
            deque(footage.watch(location), 0)

    decoding, following = in_turn((partial(decode, video), follow), 5)
    by_clock, by_cpu = following / decoding
    ratios = f"following {by_clock:.2f} times as long, {by_cpu:.2f} in CPU"
    print(f"{Path(video).name}: decoding {decoding[0]:.2f} s, {ratios}")


def a_minute_of_play(fps):
    """On the demo's table, where a hand moves a model every five seconds."""
    camera, figures = SimulatedCamera(), iter(OPENING[8:20])
    for number in range(60 * fps):
        if number % (5 * fps) == 2 * fps:
            figure = next(figures)
            inward = figure.x + (24 - figure.x) / 8, figure.y + (24 - figure.y) / 8
            camera.carry([Move(figure.marker, (inward,), figure.facing)])
        yield camera.frame_at(number / fps)


def film_of_play(fps):
    with tempfile.TemporaryDirectory() as folder:
        with closing(Recorder(Path(folder, f"play-at-{fps}-fps.mkv"), fps)) as film:
            for frame in a_minute_of_play(fps):
                film.add(frame)
        clip(str(film.path))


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


def beside(folder):
    print(f"{folder}:", flush=True)
    program = "from tests.benchmarks import camera; camera.pictures(); camera.clip()"
    environment = {name: value for name, value in os.environ.items() if "ACTIVE_WAIT" not in name}
    environment["PYTHONPATH"] = str(folder)
    subprocess.run([sys.executable, "-c", program], cwd=folder, env=environment, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="DIR")
    options = parser.parse_args()
    pictures()
    clip()
    film_of_play(10)
    film_of_play(30)
    terrain("a minute of play", a_minute_of_play(8))
    with closing(open_source(CLIP)) as source:
        terrain("clip", iter(source.read, None))
    photo()
    if options.beside:
        beside(options.beside.resolve())
