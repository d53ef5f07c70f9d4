"""Which of OpenCV's backends this system and this wheel have."""

import sys

import cv2

_FOR_WEBCAMS = {
    "win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW),
    "darwin": (cv2.CAP_AVFOUNDATION,),
    "linux": (cv2.CAP_V4L2,),
}
_NUMBERS_PER_BACKEND = 100


def webcam_backends() -> list[int]:
    """The backends that can open a webcam, the usual one first.

    The headless wheels lack Media Foundation, which `getCameraBackends` hides.
    """
    wanted = _FOR_WEBCAMS.get(sys.platform, ())
    return [backend for backend in wanted if cv2.videoio_registry.hasBackend(backend)] or [cv2.CAP_ANY]


def backend_named_by(number: int) -> int:
    """The backend within a camera's number, or else `CAP_ANY`: 700 is DirectShow's first camera."""
    return number - number % _NUMBERS_PER_BACKEND


def has_ffmpeg() -> bool:
    """Whether OpenCV has FFmpeg. The wheels for Intel Macs and for Windows on ARM have none."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)
