"""Saves each new calibration for the next start, and keeps trying while the disk refuses."""

import time

from calibration.location import TableLocation
from server.errors import Problem
from server.files.calibration_file import CameraMemory

_AGAIN_AFTER_S = 10


class LocationSaver:
    def __init__(self, memory: CameraMemory, saved: TableLocation | None) -> None:
        self._memory, self._saved = memory, saved
        self._again_at_s = 0.0
        self.fault: Problem | None = None

    def save(self, location: TableLocation, *, is_last_chance: bool) -> None:
        if location is self._saved or (time.monotonic() < self._again_at_s and not is_last_chance):
            return
        try:
            self._memory.keep_location(location)
        except Problem as problem:
            self._again_at_s = time.monotonic() + _AGAIN_AFTER_S
            self.fault = Problem("The table's corners are not saved for next time. {cause}", cause=problem)
        else:
            self._saved, self.fault = location, None
