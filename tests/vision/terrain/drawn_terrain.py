"""Draws a small table with terrain on it, as its top view shows it from a camera anywhere."""

from dataclasses import dataclass

import cv2
import numpy as np
import shapely

from calibration.heights import Viewpoint
from calibration.model import from_corners
from calibration.top_view import top_view
from vision.terrain.look import Look

VIEW = top_view(from_corners(np.array([(50, 650), (650, 650), (650, 50), (50, 50.0)]), (700, 700), (24, 24)))
WEST, SOUTH, EAST = Viewpoint(-8, 12, 45), Viewpoint(12, -8, 45), Viewpoint(32, 14, 45)
GREEN = 60, 125, 85


def speckled(colour, contrast, seed):
    chance = np.random.default_rng(seed)
    grain, blotches = (cv2.GaussianBlur(chance.normal(size=VIEW.size), (0, 0), px) for px in (1.2, 6))
    return np.multiply.outer(1 + contrast * (grain / grain.std() + 0.4 * blotches / blotches.std()), colour)


GRASS, FELT = speckled(GREEN, 0.12, 1), speckled(GREEN, 0, 1)


@dataclass(frozen=True)
class Block:
    """Something with upright sides and a flat top."""

    foot: shapely.Polygon
    height: float
    colour: tuple
    grain: float = 0.1


def pixels(places):
    return VIEW.to_pixels(np.array(places, float)).round().astype(np.int32)


def mask_of(outline):
    return cv2.fillPoly(np.zeros(VIEW.size, np.uint8), [pixels(outline)], 1) > 0


def look_at(blocks=(), mat=GRASS, camera=WEST, models=(), light=1.0):
    picture = mat.copy()
    for block in blocks:
        foot = shapely.get_coordinates(block.foot)
        shadow = mask_of(foot + np.array([0.5, -0.4]) * block.height) | mask_of(foot)
        picture *= cv2.GaussianBlur(np.where(shadow, 0.75, 1), (0, 0), 2)[..., None]
    for block in blocks:
        foot = shapely.get_coordinates(block.foot)
        for height in np.linspace(0, block.height, 12):
            level = mask_of([camera.raised(x, y, height) for x, y in foot])
            picture[level] = np.multiply(block.colour, 0.7)
        x, y = VIEW.to_pixels(np.array([camera.x, camera.y]))
        up = cv2.getRotationMatrix2D((x, y), 0, 1 / (1 - block.height / camera.height))
        top = cv2.warpAffine(speckled(block.colour, block.grain, 2), up, VIEW.size)
        picture[level] = top[level]
    noise = np.random.default_rng(len(blocks)).normal(0, 2, picture.shape)
    seen = (cv2.GaussianBlur(picture * light, (0, 0), 0.6) + noise).clip(0, 255).astype(np.uint8)
    return Look(seen, VIEW, camera, np.reshape(models, (-1, 2)))
