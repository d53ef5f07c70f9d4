"""A modeller's kit: things are built of flat faces and round limbs, and photographed once.

Places are millimetres right, ahead and up from the thing's centre. There is no depth buffer: the camera looks
down, so it is enough to build from the ground up and to leave out the faces that are turned away.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.arrays import Picture, Points
from vision.kit.shapes import Rgb, Spot
from vision.simulated.lens import EYE, on_table, project, px_per_mm
from vision.simulated.sprites import Sprite, Window
from vision.simulated.tipping import tipped

TO_LAMP = np.array([-0.52, 0.26, 0.81])
_ZOOM = 3


class Stroke(NamedTuple):
    places: Points
    colour: Rgb
    radius: float
    """Zero for a face, and less for one that is turned away and so only casts its shadow."""
    casts_shadow: bool


@dataclass(frozen=True, eq=False)
class Solid:
    body: Sprite
    shadow: Sprite
    reach: float
    """From the spot under the camera. Things lean outward, so nearer ones hide further ones."""


def shade(colour: Rgb, brightness: float) -> Rgb:
    red, green, blue = (min(255, int(part * brightness)) for part in colour)
    return red, green, blue


def level(outline: ArrayLike, height: float) -> Points:
    flat = np.asarray(outline, float)
    return np.column_stack([flat, np.full(len(flat), height)])


def cast(places: Points) -> Points:
    """Where the lamp throws these places' shadows."""
    return np.asarray(places - places[:, 2:] * TO_LAMP / TO_LAMP[2])


class Sculpture:
    def __init__(self, centre: Spot, facing: float, seed: int, *, down: bool = False) -> None:
        self._down = down
        self.chance = np.random.default_rng(seed)
        self._origin = on_table((0, 0, 0), centre, facing)
        self._axes = on_table(np.eye(3), (0, 0), facing)
        self._strokes: list[Stroke] = []

    def face(self, corners: ArrayLike, colour: Rgb, *, casts_shadow: bool = False) -> None:
        self._strokes.append(Stroke(self._placed(corners), colour, 0, casts_shadow))

    def limb(self, joints: ArrayLike, radius: float, colour: Rgb) -> None:
        """A rod through the joints, or a ball at a single one, with a highlight toward the lamp."""
        places = self._placed(joints)
        self._strokes.append(Stroke(places, shade(colour, 0.8 if radius > 1 else 1), radius, True))
        if radius > 1:
            self._strokes.append(
                Stroke(places + TO_LAMP * radius / 2, shade(colour, 1.1), radius * 0.6, False)
            )

    def toward_lamp(self, offsets: Points) -> Points:
        return np.asarray(offsets @ self._axes @ TO_LAMP)

    def light_on(self, corners: Points) -> float:
        """How bright a face is whose corners run anticlockwise from outside; zero if it is turned away."""
        first, second, *_, last = self._placed(corners)
        outward = np.cross(second - first, last - first)
        if outward @ (EYE - first) <= 0:
            return 0
        return float(0.62 + 0.52 * max(0, outward @ TO_LAMP / np.linalg.norm(outward)))

    def slope(self, corners: ArrayLike, colour: Rgb) -> float:
        """Add a face that is shaded by the lamp, and say how bright it came out."""
        light = self.light_on(np.asarray(corners, float))
        self._strokes.append(Stroke(self._placed(corners), shade(colour, light), 0 if light else -1, True))
        return light

    def block(self, outline: ArrayLike, bottom: float, top: float, colour: Rgb) -> None:
        for side in sides(outline, bottom, top):
            self.slope(side, colour)
        self.face(level(outline, top), colour, casts_shadow=True)

    def photograph(self) -> Solid:
        return Solid(self._body(), self._shadow(), float(np.hypot(*(self._origin - EYE)[:2])))

    def _placed(self, local: ArrayLike) -> Points:
        upright = np.asarray(np.asarray(local) @ self._axes + self._origin)
        return tipped(upright, self._origin) if self._down else upright

    def _body(self) -> Sprite:
        strokes = [stroke for stroke in self._strokes if stroke.radius >= 0]
        pixels = project(np.concatenate([stroke.places for stroke in strokes]))
        window = Window(pixels, 2 + max(stroke.radius for stroke in strokes), _ZOOM)
        canvas = np.zeros((window.height, window.width, 4), np.uint8)
        scale = _ZOOM * float(px_per_mm(self._origin))
        for stroke, outline in _outlines(strokes, window.inside(pixels)):
            height = 1 + stroke.places[-1, 2] + stroke.radius
            _draw(canvas, outline, stroke.radius * scale, (*stroke.colour[::-1], height))
        return _dry_brushed(canvas, window)

    def _shadow(self) -> Sprite:
        strokes = [stroke for stroke in self._strokes if stroke.casts_shadow]
        places = np.concatenate([stroke.places for stroke in strokes])
        pixels, softness = project(cast(places)), 1 + places[:, 2].max() / 36
        window = Window(pixels, 3 * softness + max(stroke.radius for stroke in strokes), 1)
        canvas = np.zeros((window.height, window.width), np.uint8)
        for stroke, outline in _outlines(strokes, window.inside(pixels)):
            _draw(canvas, outline, stroke.radius * 0.8, (min(140, 50 + 20 * softness**2),))
        return window.shadow(cv2.GaussianBlur(canvas, (0, 0), softness))


def sides(outline: ArrayLike, bottom: float, top: float) -> Points:
    """The upright faces round an anticlockwise outline, each from its bottom left corner."""
    low, high = level(outline, bottom), level(outline, top)
    return np.stack([low, np.roll(low, -1, axis=0), np.roll(high, -1, axis=0), high], axis=1)


def _outlines(strokes: list[Stroke], pixels: Points) -> Iterator[tuple[Stroke, Picture]]:
    ends = np.cumsum([len(stroke.places) for stroke in strokes])
    return zip(strokes, np.split(pixels.round().astype(np.int32), ends[:-1]), strict=True)


def _draw(canvas: Picture, outline: Picture, radius: float, colour: tuple[float, ...]) -> None:
    if radius <= 0:
        cv2.fillPoly(canvas, [outline], colour)
    elif len(outline) == 1:
        cv2.circle(canvas, outline[0].tolist(), round(radius), colour, cv2.FILLED)
    else:
        cv2.polylines(canvas, [outline], False, colour, max(1, round(2 * radius)))


def _dry_brushed(canvas: Picture, window: Window) -> Sprite:
    """Lighten what stands proud and darken the recesses. The canvas's fourth channel is height."""
    height = cv2.extractChannel(canvas, 3)
    plain = window.sprite(cv2.cvtColor(canvas, cv2.COLOR_BGRA2BGR), (height > 0) * np.uint8(255))
    relief = cv2.resize(height, plain.cover.shape[::-1], interpolation=cv2.INTER_AREA).astype(np.float32)
    proud = np.tanh((relief - cv2.GaussianBlur(relief, (0, 0), 2.5)) / 7)
    grain = np.random.default_rng(0).normal(1, 0.04, relief.shape)
    brush = grain + np.where(proud > 0, 0.16, 0.45) * proud
    colour = (plain.colour * brush[..., None]).clip(0, 255).astype(np.uint8)
    return Sprite(plain.left, plain.top, colour, plain.cover, relief.astype(np.uint8))
