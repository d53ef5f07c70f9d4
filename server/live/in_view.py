"""Which markers the camera can vouch for at this very moment."""

from rules.game.fighter import MarkerId
from server.camera.photos import Moment, awaits_the_horde
from server.camera.status import CameraStatus, FeedState
from server.camera.table_link import LinkStatus
from server.live.host import Snapshot


def in_view_now(snapshot: Snapshot, camera: CameraStatus | None, link: LinkStatus) -> frozenset[MarkerId]:
    """The markers that are seen, unless an earlier photo, a still or a finished film shows them."""
    is_current = camera is not None and camera.feed is FeedState.RUNNING
    if link.photos.moment == Moment.of(snapshot.name, snapshot.game, snapshot.phases_undone):
        is_current = not awaits_the_horde(snapshot.game)
    return link.seen if link.seen and is_current else frozenset()
