"""Keeps the decoders' own complaints off the terminal: a `SourceError` says what matters."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import cv2

STDOUT, STDERR = 1, 2
_AV_LOG_QUIET = "-8"
_redirecting = threading.Lock()


def silence_opencv() -> None:
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = _AV_LOG_QUIET
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def discard(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, descriptor)
    os.close(nowhere)


@contextmanager
def stderr_discarded() -> Iterator[None]:
    """Mutes libpng and libjpeg, which have no log level. It mutes every thread, so keep it brief."""
    with _redirecting:
        kept = os.dup(STDERR)
        try:
            discard(STDERR)
            yield
        finally:
            os.dup2(kept, STDERR)
            os.close(kept)
