"""What every source of pictures gives, be it a webcam, a file or the simulated camera."""

from dataclasses import dataclass
from typing import Protocol

from calibration.arrays import Picture


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time_s: float
    """Seconds on the source's own clock. It never runs backward."""


class SourceError(Exception):
    """A camera or file gives no picture. Its message is one sentence with cause and cure."""


class FrameSource(Protocol):
    def read(self) -> Frame | None:
        """Wait for the next frame. None once a recording has ended; `SourceError` if the source fails."""

    def close(self) -> None: ...
