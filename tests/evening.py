"""The real server over the simulated table, a frame at a time, with all that can befall a camera."""

import math
import queue
import threading
from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH
from server.live.companion import Companion
from server.web.app import create_app
from tests.page import Page
from vision.frames import Frame
from vision.simulated import GRAVEYARD, OPENING, Move, SimulatedCamera
from vision.simulated.lens import HEIGHT, WIDTH, project

FPS = 8
_CORNERS = np.array([(0, 0), (48, 0), (48, 48), (0, 48)], float)


def pixels_of(inches):
    return project(np.pad(np.array(inches, float) * MM_PER_INCH, ((0, 0), (0, 1))))


def torn(picture, chance):
    """As it is decoded once three bytes of its JPEG have been spoilt."""
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].ravel()
    while True:
        spoilt = jpeg.copy()
        spoilt[chance.integers(1000, len(jpeg) - 2, 3)] = chance.integers(0, 255, 3)
        if (decoded := cv2.imdecode(spoilt, cv2.IMREAD_COLOR)) is not None:
            return decoded


class SteppedSource:
    """`show` returns once the server has dealt with the frame, and asks for another."""

    def __init__(self):
        self._frames, self._asked = queue.Queue(), threading.Semaphore(0)

    def show(self, frame):
        self._frames.put(frame)
        self.wait()

    def wait(self):
        assert self._asked.acquire(timeout=60), "the server no longer reads its camera"

    def read(self):
        self._asked.release()
        return self._frames.get()

    def close(self):
        self._frames.put(None)


class Room:
    """The table, and what the camera makes of it."""

    def __init__(self, figures=OPENING, seed=0):
        self.camera, self.chance = SimulatedCamera(figures, seed=seed), np.random.default_rng(seed)
        self.cards, self.light, self.tearing, self.covered = True, 1.0, False, ()
        self.aim, self.now_s = np.eye(2, 3), 0.0
        self.paint = lambda picture: picture

    @property
    def figures(self):
        return {figure.marker: figure for figure in self.camera.figures}

    @property
    def corners(self):
        return cv2.transform(pixels_of(_CORNERS)[None], self.aim)[0]

    def knock(self, across, down=0, degrees=0, scale=1):
        """From where the camera hung at first."""
        self.aim = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, scale)
        self.aim[:, 2] += across, down

    def put(self, marker, x, y, facing=None):
        old = self.figures[marker]
        moved = replace(old, x=x, y=y, facing=old.facing if facing is None else facing)
        self.camera.place(moved)

    def lift(self, marker):
        self.camera.remove(marker)

    def tip(self, marker):
        self.camera.place(replace(self.figures[marker], down=True))

    def stand(self, marker):
        self.camera.place(replace(self.figures[marker], down=False))

    def carry(self, marker, x=None, y=None, facing=None, **how):
        """By hand, over the next frames. With no place given it is put back. `how` is as for a `Move`."""
        path = () if x is None else ((x, y),)
        self.camera.carry(
            [Move(marker, path, self.figures[marker].facing if facing is None else facing, **how)]
        )

    def hold(self, marker, seconds):
        self.carry(marker, held_s=seconds)

    def pocket(self, marker):
        self.carry(marker, pocketed=True)

    def push(self, name, east=0, north=0, degrees=0):
        """A piece of terrain, from where it stood at first. Gives its true outline."""
        piece = next(each for each in GRAVEYARD if each.name == name).pushed(east, north, degrees)
        self.camera.place_piece(piece)
        return piece.outline

    def take_away(self, name):
        self.camera.remove_piece(name)

    def reach_across(self, x, y, seconds):
        self.camera.reach_across((x, y), seconds)

    def frame(self):
        self.now_s += 1 / FPS
        picture = self.paint(self.camera.frame_at(self.now_s).picture)
        blots = [] if self.cards else [(at, 52) for at in _CORNERS + np.sign(24 - _CORNERS) * 1.8]
        blots += [((self.figures[marker].x, self.figures[marker].y), 45) for marker in self.covered]
        for at, radius in blots:
            cv2.circle(
                picture, pixels_of([at])[0].round().astype(int).tolist(), radius, (70, 90, 80), cv2.FILLED
            )
        if (self.aim != np.eye(2, 3)).any():
            picture = cv2.warpAffine(picture, self.aim, (WIDTH, HEIGHT))
        if self.light != 1:
            picture = cv2.convertScaleAbs(picture, alpha=self.light)
        return Frame(torn(picture, self.chance) if self.tearing else picture, self.now_s)


class Evening:
    def __init__(self, folder, room=None):
        self.folder, self.room = folder, room or Room()
        self.start()

    def start(self):
        self.companion = Companion(self.folder)
        app = create_app(self.companion, "127.0.0.1", 0)
        app.test_client_class, app.testing = Page, True
        self.page, self.source = app.test_client(), SteppedSource()
        self.companion.evening.watch(self.source, None, "webcam")
        self.source.wait()

    def close(self):
        self.companion.close()

    def restart(self):
        self.close()
        self.start()

    def wait(self, seconds=0.75):
        for _ in range(round(seconds * FPS)):
            self.source.show(self.room.frame())
        return self

    def begin(self):
        assert self.wait().page.do("advance").status_code == 200
        return self

    def undo(self, steps=1):
        assert self.page.decide("steps", kind="undo", steps=steps).status_code == 200

    @property
    def camera(self):
        return self.page.state()["camera"]

    @property
    def models(self):
        return {model["marker"]: model for model in self.page.state()["models"]}

    def disturbed_since(self, before, most_in=0.2):
        """The models that have moved, gone or become noisy."""
        now = self.models
        return {
            marker
            for marker, old in before.items()
            if marker not in now or apart(old, now[marker]) > most_in or now[marker]["noisy"] > old["noisy"]
        }


def apart(a, b):
    first, second = (
        (each["x"], each["y"]) if isinstance(each, dict) else (each.x, each.y) for each in (a, b)
    )
    return math.dist(first, second)


def hill(x, y, height=3):
    polygon = [[x - 4, y - 4], [x + 4, y - 4], [x + 4, y + 4], [x - 4, y + 4]]
    effects = {"blocks_sight": True, "blocks_movement": False, "height": height}
    return {"name": "hill", "kind": "hill", "polygon": polygon, **effects}
