"""Tells what lies at the place of a marker that is not read: its collar, something else, or the mat.

The mat under a marker may never have been seen, so it is also known by its likeness to the mat round it.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial.distance import cdist

from calibration.arrays import Picture, Points
from vision.detection.collars import CODES, PX_PER_MM, Floats, Reads, angle_between, between
from vision.detection.palette import tones
from vision.kit.artwork import COLOURS
from vision.kit.codes import MARKER_MM, SLOTS, Ink
from vision.quality import correlation
from vision.tracking.changes import Cells
from vision.tracking.observation import Shows

_CELL_PX, _CELLS = 3, 39
PATCH_PX = _CELL_PX * _CELLS
_CELL_MM = _CELL_PX / PX_PER_MM
_SPOTS_MM = np.dstack(np.meshgrid(*[(np.arange(_CELLS) - _CELLS // 2) * _CELL_MM] * 2))
_RADIUS_MM = np.linalg.norm(_SPOTS_MM, axis=2)
_PAPER_MM, _COLLAR_MM = MARKER_MM / 2 + 3, (13, 21)
"""From a marker's centre. The paper's allows for blur."""
_DISC, _COLLAR = _RADIUS_MM < MARKER_MM / 2, between(_RADIUS_MM, _COLLAR_MM)
_BESIDE, _AROUND = between(_RADIUS_MM, (_PAPER_MM, 48)), between(_RADIUS_MM, (_PAPER_MM, 62))
_FIGURE_RADIUS_MM = 14
_INKS = tones(np.array([COLOURS[ink][::-1] for ink in Ink], np.float32) * 0.6 + 40)

DISPLACED_MM = 12
"""No two bases stand so close, so a marker that is read this near has taken the place."""
_ENOUGH_TO_JUDGE, _UNCROWDED = 0.3, 0.8
"""Shares of the collar that no neighbour hides."""
_SAME_TONE, _MOST_LIGHT_DRIFT = 0.14, 0.25
_MOSTLY, _SAME_PATTERN = 0.6, 0.6
_CODE_SHOWS, _CODE_IS_PLAIN = 0.45, 0.7
"""Correlations of a collar's hues with its code."""
_SHADE_COUNTS_LESS = np.array([0.45, 1, 1], np.float32)
_MAT_TONE, _FEWEST_ALIKE = 0.1, 0.03
"""A cell is like the mat if this share of the mat's cells are within this of its tone."""
_SPECKS, _SOME_MAT = 0.12, 0.25
_USUAL_ON_A_TABLE = 0.05
"""A tone that less of the table has may be a roof's or an arm's."""
_FIGURE_MM2, _PART_OF_A_FIGURE_MM2 = 300, 100
_SMOOTHED_OVER = 0.5
_JOG = 0.4
"""Lifting a model jogs its neighbour, and so changes a cell by this share of the contrast round it."""
_JOG_MM, _JOG_RAD = 1, np.radians(10)
"""A neighbour that has shifted or turned by more looks different all over."""


@dataclass(frozen=True, eq=False)
class Patch:
    """A marker's place and its surroundings, at one moment."""

    picture: Picture
    others_mm: Points
    """From the place's middle to each other marker that lies near."""
    turns: Floats
    """How each of those is turned, or NaN if that is not known."""
    lean_mm: Points
    """From a figure's foot to its head, as the camera sees one here."""

    @classmethod
    def at(cls, view: Picture, place: Points, others: Reads, lean_px: Points) -> "Patch":
        whole = cv2.getRectSubPix(view, (PATCH_PX, PATCH_PX), place.tolist())
        near = others[np.linalg.norm(others.places - place, axis=1) < PATCH_PX]
        cells = cv2.resize(whole, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
        return cls(cells, (near.places - place) / PX_PER_MM, near.turns, lean_px / PX_PER_MM)

    @cached_property
    def tones(self) -> Floats:
        return tones(self.picture.astype(np.float32))

    @cached_property
    def contrast(self) -> Floats:
        return np.asarray(cv2.morphologyEx(self.tones, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))

    @cached_property
    def free(self) -> Cells:
        """The cells that no other model hides."""
        return ~self.hidden_by(self.others_mm)

    @cached_property
    def own(self) -> Cells:
        """The cells that the place's own model hides when it stands there."""
        return self.hidden_by(np.zeros((1, 2)))

    def among(self, more_mm: Points) -> "Patch":
        turns = np.hstack([self.turns, np.full(len(more_mm), np.nan)])
        return replace(self, others_mm=np.vstack([self.others_mm, more_mm]), turns=turns)

    def hidden_by(self, models_mm: Points) -> Cells:
        spots = _SPOTS_MM.reshape(-1, 2)
        figures = (models_mm[:, None] + np.linspace(0, 1, 4)[:, None] * self.lean_mm).reshape(-1, 2)
        on_paper = (cdist(spots, models_mm) < _PAPER_MM).any(1)
        on_figure = (cdist(spots, figures) < _FIGURE_RADIUS_MM).any(1)
        return np.asarray(on_paper | on_figure).reshape(_CELLS, _CELLS)

    def changed_from(self, before: "Patch", jog: float = 0) -> Cells:
        change = self.tones - before.tones
        change -= np.median(change[_AROUND], axis=0).clip(-_MOST_LIGHT_DRIFT, _MOST_LIGHT_DRIFT)
        beyond_a_jog = (np.abs(change) - jog * before.contrast).clip(min=0)
        return np.asarray(np.linalg.norm(beyond_a_jog, axis=2) > _SAME_TONE)

    def looks_like(self, before: "Patch") -> bool:
        """Whether nothing has happened here that could change what the place shows."""
        is_new = self.changed_from(before)[_DISC | _BESIDE]
        has_the_same_neighbours = np.array_equal(self.free, before.free)
        return has_the_same_neighbours and bool(is_new.sum() * _CELL_MM**2 < _PART_OF_A_FIGURE_MM2)


@dataclass(frozen=True)
class Collar:
    """A printed marker's code, and how it was turned."""

    marker: int
    turn: float

    def shows_in(self, patch: Patch, cells: Cells) -> float:
        """How well the hues of these cells correlate with the code."""
        across, down = _SPOTS_MM[cells].T
        slots = np.floor((np.arctan2(across, -down) - self.turn) / (2 * np.pi) * SLOTS).astype(int) % SLOTS
        return correlation(_INKS[CODES[self.marker, slots], 1:], patch.tones[cells][:, 1:])


@dataclass(frozen=True)
class Place:
    """A still place whose marker is not read."""

    now: Patch
    """The patch, whose `others_mm` are the markers that are read."""
    unread_mm: Points
    """The other markers that may lie near."""
    collar: Collar | None
    """None for a plain ring."""
    vacant: Patch | None
    """The place before its marker came, if it was seen so."""
    covered: Patch | None
    """The place when something last lay across it, if anything has since its marker was read."""

    def shows_since(self, with_marker: Patch, *, was_bare: bool) -> Shows:
        """What the place shows, given how it looked with its marker.

        Once it `was_bare`, what comes to lie beside it is not its model.
        """
        if settled := self._by_the_neighbours():
            return settled
        if _is_overlaid(self.now, with_marker, self._clear):
            return Shows.HAND
        if self.now.changed_from(with_marker)[self._rim].mean() < 1 - _MOSTLY:
            return Shows.COLLAR
        if self._looks_bare(_SPECKS):
            return Shows.COVER if not was_bare and self._has_fallen_aside(with_marker) else Shows.MAT
        return Shows.COLLAR if self.shows_its_code or self._may_be_buried else Shows.COVER

    def shows_at_first_sight(self, table: Floats) -> Shows:
        """What the place shows, if it was never seen with its marker. See `tones_of_the_table`."""
        if settled := self._by_the_neighbours():
            return settled
        if self.vacant and self.now.looks_like(self.vacant) and self._code < _CODE_SHOWS:
            return Shows.MAT  # it was only read on its way, in a hand
        near = self.now.tones[(_DISC | _BESIDE) & self.now.free]
        is_behind_something = _is_like(near, table, _USUAL_ON_A_TABLE).mean() < _MOSTLY
        if is_behind_something or self.shows_its_code or self._may_be_buried:
            return Shows.COLLAR
        if self._looks_bare(_SPECKS / 2):
            return Shows.MAT
        return Shows.COVER if self._is_gone_from_part and not self._looks_bare(_SPECKS) else Shows.COLLAR

    @property
    def is_lain_across(self) -> bool:
        return not self._looks_bare(_SPECKS)

    @property
    def shows_its_code(self) -> bool:
        return self._code > _CODE_IS_PLAIN

    def _by_the_neighbours(self) -> Shows | None:
        if np.linalg.norm(self.now.others_mm, axis=1).min(initial=np.inf) < DISPLACED_MM:
            return Shows.MAT
        return Shows.COLLAR if self._rim.sum() < _ENOUGH_TO_JUDGE * _COLLAR.sum() else None

    def _has_fallen_aside(self, with_marker: Patch) -> bool:
        is_new, most_mm2 = _new_beside(self.now, with_marker)
        if self.vacant:  # a marker may be read while its model lies beside it
            is_new = is_new & (self.now.changed_from(self.vacant) | ~self.vacant.free)
        if self.covered:  # what lay beside the fallen model is not that model
            is_new = is_new & _new_beside(self.now, self.covered)[0]
        return bool(is_new.sum() * _CELL_MM**2 > most_mm2)

    def _looks_bare(self, most_foreign: float) -> bool:
        return (
            bool(self._is_mat[_DISC & self.now.free].mean() > 1 - most_foreign) and self._code < _CODE_SHOWS
        )

    @property
    def _rim(self) -> Cells:
        return _COLLAR & self.now.free

    @property
    def _is_gone_from_part(self) -> bool:
        return bool(self._is_mat[self._rim].mean() > _SOME_MAT and self._code < _CODE_SHOWS)

    @property
    def _may_be_buried(self) -> bool:
        """Whether neighbours crowd the collar, and no mat shows where the rest of it should."""
        return bool(self._clear[_COLLAR].mean() < _UNCROWDED) and not self._is_gone_from_part

    @cached_property
    def _clear(self) -> Cells:
        return self.now.free & ~self.now.hidden_by(self.unread_mm)

    @cached_property
    def _code(self) -> float:
        return self.collar.shows_in(self.now, self._rim) if self.collar and self._rim.any() else 0

    @cached_property
    def _is_mat(self) -> Cells:
        now, vacant = self.now, self.vacant
        is_usual = _is_like(now.tones, now.tones[_AROUND & self._clear & ~now.own], _FEWEST_ALIKE)
        return is_usual | (vacant.free & ~now.changed_from(vacant)) if vacant else is_usual


def tones_of_the_table(half_size_view: Picture) -> Floats:
    """Some thousands of cells from all over a top view."""
    cells = cv2.blur(half_size_view, (2, 2))[12:-12:10, 12:-12:10]
    return tones(cells.reshape(-1, 3).astype(np.float32))


def _is_overlaid(now: Patch, before: Patch, clear: Cells) -> bool:
    """Whether something much larger than a model hides the mat round the place."""
    mat = _BESIDE & clear & before.free
    if not mat.any():
        return False
    if np.median(now.contrast[mat]) < _SMOOTHED_OVER * np.median(before.contrast[mat]):
        return True  # it may be of the mat's own colour
    if now.changed_from(before)[mat].mean() < 1 - _MOSTLY:
        return False
    return correlation(now.tones[mat], before.tones[mat]) < _SAME_PATTERN


def _new_beside(now: Patch, before: Patch) -> tuple[Cells, float]:
    """The cells round the place on which something has come to lie, and the area that would make a model."""
    mat = before.tones[_AROUND & before.free & ~before.own]
    if np.allclose(now.lean_mm, before.lean_mm, atol=1):
        is_in_place = cdist(now.others_mm, before.others_mm) < _JOG_MM
        stayed = is_in_place & (angle_between(now.turns[:, None], before.turns) < _JOG_RAD)
        came, left = now.others_mm[~stayed.any(1)], before.others_mm[~stayed.any(0)]
        has_moved = now.hidden_by(np.vstack([came, left]))
        has_gone = before.free & ~_is_like(before.tones, mat, _FEWEST_ALIKE)
        is_new = now.changed_from(before, jog=_JOG) & ~has_moved & ~has_gone
        most_mm2 = _PART_OF_A_FIGURE_MM2
    else:  # from another side, all that stands up looks different
        is_new = now.changed_from(before) & ~_is_like(now.tones, mat, _FEWEST_ALIKE) & now.free
        most_mm2 = _FIGURE_MM2
    return is_new & _BESIDE & ~before.own, most_mm2


def _is_like(cell_tones: Floats, mat: Floats, least_share: float) -> Cells:
    """For each cell, whether so much of this mat has its tone."""
    apart = cdist(cell_tones.reshape(-1, 3) * _SHADE_COUNTS_LESS, mat[::2] * _SHADE_COUNTS_LESS)
    is_common = (apart < _MAT_TONE).sum(1) > least_share * apart.shape[1]
    return np.asarray(is_common).reshape(cell_tones.shape[:-1])
