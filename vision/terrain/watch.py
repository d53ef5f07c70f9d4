"""Watches the terrain: remembers how each outline's place looked, and seeks that look if it changes."""

import math
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import shapely

from calibration.arrays import Points
from vision.frames import Frame
from vision.terrain.watch_place import Change, Place
from vision.terrain.watch_search import Match, seek
from vision.terrain.watch_tabletop import INCH, Mask, Tabletop
from vision.tracking.changes import NOTICEABLE
from vision.tracking.observation import Belief, Displacement, Expected, ExpectedPiece, Light, Outline
from vision.tracking.scanner import Glance, MarkerScanner

_GLANCE_EVERY_S, _AT_REST_S = 1, 1.5
_SEEK_AGAIN_S = 4
"""A piece that is lost may be put down anywhere, so it is sought again if anything has moved on the table."""
_LAID_ANEW_S = 6
"""In set-up, a piece that is lost for less may only be on its way."""
_PUSHED_IN, _PUSHED_AFTER_A_KNOCK_IN = 0.5, 1
"""Less is not worth a word. From a camera that has moved, a roof appears a little elsewhere."""
_GLANCE_STEP_PX, _FEWEST_CELLS = INCH // 2, 3
_LONGEST_PUSH_IN = 6
"""Farther off, something on so large a table is bound to look a little like a lost piece."""
_SAME_SPOT = 0.3
"""The share of two outlines that both must cover."""
_FORMER_OUTLINES = 20


class _Watched:
    """One piece, from the first look at its outline."""

    def __init__(self, tabletop: Tabletop, piece: ExpectedPiece) -> None:
        self.piece, self.before = piece, tabletop
        self.place = self.first_place = Place(tabletop, piece, piece.outline)
        """Somebody may vouch for a piece that is only lifted, so the first look is kept."""
        self.is_vacant = piece.belief is Belief.IN_DOUBT
        """The piece itself has not been seen, only the place that it has left."""
        self.news: Displacement | None = None
        self.doubt = math.inf
        self.was_knocked = False
        self.glance: Glance | None = None
        """The piece's place when that was last judged."""
        self.judged_at_s = -math.inf

    @property
    def is_lost(self) -> bool:
        return self.news is not None and self.news.lies is None

    def look_afresh(self, tabletop: Tabletop, outline: Outline | None = None) -> None:
        self.place = Place(tabletop, self.piece, outline or self.piece.outline)
        self.before, self.news, self.glance = tabletop, None, None
        self.is_vacant = self.was_knocked = False

    def may_be_what_lies(self, there: Outline, other: ExpectedPiece) -> bool:
        """Whether it is this piece that was found there, and taken for the other."""
        here = self.news.lies if self.news else self.piece.outline
        if here is None or self.piece.is_ground != other.is_ground:  # a house may stand on a hill
            return False
        mine, found = (shapely.MultiPoint(outline).convex_hull for outline in (here, there))
        return bool(mine.intersection(found).area > _SAME_SPOT * mine.union(found).area)

    def spots(self) -> Points:
        """Where a glance tells whether it needs a look, in the top view: its zone, and where it has gone."""
        step, place = _GLANCE_STEP_PX, self.place
        spots = np.argwhere(place.zone[::step, ::step])[:, ::-1] * step + place.origin
        if self.news and self.news.lies:
            corners = self.before.pixels_of(self.news.lies, place.height)
            spots = np.vstack([spots, corners, (corners + corners.mean(0)) / 2])
        return np.asarray(2.0 * spots)


class TerrainWatch:
    """Judges a piece only when something has changed at it, and come to rest."""

    def __init__(self) -> None:
        self._watched: dict[Outline, _Watched] = {}
        self._former: dict[Outline, _Watched] = {}
        """An undo may bring these outlines back, with their pieces still elsewhere."""
        self._glanced_at_s = -math.inf
        self._is_set_up = False
        self._lights: Sequence[Light] = ()

    def news(self) -> dict[Outline, Displacement | None]:
        return {
            outline: each.news
            for outline, each in self._watched.items()
            if not (each.is_vacant or (each.is_lost and self._is_set_up))
        }

    def allow_for_a_knock(self) -> None:
        for each in self._watched.values():
            each.was_knocked, each.glance = True, None

    def note(self, frame: Frame, expected: Expected, scanner: MarkerScanner, lights: Sequence[Light]) -> None:
        """Takes in a frame that is believed, and that the scanner has seen."""
        now_s = frame.time_s
        if 0 <= now_s - self._glanced_at_s < _GLANCE_EVERY_S:
            return
        self._glanced_at_s = now_s

        @cache
        def tabletop() -> Tabletop:
            return Tabletop.of(
                frame.picture, scanner.top_view, [*scanner.sightings(), *expected.standing], lights
            )

        self._keep_up_with(expected)
        if lights != self._lights:
            self._lights = lights
            for watched in self._watched.values():
                if not watched.place.shows_enough(~watched.place.hidden):
                    watched.glance = None  # what was lit may be learned now
        for piece in expected.terrain:
            if each := self._watched.get(piece.outline):
                self._glance_at(each, tabletop, scanner, now_s)
                continue
            glance = scanner.glance_at(scanner.top_view.to_pixels(_across(piece.outline)))
            # A piece that is pushed near the table's edge passes for an arm.
            was_followed = any(old.news and old.news.lies == piece.outline for old in self._former.values())
            if now_s - glance.moved_at_s >= _AT_REST_S and (was_followed or not glance.is_under_an_arm):
                each = self._watched[piece.outline] = _Watched(tabletop(), piece)
                each.glance = scanner.glance_at(each.spots())

    def _keep_up_with(self, expected: Expected) -> None:
        pieces = {piece.outline: piece for piece in expected.terrain}
        for outline, each in list(self._watched.items()):
            if outline not in pieces:
                self._former[outline] = self._watched.pop(outline)
            elif self._is_set_up and not expected.is_set_up and (each.is_lost or not each.news):
                del self._watched[outline]  # play begins with the pieces as they look now
        for outline, piece in pieces.items():
            if (former := self._former.pop(outline, None)) and piece.belief is Belief.IN_DOUBT:
                self._watched[outline], former.glance = former, None
            if outline in self._watched:
                self._watched[outline].piece = piece
        self._former = dict(list(self._former.items())[-_FORMER_OUTLINES:])
        self._is_set_up = expected.is_set_up

    def _glance_at(
        self, each: _Watched, tabletop: Callable[[], Tabletop], scanner: MarkerScanner, now_s: float
    ) -> None:
        glance = scanner.glance_at(each.spots())
        if now_s - glance.moved_at_s < _AT_REST_S:
            if each.news and each.news.lies:  # it may be on its way further
                each.news = Displacement(each.news.lies, now_s)
            return
        is_given_up = (
            each.news and each.is_lost and self._is_set_up and now_s - each.news.since_s > _LAID_ANEW_S
        )
        is_vouched_for = each.piece.belief is Belief.VOUCHED_FOR and (each.news or each.is_vacant)
        still_since_s = scanner.still_since_s(now_s)
        may_be_elsewhere = (
            each.is_lost
            and now_s - each.judged_at_s >= _SEEK_AGAIN_S
            and (still_since_s is None or still_since_s > each.judged_at_s - _AT_REST_S)
        )
        if (is_given_up or is_vouched_for) and not glance.is_under_an_arm:
            each.look_afresh(tabletop())
        elif may_be_elsewhere or _have_changed(each.glance, glance):
            self._judge(each, tabletop(), now_s, is_under_an_arm=glance.is_under_an_arm)
        else:
            return
        each.glance, each.judged_at_s = scanner.glance_at(each.spots()), now_s

    def _judge(self, each: _Watched, tabletop: Tabletop, now_s: float, *, is_under_an_arm: bool) -> None:
        if each.was_knocked and not each.news and each.place.lean_lost_in(tabletop) > _PUSHED_IN:
            each.look_afresh(tabletop, each.place.outline)
            return
        place, change = each.place, each.place.change_in(tabletop)
        if not place.may_have_moved(change):
            if not each.news or place.shows_enough(change.shows):
                place.fill_in(tabletop, change)
                each.before, each.news, each.was_knocked = tabletop, None, False
            return
        change = place.without_covers(change, self._neighbours(each, tabletop))
        if not place.may_have_moved(change):
            return
        if place.is_partly_there(change) and (is_under_an_arm or place.has_only_models_on_it(change)):
            return
        has_gone = place.has_gone(change) and not is_under_an_arm
        if each.is_vacant:
            if has_gone:  # the bare mat has, so the piece is back
                each.look_afresh(tabletop)
                each.first_place = each.place
        elif place is not each.first_place and each.first_place.is_as_it_was(tabletop):
            each.place, each.before, each.news = each.first_place, tabletop, None
        else:
            match = self._sought(each, change, tabletop, is_under_an_arm=is_under_an_arm)
            if not (match and self._follows(each, match, tabletop, now_s)) and not each.is_lost:
                each.news = Displacement(None, now_s) if has_gone else None

    def _sought(
        self, each: _Watched, change: Change, tabletop: Tabletop, *, is_under_an_arm: bool
    ) -> Match | None:
        """Where the piece is, if that can be believed. Under an arm it is likelier hidden than far away."""
        match = seek(each.place, change, each.before, tabletop)
        if match is None:
            return None
        is_far = math.dist(match.pivot, match.pose[:2]) > _LONGEST_PUSH_IN * INCH
        if is_far and is_under_an_arm:
            return None
        return None if (self._is_set_up or is_far) and not match.is_plain else match

    def _follows(self, each: _Watched, match: Match, tabletop: Tabletop, now_s: float) -> bool:
        """Takes the piece to lie as it was matched, unless another has a better claim to that spot."""
        stood, height = each.place.outline, each.place.height
        lies = tabletop.outline_of(match.carried(tabletop.pixels_of(stood, height)), height)
        if each.was_knocked and _apart(lies, stood) < _PUSHED_AFTER_A_KNOCK_IN:
            each.look_afresh(tabletop, stood)
        elif _apart(lies, each.piece.outline) < _PUSHED_IN:
            each.look_afresh(tabletop, lies)  # so that nudges add up
        elif not (each.news and each.news.lies and _apart(lies, each.news.lies) < _PUSHED_IN):
            rivals = [other for other in self._others(each) if other.may_be_what_lies(lies, each.piece)]
            if any(rival.news is None or rival.doubt <= match.doubt for rival in rivals):
                return False
            for rival in rivals:
                rival.news, rival.glance = Displacement(None, now_s), None
            each.news, each.doubt = Displacement(lies, now_s), match.doubt
        return True

    def _others(self, each: _Watched) -> list[_Watched]:
        return [other for other in self._watched.values() if other is not each]

    def _neighbours(self, each: _Watched, tabletop: Tabletop) -> Mask:
        zones = np.zeros_like(tabletop.hidden)
        for other in self._others(each):
            zones[other.place.window] |= other.place.zone
        return zones[each.place.window]


def _across(outline: Outline) -> Points:
    """Spots all over an outline."""
    corners = np.array(outline)
    return np.vstack([corners, (corners + np.roll(corners, 1, 0)) / 2, (corners + corners.mean(0)) / 2])


def _have_changed(then: Glance | None, now: Glance) -> bool:
    if then is None or then.is_under_an_arm != now.is_under_an_arm:
        return True
    return int((np.abs(now.colours - then.colours).max(1) > NOTICEABLE).sum()) >= _FEWEST_CELLS


def _apart(first: Outline, second: Outline) -> float:
    return max(map(math.dist, first, second))
