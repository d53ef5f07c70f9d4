"""The table in one frame, and how two of them differ. Places here are pixels of a half-size top view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.arrays import Picture, Points
from calibration.heights import Viewpoint, likely_viewpoint
from calibration.top_view import PX_PER_INCH, TopView
from vision.detection.collars import Floats
from vision.detection.palette import tones
from vision.tracking.observation import Expectation, Light, Outline, Sighting

Mask = NDArray[np.bool_]
Window = tuple[slice, slice]
INCH = PX_PER_INCH // 2
EVERYWHERE: Window = np.s_[:, :]
_MODEL_IN = 1.15
"""A marker's radius, and a little for the figure that leans out over it."""
_STRAY_LIGHT_IN = 0.5
"""Light that falls on a roof appears beside its line, where it is not erased."""
_USUAL_LIGHTNESS, _MOST_GAIN = 90, 3
_GRAIN = 5, 5
"""The patch over which two patterns are compared."""
_UNRELATED, _BEYOND_NOISE, _FAINTEST_PATTERN = 0.5, 4, 0.03
"""Two patterns differ if their difference has this share of their variance, and is more than noise."""
NEW_HUE, _BEYOND_A_SHADOW = 0.12, 0.7
"""In `tones`: a shadow may halve the light, but hardly changes its colour."""
_DIE_IN = 1.3
"""A change that is no longer than this is a die or a counter."""


@dataclass(frozen=True, eq=False)
class Tabletop:
    """The table in one frame."""

    picture: Picture
    hidden: Mask
    """By models, or by a projector's light."""
    top_view: TopView

    @classmethod
    def of(
        cls,
        frame: Picture,
        top_view: TopView,
        models: Iterable[Sighting | Expectation],
        lights: Sequence[Light],
    ) -> "Tabletop":
        picture = top_view.straighten_to_half_size(frame)
        hidden = np.zeros(picture.shape[:2], np.uint8)
        strokes: list[tuple[Outline, float]] = [(((model.x, model.y),), 2 * _MODEL_IN) for model in models]
        strokes += {(area, _STRAY_LIGHT_IN) for light in lights for area in light.areas}
        for points, width in strokes:
            line = (top_view.to_pixels(np.array([points[0], *points])) / 2).round().astype(np.int32)
            cv2.polylines(hidden, [line], False, 1, round(width * INCH))
        return cls(picture, hidden > 0, top_view)

    def tones(self, window: Window) -> Floats:
        """Lightness and two hues, each against the table's usual one, so that exposure does not count."""
        smooth = cv2.GaussianBlur(self.picture[window].astype(np.float32), (5, 5), 0.8)
        gain = np.float32(min(_MOST_GAIN, _USUAL_LIGHTNESS / max(1, self._usual.mean())))
        return np.asarray(tones(gain * smooth) - tones(gain * self._usual), np.float32)

    @cached_property
    def _usual(self) -> Floats:
        return np.asarray(np.median(self.picture[::INCH, ::INCH], axis=(0, 1)), np.float32)

    @cached_property
    def camera(self) -> Viewpoint:
        return likely_viewpoint(self.top_view.calibration)

    def pixels_of(self, outline: Outline, height: float) -> Points:
        """Where the outline appears, so far above the table."""
        return self.top_view.to_pixels(np.array([self.camera.raised(*at, height) for at in outline])) / 2

    def outline_of(self, pixels: Points, height: float) -> Outline:
        feet = (self.camera.lowered(x, y, height) for x, y in self.top_view.to_inches(2 * pixels).tolist())
        return tuple((round(x, 2), round(y, 2)) for x, y in feet)


def compared(then: Floats, now: Floats, shows: Mask, mat: Mask) -> tuple[Mask, Mask]:
    """Where two pictures show other things, and where the same pattern. The `mat` tells the noise."""
    sample = np.s_[::3, ::3]
    if not mat[sample].any():
        return np.zeros_like(shows), np.zeros_like(shows)
    change = cv2.blur(now - then, _GRAIN)
    light, red, yellow = cv2.split(np.abs(change - np.median(change[sample][mat[sample]], axis=0)))
    hue, unlike = np.hypot(red, yellow), variance(now[..., 0] - then[..., 0])
    noise = max(_FAINTEST_PATTERN**2, _BEYOND_NOISE * float(np.median(unlike[sample][mat[sample]])))
    pattern = variance(then[..., 0]) + variance(now[..., 0])
    new_hue = max(NEW_HUE, _BEYOND_NOISE * float(np.median(hue[sample][mat[sample]])))
    is_the_same_pattern = unlike + noise < _UNRELATED * pattern / 2
    differs = unlike > _UNRELATED * pattern + noise
    differs |= ((hue > new_hue) | (light > _BEYOND_A_SHADOW)) & ~is_the_same_pattern
    solid = cv2.blur((differs & shows).astype(np.float32), _GRAIN) > 1 / 3
    _, patches, stats, _ = cv2.connectedComponentsWithStats(solid.view(np.uint8))
    return solid & shows & (stats[:, 2:4].max(1) > _DIE_IN * INCH)[patches], is_the_same_pattern


def widened(mask: Mask, inches: float) -> Mask:
    width = 2 * round(inches * INCH) + 1
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((width, width), np.uint8)) > 0)


def variance(lightness: Floats) -> Floats:
    return np.asarray(cv2.blur(lightness**2, _GRAIN) - cv2.blur(lightness, _GRAIN) ** 2)
