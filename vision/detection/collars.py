"""A marker's collar as rings of samples, and every code at every turn as a matrix to match them against."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.arrays import MM_PER_INCH, Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.kit.codes import MARKER_MM, MARKERS, SLOTS

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]

PX_PER_MM = PX_PER_INCH / MM_PER_INCH
MARKER_PX = MARKER_MM * PX_PER_MM
RADII: Floats = np.array([14.0, 17.0, 19.5]) * PX_PER_MM
"""The usual rings: outside a 20 mm base, and inside a marker printed at 90%."""
PER_SLOT = 4
STEPS = SLOTS * PER_SLOT
STEP = 2 * np.pi / STEPS
BEARINGS = (np.arange(STEPS) + 0.5) * STEP

CODES: Indices = np.array([marker.slots for marker in MARKERS])
TURNED_CODES: Indices = np.stack([np.roll(CODES, turns, axis=1) for turns in range(SLOTS)])
"""Whole slots turned, marker, slot."""
TURNS: Floats = np.arange(STEPS).reshape(SLOTS, PER_SLOT).T.ravel() * STEP

# A slot's middle counts most, since its edges blur into its neighbours.
_SLOT_WEIGHTS = np.array(
    [
        np.roll(np.pad([0.15, 0.35, 0.35, 0.15], (0, STEPS - PER_SLOT)), slot * PER_SLOT + shift)
        for shift in range(PER_SLOT)
        for slot in range(SLOTS)
    ],
    np.float32,
)
MID_SLOT = np.isin(np.arange(STEPS) % PER_SLOT, (1, 2))
"""For each step, whether it is one of the two in the middle of its slot."""


@dataclass(frozen=True)
class Reads:
    """Markers, as indices into `MARKERS`, with where each lies."""

    markers: Indices
    places: Points
    turns: Floats

    def __getitem__(self, which: Indices | NDArray[np.bool_]) -> "Reads":
        return Reads(self.markers[which], self.places[which], self.turns[which])

    def __len__(self) -> int:
        return len(self.markers)

    def __add__(self, other: "Reads") -> "Reads":
        return Reads(
            np.hstack([self.markers, other.markers]),
            np.vstack([self.places, other.places]),
            np.hstack([self.turns, other.turns]),
        )

    def are_among(self, markers: Indices | list[int]) -> NDArray[np.bool_]:
        return np.asarray((self.markers[:, None] == markers).any(1))  # `isin` is slow for so few

    def without(self, markers: Indices) -> "Reads":
        return self[~self.are_among(markers)]

    @property
    def inks(self) -> Indices:
        """The ink that each marker has at each step round its collar."""
        return np.repeat(CODES[self.markers], PER_SLOT, axis=1)


NO_READS = Reads(np.zeros(0, int), np.zeros((0, 2)), np.zeros(0))


def angle_between(turn: Floats | float, other: Floats | float) -> Floats:
    """The shorter way round, in radians."""
    return np.asarray(np.abs((turn - other + np.pi) % (2 * np.pi) - np.pi))


def between(radii: Floats, band: tuple[float, float]) -> NDArray[np.bool_]:
    return (radii > band[0]) & (radii < band[1])


def sample(picture: Picture, places: Points, turns: Floats | None = None, radii: Floats = RADII) -> Picture:
    """The picture round each place, clockwise from its turn: place, radius, step and any channels."""
    shape = (len(places), len(radii), STEPS, *picture.shape[2:])
    if not len(places):
        return np.zeros(shape, picture.dtype)
    bearings = (BEARINGS if turns is None else BEARINGS + turns[:, None, None]).astype(np.float32)
    radii, (x, y) = radii[:, None].astype(np.float32), places.T[..., None, None].astype(np.float32)
    across, down = (
        v.reshape(len(places), -1) for v in (x + radii * np.sin(bearings), y - radii * np.cos(bearings))
    )
    # A picture with one channel holds labels, which must not be blended.
    blending = cv2.INTER_LINEAR if picture.ndim == 3 else cv2.INTER_NEAREST
    return cv2.remap(picture, across, down, blending, borderMode=cv2.BORDER_REPLICATE).reshape(shape)


def by_slot(steps: Floats) -> Floats:
    """From (place, step, channel) to (place, part of a slot turned, slot, channel)."""
    return (_SLOT_WEIGHTS @ steps).reshape(len(steps), PER_SLOT, SLOTS, steps.shape[-1])


def match(slots: Floats, templates: Floats) -> Floats:
    """The score of every marker at every turn: place, index into `TURNS`, marker.

    `templates` is like `TURNED_CODES`, for any of its markers, with a weight for each channel of `slots`.
    """
    markers = templates.shape[1]
    weights = templates.reshape(SLOTS * markers, SLOTS * slots.shape[-1])
    return (slots.reshape(-1, weights.shape[1]) @ weights.T).reshape(len(slots), STEPS, markers)
