"""Marks what the models hide in a top view, whether their markers were read or not."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain.look import Look

COLLAR_RADIUS_IN = 1.0
_FIGURE_HEIGHT_IN, _FIGURE_WIDTH_IN = 1.4, 0.9
_COLLARS_WIDTH_IN = 1.75
_REACH_PX = 10
_FROM_THE_MIDDLE_IN = (
    np.hypot(*np.mgrid[-_REACH_PX : _REACH_PX + 1, -_REACH_PX : _REACH_PX + 1]) * 2 / PX_PER_INCH
)
_INKED = ((_FROM_THE_MIDDLE_IN > 0.5) & (_FROM_THE_MIDDLE_IN < 0.85)).astype(np.float32)
"""A collar's inks, in a top view of half the size."""
_TURNS = np.radians(range(0, 360, 60))
_HUES = np.array([np.cos(_TURNS), np.sin(_TURNS)], np.float32)
_LEAST_OF_EACH_HUE, _LEAST_IN_SMALL_PATCHES = 2, 1.4
"""How far, of 255, a collar strays towards its rarest hue: from grey, and from the ink next to it."""


def models_in(look: Look, hidden: Picture) -> Picture:
    """The collars, and the figures that lean out of them. Unread ones are sought in `hidden`."""
    drawn = np.zeros(hidden.shape, np.uint8)
    _draw(drawn, look.models, look)
    for _ in range(3):  # one that overlaps another shows once that is taken away
        unread = _unread_collars(look.picture, hidden & (drawn == 0))
        if len(unread) == 0:
            break
        _draw(drawn, look.top_view.to_inches(unread), look)
    return drawn > 0


def _draw(mask: Picture, places: Points, look: Look) -> None:
    for x, y in places.tolist():
        line = np.array([(x, y), look.camera.raised(x, y, _FIGURE_HEIGHT_IN)])
        feet, head = look.top_view.to_pixels(line).round().astype(int).tolist()
        cv2.circle(mask, feet, round(COLLAR_RADIUS_IN * PX_PER_INCH), (1,), -1)
        cv2.line(mask, feet, head, (1,), round(_FIGURE_WIDTH_IN * PX_PER_INCH))


def _unread_collars(picture: Picture, hidden: Picture) -> Points:
    """The pixels that have every hue in a ring round them, in small patches. Painted terrain has not."""
    colours = cv2.cvtColor(np.ascontiguousarray(picture[::2, ::2]), cv2.COLOR_BGR2YCrCb)[
        ..., 1:
    ] - np.float32(128)
    inside, ring = hidden[::2, ::2, None], _INKED / _INKED.sum()
    shown = colours * inside
    shares = np.array(
        [cv2.filter2D(np.maximum(cv2.transform(shown, hue[None]), 0), -1, ring) for hue in _HUES.T]
    )
    score = np.prod(shares, 0) * (shares.min(0) > _LEAST_OF_EACH_HUE)
    patches = cv2.split((colours - cv2.blur(colours, (5, 5))) * inside)
    places = []
    while score.max() > 0:
        place = cv2.minMaxLoc(score)[3]
        cv2.circle(score, place, round(_COLLARS_WIDTH_IN * PX_PER_INCH / 2), (0,), -1)
        around = np.dstack([cv2.getRectSubPix(each, ring.shape, place) for each in patches])
        if np.tensordot(ring, np.maximum(around @ _HUES, 0)).min() > _LEAST_IN_SMALL_PATCHES:
            places.append(place)
    return np.reshape(2 * np.array(places, float), (-1, 2))
