"""One attempt at aligning. It says what to show and is fed frames, and knows no page and no thread."""

import math
from collections.abc import Sequence

from calibration.alignment import Alignment
from calibration.arrays import Picture
from calibration.errors import CalibrationError
from calibration.heights import Viewpoint
from calibration.model import Calibration, size_of
from calibration.reference import Reference
from calibration.top_view import top_view
from vision.aligning.fit import Match, fit
from vision.aligning.lamp import Floor, find_lamp
from vision.aligning.patterns import Pattern, patterns
from vision.aligning.tags import LEAST_CONTRAST, find_tags, lightness, range_of
from vision.frames import Frame

LONGEST_WAIT_S = 4.0
"""For each pattern: a second for the page, two for the camera, and one for its exposure to settle."""
_LOOKS_APART_S = 0.3
_SURELY_SHOWING = 3
"""So many of a pattern's tags are no accident."""
_KNOCK_IN = 0.15


class Aligner:
    def __init__(self) -> None:
        self.pattern: Pattern = patterns()[0]
        """What the page must show now."""
        self._since_s, self._looked_at_s = math.inf, -math.inf
        self._first_view: Reference | None = None
        self._under_grey: Picture | None = None
        self._matches: dict[int, Match] = {}
        self._has_shown = self._saw_light = False

    @property
    def progress(self) -> float:
        return self.pattern.serial / len(patterns())

    def take(
        self,
        frame: Frame,
        calibration: Calibration,
        camera: Viewpoint | None = None,
        floors: Sequence[Floor] = (),
    ) -> Alignment | None:
        """Reads a frame, and gives the alignment once the last pattern is done.

        The `camera`'s place and the `floors` let it find the lamp's place too.
        It gives up with a `CalibrationError`. Time runs from the first frame.
        """
        calibration = calibration.resized(size_of(frame.picture))
        self._first_view = self._first_view or Reference.of(frame.picture, calibration)
        self._since_s = min(self._since_s, frame.time_s)
        is_overdue = frame.time_s - self._since_s >= LONGEST_WAIT_S
        if not (self._has_read_the_pattern(frame, calibration) or is_overdue):
            return None
        fix = self._first_view.find_landmarks(frame.picture, calibration)
        if fix and fix.moved_in > _KNOCK_IN:
            raise _camera_moved()
        if self._under_grey is None:
            self._under_grey = lightness(top_view(calibration), frame.picture)
        if self.pattern is patterns()[-1]:
            return self._finish(calibration, camera, floors)
        self.pattern, self._since_s = patterns()[self.pattern.serial + 1], frame.time_s
        self._has_shown = False
        return None

    def _has_read_the_pattern(self, frame: Frame, calibration: Calibration) -> bool:
        """Gathers the frame's tags, and says whether the pattern has now been read twice.

        The first frame to show it may still hold half of the one before.
        """
        if self._under_grey is None or 0 <= frame.time_s - self._looked_at_s < _LOOKS_APART_S:
            return False
        self._looked_at_s = frame.time_s
        view = top_view(calibration)
        if view.size != size_of(self._under_grey):
            raise _camera_moved()
        thrown = lightness(view, frame.picture) - self._under_grey
        low, high = range_of(thrown)
        if high - low < LEAST_CONTRAST:
            return False
        self._saw_light = True
        tags = find_tags(view, thrown)
        for pattern in patterns()[: self.pattern.serial + 1]:
            for tag in tags.keys() & pattern.centres.keys():
                self._matches[tag] = Match(pattern.serial, pattern.centres[tag], tags[tag])
        had_shown = self._has_shown
        self._has_shown |= len(tags.keys() & self.pattern.centres.keys()) >= _SURELY_SHOWING
        return had_shown

    def _finish(
        self, calibration: Calibration, camera: Viewpoint | None, floors: Sequence[Floor]
    ) -> Alignment:
        if not (self._saw_light or self._matches):
            raise CalibrationError(
                "The camera saw no light from the projector; switch it on, aim it at the table, and show the"
                " projector's page on it, full screen."
            )
        matches = [self._matches[tag] for tag in sorted(self._matches)]
        alignment = fit(matches, calibration.table)
        lamp = find_lamp(matches, alignment, calibration.table, camera, floors) if camera else None
        return alignment.model_copy(update={"lamp": lamp})


def _camera_moved() -> CalibrationError:
    return CalibrationError(
        "The camera moved while the projector was aligning; keep it still, and try again."
    )
