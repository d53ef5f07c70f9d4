"""Cameras and streams, read through a real child process."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import cv2
import pytest

from tests.vision.sources.stand_ins import StandInCamera, mjpeg_server, numbers_in
from vision.frames import SourceError
from vision.sources import open_source
from vision.sources.live import LiveSource
from vision.sources.stream import Stream
from vision.sources.webcam import Webcam

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def webcam(stall_s=30, number=0, **habits):
    device = Webcam(str(number), StandInCamera(**habits), warm_up_s=0.01, longest_repeat_s=0)
    return closing(LiveSource(device, stall_s))


def test_a_slow_reader_gets_the_newest_frame_and_no_other_is_decoded(capfd):
    # Not this system's own backend, which may be DirectShow: that keeps up by itself.
    with webcam(number=cv2.CAP_V4L2) as camera:
        first = camera.read()
        before = numbers_in(first)
        time.sleep(0.5)
        second = camera.read()
    assert numbers_in(second)["grabbed"] > before["grabbed"] + 4
    assert numbers_in(second)["decoded"] == before["decoded"] + 1
    assert numbers_in(first) == before
    assert first.time_s < second.time_s <= time.monotonic()
    assert (camera.kind, camera.frame_count) == ("camera", None)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("fault", ["blocked", "frozen", "unplugged"])
def test_a_camera_that_stops_is_reported_and_freed(fault):
    with webcam(stall_s=0.2, fault=fault, good_frames=2) as camera:
        assert camera.read() is not None
        for _ in range(2):
            with pytest.raises(SourceError, match="Camera 0 has stopped sending new pictures"):
                camera.read()
        assert multiprocessing.active_children() == []


def test_a_missing_camera_is_reported_by_read():
    with webcam(refusals=100) as camera, pytest.raises(SourceError, match="Camera 0 is missing"):
        camera.read()


def test_a_camera_that_never_opens_is_abandoned(monkeypatch):
    monkeypatch.setattr(Webcam, "patience_s", 0.1)
    with webcam(fault="blocked") as camera, pytest.raises(SourceError, match="Camera 0 is missing"):
        camera.read()


def test_closing_from_another_thread_ends_a_waiting_read():
    with webcam(stall_s=60, fault="blocked", good_frames=2) as camera, ThreadPoolExecutor() as pool:
        camera.read()
        waiting = pool.submit(camera.read)
        threading.Timer(0.1, camera.close).start()
        assert waiting.result(timeout=30) is None
    assert multiprocessing.active_children() == []


def test_a_frame_too_large_to_hand_over_is_shrunk():
    with webcam(fallback=(4000, 3000)) as camera:
        rows, columns, _ = camera.read().picture.shape
    assert 3000 < columns < 4000
    assert columns / rows == pytest.approx(4 / 3, abs=0.001)


@posix_only
def test_ctrl_c_is_left_to_the_parent(capfd):
    with webcam() as camera:
        (child,) = multiprocessing.active_children()
        os.kill(child.pid, signal.SIGINT)
        assert numbers_in(camera.read())["pid"] == child.pid
        os.kill(child.pid, signal.SIGINT)
        assert camera.read() is not None
    assert capfd.readouterr() == ("", "")


@posix_only
def test_the_child_dies_with_its_parent_even_while_blocked():
    # The child inherits the pipe's writing end, so the pipe ends only when both have gone.
    reader, writer = multiprocessing.Pipe(duplex=False)
    script = f"""
import os
from tests.vision.sources.stand_ins import StandInCamera
from vision.sources.webcam import Webcam
from vision.sources.live import LiveSource
from multiprocessing.connection import Connection
stand_in = StandInCamera(fault="blocked", good_frames=2)
stand_in.held = Connection({writer.fileno()}, readable=False)
LiveSource(Webcam("0", stand_in, warm_up_s=0.01)).read()
os._exit(0)
"""
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", script], cwd=root, pass_fds=[writer.fileno()], check=True)
    writer.close()
    assert reader.poll(30)


def test_a_stream_that_stalls_is_reported():
    with mjpeg_server() as server, closing(LiveSource(Stream(f"http://{server.address}/"), 0.2)) as stream:
        stream.read()
        server.stalled.set()
        with pytest.raises(SourceError, match="has stopped sending new pictures"):
            list(iter(stream.read, None))


def test_a_stream_that_refuses_keeps_its_password_secret(capfd):
    with mjpeg_server(status=401) as server:
        url = f"http://gm:sigmar@{server.address}/video?pwd=sigmar"
        with closing(open_source(url)) as stream, pytest.raises(SourceError) as refusal:
            stream.read()
    assert str(refusal.value).startswith(f"http://gm:***@{server.address}/video?*** does not answer")
    assert capfd.readouterr() == ("", "")
