"""Everything built of stone, slate and iron. Each builder gets its foot's width and length in millimetres."""

from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Points
from vision.kit.shapes import Rgb, Spot, box, polar
from vision.simulated.sculpt import Sculpture, level, shade, sides

STONE, MARBLE, MOSS = (150, 146, 134), (186, 182, 168), (86, 106, 58)
_SLATE, _TILE, _COPPER = (100, 106, 116), (146, 82, 60), (94, 128, 114)
_IRON, _GLOW, _OAK = (44, 42, 44), (255, 190, 96), (84, 52, 32)
_IVY = (44, 74, 42), (62, 94, 48), (88, 114, 56), (52, 82, 50)
_ARCH = np.array([(-1, 0), (1, 0), (1, 0.65), (0.6, 0.87), (0, 1), (-0.6, 0.87), (-1, 0.65)])


def oblong(width: float, length: float, centre: Spot = (0, 0)) -> Points:
    return np.array(box(width, length, centre)[:-1])


def chapel(model: Sculpture, width: float, length: float) -> None:
    model.block(oblong(width, length), 0, 3, shade(STONE, 0.75))
    for ahead, side in product(np.linspace(8 - length / 2, length / 2 - 8, 5), (-1, 1)):
        model.block(oblong(12, 11, (side * (width / 2 - 6), ahead)), 3, 22, STONE)
    _house(model, width - 22, length - 8, eaves=66, windows=4, roofing=_SLATE)
    _ivy(model, (-width / 2 + 22, -60, 80), (7, 22, 0), 320)
    belfry = oblong(50, 50, (0, length / 2 - 44))
    for side in sides(belfry, 100, 150):
        _courses(model, side, STONE, (12, 8))
        _arch(model, side, (0.5, 0.3), (0.16, 0.55), _GLOW)
    eaves = level(oblong(58, 58, (0, length / 2 - 44)), 150)
    tip = np.array([0, length / 2 - 44, 200])
    for left, right in zip(eaves, np.roll(eaves, -1, axis=0), strict=True):
        _courses(model, np.array([left, right, tip, tip]), _COPPER, (10, 12))
    for corner in eaves:
        model.limb([corner, tip], 1.2, shade(_COPPER, 1.3))
    _cross(model, tip, 22, (214, 176, 92))


def crypt(model: Sculpture, width: float, length: float) -> None:
    for step in range(3):
        model.block(
            oblong(width - 7 * step, length - 7 * step), 3 * step, 3 * step + 3, shade(STONE, 0.8 + step / 10)
        )
    for right in np.linspace(16 - width / 2, width / 2 - 16, 4):
        model.limb([(right, length / 2 - 13, 9), (right, length / 2 - 13, 40)], 3.6, MARBLE)
    _house(model, width - 28, length - 38, eaves=48, windows=0, roofing=_TILE)
    _ivy(model, (width / 2 - 24, -26, 60), (6, 11, 0), 170)


def wall(model: Sculpture, width: float, length: float) -> None:
    for side in sides(oblong(width, length), 0, 38):
        _courses(model, side, STONE, (14, 8))
    _courses(model, level(oblong(width, length), 38), shade(STONE, 1.08), (width, 15))
    for end in (-1, 1):
        _pillar(model, (0, end * (length - width) / 2), width, 38, 48)
    for ahead in model.chance.uniform(-0.3, 0.3, 2) * length:
        _ivy(model, (model.chance.uniform(-6, 6), ahead, 41), (4, 9, 0), 55)


def fence(model: Sculpture, width: float, length: float) -> None:
    _courses(model, level(oblong(width, length), 2), STONE, (width, 14))
    for ahead in np.arange(-length / 2 + 6, length / 2, 6):
        model.limb([(0, ahead, 2), (0, ahead, 22)], 0.8, _IRON)
        model.limb([(-3, ahead, 21), (3, ahead, 21)], 0.7, _IRON)
    model.limb([(0, -length / 2, 19), (0, length / 2, 19)], 1.2, _IRON)
    for ahead in np.linspace(-1, 1, 4) * (length - width) / 2:
        _pillar(model, (0, ahead), width, 2, 22)


def tomb(model: Sculpture, width: float, length: float) -> None:
    """A chest with its owner carved on the lid."""
    _courses(model, level(oblong(width, length), 2), shade(STONE, 0.8), (12, 14))
    model.block(oblong(width - 12, length - 12), 2, 28, shade(STONE, 0.9))
    model.block(oblong(width - 18, length - 18), 28, 32, shade(STONE, 0.72))
    model.block(oblong(18, 11, (0, -22)), 32, 35, STONE)
    for side in (-1, 1):
        model.limb([(3 * side, 24, 36), (3.4 * side, -10, 37)], 3.2, MARBLE)
        model.limb([(7 * side, -12, 39), (9 * side, -2, 40), (0, -5, 44)], 2.2, MARBLE)
    model.limb([(0, -21, 40)], 4.4, MARBLE)
    _ivy(model, (width / 2 - 8, length / 2 - 14, 30), (3, 7, 0), 35)


def _house(model: Sculpture, width: float, length: float, eaves: float, windows: int, roofing: Rgb) -> None:
    back, right, front, left = sides(oblong(width, length), 3, eaves)
    ridge = eaves + 0.42 * width
    for side in (back, right, front, left):
        _courses(model, side, STONE, (16, 9))
    for side in (right, left):
        for window in range(windows):
            _arch(model, side, ((window + 0.5) / windows, 0.2), (0.045, 0.6), _GLOW)
    for end in (back, front):
        peak = (0, end[0, 1], ridge)
        _courses(model, np.array([end[3], end[2], peak, peak]), STONE, (16, 9))
    _arch(model, front, (0.5, 0), (0.17, 0.85), _OAK)
    _arch(model, front, (0.5, 0), (0.05, 0.7), _GLOW)
    _roof(model, width / 2 + 2, length / 2 - 2, (eaves, ridge), roofing)


def _roof(model: Sculpture, right: float, ahead: float, heights: Spot, roofing: Rgb) -> None:
    eaves, ridge = heights
    pitch = np.array([(right, -ahead, eaves), (right, ahead, eaves), (0, ahead, ridge), (0, -ahead, ridge)])
    for turn in (1, -1):
        _courses(model, pitch * (turn, turn, 1), roofing, (8, 10))
    for start, end in pairwise(np.linspace(-ahead, ahead, 15)):
        model.limb([(0, start + 2, ridge + 1), (0, end - 2, ridge + 1)], 2.6, shade(roofing, 1.25))
    for end in (-ahead, ahead):
        model.limb([(-right, end, eaves + 5), (0, end, ridge + 5), (right, end, eaves + 5)], 3, STONE)
    _cross(model, (0, -ahead, ridge + 6), 20, MARBLE)


def _courses(model: Sculpture, quad: Points, colour: Rgb, stone_mm: Spot) -> None:
    """Cover a face with staggered rows of stones or slates, no two quite alike."""
    light = model.slope(quad, shade(colour, 0.45))
    columns, rows = np.maximum(1, np.linalg.norm(quad[[1, 3]] - quad[0], axis=1) // stone_mm).astype(int)
    for row in range(rows if light else 0):
        joints = np.unique((np.arange(columns + 2) - row % 2 / 2 * (columns > 1)).clip(0, columns))
        for left, right in pairwise(joints):
            cell = (
                (left + 0.04, row + 0.12),
                (right - 0.04, row + 0.12),
                (right - 0.04, row + 1),
                (left + 0.04, row + 1),
            )
            mossy = 0.7 * model.chance.random() ** (4 + 2 * row)
            tint = np.multiply(colour, 1 - mossy) + np.multiply(MOSS, mossy)
            model.face(
                _on(quad, np.divide(cell, (columns, rows))),
                shade(tuple(tint), light * model.chance.normal(1, 0.09)),
            )


def _on(quad: Points, shares: Points) -> Points:
    along, up = shares[:, :1], shares[:, 1:]
    below, above = quad[0] + along * (quad[1] - quad[0]), quad[3] + along * (quad[2] - quad[3])
    return np.asarray(below + up * (above - below))


def _arch(model: Sculpture, side: Points, sill: Spot, size: Spot, colour: Rgb) -> None:
    if model.light_on(side):
        model.face(_on(side, _ARCH * size * (1.35, 1.12) + sill), _IRON)
        model.face(_on(side, _ARCH * size + sill), colour)


def _pillar(model: Sculpture, centre: Spot, width: float, bottom: float, top: float) -> None:
    model.block(oblong(width, width, centre), bottom, top, STONE)
    for side in sides(oblong(width, width, centre), top, top):
        model.slope([side[0], side[1], (*centre, top + width / 2)], MARBLE)
    model.limb([(*centre, top + width / 2)], width / 6, MARBLE)


def _cross(model: Sculpture, foot: ArrayLike, height: float, colour: Rgb) -> None:
    for bar in (((0, 0, 0), (0, 0, 1)), ((-0.3, 0, 0.68), (0.3, 0, 0.68))):
        model.limb(np.multiply(bar, height) + foot, 1.5, colour)


def _ivy(model: Sculpture, middle: ArrayLike, spread: ArrayLike, leaves: int) -> None:
    for index, leaf in enumerate(model.chance.normal(np.asarray(middle), np.asarray(spread), (leaves, 3))):
        blade = level([polar(2.6, 40 * index + turn) for turn in (0, 100, 180, 260)], index % 7)
        model.face(blade + leaf, _IVY[index % len(_IVY)])
