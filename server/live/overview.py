"""Everything that the state is made of, as frozen snapshots. The state changes only when this does."""

from dataclasses import dataclass, field

from calibration.errors import TranslatableError
from server.camera.status import CameraStatus
from server.camera.table_link import LinkStatus
from server.files.phones_file import Phones
from server.live.adviser import Advice
from server.live.host import Snapshot
from server.live.waiting_room import SeatRequest


@dataclass(frozen=True)
class DemoStatus:
    playing: bool
    can_leave: bool
    projector: bool


@dataclass(frozen=True)
class Overview:
    snapshot: Snapshot
    advice: Advice
    camera: CameraStatus | None
    link: LinkStatus
    resumed: bool
    complaint: TranslatableError | None
    """What could not be taken up at the start."""
    to_rescue: str | None
    time_is_up: bool
    """No view reads this, but it has the state made afresh when the clock runs out."""
    is_aligning: bool = False
    """The projector's patterns keep the camera from reading the table."""
    seat_requests: tuple[SeatRequest, ...] = ()
    demo: DemoStatus | None = None
    phones: Phones = field(default_factory=Phones)
    shared: bool = False
    """Whether other devices can reach the game."""
