"""The pictures in which terrain may be sought: those of a table with no hand moving over it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from calibration.arrays import Points
from server.camera.status import TablePicture
from vision.terrain.look import Look, places_of
from vision.tracking.observation import Calibrations, Observation, Outline, Tracking

_MOST_PHOTOS = 3


@dataclass(frozen=True, eq=False)
class Still:
    picture: TablePicture
    models: Points
    moment: object
    """The same for as long as nothing moves."""
    is_photo: bool
    calibrations: Calibrations

    def look(self, camera_height: float | None) -> Look:
        """The height is a fixed camera's, and says nothing of where a photo was taken."""
        return _look(self, None if self.is_photo else camera_height)

    def carrier_from(self, earlier: "Still") -> Callable[[Outline], Outline] | None:
        """What turns an earlier still's inches into this one's, if the corners have been set anew since."""
        old, new = self.calibrations.get([*earlier.calibrations][-1]), self.picture.calibration
        if old is None or old == new:
            return None

        def carry(outline: Outline) -> Outline:
            corners = new.to_inches(old.to_pixels(np.array(outline))).clip(0, new.table)
            return tuple((round(x, 2), round(y, 2)) for x, y in corners.tolist())

        return carry


@lru_cache(1)
def _look(still: Still, camera_height: float | None) -> Look:
    """The same look for each tap, since most of the work on the first serves them all."""
    return Look.at(still.picture.frame.picture, still.picture.calibration, still.models, camera_height)


def stills_after(
    before: tuple[Still, ...], picture: TablePicture | None, seen: Observation, *, is_last: bool
) -> tuple[Still, ...]:
    """The last few photos, or else this picture if the table is at rest or the picture `is_last`."""
    if picture is None or seen.tracking is not Tracking.VERIFIED:
        return ()
    if not (is_last or seen.still_since_s is not None):
        return ()
    moment = picture.version if is_last else (seen.still_since_s, picture.calibration)
    if before and (before[-1].moment, before[-1].picture) == (moment, picture):
        return before
    still = Still(picture, places_of(seen.sightings), moment, seen.photo is not None, seen.calibrations)
    table = picture.calibration.table
    others = (
        each
        for each in before
        if each.is_photo
        and each.picture.frame is not picture.frame
        and each.picture.calibration.table == table
    )
    return (*others, still)[-_MOST_PHOTOS:]
