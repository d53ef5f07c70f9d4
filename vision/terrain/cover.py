"""Tells where the mat is hidden from where it is only lit otherwise.

Light and shadow leave the mat's pattern showing, and hardly change its hue. What stands on it does neither.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.top_view import MARGIN_IN, PX_PER_INCH
from vision.terrain import masks
from vision.terrain.mat import blurred, logarithm

_BRIGHTNESS_AND_HUES = np.array([[0.2, 0.5, 0.3], [-0.5, 0, 0.5], [-0.33, 0.66, -0.33]], np.float32)
_NOISE_PX = 0.8
_GRAIN_PX = 2.2
"""A pattern is what is finer than this. Most shadows' edges are softer."""
_PATTERN_GONE, _PATTERN_SHOWS, _CLEAR_PATTERN = 0.55, 0.75, 0.88
"""Correlations with the bare mat's pattern."""
_UNEXPLAINED = 3
"""How many times the usual noise must be left over, once the mat's pattern is taken out."""
_MUCH_BOLDER = 6
"""In variance, against the mat's usual pattern."""
_LEAST_SUPPORT = 0.15
"""The share of a coarse find that must show in the fine pattern too. A shadow's soft edge does not."""
_LEAST_NOISE = 4e-6
"""About what rounding to 8 bits leaves."""
_LEAST_HUE_CHANGE = 0.05
_SHADOWS_TINT = 0.2
"""A shadow is lit by other lamps than the rest, so its hue may change by this share of its darkness."""
_FADING = 0.25
"""Sheen, or another camera, makes the mat's own colours paler or stronger by this share."""
_DEEPEST_SHADOW, _LEAST_BRIGHTENING = -0.7, 0.08
"""Changes in the logarithm of brightness."""
_LIGHTS_REACH_IN = 18
"""Lamps change the hue over a wider stretch than any piece."""
_BYTES_STEPS = 150
"""To each unit of the logarithm, which leaves room for the deepest shadow."""
_HALO_IN = 0.22
"""How far an edge disturbs the pattern beside it."""
_THINNEST_IN = 0.22
_LARGEST_SPECK_SQ_IN = 0.3
_LARGEST_PALE_FACE_SQ_IN = 40
"""A larger patch that is only brighter is the sun's."""


@dataclass(frozen=True, eq=False)
class _Patterns:
    """How the fine pattern round each pixel compares with the bare mat's."""

    likeness: Picture
    are_unexplained: Picture
    mat_is_plain: Picture
    is_bolder: Picture


def covered(picture: Picture, bare: Picture) -> Picture:
    """Where something hides the mat in a top view. `bare` must already lie under it, pixel for pixel."""
    now, then = (cv2.transform(logarithm(each), _BRIGHTNESS_AND_HUES) for each in (picture, bare))
    now, then = blurred(now, _NOISE_PX), blurred(then, _NOISE_PX)
    change, patterns = now - then, _compare_patterns(now[..., 0], then[..., 0])
    change -= _light(change)
    repainted = _has_another_hue(change, then) & (patterns.likeness < _PATTERN_SHOWS)
    brightness = change[..., 0]
    if _typical(patterns.likeness) < _PATTERN_GONE:  # all that a plain mat's grain would add is noise
        brightness = brightness + then[..., 0] - blurred(then[..., 0], _GRAIN_PX)
    disturbed = patterns.are_unexplained & (~patterns.mat_is_plain | _is_no_shadow(brightness))
    disturbed = (disturbed | (change[..., 0] < _DEEPEST_SHADOW)) & (patterns.likeness < _PATTERN_GONE)
    hidden = _by_majority(repainted | disturbed, 7)
    if _typical(patterns.likeness) < _CLEAR_PATTERN:
        for window, part in masks.parts(
            _coarse_pattern_gone(now[..., 0], then[..., 0]), _LARGEST_SPECK_SQ_IN
        ):
            if (repainted | disturbed)[window][part].mean() > _LEAST_SUPPORT:
                hidden[window] |= part
    hidden |= _holes(hidden, patterns.likeness, change)
    return masks.opened(_without_halo(hidden, change), _THINNEST_IN)


def _coarse_pattern_gone(now: Picture, then: Picture) -> Picture:
    """For pictures whose fine pattern drowns in noise. It shows a hill, but not quite where its edge is."""
    patterns = _compare_patterns(*(blurred(cv2.pyrDown(each), _NOISE_PX) for each in (now, then)))
    gone = patterns.are_unexplained & ~patterns.mat_is_plain & (patterns.likeness < _PATTERN_GONE)
    gone &= ~masks.grown(patterns.is_bolder, _HALO_IN / 2)  # a bold edge shows anyway, and spreads here
    gone = cv2.resize(_by_majority(gone, 7, share=0.4).astype(np.float32), now.shape[::-1]) > 0.5
    return masks.opened(gone, 2 * _HALO_IN)


def _compare_patterns(now: Picture, then: Picture) -> _Patterns:
    now, then = (each - blurred(each, _GRAIN_PX) for each in (now, then))
    new, old, shared = (blurred(a * b, _GRAIN_PX) for a, b in ((now, now), (then, then), (now, then)))
    old += 1e-8
    # One camera is sharper than another, and a deep shadow flattens the pattern a little.
    sharpness = max(0.0, _typical(shared / old))
    gain = np.clip(shared / old, 0.6 * sharpness, 1.3 * sharpness)
    rest = new - 2 * gain * shared + gain**2 * old
    noise = _typical(rest) + _LEAST_NOISE
    allowed = noise * (0.8 + 0.2 * old / _typical(old))  # a bold pattern never lies quite true
    likeness = shared / np.sqrt((new + _LEAST_NOISE) * (old + _LEAST_NOISE))
    expected = sharpness**2 * old
    is_bolder = new > _MUCH_BOLDER * (_typical(expected) + noise)
    return _Patterns(likeness, rest > _UNEXPLAINED * allowed, expected < allowed / 2, is_bolder)


def _is_no_shadow(brightness: Picture) -> Picture:
    """For a mat with no pattern: what is too bright, too dark or too rough for a shadow or its edge."""
    levels = _in_bytes(brightness)
    bumps = cv2.absdiff(levels, cv2.medianBlur(levels, 9))  # a median keeps an edge, and levels a bump
    is_bump = bumps > 3 * _typical(cv2.blur(bumps.astype(np.float32), (9, 9))) + 1
    return np.asarray(_by_majority(is_bump, 7, share=0.3) | ~_could_be_mat(brightness))


def _could_be_mat(brightness: Picture) -> Picture:
    return (brightness > _DEEPEST_SHADOW) & (brightness < _LEAST_BRIGHTENING)


def _typical(values: Picture) -> float:
    return float(np.median(values[::8, ::8]))


def _light(change: Picture) -> Picture:
    """The part of the change that is the lamps' doing: its median over a wide stretch of the table."""
    cells = cv2.resize(change, None, fx=2 / PX_PER_INCH, fy=2 / PX_PER_INCH, interpolation=cv2.INTER_AREA)
    margin, reach = 2 * MARGIN_IN + 1, _LIGHTS_REACH_IN  # a cell is half an inch
    pad = margin + reach
    table = cv2.copyMakeBorder(cells[margin:-margin, margin:-margin], pad, pad, pad, pad, cv2.BORDER_REFLECT)
    usual = np.median(table, (0, 1))
    medians = cv2.medianBlur(_in_bytes(table - usual), 2 * reach + 1)[reach:-reach, reach:-reach]
    light = (medians - np.float32(128)) / _BYTES_STEPS + usual
    return np.asarray(cv2.resize(blurred(light, 2), change.shape[1::-1]))


def _in_bytes(change: Picture) -> Picture:
    """OpenCV takes wide medians of bytes only."""
    return np.asarray(np.clip(change * _BYTES_STEPS + 128.5, 0, 255), np.uint8)


def _has_another_hue(change: Picture, mat: Picture) -> Picture:
    brightness, warmth, green = cv2.split(blurred(change, 1.2))
    hue = cv2.magnitude(warmth, green)
    vividness = cv2.magnitude(*(mat[..., axis] - _typical(mat[..., axis]) for axis in (1, 2)))
    noise = max(_LEAST_HUE_CHANGE, 4 * _typical(hue))
    return np.asarray(hue > noise + _SHADOWS_TINT * np.abs(brightness) + _FADING * vividness)


def _by_majority(mask: Picture, px: int, share: float = 0.5) -> Picture:
    return cv2.blur(mask.astype(np.uint8) * 255, (px, px)) > 255 * share


def _holes(hidden: Picture, likeness: Picture, change: Picture) -> Picture:
    """The enclosed patches that are specks, or a piece's smooth face rather than the mat in its shadow."""
    holes = np.zeros_like(hidden)
    rims, family = cv2.findContours(hidden.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for rim, (*_, parent) in zip(rims, family[0] if rims else (), strict=True):
        if parent >= 0:
            x, y, width, height = cv2.boundingRect(rim)
            window = np.s_[y : y + height, x : x + width]
            inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [rim], (1,), offset=(-x, -y))
            hole = (inside > 0) & ~hidden[window]
            if masks.area(hole) < _LARGEST_SPECK_SQ_IN or _is_a_face(
                likeness[window][hole], change[window][hole]
            ):
                holes[window] |= hole
    return holes


def _is_a_face(likeness: Picture, change: Picture) -> bool:
    if np.median(likeness) > _PATTERN_GONE or _could_be_mat(change[:, 0]).mean() > 0.5:
        return False
    return bool(np.median(change[:, 0]) < 0 or len(change) < _LARGEST_PALE_FACE_SQ_IN * PX_PER_INCH**2)


def _without_halo(hidden: Picture, change: Picture) -> Picture:
    """Gives back the pixels along the edge that look more like the mat beside them than like the piece."""
    trimmed = np.zeros_like(hidden)
    for window, part in masks.parts(hidden, _LARGEST_SPECK_SQ_IN, room=0.5):
        here = change[window] * np.array([1, 2, 2], np.float32)
        outside, inside = (~hidden[window]).astype(np.float32), part.astype(np.float32)
        mat = cv2.blur(here * outside[..., None], (15, 15)) / (cv2.blur(outside, (15, 15))[..., None] + 1e-4)
        unlike = np.sqrt(cv2.transform((here - mat) ** 2, np.ones((1, 3))))
        edge = part & (masks.depth(part) <= _HALO_IN)
        usual = cv2.blur(unlike * inside, (11, 11)) / (cv2.blur(inside, (11, 11)) + 1e-4)
        trimmed[window] |= _by_majority(part & ~(edge & (unlike < 0.6 * usual)), 5)
    return trimmed
