import sys
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import pytest

from tests.vision.sources.stand_ins import MJPG, StandInCamera
from vision.sources.cameras import Camera, list_cameras
from vision.sources.webcam import Webcam

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)


def opened(**habits):
    return Webcam("0", StandInCamera(**habits), warm_up_s=0.01).open()


@pytest.mark.parametrize(
    ("habits", "size"),
    [
        pytest.param({"best": ULTRA_HD}, ULTRA_HD, id="4K"),
        pytest.param({"best": (2560, 1440), "fallback": (2560, 1440)}, (2560, 1440), id="gives its nearest"),
        pytest.param({"best": FULL_HD, "fallback": (640, 480)}, FULL_HD, id="claims 4K, gives its default"),
        pytest.param({"best": ULTRA_HD, "slow_above_rows": 1080}, FULL_HD, id="crawls at 4K"),
    ],
)
def test_a_webcam_is_set_to_its_best_usable_size(habits, size):
    assert opened(**habits).size == size


@pytest.mark.parametrize("forgets_format", [False, True])
def test_a_webcam_is_asked_for_mjpg_first_and_keeps_it(forgets_format):
    settings = opened(forgets_format=forgets_format).settings
    assert next(iter(settings.items())) == (cv2.CAP_PROP_FOURCC, MJPG)


def test_cameras_are_listed_once_each_in_order(monkeypatch):
    def enumerate_cameras(backend=cv2.CAP_ANY):
        offsets = (200, 1800) if backend == cv2.CAP_ANY else (0,)
        return [
            SimpleNamespace(index=o + i, name=name) for o in offsets for i, name in [(2, None), (0, "Lid")]
        ]

    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", enumerate_cameras)
    assert list_cameras() == [Camera("0", "Lid"), Camera("2", "Camera 2")]


def test_no_cameras_are_listed_when_the_system_cannot_be_asked(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    assert list_cameras() == []
