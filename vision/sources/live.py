"""A camera or stream. A driver can block for half a minute, so it is read in a process that can be killed."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from ctypes import c_uint8
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess

from vision.frames import Frame, SourceError
from vision.sources.child import TRAY_BYTES, Device, on_tray, serve_frames
from vision.sources.source import Kind

_EXIT_S = 1.0
_POLL_S = 0.1


class LiveSource:
    """Fetches frames from the child process that owns a device.

    Each frame is taken after `read` asks for it. Once it has failed it stays failed: open another.
    """

    frame_count = None

    def __init__(self, device: Device, stall_s: float | None = None) -> None:
        self.kind: Kind = device.kind
        self._device = device
        self._stall_s = device.stall_s if stall_s is None else stall_s
        self._frames_given = 0
        self._failure: SourceError | None = None
        self._closed = False
        self._reading = threading.Lock()
        context = multiprocessing.get_context("spawn")
        # Not through the pipe, whose hundred small reads a frame would each queue for the interpreter's lock.
        self._tray = context.RawArray(c_uint8, TRAY_BYTES)
        self._pipe, far_end = context.Pipe()
        self._child = context.Process(target=serve_frames, args=(device, far_end, self._tray), daemon=True)
        _start(self._child)
        far_end.close()

    def read(self) -> Frame | None:
        with self._reading:
            if self._closed:
                return None
            answer = self._failure or self._fetch()
            if self._closed:  # by another thread, meanwhile
                return None
            if not isinstance(answer, Frame):
                raise self._give_up(answer)
            self._frames_given += 1
            return answer

    def close(self) -> None:
        self._closed = True
        with self._reading:
            self._end_child()

    def _fetch(self) -> Frame | SourceError | None:
        try:
            self._pipe.send_bytes(b"?")
            if not self._answers_within(self._stall_s if self._frames_given else self._device.patience_s):
                return None
            answer: tuple[int, ...] | SourceError = self._pipe.recv()
        except (EOFError, OSError):
            return None
        if isinstance(answer, SourceError):
            return answer
        return Frame(on_tray(self._tray, answer).copy(), time.monotonic(), self._frames_given)

    def _answers_within(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not self._pipe.poll(_POLL_S):
            if self._closed or time.monotonic() > deadline:
                return False
        return True

    def _give_up(self, cause: SourceError | None) -> SourceError:
        self._end_child()
        if self._frames_given:
            self._failure = self._device.stopped()
        else:
            self._failure = cause or self._device.not_opened()
        return self._failure

    def _end_child(self) -> None:
        self._child.kill()
        self._child.join(_EXIT_S)
        self._pipe.close()


def _start(child: BaseProcess) -> None:
    # With these transforms Windows can take minutes to open a camera. The child reads it on importing cv2.
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
    if sys.platform == "win32":
        child.start()
        return
    # The child inherits this mask, which keeps Ctrl+C from it while it is still importing.
    resource_tracker.ensure_running()  # Beforehand, because starting the tracker lifts the mask.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        child.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
