"""The simulated table under a projector that shows a horde's orders, watched by the pipeline."""

import math
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import shapely

from server.projector.projection import lit_areas
from vision.pipeline import Pipeline
from vision.simulated import GRAVEYARD, OPENING, Figure, SimulatedCamera
from vision.tracking.observation import NO_LIGHT, Expectation, Expected, Light

PAGE, TABLE = (1920, 1080), (48, 48)
RING_IN, LINE_IN, CLEAR_IN = 1.3, 0.2, 1.15
TERRAIN = shapely.union_all([shapely.Polygon(piece.outline) for piece in GRAVEYARD]).buffer(1.8)


@cache
def landings(seed):
    """A free place for each of the forty figures, a few inches from where it stands."""
    chance, sent = np.random.default_rng(seed), []
    for figure in OPENING:
        for reach in np.geomspace(5, 40, 2000):
            x, y = np.array([figure.x, figure.y]) + chance.uniform(-reach, reach, 2)
            is_free = all(math.dist((x, y), (other.x, other.y)) > 2.7 for other in (*OPENING, *sent))
            is_on_a_card = min(abs(x - 24), abs(y - 24)) > 18
            if (
                is_free
                and max(abs(x - 24), abs(y - 24)) < 22
                and not (is_on_a_card or TERRAIN.contains(shapely.Point(x, y)))
            ):
                sent.append(Figure(figure.marker, x, y, chance.uniform(0, 360)))
                break
    return tuple(sent)


def orders(sent):
    """Routes and rings, which keep clear of every collar and landing place."""
    starts = {figure.marker: (figure.x, figure.y) for figure in OPENING}
    clear = shapely.MultiPoint([(each.x, each.y) for each in (*OPENING, *sent)]).buffer(
        CLEAR_IN + LINE_IN / 2
    )
    shapes = [shapely.LineString([starts[each.marker], (each.x, each.y)]) for each in sent]
    shapes += [shapely.Point(each.x, each.y).buffer(RING_IN).exterior for each in sent]
    return lit(shapely.difference(shapes, clear), LINE_IN)


def lit(lines, width):
    """The light of these lines and dots, in the areas that the server would cut it into."""
    return Light(lit_areas(shapely.buffer(lines, width / 2, quad_segs=4)))


def page_of(light, alignment, colour):
    page = np.zeros((*PAGE[::-1], 3), np.uint8)
    for area in light.areas:
        cv2.fillPoly(page, [(alignment.to_page(np.array(area), TABLE) * PAGE).astype(np.int32)], colour)
    return page


class LitTable:
    def __init__(self, projector, sent=()):
        self.projector, self.camera = projector, SimulatedCamera(projector=projector)
        self.pipeline, self.now_s = Pipeline(), 0
        self.expected = Expected(
            sent=tuple(Expectation(each.marker, each.x, each.y, each.facing) for each in sent)
        )
        self.throw(NO_LIGHT)

    def throw(self, light, colour=(255, 255, 255)):
        if self.projector:
            self.projector.show(page_of(light, self.projector.alignment, colour))
            self.expected = replace(self.expected, light=light)

    def watch(self, seconds, spoil=lambda picture: picture):
        """The observation after each frame."""
        observations = []
        for _ in range(round(seconds * 4)):
            self.now_s += 0.25
            frame = self.camera.frame_at(self.now_s)
            observations.append(
                self.pipeline.take(replace(frame, picture=spoil(frame.picture)), self.expected)
            )
        return observations

    def misses(self):
        """How far, in inches, each marker that is seen lies from its figure."""
        truth = {figure.marker: (figure.x, figure.y) for figure in self.camera.figures}
        return {
            seen.marker: math.dist((seen.x, seen.y), truth.get(seen.marker, (math.inf, 0)))
            for seen in self.pipeline.observation.sightings
            if seen.seen
        }


def roughly(sent, off_in, seed):
    turns = np.random.default_rng(seed).uniform(0, 2 * np.pi, len(sent))
    return [
        replace(each, x=each.x + off_in * math.sin(turn), y=each.y + off_in * math.cos(turn))
        for each, turn in zip(sent, turns, strict=True)
    ]
