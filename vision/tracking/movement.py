"""Finds what moves over the table, and the arms that rest on it.

`Changes` must miss nothing that is worth a scan. This must take no shadow, flicker or sway for a person.
"""

import cv2
import numpy as np
from scipy import ndimage

from calibration.arrays import Picture, Points
from vision.detection.collars import Floats
from vision.detection.palette import tones
from vision.quality import lightest
from vision.tracking.changes import Cells, Changes

SETTLED_AFTER_S = 0.4
"""Longer than a change takes to be scanned, so that a model that is put back is read first."""
LONGEST_LEAN_S = 60.0
"""What has lain over the table's edge for longer without a stir is a book or a dice tray."""
_LONG_AT_REST_S = 15
"""Longer than a hand rests in the course of a move."""
_CREEP_S = 1.0
"""A frame is compared with one up to so much older, so that a slow hand shows too."""
_NEW_TONE, _BEYOND_NOISE = 0.11, 4
_SWAY = 0.45
"""A swaying camera changes a cell by up to this share of its contrast with its neighbours."""
# A cell is nearly half an inch wide, and these are in cells.
_SOFTER_THAN_A_THING = 9, 9
_SPECK, _MORE_THAN_A_SPECK = (3, 3), 2.5 / 9
_NEXT_DOOR, _WITHIN_A_FINGER = np.ones((3, 3), np.uint8), np.ones((7, 7), np.uint8)
_A_MODEL = np.ones((5, 5), np.uint8)
_SMALLEST_ARM, _MOST_OF_IT = 150, 0.5
_HAS_LEFT = 0.6
"""Where so little is left of the outlines that were there before, something has gone rather than come."""


class Movement:
    """Follows the grid of a `Changes`, and knows where the hands are."""

    def __init__(self, changes: Changes, now_s: float) -> None:
        self._changes = changes
        self._recent = _Look(tones(changes.coarse_picture))
        self._recent_s = self._last_moved_s = now_s
        self._without_arms = self._long_at_rest = self._recent.tones
        self._rim = changes.on_table & ~ndimage.binary_erosion(changes.on_table, iterations=2)
        self._moved_at_s = np.full(changes.on_table.shape, -np.inf)
        self._arms = np.zeros_like(changes.on_table)
        self._has_moved = False

    def note(self, now_s: float, markers_at: Points, *, stirred: bool) -> None:
        """Takes in the frame that `Changes` has just noted."""
        is_due = not 0 <= now_s - self._recent_s < _CREEP_S
        if not (stirred or is_due):
            return
        now = _Look(tones(self._changes.coarse_picture))
        moved = now.unlike(self._recent, self._changes.on_table)
        if moved.any():
            self._moved_at_s[_grown(moved, _WITHIN_A_FINGER)] = self._last_moved_s = now_s
            self._has_moved = True
        if moved.any() or is_due:
            self._recent, self._recent_s = now, now_s
            self._find_arms(now, markers_at, now_s)

    def still_since_s(self, now_s: float) -> float | None:
        is_moving = self._has_moved and now_s - self._last_moved_s < SETTLED_AFTER_S
        return None if is_moving else self._last_moved_s

    def moved_at_s(self, places: Points) -> Floats:
        """For each of these places in the top view, when something last moved at a marker there."""
        return np.asarray(self._moved_at_s[self._changes.cells_at(places)])

    def is_under_an_arm(self, places: Points) -> Cells:
        return np.asarray(self._arms[self._changes.cells_at(places)])

    def _find_arms(self, now: "_Look", markers_at: Points, now_s: float) -> None:
        """An arm is a large thing that joins the table's edge and was not there before.

        One that is missed becomes part of the table, and its leaving then looks like another's coming. That
        must not blind its part of the table for good, whatever hands pass over it.
        """
        before = _Look(self._without_arms)
        on_models = _grown(self._changes.cells_of(markers_at), _A_MODEL)
        new = now.unlike(before, self._changes.on_table) & ~on_models
        count, patches = cv2.connectedComponents(_grown(new, _WITHIN_A_FINGER).view(np.uint8))
        suspects = [
            patch
            for patch in (patches == number for number in range(1, count))
            if (patch & self._rim).any()
            and patch.sum() > _SMALLEST_ARM
            and now.outline(patch & new) > _HAS_LEFT * before.outline(patch & new)
            and (now_s - self._moved_at_s[patch & new] < LONGEST_LEAN_S).mean() > _MOST_OF_IT
        ]
        self._arms = np.zeros_like(new)
        if suspects:
            unlike_the_table = now.unlike(_Look(self._long_at_rest), self._changes.on_table)
            for patch in suspects:
                if unlike_the_table[patch & new].mean() > _MOST_OF_IT:
                    self._arms |= patch
        is_hidden = _grown(self._arms, _NEXT_DOOR)
        self._without_arms = np.where(is_hidden[..., None], self._without_arms, now.tones)
        is_at_rest = (now_s - self._moved_at_s >= _LONG_AT_REST_S) & ~is_hidden
        self._long_at_rest = np.where(is_at_rest[..., None], now.tones, self._long_at_rest)


class _Look:
    """A coarse picture, ready to be compared."""

    def __init__(self, cell_tones: Floats) -> None:
        self.tones = cell_tones
        self.contrast = cv2.morphologyEx(self.tones, cv2.MORPH_GRADIENT, _NEXT_DOOR)

    def outline(self, cells: Cells) -> float:
        """How sharp the sharpest edges among these cells are."""
        return float(np.percentile(self.contrast[cells].max(1), 90))

    def unlike(self, other: "_Look", on_table: Cells) -> Cells:
        change = (self.tones - other.tones) * on_table[..., None]
        sharp = np.abs(change - cv2.blur(change, _SOFTER_THAN_A_THING))
        noise = float(np.median(lightest(sharp[::3, ::3])))
        beyond_sway = lightest(sharp - _SWAY * cv2.min(self.contrast, other.contrast))
        differs = (beyond_sway > max(_NEW_TONE, _BEYOND_NOISE * noise)) & on_table
        return np.asarray(differs & (cv2.blur(differs.astype(np.float32), _SPECK) > _MORE_THAN_A_SPECK))


def _grown(cells: Cells, by: Picture) -> Cells:
    return np.asarray(cv2.dilate(cells.view(np.uint8), by) > 0)
