"""A video file: every frame as fast as it decodes, or played at its own speed."""

import threading
import time
from collections.abc import Callable
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple, Self

import cv2

from vision.frames import Frame
from vision.sources.source import Kind

_USUAL_FPS = 30.0
_MOST_FRAMES = 10**7
"""Some headers hold a nonsensical count; this is days of film."""
_ON_TIME_S, _POLL_S = 1e-4, 0.2
_LONGEST_SKIP_S = 0.25
"""A video that decodes more slowly than it plays would otherwise be skipped to its end."""
_FASTEST_FPS = 1000
_MOST_OF_THE_FRAMES, _SPARE_FRAMES = 0.9, 3
"""A sound file's header may be a few frames out too."""


class VideoSource:
    kind: Kind = "video"

    def __init__(self, file: BufferedReader) -> None:
        self._file = file
        self._lock = threading.Lock()
        # Given a name in place of a file, FFmpeg would believe its suffix.
        self._capture = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        count, fps = self._capture.get(cv2.CAP_PROP_FRAME_COUNT), self._capture.get(cv2.CAP_PROP_FPS)
        self.frame_count = int(count) if 1 <= count <= _MOST_FRAMES else None
        self._interval_s = 1 / (fps if 1 <= fps <= _FASTEST_FPS else _USUAL_FPS)
        self.duration_s = self.frame_count * self._interval_s if self.frame_count else None
        self._time_s, self._number = 0.0, 0
        self._unread = self._capture.grab()
        self._origin_s = self._stamp_s()

    @classmethod
    def open(cls, path: Path) -> Self | None:
        """Opens a video. None if not even one frame can be decoded."""
        video = cls(path.open("rb"))
        if video._unread:
            return video
        video.close()
        return None

    @property
    def is_cut_off(self) -> bool:
        """Whether the video ended well short of what its header promised. Ask once it has been read."""
        return self._number + 1 < _MOST_OF_THE_FRAMES * (self.frame_count or 0) - _SPARE_FRAMES

    def read(self) -> Frame | None:
        return self.read_from(0.0)

    def read_from(self, time_s: float) -> Frame | None:
        """The next frame, after skipping any that have left the screen by that time."""
        with self._lock:
            give_up = time.monotonic() + _LONGEST_SKIP_S
            while self._advance():
                if self._time_s + self._interval_s > time_s or time.monotonic() > give_up:
                    decoded, picture = self._capture.retrieve()
                    return Frame(picture, self._time_s, self._number) if decoded else None
            return None

    def skip_to(self, time_s: float) -> None:
        """Starts from this time, give or take a few frames. Only before the first read."""
        with self._lock:
            self._capture.set(cv2.CAP_PROP_POS_MSEC, (self._origin_s + time_s) * 1000)
            self._unread, self._number = False, round(time_s / self._interval_s) - 1

    def close(self) -> None:
        with self._lock:
            self._unread = False
            self._capture.release()
            self._file.close()

    def _advance(self) -> bool:
        if self._unread:
            self._unread = False
            return True
        if not self._capture.grab():
            return False
        stamp_s = self._stamp_s() - self._origin_s
        if not stamp_s > self._time_s:
            # Missing, or begun afresh where two recordings were joined: carry on from here.
            self._origin_s -= self._time_s + self._interval_s - stamp_s
            stamp_s = self._time_s + self._interval_s
        self._time_s, self._number = stamp_s, self._number + 1
        return True

    def _stamp_s(self) -> float:
        return float(self._capture.get(cv2.CAP_PROP_POS_MSEC)) / 1000


class PacedVideo:
    """Plays from the first `read` as a camera would: a quick reader waits, and a slow one misses frames."""

    kind: Kind = "video"

    def __init__(
        self,
        video: VideoSource,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], object] | None = None,
    ) -> None:
        self.frame_count, self.duration_s = video.frame_count, video.duration_s
        self._video = video
        self._closed = threading.Event()
        self._clock = clock
        self._sleep = sleep or self._closed.wait
        self._pace = _Pace(0, None, 1)

    @property
    def is_cut_off(self) -> bool:
        return self._video.is_cut_off

    @property
    def speed(self) -> float:
        """How many times its own speed the video plays at. 0 is paused."""
        return self._pace.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        now_s = self._clock()
        self._pace = _Pace(self._pace.played_by(now_s), None if self._pace.since_s is None else now_s, speed)

    def skip_to(self, time_s: float) -> None:
        """Starts from this time. Only before the first read."""
        self._video.skip_to(time_s)
        self._pace = _Pace(time_s, None, self.speed)

    def read(self) -> Frame | None:
        first = self._pace.since_s is None
        if first:
            self._pace = self._pace._replace(since_s=self._clock())
        frame = self._video.read_from(self._pace.played_by(self._clock()))
        while frame and not (first or self._closed.is_set()):
            early_s = frame.time_s - self._pace.played_by(self._clock())
            if early_s < _ON_TIME_S:
                break
            self._sleep(min(early_s / (self.speed or _ON_TIME_S), _POLL_S))
        return None if self._closed.is_set() else frame

    def close(self) -> None:
        self._closed.set()
        self._video.close()


class _Pace(NamedTuple):
    played_s: float
    since_s: float | None
    speed: float

    def played_by(self, now_s: float) -> float:
        return self.played_s + (0 if self.since_s is None else (now_s - self.since_s) * self.speed)
