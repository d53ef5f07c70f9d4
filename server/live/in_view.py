"""Which markers the camera can vouch for at this very moment."""

from rules.game.fighter import MarkerId
from server.camera.photos import Moment, awaits_the_horde
from server.camera.status import CameraStatus, FeedState
from server.camera.table_link import LinkStatus
from server.live.host import Snapshot


def in_view_now(snapshot: Snapshot, camera: CameraStatus | None, link: LinkStatus) -> frozenset[MarkerId]:
    """The markers in view. An earlier photo, a still or a finished film shows the past, and has none."""
    if camera is None or link.seen is None:
        return frozenset()
    if camera.photos:
        now = Moment.of(snapshot.name, snapshot.game, snapshot.phases_undone)
        is_fresh = camera.photos.moment == now and not awaits_the_horde(snapshot.game)
        return camera.photos.seen if is_fresh else frozenset()
    return link.seen if camera.feed is FeedState.RUNNING else frozenset()
