"""The gaming mat: grass, worn paths, cobbles and fallen leaves, at a pixel to the millimetre."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.interpolate import CubicSpline

from calibration.arrays import Picture, Points
from vision.kit.shapes import Rgb, Spot, polar
from vision.simulated.layout import GRAVEYARD, TABLE_INCHES

MAT_PX = 1220
AUTUMN = (150, 78, 36), (172, 108, 46), (118, 58, 34), (160, 128, 64), (98, 72, 40)
_PAVED = (
    ((24, 24), (19.4, 27.8), (17, 31.4), (14, 33.5)),
    ((24, 24), (29.5, 27.5), (32.4, 31), (35, 33.6)),
    ((24, 24), (26.4, 16), (27, 10), (29, 4), (28.6, -1)),
)
_TRODDEN = (
    ((31, 25), (36, 26.2), (42, 24.4), (49, 25.4)),
    ((29.5, 27.5), (28.6, 33.5), (27.6, 37.6), (23, 41), (21.6, 49)),
    ((20, 21), (15, 16.6), (8, 17.6), (-1, 18.6)),
    ((26.4, 16), (30, 15), (33.4, 12.4)),
)
_SQUARE_INCHES = 5.6
_DARK_RINGS = 0, 4, 9


def painted_mat() -> Picture:
    chance = np.random.default_rng(1)
    paved, ragged = _lanes(_PAVED, 56), _clouds(chance, 40)
    cv2.circle(paved, (MAT_PX // 2, MAT_PX // 2), round(_SQUARE_INCHES * MAT_PX / TABLE_INCHES), (1,), -1)
    worn = cv2.blur(np.maximum(cv2.dilate(paved, np.ones((15, 15))), _lanes(_TRODDEN, 44)), (45, 45))
    bare = _step(worn + 0.16 * ragged + 0.1 * _clouds(chance, 150), 0.15, 0.7)
    mat = _mixed(_grass(chance), _earth(chance), bare)
    mat = _mixed(mat, *_cobbles(chance, cv2.blur(paved, (25, 25)) + 0.13 * ragged))
    _blades(mat, chance, bare)
    _leaves(mat, chance)
    return _mixed(mat, _plain((16, 20, 14)), 0.75 * cv2.blur(_feet(), (27, 27)))


def _clouds(chance: np.random.Generator, size_px: int) -> Picture:
    """Soft blotches of about that size, with finer ones on top. Mostly between -1 and 1."""
    total: Picture = np.zeros((MAT_PX // size_px,) * 2, np.float32)
    for strength in (0.6, 0.4, 0.3, 0.25):
        total += strength * chance.standard_normal(total.shape, np.float32)
        total = cv2.resize(total, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    return cv2.resize(total, (MAT_PX, MAT_PX))


def _grass(chance: np.random.Generator) -> Picture:
    green = _mixed(_plain((52, 70, 50)), _plain((88, 102, 62)), _step(_clouds(chance, 170), -1.1, 1.1))
    return _grainy(_mixed(green, _plain((122, 116, 72)), _step(_clouds(chance, 70), 0.2, 2.4)), chance, 0.15)


def _earth(chance: np.random.Generator) -> Picture:
    return _grainy(
        _mixed(_plain((84, 68, 50)), _plain((128, 108, 80)), _step(_clouds(chance, 40), -1.4, 1.4)),
        chance,
        0.13,
    )


def _cobbles(chance: np.random.Generator, paved: Picture) -> tuple[Picture, Picture]:
    """Stones laid in rings round the table's centre, and where they have not yet sunk into the earth."""
    rings = [(12.5 * ring, max(1, round(4.7 * ring))) for ring in range(50)]
    middles = np.array([polar(out, out + 360 * n / count) for out, count in rings for n in range(count)])
    columns, rows = chance.normal(middles + MAT_PX / 2, 1.2).clip(0, MAT_PX - 1).astype(int).T
    stone = _nearest(rows, columns)
    brightness = chance.normal(1, 0.11, len(rows))
    brightness[np.isin(np.hypot(*middles.T) // 12.4, _DARK_RINGS)] *= 0.7
    tints = chance.normal(np.outer(brightness, (124, 130, 130)), 2.5).astype(np.uint8)
    laid = paved[rows, columns] > chance.uniform(0.35, 0.9, len(rows))
    whole = (stone == np.roll(stone, 1, 0)) & (stone == np.roll(stone, 1, 1)) & laid[stone]
    dome = cv2.GaussianBlur(whole.astype(np.float32), (0, 0), 1.3)
    light = 0.1 + 0.5 * dome + 0.4 * np.roll(dome, (-1, -1), (0, 1))
    stones = _grainy(_lit(tints.take(stone, axis=0), light), chance, 0.07)
    return stones, _step(dome, 0, 0.3) * _step(_clouds(chance, 60), -2, -0.2)


def _nearest(rows: Picture, columns: Picture) -> Picture:
    """For each pixel of the mat, the index of the nearest of these."""
    gaps = np.ones((MAT_PX, MAT_PX), np.uint8)
    gaps[rows, columns] = 0
    labels: Picture = cv2.distanceTransformWithLabels(gaps, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL)[1]
    index = np.zeros(len(rows) + 1, np.int32)
    index[labels[rows, columns]] = np.arange(len(rows))
    return index[labels]


def _blades(mat: Picture, chance: np.random.Generator, bare: Picture) -> None:
    for colour in ((34, 52, 34), (78, 104, 58), (112, 130, 74), (142, 138, 88)):
        tufts = chance.uniform(0, MAT_PX, (1100, 2))
        roots = np.repeat(tufts[bare[tuple(tufts.astype(int).T[::-1])] < 0.75], 6, axis=0)
        _strokes(
            mat, roots + chance.normal(0, 1.5, roots.shape), chance.normal(0, 2.6, roots.shape), colour, 1
        )


def _leaves(mat: Picture, chance: np.random.Generator) -> None:
    trees = _pixels([piece.centre for piece in GRAVEYARD if piece.kind in ("copse", "oak")])
    drifts = [(tree, 85, 260) for tree in trees] + [
        (spot, 32, 9) for spot in chance.uniform(0, MAT_PX, (36, 2))
    ]
    for colour in AUTUMN:
        stalks = np.concatenate([chance.normal(spot, spread, (count, 2)) for spot, spread, count in drifts])
        lengths = chance.normal(0, 1.4, stalks.shape)
        _strokes(mat, stalks + 1, lengths, (34, 34, 24), 2)
        _strokes(mat, stalks, lengths, colour, 2)


def _strokes(mat: Picture, starts: Points, lengths: Points, colour: Rgb, width: int) -> None:
    lines = np.stack([starts, starts + lengths], axis=1).astype(np.int32)
    cv2.polylines(mat, list(lines), False, colour[::-1], width, cv2.LINE_AA if width == 1 else cv2.LINE_8)


def _lanes(ways: Sequence[Sequence[Spot]], width_px: int) -> Picture:
    curves = [CubicSpline(np.linspace(0, 1, len(way)), _pixels(way))(np.linspace(0, 1, 40)) for way in ways]
    blank = np.zeros((MAT_PX, MAT_PX), np.float32)
    return cv2.polylines(blank, [curve.astype(np.int32) for curve in curves], False, (1,), width_px)


def _feet() -> Picture:
    outlines = [_pixels(piece.outline).astype(np.int32) for piece in GRAVEYARD]
    return cv2.fillPoly(np.zeros((MAT_PX, MAT_PX), np.float32), outlines, (1,))


def _pixels(spots: Sequence[Spot]) -> Points:
    return np.array([(x / TABLE_INCHES * MAT_PX, (1 - y / TABLE_INCHES) * MAT_PX) for x, y in spots])


def _plain(colour: Rgb) -> Picture:
    return np.tile(np.array(colour[::-1], np.uint8), (MAT_PX, MAT_PX, 1))


def _step(field: Picture, low: float, high: float) -> Picture:
    return ((field - low) / (high - low)).clip(0, 1)


def _mixed(under: Picture, over: Picture, share: Picture) -> Picture:
    return cv2.blendLinear(under, over, 1 - share, share)


def _grainy(picture: Picture, chance: np.random.Generator, strength: float) -> Picture:
    grain = cv2.resize(chance.standard_normal((700, 700), np.float32), (MAT_PX, MAT_PX))
    return _lit(picture, 1 + strength * grain)


def _lit(picture: Picture, light: Picture) -> Picture:
    return cv2.multiply(
        picture, cv2.cvtColor(cv2.convertScaleAbs(light, alpha=128), cv2.COLOR_GRAY2BGR), scale=1 / 128
    )
