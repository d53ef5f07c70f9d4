"""The process that owns a camera or stream, and hands a new frame over whenever it is asked."""

import math
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from ctypes import Array, c_uint8
from multiprocessing.connection import Connection

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.sources.devices import Device
from vision.sources.quiet import STDERR, STDOUT, discard

TRAY_BYTES = 3840 * 2160 * 3
Tray = Array[c_uint8]
"""Shared memory for one frame. It is written only between a request and its answer, so it needs no lock."""
_RETRY_S = 0.02
_MOST_FAILURES = 50


def on_tray(tray: Tray, shape: tuple[int, ...]) -> Picture:
    return np.frombuffer(memoryview(tray), np.uint8, math.prod(shape)).reshape(shape)


def serve_frames(device: Device, parent: Connection, tray: Tray) -> None:
    """Answers each request with the shape of a frame on the tray. Any failure simply ends the process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Drivers chatter, and FFmpeg repeats URLs with their passwords.
    discard(STDOUT)
    discard(STDERR)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if (capture := device.open()) is None:
        return
    for picture in _wanted_pictures(capture, parent):
        fitted = _fit_to_tray(picture)
        parent.recv_bytes()
        on_tray(tray, fitted.shape)[:] = fitted
        parent.send(fitted.shape)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _wanted_pictures(capture: cv2.VideoCapture, parent: Connection) -> Iterator[Picture]:
    """Grabs every frame, so that none grows stale in a buffer, but decodes only those that are waited for."""
    last: Picture | None = None
    for _ in _grabs(capture):
        if not parent.poll():
            continue
        decoded, picture = capture.retrieve()
        # An unplugged camera may repeat its last frame for ever; a working one always has some noise.
        if decoded and (last is None or not np.array_equal(picture, last)):
            last = picture
            yield picture


def _grabs(capture: cv2.VideoCapture) -> Iterator[None]:
    failures = 0
    while failures < _MOST_FAILURES:
        if capture.grab():
            failures = 0
            yield
        else:
            failures += 1
            time.sleep(_RETRY_S)


def _fit_to_tray(picture: Picture) -> Picture:
    if picture.size <= TRAY_BYTES:
        return picture
    scale = math.sqrt(TRAY_BYTES / picture.size)
    size = int(picture.shape[1] * scale), int(picture.shape[0] * scale)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
