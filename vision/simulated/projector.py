"""A pretend projector, which throws a picture of its page on the simulated table."""

import threading
from collections import deque

import cv2
import numpy as np

from calibration.alignment import Alignment, aligned_by
from calibration.arrays import Picture
from calibration.model import size_of, table_corners
from vision.simulated.beam import in_pixels, page_spots, tops_of
from vision.simulated.layout import TABLE_INCHES
from vision.simulated.lens import HEIGHT
from vision.simulated.mount import Mount
from vision.simulated.room import FULL_LIGHT
from vision.simulated.sculpt import level

_WHITE = 1.3 * FULL_LIGHT
"""What it adds to the room's light: enough to be plain on a dark mat, and to bleach paper."""
_BAND_ROWS, _BANDS_A_SECOND = 170, 2.3
_COLOUR_WHEEL = np.arange(3) / 3
"""A single chip shows its colours in turn, so a camera's rows each catch more of one."""
_OVERHEAD = Mount()


class SimulatedProjector:
    """Give it to a `SimulatedCamera`. Any thread may `show` it a picture."""

    def __init__(
        self, mount: Mount = _OVERHEAD, *, lag_s: float = 0, black_level: float = 0.03, banding: float = 0.05
    ) -> None:
        """`black_level` is a share of its white, and `banding` a share of whatever it throws."""
        self.mount, self._lag_s, self._black_level, self._banding = mount, lag_s, black_level, banding
        self._lock = threading.Lock()
        self._given: list[Picture | None] = []
        self._due: deque[tuple[float, Picture | None]] = deque()
        self._page: Picture | None = None
        self._heights: Picture | None = None
        self._aimed = mount
        self._spots: Picture | None = None
        self._thrown: Picture | None = None

    @property
    def alignment(self) -> Alignment:
        """The true alignment, to judge a measured one by."""
        return aligned_by(self.mount.to_page(level(table_corners(TABLE_INCHES, TABLE_INCHES), 0)))

    def show(self, page: Picture | None) -> None:
        """Shows a grey or colour picture of any size. None switches off. The lag runs from the next frame."""
        if page is not None:
            colour = cv2.cvtColor(page, cv2.COLOR_GRAY2BGR) if page.ndim == 2 else page
            black = self._black_level * _WHITE
            page = cv2.convertScaleAbs(colour, alpha=(_WHITE - black) / 255, beta=black)
        with self._lock:
            self._given = [page]

    def is_on_at(self, time_s: float) -> bool:
        """Whether it shows a page at this time. It first catches up with the camera's clock."""
        with self._lock:
            self._due.extend((time_s + self._lag_s, page) for page in self._given)
            self._given = []
        while self._due and self._due[0][0] <= time_s:
            self._page, self._thrown = self._due.popleft()[1], None
        return self._page is not None

    def light_on(self, heights_mm: Picture, hands_mm: Picture | None, time_s: float) -> Picture:
        """What it adds to the room's light at each pixel of the frame, while it is on.

        Hands catch its light but cast no shadow in it, which would cost more than the rest of the frame.
        """
        assert self._page is not None
        if self._spots is None or heights_mm is not self._heights or self.mount != self._aimed:
            self._heights, self._aimed = heights_mm, self.mount
            self._spots, self._thrown = page_spots(self.mount, heights_mm), None
        size = size_of(self._page)
        if self._thrown is None:
            self._thrown = cv2.remap(self._page, *in_pixels(self._spots, size), cv2.INTER_LINEAR)
        thrown = self._thrown
        if hands_mm is not None:
            thrown = thrown.copy()
            hands, tops = tops_of(hands_mm)
            columns, rows = (self.mount.to_page(tops) * size).astype(int).clip(-1, size).T + 1
            thrown[hands] = cv2.copyMakeBorder(self._page, 1, 1, 1, 1, cv2.BORDER_CONSTANT)[rows, columns]
        phase = np.arange(HEIGHT)[:, None, None] / _BAND_ROWS + time_s * _BANDS_A_SECOND + _COLOUR_WHEEL
        bands = (FULL_LIGHT * (1 + self._banding * np.sin(2 * np.pi * phase))).clip(0, 255).astype(np.uint8)
        across_the_frame = cv2.resize(bands, size_of(thrown), interpolation=cv2.INTER_NEAREST)
        return cv2.multiply(thrown, across_the_frame, scale=1 / FULL_LIGHT)
