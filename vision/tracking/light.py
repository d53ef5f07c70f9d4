"""Takes a projector's light back out of a frame, so that nothing after it can be fooled.

Where the table is lit, it is shown as it last looked unlit. To blank those pixels instead would make a change
and a landmark of every line, and to ignore them would need a mask in every stage.
"""

import math
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.location import BUMP_IN
from calibration.model import Calibration
from vision.frames import Frame
from vision.tracking.observation import NO_LIGHT, Light, Outline

AFTERGLOW_S = 3.5
"""Light may show so long after it was put out: a second for the page, two for the camera, and some spare."""
MARGIN_IN = 0.2
"""All round a lit area, for the alignment's error and the lens's blur."""
_STEP_IN = 2
"""The lens bends a longer stretch."""
_DARKER = 20
"""8-bit levels. Light darkens nothing, so a pixel that is this much darker shows something new."""
_AROUND_IN, _MOSTLY_AS_LIGHT = 0.7, 0.85 * 255
"""A collar's pale slots are no darker than a mat, so a pixel goes by its neighbours: two slots' worth."""
_WIDER_THAN_A_LINE_PX = 31
_SPARSELY = np.s_[::12, ::12]


class Afterglow:
    """What a frame may still show of all that has been lit."""

    def __init__(self) -> None:
        self._out_at_s: dict[Light, float] = {}
        self._told = NO_LIGHT

    def note(self, light: Light, now_s: float) -> tuple[Light, ...]:
        if light != self._told:
            self._out_at_s[self._told], self._told = now_s, light
        # Another source has another clock, which may be behind.
        self._out_at_s = {
            old: min(at_s, now_s) for old, at_s in self._out_at_s.items() if now_s - at_s < AFTERGLOW_S
        }
        return tuple(each for each in (light, *self._out_at_s) if each != NO_LIGHT)


class LightEraser:
    def __init__(self) -> None:
        self._lights: tuple[Light, ...] = ()
        self._calibration: Calibration | None = None
        self._cover: _Cover | None = None
        self._trusted: tuple[Picture, _Cover | None] | None = None

    def erase(self, frame: Frame, lights: tuple[Light, ...], calibration: Calibration) -> Frame:
        """The frame as it would be without these lights. With none, it is the same frame."""
        if calibration != self._calibration:
            if not _is_the_same_view(self._calibration, calibration):
                self._trusted = None
            self._calibration, self._cover = calibration, None
        if not lights:
            self._cover = None
            return frame
        if self._cover is None or lights != self._lights:
            scale = _px_per_inch(calibration, np.divide(calibration.table, 2))
            self._lights = lights
            self._cover = _Cover(_mask(lights, calibration), self._unlit(frame), scale)
        return replace(frame, picture=self._cover.laid_on(frame.picture))

    def trust(self, as_taken: Frame) -> None:
        """Keeps the frame that was last erased, which surely shows the table, to fill in later light."""
        self._trusted = as_taken.picture, self._cover

    def _unlit(self, frame: Frame) -> Picture:
        """The table as it last looked unlit.

        If the table has not been seen unlit from here, a line's surroundings stand in for it.
        """
        if self._trusted is None:
            return cv2.medianBlur(frame.picture, _WIDER_THAN_A_LINE_PX)
        picture, cover = self._trusted
        # Not as it was erased, or every shadow that has crossed a line would stay on it.
        return cover.laid_on(picture, wholly=True) if cover else picture


class _Cover:
    """The lit pixels of a frame, and how they looked before."""

    def __init__(self, mask: Picture, unlit: Picture, px_per_inch: float) -> None:
        self._around = (max(1, round(_AROUND_IN * px_per_inch)),) * 2
        left, top, width, height = cv2.boundingRect(mask)
        self._window = np.s_[top : top + height, left : left + width]
        self._mask, self._unlit = mask[self._window], unlit[self._window]

    def laid_on(self, picture: Picture, *, wholly: bool = False) -> Picture:
        """The picture with its lit pixels as they looked before.

        Unless `wholly`, a patch that has grown darker shows through, as a collar on a line does.
        """
        if not self._mask.size:
            return picture
        now, mask = picture[self._window], self._mask
        before = cv2.transform(self._unlit, np.diag(self._gains(now)))
        if not wholly:
            as_light = cv2.inRange(cv2.subtract(before, now), np.zeros(3), np.full(3, _DARKER, float))
            mask = mask * (cv2.blur(as_light, self._around) > _MOSTLY_AS_LIGHT)
        erased = picture.copy()
        erased[self._window] = cv2.copyTo(before, mask, now.copy())
        return erased

    def _gains(self, part: Picture) -> Points:
        """How much each channel has brightened since the unlit picture.

        Exposure and white balance drift, not least because of the projector.
        """
        is_dark = self._mask[_SPARSELY] == 0
        now, before = (each[_SPARSELY][is_dark] + 1.0 for each in (part, self._unlit))
        return np.asarray(np.median(now / before, axis=0)) if len(now) else np.ones(3)


def _is_the_same_view(old: Calibration | None, new: Calibration) -> bool:
    return old is not None and old.frame_size == new.frame_size and old.offset_from(new) <= BUMP_IN


def _mask(lights: tuple[Light, ...], calibration: Calibration) -> Picture:
    mask = np.zeros(calibration.frame_size[::-1], np.uint8)
    for area in {area for light in lights for area in light.areas if area}:
        inches = _in_steps(area)
        pixels = calibration.to_pixels(inches).clip(-3e4, 3e4).round().astype(np.int32)
        width_px = 2 * MARGIN_IN * _px_per_inch(calibration, inches.mean(0))
        cv2.fillPoly(mask, [pixels], 255)
        cv2.polylines(mask, [pixels], True, 255, max(1, round(width_px)))
    return mask


def _px_per_inch(calibration: Calibration, spot: Points) -> float:
    near = spot.clip(0, calibration.table)
    steps = calibration.to_pixels(near + np.eye(2)) - calibration.to_pixels(near)
    return float(np.linalg.norm(steps, axis=1).max())


def _in_steps(outline: Outline) -> Points:
    """The outline, all the way round, in short stretches."""
    points = []
    for (x, y), (next_x, next_y) in pairwise((*outline, outline[0])):
        steps = math.ceil(math.hypot(next_x - x, next_y - y) / _STEP_IN)
        points += [(x + (next_x - x) * n / steps, y + (next_y - y) * n / steps) for n in range(steps)]
    return np.array([*points, outline[0]], float)
