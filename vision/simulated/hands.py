"""The players' hands, seen from above."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from calibration.arrays import Picture
from vision.kit.shapes import Rgb, polar
from vision.simulated.errands import Errand
from vision.simulated.layout import TABLE_INCHES, Figure
from vision.simulated.lens import on_table, project
from vision.simulated.paper import marker_sprite
from vision.simulated.sculpt import cast
from vision.simulated.sprites import Sprite, stretched

_SKINS = (226, 172, 142), (190, 132, 96), (232, 186, 160), (150, 100, 72)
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
_WRIST = (8, -190, 29), (6, -136, 27), (10, -100, 35), (16, -76, 35)


@dataclass(frozen=True)
class _Arm:
    picture: Picture
    shadow: Picture


def hand_sprites(errand: Errand, time_s: float) -> list[Sprite]:
    figure, away = errand.figure_at(time_s), 1 - errand.reach_at(time_s)
    heading, inches_in = _way_in(errand.before)
    back = polar(away * (inches_in + 10), heading + 180)
    flight = max(0.0, (time_s - errand.lifts_s) / (errand.lands_s - errand.lifts_s))
    lift = _LIFT_MM * float(np.sin(np.pi * flight)) if flight < 1 else 0
    arm = _arm(errand.hand)
    near, far = _GRIP_MM + lift + 60 * away, _SHOULDER_MM
    local = [(-_HALF_WIDTH, _AHEAD, near), (_HALF_WIDTH, _AHEAD, near)]
    local += [(_HALF_WIDTH, -_BEHIND, far), (-_HALF_WIDTH, -_BEHIND, far)]
    corners = on_table(local, (figure.x + back[0], figure.y + back[1]), heading)
    carried = [marker_sprite(figure, lift)] if lift else []
    return [
        *carried,
        stretched(arm.shadow, project(cast(corners)), 1),
        stretched(arm.picture, project(corners), 1),
    ]


def _way_in(figure: Figure) -> tuple[float, float]:
    """The arm's bearing from the nearest edge, and how far in the figure stands."""
    gaps = {0: figure.y, 90: figure.x, 180: TABLE_INCHES - figure.y, 270: TABLE_INCHES - figure.x}
    bearing = min(gaps, key=lambda edge: gaps[edge])
    return bearing - 14 + int(figure.marker[1:]) * 11 % 24, gaps[bearing]


@cache
def _arm(hand: int) -> _Arm:
    picture = np.zeros((_AHEAD + _BEHIND, 2 * _HALF_WIDTH, 4), np.float32)
    _paint(picture[:260], _swell([_THUMB, *_FINGERS, _WRIST], 260), _SKINS[hand])
    _paint(picture, _swell([((8, -176, 36), (6, -420, 52), (0, -900, 64))], len(picture)), _SLEEVES[hand])
    shadow = np.zeros_like(picture)
    shadow[..., 3] = 0.42 * cv2.blur(cv2.blur(picture[..., 3], (17, 17)), (17, 17))
    return _Arm(picture.clip(0, 255).astype(np.uint8), shadow.astype(np.uint8))


def _swell(limbs: list[tuple[Joint, ...]], rows: int) -> Picture:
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
