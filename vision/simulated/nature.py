"""Trees, water and graves. Each builder gets its foot's width and length in millimetres."""

import numpy as np

from calibration.arrays import Points
from vision.kit.shapes import Rgb, arc, polar
from vision.simulated.layout import foot_of
from vision.simulated.masonry import MARBLE, MOSS, STONE, oblong
from vision.simulated.mat import AUTUMN
from vision.simulated.sculpt import Sculpture, level, shade

_BARK, _SOIL = (92, 82, 70), (84, 68, 52)
_LEAF = np.array([(2.2, 0, 0), (0, 2.2, 0), (-2.2, 0, 0), (0, -2.2, 0)])
_COFFIN = np.array([(-4, -26), (4, -26), (8, 12), (5, 26), (-5, 26), (-8, 12)])


def copse_floor(model: Sculpture, width: float, length: float) -> None:
    rim = np.array(foot_of("copse", width, length))
    _bank(model, rim, (58, 54, 38))
    for index, leaf in enumerate(model.chance.choice(rim, 900) * model.chance.random((900, 1)) ** 0.5 * 0.9):
        model.face(
            _LEAF + np.append(leaf + model.chance.normal(0, 4, 2), 2),
            shade(AUTUMN[index % len(AUTUMN)], 0.75),
        )


def tree(model: Sculpture, radius: float, colour: Rgb) -> None:
    """Its crown is a dome of sprays, each a small dome of leaves."""
    middle = np.array([0, 0, radius])
    model.limb([(0, 0, 0), (0, 0, radius)], 5, _BARK)
    model.limb([middle], radius * 0.75, shade(colour, 0.3))
    sprays = np.repeat(_dome(model, 50) * radius * 0.85, 28, axis=0)
    leaves = sprays + _dome(model, len(sprays)) * radius * 0.22
    light = 0.45 + model.toward_lamp(0.4 * leaves + 2.2 * (leaves - sprays)) / radius
    blades = middle + leaves[:, None] + model.chance.normal(_LEAF, 0.5, (len(leaves), 4, 3))
    for index in np.argsort(leaves[:, 2]):
        model.face(blades[index], shade(colour, max(0.2, light[index])), casts_shadow=index % 2 == 0)


def oak(model: Sculpture, width: float, length: float) -> None:
    _bank(model, np.array(foot_of("oak", width, length)), _SOIL)
    for turn in range(0, 360, 52):
        model.limb([(*polar(26, turn + 14), 2), (*polar(14, turn), 4), (0, 0, 12)], 2.8, _BARK)
    model.limb([(0, 0, 8), (0, 0, 34)], 9, _BARK)
    for turn in range(10, 360, 62):
        _bough(model, np.array([0, 0, 34]), turn, 4.2)


def pond(model: Sculpture, width: float, length: float) -> None:
    shore = np.array(foot_of("pond", width, length))
    _bank(model, shore, (92, 82, 60))
    for depth in np.linspace(0, 1, 14):
        water = np.array([70, 92, 82]) - depth**0.6 * np.array([42, 42, 20])
        model.face(level(shore * (0.88 - 0.6 * depth), 1), tuple(water))
    for right, ahead in model.chance.normal((-8, 14), (13, 17), (26, 2)):
        model.limb(
            level([(right, ahead), np.add((right, ahead), polar(model.chance.uniform(3, 12), 30))], 1),
            0.4,
            (84, 110, 118),
        )
    for right, ahead in model.chance.normal((18, -44), (14, 15), (15, 2)):
        pad = np.add(
            [(0, 0), *arc(model.chance.uniform(3, 5.5), 40 * right, 40 * right + 320)], (right, ahead)
        )
        model.face(level(pad, 4), shade((98, 128, 70), model.chance.uniform(0.8, 1.2)))
    for clump in model.chance.choice(shore * 0.84, 8):
        for tip in model.chance.normal(clump, 5.5, (18, 2)):
            model.limb([(*clump, 1), (*tip, 16)], 0.5, shade((140, 142, 80), model.chance.uniform(0.6, 1.2)))


def open_grave(model: Sculpture, width: float, length: float) -> None:
    _bank(model, oblong(width, length), shade(_SOIL, 0.8))
    model.face(level(oblong(24, length - 16, (-12, 0)), 1), (20, 17, 16))
    model.block(_COFFIN - (12, 0), 0, 2, (62, 34, 32))
    for right, ahead in model.chance.normal((14, 0), (4.5, 12), (110, 2)):
        model.limb([(right, ahead, 12 - abs(right - 14))], 2.6, shade(_SOIL, model.chance.uniform(0.8, 1.4)))
    model.block(_COFFIN @ np.array([(0.9, -0.44), (0.44, 0.9)]) + (7, 4), 12, 14, (126, 102, 76))
    model.limb([(1, -9, 15), (14, 19, 15)], 0.9, MARBLE)
    model.limb([(6, 14, 15), (16, 9, 15)], 0.9, MARBLE)


def small_grave(model: Sculpture) -> None:
    """So low that models stand on it: a slab or a kerbed bed, and a headstone or a cross."""
    stone = shade(STONE, model.chance.uniform(0.8, 1.15))
    if model.chance.random() < 0.45:
        model.block(oblong(16, 31), 0, 2.5, shade(stone, 0.85))
        for groove in (((0, -10), (0, 10)), ((-4, 4), (4, 4))):
            model.limb(level(groove, 2.5), 0.7, shade(stone, 0.45))
    else:
        model.block(oblong(18, 33), 0, 3, shade(stone, 0.75))
        model.face(level(oblong(13, 28), 0), shade(_SOIL, 0.9))
    for right, ahead in model.chance.uniform((-8, -16), (8, 6), (9, 2)):
        model.limb([(right, ahead, 3)], 1.1, MOSS)
    if model.chance.random() < 0.6:
        model.block([(-7, 17), (7, 17), (7, 23), (4, 26), (0, 27), (-4, 26), (-7, 23)], 0, 6, stone)
    else:
        model.block(oblong(4, 17, (0, 24)), 0, 5, stone)
        model.block(oblong(13, 4, (0, 26)), 0, 5, stone)


def _bank(model: Sculpture, rim: Points, colour: Rgb) -> None:
    """A piece's base, edged with stones so that players can see where it ends."""
    model.face(level(rim, 1), colour)
    for start, end in zip(rim, np.roll(rim, 1, axis=0), strict=True):
        for spot in np.linspace(start, end, 1 + int(np.hypot(*(end - start)) / 6), endpoint=False):
            radius = model.chance.uniform(1.4, 3.8)
            tint = shade(STONE if model.chance.random() < 0.65 else MOSS, model.chance.uniform(0.6, 1))
            model.limb([(*(spot * (1 - radius / np.hypot(*spot))), 2)], radius, tint)


def _dome(model: Sculpture, count: int) -> Points:
    heading = model.chance.normal(size=(count, 3))
    heading[:, 2] = abs(heading[:, 2])
    return np.asarray(heading / np.linalg.norm(heading, axis=1, keepdims=True))


def _bough(model: Sculpture, start: Points, bearing: float, radius: float) -> None:
    end = start + np.append(polar(5 + 2.6 * radius * model.chance.uniform(0.4, 1.5), bearing), 7)
    model.limb([start, end], radius, shade(_BARK, 1.45 - radius / 12))
    if radius > 0.9:
        for side in (-1, 1):
            _bough(
                model,
                end,
                bearing + side * model.chance.uniform(8, 50),
                radius * model.chance.uniform(0.45, 0.7),
            )
