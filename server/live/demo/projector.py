"""The demo's projector. It has no browser, so it paints what the page would draw."""

import threading

import cv2
import numpy as np

from calibration.arrays import Picture
from server.live.evening import Evening
from server.projector.projection import Projection
from vision.simulated import SimulatedCamera, SimulatedProjector

_SIZE = 1920, 1080
_ASK_EVERY_S = 0.15
_FRACTION_BITS = 4
_MARK_PX, _STROKE_PX = 60, 4


class DemoProjector:
    """The demo's projector, which comes aligned, and can be aligned again like any other."""

    def __init__(self, evening: Evening, camera: SimulatedCamera) -> None:
        self._evening, self._camera = evening, camera
        self._lamp, self._closed = SimulatedProjector(), threading.Event()
        evening.projector.keep(self._lamp.alignment)
        camera.projector = self._lamp
        self._thread = threading.Thread(target=self._run, name="demo projector", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1)
        self._camera.projector = None

    def _run(self) -> None:
        shown = None
        while not self._closed.wait(_ASK_EVERY_S):
            if (wanted := self._evening.projection()) is not shown:
                shown = wanted
                self._lamp.show(painted(wanted))


def painted(projection: Projection) -> Picture:
    if projection.pattern is not None:
        return projection.pattern
    page = np.zeros(_SIZE[::-1], np.uint8)
    for area in projection.areas:
        corners = (np.array(area) * _SIZE - 0.5) * 2**_FRACTION_BITS
        cv2.fillPoly(page, [corners.round().astype(np.int32)], (255,), cv2.LINE_8, _FRACTION_BITS)
    for number, (across, down) in enumerate(projection.marks or (), start=1):
        x, y = round(across * _SIZE[0]), round(down * _SIZE[1])
        cv2.drawMarker(page, (x, y), (255,), cv2.MARKER_CROSS, _MARK_PX, _STROKE_PX)
        cv2.putText(page, str(number), (x + 15, y - 15), cv2.FONT_HERSHEY_SIMPLEX, 2, (255,), _STROKE_PX)
    return page
