"""The sample frames, and sightings scored against their truth."""

import json
import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from calibration.fit import from_cards
from calibration.location import TableLocation
from rules.geometry import turn
from tests.running import SAMPLES
from vision.frames import Frame
from vision.pipeline import Pipeline

PICTURES = "standard", "sun", "tilted", "crowded", "wide-lens", "720p"


@dataclass
class Score:
    clear: float
    """The share found, of the upright models whose collars are at least half visible."""
    wrong: int
    """Wrong ids and phantoms."""
    position_mm: float
    facing_deg: float
    """Both at the 95th percentile."""


def truth(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


@cache
def sample(name):
    picture = cv2.imdecode(np.fromfile(SAMPLES / f"{name}.jpg", np.uint8), cv2.IMREAD_COLOR)
    return picture, from_cards(picture)


def pale(name, ink=0.3):
    """A sample whose markers have this share of their colour, while the clutter keeps all of its own."""
    picture, calibration = sample(name)
    paper = np.zeros(picture.shape[:2], np.uint8)
    for model in truth(name)["models"]:
        rim = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 24)]) * 0.9
        outline = calibration.to_pixels(rim + np.array([model["x"], model["y"]]))
        cv2.fillConvexPoly(paper, outline.round().astype(np.int32), 1)
    faded = cv2.convertScaleAbs(picture, alpha=ink, beta=200 * (1 - ink))
    return np.where(paper[..., None], faded, picture)


def cut_off_video(folder):
    """The first half of a file of twenty frames."""
    path, picture = folder / "cut.avi", cv2.imread(str(SAMPLES / "720p.jpg"))
    film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (1280, 720))
    for _ in range(20):
        film.write(picture)
    film.release()
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return path


def pipeline_for(picture, calibration, rings=None):
    return Pipeline.trusting(TableLocation(calibration), Frame(picture, 0), rings)


def sightings_in(picture, calibration, rings=None):
    return pipeline_for(picture, calibration, rings).take(Frame(picture, 0)).sightings


def score(sightings, models):
    by_id = {model["id"]: model for model in models}
    pairs = [(s, by_id[s.marker]) for s in sightings if s.marker in by_id]
    found = {s.marker: (s, m) for s, m in pairs if math.dist((s.x, s.y), (m["x"], m["y"])) <= 0.5}
    clear = [model["id"] in found for model in models if model["visible"] >= 0.5 and not model["down"]]
    errors = [
        (25.4 * math.dist((s.x, s.y), (m["x"], m["y"])), abs(turn(s.facing, m["facing"])))
        for s, m in found.values()
        if not m["down"]
    ]
    return Score(
        float(np.mean(clear)), len(sightings) - len(found), *np.percentile(errors, 95, axis=0).tolist()
    )
