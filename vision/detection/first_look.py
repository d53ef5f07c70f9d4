"""Finds a few plainly visible markers without knowing the inks, so that the inks can be learned from them.

Only the pattern of lighter and darker, redder and bluer slots is compared. That survives any printer,
lamp and white balance, but not a half-hidden marker.
"""

import numpy as np

from calibration.arrays import Picture, Points
from vision.detection import collars
from vision.detection.candidates import climb, spoked_places
from vision.detection.collars import Floats, Reads
from vision.detection.palette import tones

LEAST_LIKENESS = 0.8
"""A correlation. Clutter reaches about 0.7 by chance, and a marker in plain view about 0.9."""
FAINTEST_CONTRAST = 0.06
_ENOUGH = 4

# Blue, green and red of each `Ink`, with the plates' lettering blurred in: the artwork, not any printer.
_IDEAL = np.array([(1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 0, 0), (0.8, 0.8, 0.8), (0.2, 0.2, 0.2)], np.float32)


def _contrasts(slots: Floats) -> Floats:
    """Lightness and two hues round the ring, each to a mean of 0 and a spread of 1."""
    opponents = tones(slots)
    opponents -= opponents.mean(-2, keepdims=True)
    spread = np.sqrt((opponents**2).mean(-2, keepdims=True))
    return np.asarray(opponents / np.maximum(spread, FAINTEST_CONTRAST))


_TEMPLATES = _contrasts(50 + 150 * _IDEAL[collars.TURNED_CODES]) / (3 * collars.CODES.shape[1])


def first_look(view: Picture) -> Reads:
    """Wide bases, or a few markers on a busy mat, take a second and wider search, nearer the rim."""
    usual = _look(view, spoked_places(view, 16, (13, 19)))
    return (
        usual
        if len(usual) >= _ENOUGH
        else max(usual, _look(view, spoked_places(view, 80, (17.5, 22))), key=len)
    )


def _look(view: Picture, places: Points) -> Reads:
    def likeness(places: Points) -> Floats:
        steps = collars.sample(view, places)[:, 1:].mean(1, dtype=np.float32)
        return collars.match(_contrasts(collars.by_slot(steps)), _TEMPLATES)

    places = climb(places, lambda near: likeness(near).max((1, 2)), strides=(2, 1))
    scores = likeness(places)
    markers, turns = scores.max(1).argmax(1), scores.max(2).argmax(1)
    return Reads(markers, places, collars.TURNS[turns])[scores.max((1, 2)) > LEAST_LIKENESS]
