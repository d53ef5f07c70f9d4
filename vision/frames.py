"""What every source of pictures gives, be it a webcam, a file or the simulated camera."""

from dataclasses import dataclass
from typing import Protocol

from calibration.arrays import Picture
from calibration.errors import TranslatableError


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time_s: float
    """Seconds on the source's own clock. It never runs backward."""
    number: int = 0
    """How many frames of its source came before it."""


class SourceError(TranslatableError):
    """A camera or file gives no picture."""


class FrameSource(Protocol):
    def read(self) -> Frame | None:
        """Wait for the next frame. None once a recording has ended; `SourceError` if the source fails."""

    def close(self) -> None: ...
