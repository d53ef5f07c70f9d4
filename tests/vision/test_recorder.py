from contextlib import closing

import cv2
import numpy as np
import pytest

from vision import recorder
from vision.frames import Frame, SourceError
from vision.recorder import Recorder
from vision.sources import open_source


def film(path, camera_fps):
    with closing(Recorder(path)) as recording:
        for number in range(10 * camera_fps):
            recording.add(
                Frame(np.full((96, 128, 3), 25 * number / camera_fps, np.uint8), 500 + number / camera_fps)
            )
    return path


@pytest.mark.parametrize("camera_fps", [2, 30])
def test_a_recording_keeps_time_whatever_the_cameras_rate(tmp_path, camera_fps):
    with closing(open_source(str(film(tmp_path / "evening.mkv", camera_fps)))) as source:
        frames = list(iter(source.read, None))
    assert (len(frames), frames[-1].time_s) == (pytest.approx(30, abs=1), pytest.approx(9.6, abs=0.4))


def test_a_recording_can_be_played_from_any_point(tmp_path):
    with closing(open_source(str(film(tmp_path / "evening.mkv", 30)), live=True)) as source:
        source.skip_to(6)
        source.speed = 0
        frame = source.read()
    assert (frame.time_s, frame.picture.mean() / 25) == pytest.approx((6, 6), abs=0.5)


def test_recording_stops_while_the_journal_still_has_room(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "KEEP_FREE_BYTES", 2**62)
    with pytest.raises(SourceError, match="nearly full"):
        film(tmp_path / "evening.mkv", 2)


def test_without_ffmpeg_the_folder_is_not_blamed(tmp_path, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    with pytest.raises(SourceError, match="needs FFmpeg"):
        film(tmp_path / "evening.mkv", 2)
