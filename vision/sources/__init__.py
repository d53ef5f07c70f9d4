"""Frames from a camera, a stream, a video or a picture."""

from vision.sources.files import open_file
from vision.sources.live import LiveSource
from vision.sources.quiet import silence_opencv
from vision.sources.source import Source
from vision.sources.specs import is_camera, is_url
from vision.sources.stream import Stream
from vision.sources.webcam import Webcam


def open_source(
    spec: str, *, live: bool = False, trust_certificate: bool = False, any_size: bool = False
) -> Source:
    """Open a camera's number, a stream's URL, or the path of a picture or a video.

    With `live`, a video plays at its own speed; without, it gives every frame at once.
    With `trust_certificate`, an https stream need not prove whose it is.
    With `any_size`, a camera opens sooner, and its frames may be small.
    A bad file or URL raises `SourceError` here. A camera or stream opens in the
    background, so its failure is raised by `read`, be it `UntrustedCertificate` or another.
    """
    silence_opencv()
    if is_camera(spec):
        return LiveSource(Webcam(spec, any_size=any_size))
    if is_url(spec):
        return LiveSource(Stream(spec, trust_certificate=trust_certificate))
    return open_file(spec, live=live)
