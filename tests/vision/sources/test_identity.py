import sys
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import pytest

from server.files.shelf import Shelf
from vision.frames import SourceError
from vision.sources.identity import identify, last_camera

LID, OURS, TWIN = ("Lid", "usb#1"), ("C920", "usb#2"), ("C920", "usb#3")


@pytest.fixture
def plug(monkeypatch):
    def plug_in(*cameras):
        listed = [SimpleNamespace(index=n, name=name, path=path) for n, (name, path) in enumerate(cameras)]
        monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda *_: listed)

    return plug_in


def test_two_webcams_of_one_model_keep_their_calibrations_apart(plug, tmp_path):
    plug(OURS, TWIN)
    shelf = Shelf(tmp_path)
    paths = {shelf.camera_memory(known.identity, known.name).path for known in map(identify, "01")}
    shelf.close()
    assert len(paths) == 2


@pytest.mark.parametrize(
    ("now", "number"),
    [
        ([LID, TWIN, OURS], "2"),
        ([LID, TWIN, ("C920", "another socket")], "2"),
        ([LID], None),
        ([TWIN, LID], None),
    ],
)
def test_only_the_same_webcam_is_reopened(plug, now, number):
    plug(OURS, LID, TWIN)
    known = identify("0")
    plug(*now)
    if number:
        assert known.spec_now() == number
    else:
        with pytest.raises(SourceError, match="C920 is not plugged in"):
            known.spec_now()


def test_the_remembered_webcam_is_found_by_identity_or_by_the_name_that_the_first_release_kept(plug):
    plug(OURS, TWIN)
    known = identify("0")
    plug(LID, TWIN, OURS)
    assert last_camera(known.identity, known.name) == "2"
    plug(LID, OURS)
    assert (last_camera("0", "C920"), last_camera("0", "Gone")) == ("1", None)


@pytest.mark.parametrize(
    ("wheel", "remembered"), [([cv2.CAP_DSHOW], "2"), ([cv2.CAP_MSMF, cv2.CAP_DSHOW], "702")]
)
def test_a_number_that_names_its_backend_follows_its_webcam_too(monkeypatch, wheel, remembered):
    plugged = [OURS, TWIN]

    def enumerate_cameras(backend):
        cameras = plugged if backend == cv2.CAP_DSHOW else plugged[::-1]
        return [
            SimpleNamespace(index=n, name=name, path=f"{path}#{backend}")
            for n, (name, path) in enumerate(cameras)
        ]

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", wheel.__contains__)
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", enumerate_cameras)
    known = identify("700")
    plugged = [LID, TWIN, OURS]
    assert (known.spec_now(), last_camera(known.identity, known.name)) == ("702", remembered)
