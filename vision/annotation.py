"""Draws what was seen onto the camera's own picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.arrays import MM_PER_INCH, Picture
from calibration.model import Calibration, table_corners
from vision.kit.codes import MARKER_MM
from vision.tracking.observation import Sighting

_COLOURS = {"hero": (255, 255, 255), "zombie": (90, 255, 150)}
_UNSEEN, _EDGE, _BLACK = (60, 160, 255), (74, 184, 245), (0, 0, 0)
_ROUND = np.radians([*range(20, 341, 20), 0])
_OUTLINE = np.where(_ROUND == 0, 1.6, 1.05) * MARKER_MM / 2 / MM_PER_INCH
"""A circle with a point at its front."""


def annotated(frame: Picture, calibration: Calibration, sightings: Iterable[Sighting]) -> Picture:
    picture, scale = frame.copy(), max(0.4, len(frame) / 2000)
    corners = table_corners(calibration.width, calibration.depth)
    rim = np.vstack([np.linspace(a, b, 20) for a, b in zip(corners, np.roll(corners, -1, 0), strict=True)])
    cv2.polylines(picture, [calibration.to_pixels(rim).round().astype(np.int32)], True, _EDGE, 1, cv2.LINE_AA)
    for sighting in sightings:
        bearings = _ROUND + np.radians(sighting.facing)
        inches = np.column_stack(
            [sighting.x + _OUTLINE * np.sin(bearings), sighting.y + _OUTLINE * np.cos(bearings)]
        )
        outline = calibration.to_pixels(inches).round().astype(np.int32)
        colour = _COLOURS[sighting.side] if sighting.seen else _UNSEEN
        cv2.polylines(picture, [outline], True, colour, 2, cv2.LINE_AA)
        text = sighting.marker if sighting.seen else f"{sighting.marker}?"
        x, y = (outline.min(0) - (0, 4)).tolist()
        for ink, offset in (_BLACK, 1), (colour, 0):
            cv2.putText(
                picture, text, (x + offset, y + offset), cv2.FONT_HERSHEY_SIMPLEX, scale, ink, 1, cv2.LINE_AA
            )
    return picture
