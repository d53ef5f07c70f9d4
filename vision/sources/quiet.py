"""Keeps the decoders' own complaints off the terminal: a `SourceError` says what matters."""

import os

import cv2

STDOUT, STDERR = 1, 2
_AV_LOG_QUIET = "-8"


def silence_opencv() -> None:
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = _AV_LOG_QUIET
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def discard(descriptor: int) -> None:
    """Mutes a stream for every thread, so it is only for a process that does nothing but read a camera."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)
