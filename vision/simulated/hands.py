"""The players' hands, seen from above."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.kit.shapes import Rgb, polar
from vision.simulated.errands import Grip
from vision.simulated.lens import on_table, project
from vision.simulated.paper import marker_sprite
from vision.simulated.sculpt import cast, shade
from vision.simulated.sprites import Sprite, stretched

_SKINS = (208, 166, 144), (178, 134, 108), (214, 178, 158), (140, 102, 82)
_SLEEVES = (124, 44, 42), (84, 90, 102), (158, 140, 108), (54, 74, 66)
_HALF_WIDTH, _AHEAD, _BEHIND = 84, 44, 900
"""The arm's picture has a pixel to the millimetre, measured from the figure between its fingers."""
_GRIP_MM, _LIFT_MM, _SHOULDER_MM = 26, 30, 190

Joint = tuple[float, float, float]
"""Right, ahead and radius."""
_THUMB = (-20, -116, 21), (-38, -76, 15), (-34, -40, 11.5), (-16, -10, 9.5)
_FINGERS = (
    ((44, -66, 10), (52, -34, 8.5), (46, -14, 7)),
    ((29, -56, 11), (35, -10, 9.5), (27, 12, 8)),
    ((11, -50, 11.5), (16, 0, 10), (9, 24, 8.5)),
    ((-9, -52, 12), (-3, -6, 10.5), (-8, 18, 8.5)),
)
_BACK = (
    ((8, -190, 27), (7, -138, 26), (16, -96, 34), (24, -72, 29)),
    ((4, -130, 24), (-10, -98, 27), (-4, -66, 19)),
)
_HAND_ROWS = 290


@dataclass(frozen=True)
class _Arm:
    picture: Picture
    shadow: Picture


def hand_sprites(grip: Grip) -> list[Sprite]:
    away, lift = 1 - grip.reach, _LIFT_MM * grip.lift
    heading, inches_in = grip.way_in
    x, y = np.add(grip.spot, polar(away * (inches_in + 10), heading + 180)).tolist()
    arm = _arm(grip.hand)
    near, far = _GRIP_MM + lift + 60 * away, _SHOULDER_MM
    local = [(-_HALF_WIDTH, _AHEAD, near), (_HALF_WIDTH, _AHEAD, near)]
    local += [(_HALF_WIDTH, -_BEHIND, far), (-_HALF_WIDTH, -_BEHIND, far)]
    corners = on_table(local, (x, y), heading)
    carried = [marker_sprite(replace(grip.carried, x=x, y=y), lift)] if grip.carried else []
    return [
        *carried,
        stretched(arm.shadow, project(cast(corners)), 1),
        replace(stretched(arm.picture, project(corners), 1), height_mm=round(corners[:, 2].min())),
    ]


@cache
def _arm(hand: int) -> _Arm:
    picture = np.zeros((_AHEAD + _BEHIND, 2 * _HALF_WIDTH, 4), np.float32)
    _paint_hand(picture[:_HAND_ROWS], _SKINS[hand % len(_SKINS)])
    _paint_sleeve(picture, _SLEEVES[hand % len(_SLEEVES)], np.random.default_rng(hand))
    # The rest of the player is lost in the dark.
    picture[-200:] *= np.linspace(1, 0, 200)[:, None, None]
    shadow = np.zeros_like(picture)
    shadow[..., 3] = 0.42 * cv2.blur(cv2.blur(picture[..., 3], (17, 17)), (17, 17))
    return _Arm(picture.clip(0, 255).astype(np.uint8), shadow.astype(np.uint8))


def _paint_hand(picture: Picture, skin: Rgb) -> None:
    fingers = _swell([_THUMB, *_FINGERS], _HAND_ROWS)
    tendons = [((8 + x / 5, -140, 14), (x, y, radius + 1)) for (x, y, radius), *_ in _FINGERS]
    back = np.maximum(0.6 * _swell(_BACK, _HAND_ROWS), _swell(tendons, _HAND_ROWS))
    height = np.maximum(fingers, cv2.GaussianBlur(back, (0, 0), 3) * (back > 0))
    _paint(picture, height, skin)
    for *_, (x, y, radius), (tip_x, tip_y, _) in (_THUMB, *_FINGERS):
        nail = (tip_x + (x - tip_x) / 7, tip_y + (y - tip_y) / 7, 4.6), (tip_x, tip_y + 1, 4.6)
        picture[..., :3] += (_swell([nail], _HAND_ROWS)[..., None] / 3).clip(0, 1) * (24, 16, 14)
        for offset in (-2.5, 1):
            crease = (x - radius / 2, y + offset, 0.9), (x + radius / 2, y + offset, 0.9)
            picture[..., :3] *= 1 - 0.12 * _swell([crease], _HAND_ROWS)[..., None]


def _paint_sleeve(picture: Picture, wool: Rgb, chance: np.random.Generator) -> None:
    rows, columns = picture.shape[:2]
    cuff = _swell([((8, -130, 30), (8, -240, 36))], _HAND_ROWS)
    cuff[: _AHEAD + 156] = 0
    _paint(picture[:_HAND_ROWS], cuff * (1 + 0.05 * np.sin(np.arange(columns) * 1.1)), shade(wool, 0.85))
    folds = cv2.resize(chance.normal(0, 1, (34, 4)), (columns, rows), interpolation=cv2.INTER_CUBIC)
    sleeve = _swell([((8, -240, 40), (8, -290, 44), (4, -440, 53), (0, -900, 60))], rows)
    crumpled = np.sqrt((sleeve**2 + (sleeve > 0) * (260 * folds - 150)).clip(0))
    _paint(picture, crumpled, wool)
    picture[..., :3] *= chance.normal(1, 0.045, (rows, columns, 1))


def _swell(limbs: Sequence[tuple[Joint, ...]], rows: int) -> Picture:
    """The height of some rounded, tapering limbs."""
    ahead, right = (
        _AHEAD - np.arange(rows, dtype=np.float32)[:, None],
        np.arange(-_HALF_WIDTH, _HALF_WIDTH, dtype=np.float32),
    )
    squared = np.zeros((rows, 2 * _HALF_WIDTH), np.float32)
    for limb in limbs:
        for (x, y, radius), (to_x, to_y, to_radius) in pairwise(limb):
            dx, dy = to_x - x, to_y - y
            along = (((right - x) * dx + (ahead - y) * dy) / (dx**2 + dy**2)).clip(0, 1)
            off = (right - x - along * dx) ** 2 + (ahead - y - along * dy) ** 2
            squared = np.maximum(squared, (radius + along * (to_radius - radius)) ** 2 - off)
    return np.sqrt(squared)


def _paint(picture: Picture, height: Picture, colour: Rgb) -> None:
    down, across = np.gradient(cv2.GaussianBlur(height, (0, 0), 1.5))
    light = 0.4 + 0.62 * (1 + 0.3 * across) / np.sqrt(1 + across**2 + down**2)
    cover = (height / 3).clip(0, 1)[..., None]
    paint = np.dstack([light[..., None] * colour[::-1], np.full_like(light, 255)])
    picture += cover * (paint - picture)
