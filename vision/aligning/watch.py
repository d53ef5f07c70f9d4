"""Notices a projector that has been knocked, by where the camera sees its light fall."""

import math
from itertools import product

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.model import Calibration
from calibration.top_view import PX_PER_INCH, TopView, top_view
from vision.frames import Frame

Areas = tuple[tuple[tuple[float, float], ...], ...]
"""Outlines, in inches."""
_PX_PER_INCH = PX_PER_INCH // 2
_LOOKS_APART_S, _LOOKS_TO_AGREE = 1.5, 2
_LOOKS_TO_MISS = 6
"""Light that is nowhere to be seen for longer than an arm would hide it has been thrown far, or is off."""
_TILE_PX, _REACH_PX = 12 * _PX_PER_INCH, 10 * _PX_PER_INCH
"""A knock shifts each part of the picture differently, so each tile's light is sought by itself."""
_MOST_TILES, _TURNS_DEG = 6, (0, 3, -3)
_IN_PLACE_PX = round(0.35 * _PX_PER_INCH)
"""As far as the light keeps from a collar."""
_WIDER_THAN_A_LINE = np.ones((7, 7), np.uint8)
_BESIDE_A_LINE = np.ones((9, 9), np.uint8)
_LEAST_LIT_PX = 0.6 * _PX_PER_INCH**2
"""Less than a ring's worth could be matched by anything."""
_CLEAR_MATCH = 0.6
_FAINT_MATCH, _STANDS_OUT = 0.4, 9
"""A lower correlation counts too, if it is so many standard deviations of those at other shifts."""
_AS_GOOD = 0.8
"""A share of a tile's best correlation."""
_FEWEST_TILES = 2
"""One tile alone may have fallen on an arm, or on terrain that the game does not know of."""


class LightWatch:
    """Compares frames with the light that should be in them. Light that was never seen proves nothing."""

    def __init__(self, lag_s: float) -> None:
        """`lag_s` is how long new light may take to show in a frame."""
        self.is_astray = False
        self._lag_s = lag_s
        self._areas: Areas = ()
        self._lit_at_s = self._looked_at_s = -math.inf
        self._looks_against = self._looks_in_vain = 0
        self._was_seen = False

    def take(self, frame: Frame, calibration: Calibration, areas: Areas) -> None:
        """Looks for these areas of the mat's surface, if a look is due."""
        if areas != self._areas or frame.time_s < self._lit_at_s:
            self._areas, self._lit_at_s = areas, frame.time_s
        is_settled = areas and frame.time_s - self._lit_at_s >= self._lag_s
        if not is_settled or 0 <= frame.time_s - self._looked_at_s < _LOOKS_APART_S:
            return
        self._looked_at_s = frame.time_s
        view = top_view(calibration)
        tiles = _tiles_in_place(_thin_light(view, frame.picture), _drawn(view, areas))
        in_place, astray = tiles.count(True), tiles.count(False)
        self._was_seen |= in_place >= _FEWEST_TILES
        if in_place:
            self._looks_in_vain = 0
        elif self._was_seen and len(tiles) >= _FEWEST_TILES:
            self._looks_in_vain += 1
            self.is_astray |= self._looks_in_vain >= _LOOKS_TO_MISS
        against, along = (in_place, astray) if self.is_astray else (astray, in_place)
        self._looks_against = self._looks_against + 1 if against >= _FEWEST_TILES and against > along else 0
        if self._looks_against >= _LOOKS_TO_AGREE:
            self.is_astray, self._looks_against = not self.is_astray, 0


def _thin_light(view: TopView, picture: Picture) -> Picture:
    """How much lighter each pixel of the half-size top view is than its surroundings."""
    grey = view.straighten_to_half_size(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    return cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, _WIDER_THAN_A_LINE)


def _drawn(view: TopView, areas: Areas) -> Picture:
    whole = np.zeros(view.size[::-1], np.uint8)
    for area in areas:
        cv2.fillPoly(whole, [view.to_pixels(np.array(area)).round().astype(np.int32)], 255)
    return cv2.pyrDown(whole)


def _tiles_in_place(seen: Picture, drawn: Picture) -> list[bool | None]:
    """For each of the best lit tiles, whether its light is where it should be. None if that is not clear."""
    seen, span = np.pad(seen, _REACH_PX), _TILE_PX + 2 * _REACH_PX
    tiles = [
        (drawn[top : top + _TILE_PX, left : left + _TILE_PX], seen[top : top + span, left : left + span])
        for top, left in product(*(range(0, side, _TILE_PX) for side in drawn.shape))
    ]
    tiles.sort(key=lambda pair: -_lit_px(pair[0]))
    return [_is_in_place(*pair) for pair in tiles[:_MOST_TILES] if _lit_px(pair[0]) >= _LEAST_LIT_PX]


def _lit_px(tile: Picture) -> float:
    return float(tile.sum() / 255)


def _likeness(tile: Picture, surroundings: Picture) -> Picture:
    """The correlation at each shift, along the tile's lines alone: collars and terrain would drown them."""
    near = cv2.dilate(tile, _BESIDE_A_LINE)
    scores = cv2.matchTemplate(surroundings, tile, cv2.TM_CCOEFF_NORMED, mask=near)
    return np.where(np.abs(scores) <= 1, scores, 0)  # where all is black, there is nothing to divide by


def _is_in_place(tile: Picture, surroundings: Picture) -> bool | None:
    rows, columns = tile.shape
    middle = slice(_REACH_PX - _IN_PLACE_PX, _REACH_PX + _IN_PLACE_PX + 1)
    in_place = 0.0
    for degrees in _TURNS_DEG:
        turn = cv2.getRotationMatrix2D((columns / 2, rows / 2), degrees, 1)
        scores = _likeness(cv2.warpAffine(tile, turn, (columns, rows)), surroundings)
        best, in_place = scores.max(), max(in_place, scores[middle, middle].max())
        if best >= min(_CLEAR_MATCH, max(_FAINT_MATCH, _STANDS_OUT * scores.std())):
            return bool(in_place >= _AS_GOOD * best)
    return None
