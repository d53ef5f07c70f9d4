"""How a piece's place looked, and what of that has changed. Places here are pixels of a half-size top view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from calibration.arrays import Picture, Points
from calibration.heights import Viewpoint, viewpoint
from calibration.top_view import PX_PER_INCH, TopView
from vision.detection.collars import Floats
from vision.detection.palette import tones
from vision.tracking.observation import Expectation, ExpectedPiece, Light, Outline, Sighting

Mask = NDArray[np.bool_]
Window = tuple[slice, slice]
INCH = PX_PER_INCH // 2
EVERYWHERE: Window = np.s_[:, :]
_USUAL_CAMERA_HEIGHT_IN = 55
_MODEL_IN = 1.15
"""A marker's radius, and a little for the figure that leans out over it."""
_STRAY_LIGHT_IN = 0.5
"""Light that falls on a roof appears beside its line, where it is not erased."""
_SLACK_IN, _AFAR_IN, _SURROUNDINGS_IN = 0.25, 1.75, 3
"""How far beyond its outline a piece may show, a cover must reach, and the mat is remembered."""
_USUAL_LIGHTNESS, _MOST_GAIN = 90, 3
_TALLEST_IN = 8
_GRAIN = 5, 5
"""The patch over which two patterns are compared."""
_UNRELATED, _BEYOND_NOISE, _FAINTEST_PATTERN = 0.5, 4, 0.03
"""Two patterns differ if their difference has this share of their variance, and is more than noise."""
NEW_HUE, _BEYOND_A_SHADOW = 0.12, 0.7
_DIE_IN = 1.3
"""A change that is no longer than this is a die or a counter."""
_LEAST_CHANGE_PX = 0.8 * INCH**2
_MAY_HAVE_MOVED, _MAY_HAVE_GONE = 0.4, 0.55
"""How much of an outline's length a change must span."""
_LEFT_OF_A_LOST_PIECE = 0.3
"""More is left of a pond with dice in it, and of a wood whose trees are lifted out."""
_ENOUGH_TO_TELL = 0.6
_TONE_STEPS, _TONE_BINS = np.array([0.25, 0.06, 0.06]), 20
_TYPICAL = 5
"""A colour is a piece's own if it is so many times as common in its outline as round it. So is a contrast."""
_RARE = 0.02
"""A colour that is only this share as common as the usual one is foreign."""


@dataclass(frozen=True, eq=False)
class View:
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
    ) -> "View":
        picture = top_view.straighten_to_half_size(frame)
        hidden = np.zeros(picture.shape[:2], np.uint8)
        strokes = [(((model.x, model.y),), 2 * _MODEL_IN) for model in models]
        strokes += {(line.points, line.width + _STRAY_LIGHT_IN) for light in lights for line in light.lines}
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
        calibration = self.top_view.calibration
        camera = viewpoint(calibration) or viewpoint(calibration, _USUAL_CAMERA_HEIGHT_IN)
        assert camera
        return camera

    def pixels_of(self, outline: Outline, height: float) -> Points:
        """Where the outline appears, so far above the table."""
        return self.top_view.to_pixels(np.array([self.camera.raised(*at, height) for at in outline])) / 2

    def outline_of(self, pixels: Points, height: float) -> Outline:
        feet = (self.camera.lowered(x, y, height) for x, y in self.top_view.to_inches(2 * pixels).tolist())
        return tuple((round(x, 2), round(y, 2)) for x, y in feet)


@dataclass(frozen=True)
class Change:
    """Masks over a place's window."""

    differs: Mask
    is_the_same: Mask
    """Its pattern is as it was. What is plain may be neither this nor different."""
    shows: Mask
    """Now, and when the place was remembered."""
    tones: Floats
    """As they are now."""


class Place:
    """How an outline and its surroundings looked."""

    def __init__(self, view: View, piece: ExpectedPiece, outline: Outline) -> None:
        self.outline, self.height, self._is_ground = outline, piece.height, piece.is_ground
        levels = np.array([view.pixels_of(outline, height) for height in np.linspace(0, piece.height, 4)])
        reach, size = _SURROUNDINGS_IN * INCH, np.array(view.hidden.shape[::-1])
        self.origin = (levels.min((0, 1)) - reach).clip(0, size - INCH).astype(int)
        end = (levels.max((0, 1)) + reach).clip(self.origin + INCH, size).astype(int)
        self.window: Window = np.s_[self.origin[1] : end[1], self.origin[0] : end[0]]
        self.tones, self.hidden = view.tones(self.window), view.hidden[self.window].copy()
        self._inside = self._filled(levels)
        self.zone = grown(self._inside, _SLACK_IN)
        """Where the piece shows, if it is as tall as most."""
        self._if_tall = self._filled([view.pixels_of(outline, height) for height in range(_TALLEST_IN + 1)])

    def _filled(self, outlines: Iterable[Points]) -> Mask:
        inside = np.zeros(self.hidden.shape, np.uint8)
        for outline in outlines:
            cv2.fillPoly(inside, [(outline - self.origin).round().astype(np.int32)], 1)
        return inside > 0

    @cached_property
    def own(self) -> Mask:
        """What is surely the piece, and no mat that a rough outline has taken in."""
        middle = ~grown(~self._inside, 3 * _SLACK_IN) & self._is_ground
        contrast = _variance(self.tones[..., 0])
        usual, high = (
            np.percentile(contrast[~self.zone], (50, 95)) if not self.zone.all() else (np.inf, np.inf)
        )
        stands_out = (self._typical(self.tones) > _TYPICAL) | (contrast > max(high, _TYPICAL * usual))
        return np.asarray(middle | (self._inside & stands_out & ~self.hidden))

    def was_mat(self, change: Change) -> Mask:
        """Where the piece has been pushed over mat that its outline took in."""
        return np.asarray((self._typical(self.tones) < 1) & (self._typical(change.tones) > 1) & ~self.own)

    def _typical(self, colours: Floats) -> Floats:
        """How many times as common each colour was in the zone as round it."""
        within, around = (_commonness(colours, self.tones[part]) for part in (self.zone, ~self.zone))
        return np.asarray(within / (around + 1e-6))

    def change_in(self, view: View) -> Change:
        now, shows = view.tones(self.window), ~(self.hidden | view.hidden[self.window])
        return Change(*compared(self.tones, now, shows, shows & ~self.zone), shows, now)

    def fill_in(self, view: View, change: Change) -> None:
        """Learns how the parts look that models were hiding."""
        uncovered = self.hidden & ~view.hidden[self.window]
        self.tones[uncovered], self.hidden[uncovered] = change.tones[uncovered], False

    def shows_enough(self, shows: Mask) -> bool:
        return bool(shows[self.zone].sum() > _ENOUGH_TO_TELL * self.zone.sum())

    def may_have_moved(self, change: Change) -> bool:
        return self._is_much(change.differs & self.zone, _MAY_HAVE_MOVED)

    def is_as_it_was(self, view: View) -> bool:
        change = self.change_in(view)
        return self.shows_enough(change.shows) and not self.may_have_moved(change)

    def _is_much(self, part: Mask, length: float) -> bool:
        return bool(part.sum() >= _LEAST_CHANGE_PX) and _length(part) >= length * _length(self.zone)

    def has_gone(self, change: Change) -> bool:
        """Whether the piece has changed from end to end, and little of it is still to be seen."""
        may_be_laid_bare = self.own | ~_foreign(change.tones, self.tones, change.shows)
        changed, stays = (
            change.differs & self.zone & may_be_laid_bare,
            self.own & change.shows & ~change.differs,
        )
        return self._is_much(changed, _MAY_HAVE_GONE) and bool(
            stays.sum() < _LEFT_OF_A_LOST_PIECE * changed.sum()
        )

    def without_covers(self, change: Change, neighbours: Mask) -> Change:
        """Takes out what lies across the place from afar, such as a tape or a book, and learns what one hid."""
        afar = ~grown(self.zone, _AFAR_IN)
        covered = _reaching(_foreign(change.tones, self.tones, change.shows) & change.differs, afar)
        afar = ~grown(self._if_tall | neighbours, _AFAR_IN)
        uncovered = (
            _reaching(_foreign(self.tones, change.tones, change.shows) & change.differs, afar) & ~covered
        )
        self.tones[uncovered] = change.tones[uncovered]
        return replace(change, differs=change.differs & ~(covered | uncovered), shows=change.shows & ~covered)


def compared(then: Floats, now: Floats, shows: Mask, mat: Mask) -> tuple[Mask, Mask]:
    """Where two pictures show other things, in any light, and where the same pattern. `mat` tells the noise."""
    sample = np.s_[::3, ::3]
    if not mat[sample].any():
        return np.zeros_like(shows), np.zeros_like(shows)
    change = cv2.blur(now - then, _GRAIN)
    light, red, yellow = cv2.split(np.abs(change - np.median(change[sample][mat[sample]], axis=0)))
    hue, unlike = np.hypot(red, yellow), _variance(now[..., 0] - then[..., 0])
    noise = max(_FAINTEST_PATTERN**2, _BEYOND_NOISE * float(np.median(unlike[sample][mat[sample]])))
    pattern = _variance(then[..., 0]) + _variance(now[..., 0])
    new_hue = max(NEW_HUE, _BEYOND_NOISE * float(np.median(hue[sample][mat[sample]])))
    is_the_same_pattern = unlike + noise < _UNRELATED * pattern / 2
    differs = unlike > _UNRELATED * pattern + noise
    differs |= ((hue > new_hue) | (light > _BEYOND_A_SHADOW)) & ~is_the_same_pattern
    solid = cv2.blur((differs & shows).astype(np.float32), _GRAIN) > 1 / 3
    _, patches, stats, _ = cv2.connectedComponentsWithStats(solid.view(np.uint8))
    return solid & shows & (stats[:, 2:4].max(1) > _DIE_IN * INCH)[patches], is_the_same_pattern


def grown(mask: Mask, inches: float) -> Mask:
    width = 2 * round(inches * INCH) + 1
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((width, width), np.uint8)) > 0)


def _foreign(colours: Floats, to: Floats, shows: Mask) -> Mask:
    known = to[shows]
    return np.asarray(_commonness(colours, known) < _RARE * np.median(_commonness(known[::4], known)))


def _reaching(things: Mask, afar: Mask) -> Mask:
    _, patches = cv2.connectedComponents(grown(things, _SLACK_IN).view(np.uint8))
    return np.isin(patches, patches[things & afar])


def _variance(lightness: Floats) -> Floats:
    return np.asarray(cv2.blur(lightness**2, _GRAIN) - cv2.blur(lightness, _GRAIN) ** 2)


def _length(mask: Mask) -> float:
    return 2 * float(cv2.minEnclosingCircle(cv2.findNonZero(mask.view(np.uint8)))[1])


def _commonness(colours: Floats, among: Floats) -> Floats:
    """For each of the colours, the share of the others that are like it."""

    def bins(each: Floats) -> NDArray[np.intp]:
        steps = (each / _TONE_STEPS + _TONE_BINS / 2).clip(0, _TONE_BINS - 1).astype(int)
        return np.asarray(steps @ _TONE_BINS ** np.arange(3))

    counts = np.bincount(bins(among).ravel(), minlength=_TONE_BINS**3).astype(float)
    smooth = ndimage.gaussian_filter(counts.reshape((_TONE_BINS,) * 3), 0.6).ravel()
    return np.asarray(smooth[bins(colours)] / max(1, counts.sum()))
