"""A stream that needs a video decoder, such as H.264 over RTSP or HTTP."""

import os

import certifi
import cv2

from vision.frames import SourceError
from vision.sources.address import Address
from vision.sources.backends import has_ffmpeg

_TIMEOUT_MS = 10_000
_THREADS = 2
"""Each further thread holds back a frame, which at a low rate is seconds."""
_OPTIONS = {
    "rtsp_flags": "prefer_tcp",  # OpenCV's own choice, which it drops when given any other
    # Left alone, FFmpeg studies a slow stream for longer than we wait for it.
    "analyzeduration": "1000000",
    "fpsprobesize": "0",
}


def open_capture(address: Address, *, trust_certificate: bool) -> cv2.VideoCapture | None:
    """Opens the stream, or gives None.

    Only for the child process, since OpenCV takes FFmpeg's options from the environment.
    """
    if not has_ffmpeg():
        raise SourceError(
            "{name} needs FFmpeg, which OpenCV lacks on this kind of computer; use the camera's MJPEG or"
            " snapshot address instead.",
            name=address.name,
        )
    tls = {"tls_verify": "0"} if trust_certificate else {"tls_verify": "1", "ca_file": f"'{certifi.where()}'"}
    options = "|".join(f"{key};{value}" for key, value in (_OPTIONS | tls).items())
    os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", options)
    settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _TIMEOUT_MS]
    settings += [cv2.CAP_PROP_N_THREADS, _THREADS]
    capture = cv2.VideoCapture(address.url(with_login=True), cv2.CAP_FFMPEG, settings)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture if capture.isOpened() else None
