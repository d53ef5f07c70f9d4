"""Webcams on Windows and macOS."""

import sys
import time
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from tests.vision.sources import backends
from tests.vision.sources.stand_ins import StandInCamera
from vision.sources.cameras import Camera, list_cameras
from vision.sources.webcam import Webcam

HEADLESS, FULL = [cv2.CAP_DSHOW], [cv2.CAP_MSMF, cv2.CAP_DSHOW]
both_wheels = pytest.mark.parametrize("wheel", [HEADLESS, FULL], ids=["DirectShow", "Media Foundation"])


@pytest.fixture
def windows(monkeypatch):
    def start(modes, wheel, **habits):
        laptop = backends.Windows(modes, wheel, **habits)
        monkeypatch.setattr(sys, "platform", "win32")
        monkeypatch.setattr(cv2.videoio_registry, "hasBackend", wheel.__contains__)
        monkeypatch.setattr(time, "perf_counter", lambda: laptop.now_s)
        monkeypatch.setattr(time, "sleep", laptop.sleep)
        return laptop

    return start


@both_wheels
@pytest.mark.parametrize(
    ("model", "rows", "fps"),
    [
        ("C270", 720, 30),
        ("FULL_HD", 1080, 30),
        ("C920", 1080, 30),
        ("BRIO", 2160, 30),
        ("CRAWLS_AT_4K", 1080, 30),
        ("UNCOMPRESSED", 720, 10),
    ],
)
def test_a_webcam_gets_its_largest_size_that_keeps_up(windows, wheel, model, rows, fps):
    mode = Webcam("0", windows(getattr(backends, model), wheel).connect).open().mode
    assert (mode.height, mode.fps) == (rows, fps)


@both_wheels
def test_a_thumbnail_opens_the_camera_once_and_sets_nothing(windows, wheel):
    laptop = windows(backends.C920, wheel)
    connect = Mock(side_effect=laptop.connect)
    assert Webcam("0", connect, any_size=True).open().mode == backends.C920[0]
    assert connect.call_count == 1


def test_a_number_may_name_its_backend(windows):
    capture = Webcam("700", windows(backends.C920, FULL).connect).open()
    assert (type(capture), capture.mode.fps) == (backends.DirectShow, 30)


def test_directshow_is_given_time_to_wake_a_camera(windows):
    assert Webcam("0", windows(backends.BRIO, HEADLESS, waking_s=2.5).connect).open().mode.height == 2160


@both_wheels
def test_a_slow_reader_gets_a_fresh_frame_and_nothing_spins_meanwhile(windows, wheel):
    laptop, asked_s = windows(backends.C920, wheel), 0

    def wanted(patience_s):
        if patience_s is None:
            laptop.now_s = max(laptop.now_s, asked_s)
        return laptop.now_s >= asked_s

    pictures = Webcam("0", laptop.connect).pictures(wanted)
    next(pictures)
    asked_s, laptop.grabs = laptop.now_s + 2, 0
    assert backends.taken_at_s(next(pictures)) >= asked_s
    assert laptop.grabs <= 2 * 30 + 1


def test_a_frame_may_repeat_for_some_seconds_but_not_for_ever(windows, monkeypatch):
    laptop, given_s = windows(backends.C270, FULL), []
    thaws_at_s = 30
    monkeypatch.setattr(
        backends._Capture, "_picture", lambda _: np.full((720, 4, 3), max(laptop.now_s, thaws_at_s))
    )
    for _ in Webcam("0", laptop.connect).pictures(lambda _: True):
        given_s.append(laptop.now_s)
        if laptop.now_s > thaws_at_s + 1:
            break
    (pause,) = np.flatnonzero(np.diff(given_s) > Webcam.stall_s)
    assert 8 < given_s[pause] < 12
    assert given_s[pause + 1] == pytest.approx(thaws_at_s, abs=0.1)


@pytest.mark.parametrize(("status", "opens"), [(0, True), (2, False)], ids=["still asking", "forbidden"])
def test_macos_is_given_a_minute_for_its_question_but_only_while_it_asks(monkeypatch, status, opens):
    device = SimpleNamespace(authorizationStatusForMediaType_=lambda _: status)
    macos = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    camera, waits = StandInCamera(refusals=1000), []

    def sleep(seconds):
        waits.append(seconds)
        if sum(waits) > 60:
            camera.refusals = 0

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "AVFoundation", macos)
    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(time, "perf_counter", lambda: sum(waits))
    assert (Webcam("0", camera).open() is not None, bool(waits)) == (opens, opens)
    assert "Privacy & Security" in str(Webcam("0").not_opened())


def test_macos_is_asked_for_its_cameras_by_a_fresh_process(monkeypatch, tmp_path):
    (tmp_path / "cv2_enumerate_cameras.py").write_text(
        "import os, types\n"
        "print('a driver chatters')\n"
        "NAME = os.environ['PLUGGED_IN']\n"
        "def enumerate_cameras(backend): return [types.SimpleNamespace(index=0, name=NAME, path='usb')]\n"
    )
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    for name in "FaceTime", "iPhone Michała":
        monkeypatch.setenv("PLUGGED_IN", name)
        assert list_cameras() == [Camera("0", name)]
    monkeypatch.delenv("PLUGGED_IN")
    assert list_cameras() == []
