"""Tells where the mat is hidden from where it is only lit otherwise.

Light and shadow leave the mat's pattern showing, and hardly change its hue. What stands on it does neither.
"""

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.top_view import PX_PER_INCH
from vision.terrain import masks
from vision.terrain.mat import blurred, logarithm

_BRIGHTNESS_AND_HUES = np.array([[0.2, 0.5, 0.3], [-0.5, 0, 0.5], [-0.33, 0.66, -0.33]], np.float32)
_GRAIN_PX = 2.2
"""A pattern is what is finer than this. Most shadows' edges are softer."""
_PATTERN_GONE, _PATTERN_SHOWS = 0.55, 0.75
"""Correlations with the bare mat's pattern."""
_UNEXPLAINED = 3
"""How many times the usual noise must be left over, once the mat's pattern is taken out."""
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
_HALO_IN = 0.22
"""How far an edge disturbs the pattern beside it."""
_THINNEST_IN = 0.22
_LARGEST_SPECK_SQ_IN = 0.3


def covered(picture: Picture, bare: Picture) -> Picture:
    """Where something hides the mat in a top view. `bare` must already lie under it, pixel for pixel."""
    now, then = (
        blurred(cv2.transform(logarithm(each), _BRIGHTNESS_AND_HUES), 0.8) for each in (picture, bare)
    )
    likeness, disturbed, is_plain = _compare_patterns(now[..., 0], then[..., 0])
    change = now - then
    change -= _light(change)
    repainted = _has_another_hue(change, then) & (likeness < _PATTERN_SHOWS)
    disturbed = (disturbed | (change[..., 0] < _DEEPEST_SHADOW)) & (likeness < _PATTERN_GONE)
    if (disturbed & is_plain).any():
        disturbed &= ~is_plain | _is_no_shadow(change[..., 0])
    hidden = _by_majority(repainted | disturbed, 7)
    hidden |= _holes(hidden, likeness, change)
    return masks.opened(_without_halo(hidden, change), _THINNEST_IN)


def _compare_patterns(now: Picture, then: Picture) -> tuple[Picture, Picture, Picture]:
    """Round each pixel: how alike the patterns are, whether noise can't explain it, and if the mat has none."""
    now, then = (each - blurred(each, _GRAIN_PX) for each in (now, then))
    new, old, shared = (blurred(a * b, _GRAIN_PX) for a, b in ((now, now), (then, then), (now, then)))
    old += 1e-8
    # One camera is sharper than another, and a deep shadow flattens the pattern a little.
    sharpness = max(0.0, _typical(shared / old))
    gain = np.clip(shared / old, 0.6 * sharpness, 1.3 * sharpness)
    rest = new - 2 * gain * shared + gain**2 * old
    # A bold pattern never lies quite true.
    noise = (_typical(rest) + _LEAST_NOISE) * (0.8 + 0.2 * old / _typical(old))
    likeness = shared / np.sqrt((new + _LEAST_NOISE) * (old + _LEAST_NOISE))
    return likeness, rest > _UNEXPLAINED * noise, sharpness**2 * old < 0.5 * noise


def _is_no_shadow(brightness: Picture) -> Picture:
    """For a mat with no pattern: what is too bright, too dark or too rough for a shadow or its edge."""
    levels = np.clip(brightness * 140 + 170, 0, 255).astype(np.uint8)
    bumps = cv2.absdiff(levels, cv2.medianBlur(levels, 9))  # a median keeps an edge, and levels a bump
    is_bump = bumps > 3 * _typical(cv2.blur(bumps.astype(np.float32), (9, 9))) + 1
    return np.asarray(_by_majority(is_bump, 7, share=0.3) | ~_could_be_mat(brightness))


def _could_be_mat(brightness: Picture) -> Picture:
    return (brightness > _DEEPEST_SHADOW) & (brightness < _LEAST_BRIGHTENING)


def _typical(values: Picture) -> float:
    return float(np.median(values[::8, ::8]))


def _light(change: Picture) -> Picture:
    """The part of the change that is the lamps' doing."""
    cells = cv2.resize(change, None, fx=2 / PX_PER_INCH, fy=2 / PX_PER_INCH, interpolation=cv2.INTER_AREA)
    inner = cv2.copyMakeBorder(cells[3:-3, 3:-3], *[3 + _LIGHTS_REACH_IN] * 4, cv2.BORDER_REFLECT)
    usual, steps = np.median(inner, (0, 1)), 160
    levels = np.clip((inner - usual) * steps + 128.5, 0, 255).astype(np.uint8)
    inside = np.s_[_LIGHTS_REACH_IN:-_LIGHTS_REACH_IN]
    light = (
        cv2.medianBlur(levels, 2 * _LIGHTS_REACH_IN + 1)[inside, inside] - np.float32(128)
    ) / steps + usual
    return cv2.resize(blurred(light, 2), change.shape[1::-1])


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
    return bool(np.median(likeness) < _PATTERN_GONE and _could_be_mat(change[:, 0]).mean() < 0.5)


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
