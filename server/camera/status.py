"""What the camera's side publishes. It is all frozen, so routes and views read it with no lock."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path

import cv2

from calibration.arrays import Picture
from calibration.cards import CARD_MM
from calibration.errors import TranslatableError
from calibration.lens import FrameSize
from calibration.model import Calibration
from calibration.top_view import top_view
from vision.detection.rings import Rings
from vision.frames import Frame
from vision.sources.source import Kind
from vision.tracking.observation import Tracking

_JPEG_QUALITY = 78


class FeedState(StrEnum):
    OPENING = "opening"
    RUNNING = "running"
    FAILED = "failed"
    ENDED = "ended"
    PHOTOS = "photos"


@dataclass(frozen=True)
class Playback:
    speed: float
    duration_s: float | None


@dataclass(frozen=True)
class CameraStatus:
    """What the page is told of the camera. It changes only when there is something new to say."""

    name: str
    kind: Kind | None = None
    """None for a source that is sent to us."""
    feed: FeedState = FeedState.OPENING
    tracking: Tracking = Tracking.CHECKING
    fault: TranslatableError | None = None
    frame_size: FrameSize | None = None
    calibration: Calibration | None = None
    """None until a calibration has been verified."""
    unverified: Calibration | None = None
    """A calibration that is saved or was in use, and that this picture does not bear out."""
    cards_disagree: bool = False
    uncut: bool = False
    """The picture shows sheets of the kit that have not been cut."""
    markers: int = 0
    """The number of markers in this picture, to aim the camera by. The game goes by `LinkStatus.seen`."""
    rings: Rings | None = None
    card_mm: float = CARD_MM
    recording: Path | None = None
    playback: Playback | None = None
    photo_number: int | None = None
    opening: str = field(default_factory=lambda: secrets.token_hex(4))
    """Differs each time that a source is opened, as two files may have one name."""


@dataclass(frozen=True, eq=False)
class TablePicture:
    """A frame that surely shows the table. Guests are shown nothing else."""

    frame: Frame
    calibration: Calibration
    version: str

    @cached_property
    def jpeg(self) -> bytes:
        """Straightened and encoded once, however many pages ask."""
        return as_jpeg(top_view(self.calibration).straighten(self.frame.picture))


def as_jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()
