"""The process that owns a camera or stream, and hands a new frame over whenever it is asked."""

import math
from ctypes import Array, c_uint8
from multiprocessing.connection import Connection

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.frames import SourceError
from vision.processes import end_with_parent
from vision.sources.quiet import STDERR, STDOUT, discard
from vision.sources.stream import Stream
from vision.sources.webcam import Webcam

Device = Webcam | Stream
TRAY_BYTES = 3840 * 2160 * 3
Tray = Array[c_uint8]
"""Shared memory for one frame. It is written only between a request and its answer, so it needs no lock."""


def on_tray(tray: Tray, shape: tuple[int, ...]) -> Picture:
    return np.frombuffer(memoryview(tray), np.uint8, math.prod(shape)).reshape(shape)


def serve_frames(device: Device, parent: Connection, tray: Tray) -> None:
    """Answers each request with the shape of a frame on the tray. A failure ends the process."""
    # Drivers chatter, and FFmpeg repeats URLs with their passwords.
    discard(STDOUT)
    discard(STDERR)
    end_with_parent()
    try:
        for picture in device.pictures(parent.poll):
            fitted = _fit_to_tray(picture)
            parent.recv_bytes()
            on_tray(tray, fitted.shape)[:] = fitted
            parent.send(fitted.shape)
    except SourceError as fault:
        parent.recv_bytes()  # Were it gone before it was asked, the parent would find only a broken pipe.
        parent.send(fault)


def _fit_to_tray(picture: Picture) -> Picture:
    if picture.size <= TRAY_BYTES:
        return picture
    scale = math.sqrt(TRAY_BYTES / picture.size)
    size = int(picture.shape[1] * scale), int(picture.shape[0] * scale)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
