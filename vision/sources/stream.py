"""A camera on the network."""

from collections.abc import Iterator
from typing import ClassVar

from calibration.arrays import Picture
from vision.frames import SourceError
from vision.sources import faults, rtsp
from vision.sources.address import Address
from vision.sources.capture import Wanted, newest_pictures, warm_up
from vision.sources.ffmpeg import open_capture
from vision.sources.source import Kind


class Stream:
    """A camera at a network address.

    Unlike a webcam's, its frames may repeat: H.264 gives a still table as identical ones.
    """

    kind: ClassVar[Kind] = "stream"
    patience_s: ClassVar[float] = 30.0
    """FFmpeg needs some seven frames before it gives the first."""
    stall_s: ClassVar[float] = 6.0
    """Wi-Fi pauses for 3 s, and a phone that saves its battery sends a frame every 2."""

    def __init__(self, spec: str, warm_up_s: float = 0.3, *, trust_certificate: bool = False) -> None:
        self._address = Address.parse(spec)
        self._warm_up_s = warm_up_s
        self._trust_certificate = trust_certificate

    def pictures(self, wanted: Wanted) -> Iterator[Picture]:
        if self._address.scheme == "rtsp":
            return self._decoded(self._address, wanted)
        from vision.sources.web import WebCamera  # Here, to spare every command the time of its imports.

        camera = WebCamera(trust_certificate=self._trust_certificate)
        answer = camera.find_video(self._address)
        if answer.holds != "video":
            return camera.pictures(answer, wanted)
        answer.response.close()
        return self._decoded(answer.address, wanted)

    def not_opened(self) -> SourceError:
        return faults.no_video(self._address)

    def stopped(self) -> SourceError:
        return SourceError(
            "{name} has stopped sending new pictures; check the camera and its network.",
            name=self._address.name,
        )

    def _decoded(self, address: Address, wanted: Wanted) -> Iterator[Picture]:
        capture = open_capture(address, trust_certificate=self._trust_certificate)
        if capture is None:
            raise rtsp.why_not_opened(address) if address.scheme == "rtsp" else self.not_opened()
        warm_up(capture, self._warm_up_s)
        return newest_pictures(capture, wanted)
