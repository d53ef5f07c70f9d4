"""Small ready-made pictures of things, which are pasted over each other to make a frame."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.model import homography_between


@dataclass(frozen=True)
class Sprite:
    left: int
    top: int
    colour: Picture
    """Already multiplied by its cover, so a shadow's is black."""
    cover: Picture
    height_mm: Picture | int | None = None
    """Above the table, at each pixel or all over. Paper and shadows have none."""

    def raise_on(self, heights_mm: Picture) -> None:
        if self.height_mm is not None:
            solid = (self.cover > 127) * np.uint8(255)
            own = np.where(solid, self.height_mm, 0).astype(np.uint8)
            Sprite(self.left, self.top, own, solid).paste_on(heights_mm)

    def paste_on(self, picture: Picture) -> None:
        rows, columns = self.cover.shape
        under = picture[
            max(self.top, 0) : max(self.top + rows, 0), max(self.left, 0) : max(self.left + columns, 0)
        ]
        if under.size:
            top, left = max(-self.top, 0), max(-self.left, 0)
            part = np.s_[top : top + under.shape[0], left : left + under.shape[1]]
            clear = 255 - self.cover[part]
            clear = cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR) if picture.ndim == 3 else clear
            under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), self.colour[part])

    def hides(self, other: "Sprite") -> bool:
        """Whether it covers more than a fifth of the other."""
        blank = np.full((*other.cover.shape, 3), 255, np.uint8)
        Sprite(self.left - other.left, self.top - other.top, self.colour * 0, self.cover).paste_on(blank)
        return bool(np.average(blank[..., 0], weights=other.cover) < 0.8 * 255)


class Window:
    """The part of the frame round some pixels, enlarged so that edges come out smooth."""

    def __init__(self, pixels: Points, margin: float, zoom: int) -> None:
        self._corner = np.floor(pixels.min(axis=0) - margin).astype(int)
        self._size = np.ceil(pixels.max(axis=0) + margin).astype(int) - self._corner
        self.zoom = zoom
        self.width, self.height = (self._size * zoom).tolist()

    def inside(self, pixels: Points) -> Points:
        return np.asarray((pixels - self._corner + 0.5) * self.zoom - 0.5)

    def sprite(self, colour: Picture, cover: Picture) -> Sprite:
        left, top = self._corner.tolist()
        colour, cover = (
            cv2.resize(p, self._size.tolist(), interpolation=cv2.INTER_AREA) for p in (colour, cover)
        )
        return Sprite(left, top, colour, cover)

    def shadow(self, cover: Picture) -> Sprite:
        return self.sprite(np.zeros((*cover.shape, 3), np.uint8), cover)


def stretched(bgra: Picture, corners: Points, zoom: int) -> Sprite:
    """A flat picture whose corners, clockwise from its top left, appear at these pixels."""
    window = Window(corners, 1, zoom)
    rows, columns = bgra.shape[:2]
    own = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)]) - 0.5
    warp = homography_between(own, window.inside(corners))
    seen = cv2.warpPerspective(bgra, warp, (window.width, window.height))
    return window.sprite(cv2.cvtColor(seen, cv2.COLOR_BGRA2BGR), cv2.extractChannel(seen, 3))
