"""Frames that a browser sends. It waits for each to be taken, so they come only as fast as they are used."""

import io
import threading
import time

from calibration.arrays import Picture
from vision.frames import Frame, SourceError
from vision.sources.picture import decode_frame, promised_size

MOST_FPS = 8
STALL_S = 7.0
"""A still table is sent every 3 s, and Wi-Fi may pause for as long again."""
_LONGEST_WAIT_S = 2.0
_LEAST_SIDE_PX, _MOST_SIDE_PX = 120, 4096


class Inbox:
    """Holds one frame at most. It outlasts a stall, and `open` gives a source that reads from it."""

    def __init__(self, stall_s: float = STALL_S) -> None:
        self._stall_s = stall_s
        self._changed = threading.Condition()
        self._waiting: Frame | None = None
        self._count = 0

    def offer(self, picture: Picture) -> None:
        """Leaves a picture for the reader, and returns once the sender should take another."""
        began_s = time.monotonic()
        with self._changed:
            self._waiting = Frame(picture, time.monotonic(), self._count)
            self._count += 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting is None, _LONGEST_WAIT_S)
        time.sleep(max(0, began_s + 1 / MOST_FPS - time.monotonic()))

    def open(self) -> "PushedSource":
        return PushedSource(self)

    def take(self, closed: threading.Event) -> Frame | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting or closed.is_set(), self._stall_s):
                raise SourceError(
                    "No pictures are coming from the browser; open its camera page again, and keep that"
                    " device awake and on the Wi-Fi."
                )
            if closed.is_set():
                return None
            frame, self._waiting = self._waiting, None
            self._changed.notify_all()
            return frame

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()


class PushedSource:
    def __init__(self, inbox: Inbox) -> None:
        self._inbox, self._closed = inbox, threading.Event()

    def read(self) -> Frame | None:
        return self._inbox.take(self._closed)

    def close(self) -> None:
        self._closed.set()
        self._inbox.wake()


def decode_pushed(jpeg: bytes) -> Picture:
    size = promised_size(io.BytesIO(jpeg))
    fits = size is not None and all(_LEAST_SIDE_PX <= side <= _MOST_SIDE_PX for side in size)
    if not fits or (picture := decode_frame(jpeg, "frame")) is None:
        raise SourceError("That is not a camera's frame; send a JPEG picture of 12 megapixels at most.")
    return picture
