"""The table mostly stands still. A coarse grid over it tells cheaply where it is worth another scan."""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.top_view import TopView
from vision.detection.collars import Floats
from vision.kit.codes import MARKER_MM
from vision.quality import lightest

Cells = NDArray[np.bool_]

CELLS_ACROSS = 110
NOTICEABLE = 14
"""A change of this many 8-bit levels in one cell, once exposure is allowed for."""
_BEYOND_NOISE = 4
"""Times the median change, which is five standard deviations."""
CALM_AFTER_S = 0.19
"""How long a place must hold still, so that a model on its way is not reported."""
RESTLESS_AFTER_S = 1.0
"""A place that never holds still, under a flickering lamp say, is looked at this often all the same."""
_HUES = np.array([(0, -1, 1), (-1, 0.5, 0.5)], np.float32)
_NEARLY_AS_MOTLEY = 0.7
_MOST_STIRRING = 0.5
"""A share of a calm marker's area."""
_ENOUGH_OF_A_MARKER = 0.35
"""So much of a marker's area, changed, still and motley, is taken for a model that has been put down."""


class Changes:
    """Knows which cells differ from when they were last scanned, and which are still stirring."""

    def __init__(self, top_view: TopView, frame: Picture) -> None:
        calibration = top_view.calibration
        corners = np.array(calibration.corners)
        self._origin = corners.min(0).clip(0, np.subtract(calibration.frame_size, 16)).astype(int)
        extent = (np.minimum(corners.max(0), calibration.frame_size) - self._origin).clip(min=16)
        self._top_view = top_view
        self._cell = 2 * max(1, round(extent.max() / CELLS_ACROSS / 2))
        self._size = columns, rows = (extent // self._cell).clip(min=1).astype(int).tolist()
        (left, top), cell = self._origin, self._cell
        self.window = np.s_[top : top + rows * cell, left : left + columns * cell]
        """The part of a frame that the grid lies over."""
        # People move all round the table, and that is no change.
        on_table = np.zeros((rows, columns), np.uint8)
        cv2.fillConvexPoly(on_table, ((corners - self._origin) / self._cell).round().astype(np.int32), 1)
        self.on_table = on_table > 0
        cells_an_inch = np.sqrt(on_table.sum() / (calibration.width * calibration.depth))
        width = 2 * round(MARKER_MM / 2 / MM_PER_INCH * cells_an_inch) + 1
        self._marker = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
        self.coarse_picture = self._coarse(frame)
        """The last frame, a pixel to a cell, at the first frame's exposure."""
        self._looked = self.coarse_picture.copy()
        self._stirred_at_s, self._differs_since_s = np.full((2, rows, columns), -np.inf)
        self._differs = self._stirring = np.zeros((rows, columns), bool)
        self._last_asked: tuple[Points, tuple[NDArray[np.intp], ...]] = np.zeros(0), ()
        self.exposure = 1.0
        """The exposure, against the first frame's."""

    def note(self, frame: Picture, now_s: float) -> bool:
        """Takes in a frame, and says whether anything has stirred since the one before."""
        now = self._coarse(frame)
        gains = np.median((now[::3, ::3] / self._looked[::3, ::3]).reshape(-1, 3), axis=0)
        last, self.coarse_picture = self.coarse_picture, now / gains
        self.exposure = float(gains.mean())
        stirred = self._change_from(last) > NOTICEABLE
        differs = self._change_from(self._looked) > NOTICEABLE
        self._stirred_at_s[stirred] = now_s
        self._differs_since_s[differs & ~self._differs] = now_s
        self._differs = differs
        self._stirring = now_s - self._stirred_at_s < CALM_AFTER_S
        return bool(stirred.any())

    @property
    def share_changed(self) -> float:
        """How much of the table has changed since it was last looked at."""
        return float(self._differs.sum() / max(1, self.on_table.sum()))

    def changed_beyond_noise(self) -> Cells:
        """The cells that have plainly changed since they were last looked at.

        Heavy noise alone makes a few cells differ in every frame.
        """
        change = self._change_from(self._looked)
        usual = float(np.median(change[self.on_table])) if self.share_changed else 0
        return change > max(NOTICEABLE, _BEYOND_NOISE * usual)

    def ripe(self, now_s: float, markers_at: Points) -> Cells:
        """The changes that are ready for a scan.

        A patch waits until all of it is still, which skips a passing arm. But a still part that is as motley
        as the known markers does not wait: that is a model put down beside a hand.
        """
        if not self._differs.any():
            return self._differs
        _, patches = cv2.connectedComponents(self._differs.view(np.uint8))
        overdue = self._differs & (now_s - self._differs_since_s > RESTLESS_AFTER_S)
        restless = patches[self._widened(self._stirring) & self._differs]
        waiting = np.isin(patches, np.setdiff1d(restless, patches[overdue]))
        return self._differs & (~waiting | self._settled_markers(markers_at))

    def cells_of(self, places: Points) -> Cells:
        cells = np.zeros_like(self.on_table)
        if len(places):
            cells[self.cells_at(places)] = True
        return cells

    def pixels_near(self, cells: Cells) -> NDArray[np.bool_]:
        """For each pixel of the `window`, whether it could be part of a marker that touches these cells."""
        return self._widened(self._widened(cells)).repeat(self._cell, 0).repeat(self._cell, 1)

    def boxes(self, cells: Cells) -> list[Points]:
        """Round each group of the cells, its least and greatest corner in the top view."""
        _, _, stats, _ = cv2.connectedComponentsWithStats(self._widened(self._widened(cells)).view(np.uint8))
        found = []
        for left, top, width, height, _ in stats[1:].tolist():
            corners = np.array([(x, y) for x in (left, left + width) for y in (top, top + height)])
            inches = self._top_view.calibration.to_inches(corners * self._cell + self._origin)
            places = self._top_view.to_pixels(inches)
            found.append(np.array([places.min(0), places.max(0)]))
        return found

    def looked_at(self, cells: Cells | None = None) -> None:
        cells = self.on_table if cells is None else self._widened(cells)
        self._looked[cells] = self.coarse_picture[cells]
        self._differs = self._differs & ~cells

    def is_calm(self, places: Points) -> Cells:
        """For each of these places in the top view, whether most of a marker there has held still."""
        return np.asarray(self._share(self._stirring)[self.cells_at(places)] < _MOST_STIRRING)

    def disturbance(self, places: Points) -> Floats:
        """For each of these places, how much of a marker there has changed since it was last looked at."""
        if not self._differs.any():
            return np.zeros(len(places))
        return np.asarray(self._share(self._differs)[self.cells_at(places)])

    def _settled_markers(self, markers_at: Points) -> Cells:
        if not len(markers_at):
            return np.zeros_like(self.on_table)
        hues = cv2.morphologyEx(
            cv2.transform(self.coarse_picture, _HUES), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)
        )
        spread = cv2.min(*cv2.split(hues))
        motley = spread > _NEARLY_AS_MOTLEY * np.median(spread[self.cells_at(markers_at)])
        return self._widened(self._share(motley & self._differs & ~self._stirring) > _ENOUGH_OF_A_MARKER)

    def cells_at(self, places: Points) -> tuple[NDArray[np.intp], ...]:
        """The rows and columns of these places in the top view."""
        # It is mostly the same markers that are asked about, several times a frame.
        if not np.array_equal(places, self._last_asked[0]):
            pixels = self._top_view.calibration.to_pixels(self._top_view.to_inches(places))
            cells = np.nan_to_num((pixels - self._origin) // self._cell).clip(0, np.subtract(self._size, 1))
            self._last_asked = places, tuple(cells.astype(np.intp).T[::-1])
        return self._last_asked[1]

    def _coarse(self, frame: Picture) -> NDArray[np.float32]:
        table = frame[self.window][::2]
        return cv2.resize(table, self._size, interpolation=cv2.INTER_AREA).astype(np.float32) + np.float32(1)

    def _change_from(self, before: NDArray[np.float32]) -> Floats:
        return np.asarray(lightest(cv2.absdiff(self.coarse_picture, before)) * self.on_table)

    def _share(self, cells: Cells) -> Picture:
        """For each cell, how much of a marker lying there would be on these."""
        return cv2.filter2D(cells.astype(np.float32), -1, self._marker / self._marker.sum())

    def _widened(self, cells: Cells) -> Cells:
        """The cells, and all within a marker's radius of them."""
        return np.asarray(cv2.dilate(cells.view(np.uint8), self._marker) > 0)
