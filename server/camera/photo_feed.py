"""The feed of a game that is played from photos. Each is calibrated afresh, and an unfit one is refused."""

import time
from dataclasses import dataclass, replace

from calibration.arrays import Picture
from calibration.card_sheet import UncutCards
from calibration.location import TableLocation
from server.camera.feed import Feed, job
from server.camera.photos import Moment
from server.camera.status import CameraStatus
from vision.frames import Frame
from vision.tracking.photos import at_working_size, table_in_photo


@dataclass(frozen=True)
class Photo:
    """A photo that is fit to use, and the game's moment when it came."""

    frame: Frame
    location: TableLocation | None
    """None for a rehearsal, which shows the uncut sheets."""
    moment: Moment


class PhotoFeed(Feed):
    _is_a_rehearsal = False

    @job
    def examine(self, picture: Picture) -> Photo:
        """Finds the table in a photo, or raises why it is unfit. Nothing changes until it is taken."""
        frame = Frame(at_working_size(picture), time.monotonic(), self.frame.number + 1 if self.frame else 0)
        moment, pipeline = self._link.moment(), self._pipeline
        try:
            location = table_in_photo(frame.picture, self._table(), pipeline.location, pipeline.card_mm)
        except UncutCards:
            if not moment.is_set_up:
                raise
            location = None
        return Photo(frame, location, moment)

    @job
    def take(self, photo: Photo) -> int:
        """Reads a photo, and gives how many markers it shows."""
        self.frame, self._is_a_rehearsal = photo.frame, photo.location is None
        if photo.location is None:
            return 0
        expected = replace(self._expect(), game=photo.moment.game)  # another may have been opened since
        observation = self._pipeline.take_photo(photo.frame, photo.location, expected)
        self._link.receive_photo(observation, photo.moment)
        return sum(sighting.seen for sighting in observation.sightings)

    def _status(self) -> CameraStatus:
        status, number = super()._status(), self.frame.number if self.frame else None
        return replace(status, uncut=status.uncut or self._is_a_rehearsal, photo_number=number)
