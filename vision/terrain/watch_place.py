"""How a piece's place looked, and what of that has changed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from calibration.arrays import Points
from vision.detection.collars import Floats
from vision.terrain.watch_tabletop import INCH, Mask, Tabletop, Window, compared, variance, widened
from vision.tracking.observation import ExpectedPiece, Outline

_SLACK_IN, _AFAR_IN, _SURROUNDINGS_IN = 0.25, 1.75, 3
"""How far beyond its outline a piece may show, a cover must reach, and the mat is remembered."""
_TALLEST_IN = 8
_LEAST_CHANGE_PX = 0.8 * INCH**2
_MAY_HAVE_MOVED, _MAY_HAVE_GONE = 0.4, 0.55
"""How much of an outline's length a change must span."""
_LEFT_OF_A_LOST_PIECE = 0.3
"""More is left of a pond with dice in it, and of a wood whose trees are lifted out."""
_ENOUGH_TO_TELL = 0.6
_TONE_STEPS, _TONE_BINS = np.array([0.25, 0.06, 0.06]), 20
_TYPICAL = 5
"""A colour is a piece's own if it is so many times as common in its outline as round it. So is a contrast."""
_RARE = 0.02
"""A colour that is only this share as common as the usual one is foreign."""
_ROUND_AN_INK_IN = 0.75
"""How far a model reaches from any part of its collar that shows."""
_PARTLY_THERE = 1 / 3


@dataclass(frozen=True)
class Change:
    """Masks over a place's window."""

    differs: Mask
    is_the_same: Mask
    """Where the place's pattern is as it was. What is plain may be neither this nor different."""
    shows: Mask
    """Now, and when the place was remembered."""
    tones: Floats
    """The place's tones as they are now."""


class Place:
    """How an outline and its surroundings looked."""

    def __init__(self, tabletop: Tabletop, piece: ExpectedPiece, outline: Outline) -> None:
        self.outline, self._is_ground, self._camera = outline, piece.is_ground, tabletop.camera
        highest = tabletop.camera.height / 3  # nothing on a table comes up to the camera
        self.height = min(piece.height, highest)
        levels = np.array([tabletop.pixels_of(outline, height) for height in np.linspace(0, self.height, 4)])
        reach, size = _SURROUNDINGS_IN * INCH, np.array(tabletop.hidden.shape[::-1])
        self.origin = (levels.min((0, 1)) - reach).clip(0, size - INCH).astype(int)
        end = (levels.max((0, 1)) + reach).clip(self.origin + INCH, size).astype(int)
        self.window: Window = np.s_[self.origin[1] : end[1], self.origin[0] : end[0]]
        self.tones, self.hidden = tabletop.tones(self.window), tabletop.hidden[self.window].copy()
        self._inside = self._filled(levels)
        self.zone = widened(self._inside, _SLACK_IN)
        """Where the piece shows, if it is as tall as most."""
        self._if_tall = self._filled(
            [tabletop.pixels_of(outline, height) for height in np.linspace(0, min(_TALLEST_IN, highest), 9)]
        )

    def _filled(self, outlines: Iterable[Points]) -> Mask:
        inside = np.zeros(self.hidden.shape, np.uint8)
        for outline in outlines:
            cv2.fillPoly(inside, [(outline - self.origin).round().astype(np.int32)], 1)
        return inside > 0

    @cached_property
    def own(self) -> Mask:
        """What is surely the piece, and no mat that a rough outline has taken in."""
        middle = ~widened(~self._inside, 3 * _SLACK_IN) & self._is_ground
        contrast = variance(self.tones[..., 0])
        usual, high = (
            np.percentile(contrast[~self.zone], (50, 95)) if not self.zone.all() else (np.inf, np.inf)
        )
        stands_out = (self._typical(self.tones) > _TYPICAL) | (contrast > max(high, _TYPICAL * usual))
        return np.asarray(middle | (self._inside & stands_out & ~self.hidden))

    def was_mat(self, change: Change) -> Mask:
        """Where the piece has been pushed over mat that its outline took in."""
        return np.asarray((self._typical(self.tones) < 1) & (self._typical(change.tones) > 1) & ~self.own)

    def _typical(self, colours: Floats) -> Floats:
        """How many times as common each colour was in the zone as round it."""
        within, around = (_commonness(colours, self.tones[part]) for part in (self.zone, ~self.zone))
        return np.asarray(within / (around + 1e-6))

    def lean_lost_in(self, tabletop: Tabletop) -> float:
        """By how many inches the piece leans otherwise, from a camera that has moved."""
        return math.dist(
            *(each.raised(*self.outline[0], self.height) for each in (self._camera, tabletop.camera))
        )

    def change_in(self, tabletop: Tabletop) -> Change:
        now, shows = tabletop.tones(self.window), ~(self.hidden | tabletop.hidden[self.window])
        return Change(*compared(self.tones, now, shows, shows & ~self.zone), shows, now)

    def fill_in(self, tabletop: Tabletop, change: Change) -> None:
        """Learns how the parts look that models were hiding."""
        uncovered = self.hidden & ~tabletop.hidden[self.window]
        self.tones[uncovered], self.hidden[uncovered] = change.tones[uncovered], False

    def shows_enough(self, shows: Mask) -> bool:
        return bool(shows[self.zone].sum() > _ENOUGH_TO_TELL * self.zone.sum())

    def may_have_moved(self, change: Change) -> bool:
        return self._is_much(change.differs & self.zone, _MAY_HAVE_MOVED)

    def is_as_it_was(self, tabletop: Tabletop) -> bool:
        change = self.change_in(tabletop)
        return self.shows_enough(change.shows) and not self.may_have_moved(change)

    def is_partly_there(self, change: Change) -> bool:
        """Whether much of the piece's own pattern lies just where it did, so that the rest is only hidden."""
        own = self.own & change.shows
        return bool((own & change.is_the_same).sum() > _PARTLY_THERE * own.sum())

    def has_only_models_on_it(self, change: Change) -> bool:
        """Whether all that has changed lies round foreign colours, as at a marker that boughs half hide."""
        models = widened(_foreign(change.tones, self.tones, change.shows) & change.differs, _ROUND_AN_INK_IN)
        return not self.may_have_moved(replace(change, differs=change.differs & ~models))

    def _is_much(self, part: Mask, length: float) -> bool:
        return bool(part.sum() >= _LEAST_CHANGE_PX) and _length(part) >= length * _length(self.zone)

    def has_gone(self, change: Change) -> bool:
        """Whether the piece has changed from end to end, and little of it is still to be seen."""
        may_be_laid_bare = self.own | ~_foreign(change.tones, self.tones, change.shows)
        changed, stays = (
            change.differs & self.zone & may_be_laid_bare,
            self.own & change.shows & ~change.differs,
        )
        return self._is_much(changed, _MAY_HAVE_GONE) and bool(
            stays.sum() < _LEFT_OF_A_LOST_PIECE * changed.sum()
        )

    def without_covers(self, change: Change, neighbours: Mask) -> Change:
        """Takes out what lies across the place from afar, as a tape does, and learns what one has hidden."""
        afar = ~widened(self.zone, _AFAR_IN)
        covered = _reaching(_foreign(change.tones, self.tones, change.shows) & change.differs, afar)
        afar = ~widened(self._if_tall | neighbours, _AFAR_IN)
        uncovered = (
            _reaching(_foreign(self.tones, change.tones, change.shows) & change.differs, afar) & ~covered
        )
        self.tones[uncovered] = change.tones[uncovered]
        return replace(change, differs=change.differs & ~(covered | uncovered), shows=change.shows & ~covered)


def _foreign(colours: Floats, to: Floats, shows: Mask) -> Mask:
    known = to[shows]
    return np.asarray(_commonness(colours, known) < _RARE * np.median(_commonness(known[::4], known)))


def _reaching(things: Mask, afar: Mask) -> Mask:
    _, patches = cv2.connectedComponents(widened(things, _SLACK_IN).view(np.uint8))
    return np.isin(patches, patches[things & afar])


def _length(mask: Mask) -> float:
    return 2 * float(cv2.minEnclosingCircle(cv2.findNonZero(mask.view(np.uint8)))[1])


def _commonness(colours: Floats, among: Floats) -> Floats:
    """For each of the colours, the share of the others that are like it."""

    def bins(each: Floats) -> NDArray[np.intp]:
        steps = (each / _TONE_STEPS + _TONE_BINS / 2).clip(0, _TONE_BINS - 1).astype(int)
        return np.asarray(steps @ _TONE_BINS ** np.arange(3))

    counts = np.bincount(bins(among).ravel(), minlength=_TONE_BINS**3).astype(float)
    smooth = ndimage.gaussian_filter(counts.reshape((_TONE_BINS,) * 3), 0.6).ravel()
    return np.asarray(smooth[bins(colours)] / max(1, counts.sum()))
