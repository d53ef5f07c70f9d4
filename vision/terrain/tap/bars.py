"""Finds a wall or a corner that has the mat's own colour, by its straightness."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.top_view import PX_PER_INCH
from vision.terrain.tap.patches import LINE, SQUARENESS
from vision.terrain.tap.region import SLIP_IN, Surroundings

_CELL_PX = 3
_CELLS_PER_IN = PX_PER_INCH // _CELL_PX
_REACH, _SLIP, _SHORTEST = 8 * _CELLS_PER_IN, round(SLIP_IN * _CELLS_PER_IN), 5 * _CELLS_PER_IN // 2
_WIDTHS = 5, 7, 9, 12
"""In cells."""
_TURNS, _SECTORS = np.radians(np.arange(0, 180, 4)), 9
_OFF_SQUARE = np.radians([78, 84, 90, 96, 102])
"""A corner's arms are at right angles, but their tops lean."""
_PROOF = 0.9
"""What each cell of a bar must show, in standard deviations of the mat."""
_LONGEST_GAP_IN = 0.5
_FLANK_PX = PX_PER_INCH
_LEAST_WALL, _LEAST_ARM = 1.5, 0.6
"""A bar's evidence beyond that proof, times its square inches."""


@dataclass(frozen=True, eq=False)
class _Bar:
    evidence: float
    turn: float
    ends: Points
    """In pixels."""
    width: float

    @property
    def _across(self) -> Points:
        return np.array([-np.sin(self.turn), np.cos(self.turn)])

    def stands_alone(self, evidence: Picture) -> bool:
        """Whether mat lies on both sides of it. If not, it is the edge of something larger."""
        aside = self._across * (self.width / 2 + _FLANK_PX)
        flanks = np.linspace(self.ends[0], self.ends[1], 20) + np.array([[aside], [-aside]])
        columns, rows = flanks.round().astype(int).clip(0, np.array(evidence.shape[::-1]) - 1).T
        return bool(evidence[rows, columns].mean(0).max() < 0)

    def draw(self, picture: Picture, value: float) -> None:
        aside = self._across * self.width / 2
        corners = np.vstack([self.ends + aside, self.ends[::-1] - aside])
        cv2.fillConvexPoly(picture, corners.round().astype(np.int32), value)


def wall_at(around: Surroundings, pixel: Points) -> Picture | None:
    """The mask of one straight bar through this pixel, or of two that make a corner."""
    evidence = around.drawn(_evidence(around).astype(np.float32))
    # The best bar alone may cut across a corner, so those that lie other ways are tried too.
    walls = [_best_bar(evidence, pixel, turns) for turns in np.split(_TURNS, _SECTORS)]
    shapes = [_with_arm(wall, evidence) for wall in walls if wall.stands_alone(evidence)]
    bars = max(shapes, key=_total, default=[])
    if _total(bars) < _LEAST_WALL:
        return None
    mask = np.zeros(evidence.shape, np.uint8)
    for bar in bars:
        bar.draw(mask, 1)
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((PX_PER_INCH // 2 + 1,) * 2, np.uint8))


def _with_arm(wall: _Bar, evidence: Picture) -> list[_Bar]:
    """A wall, and the other arm of its corner if it has one."""
    if wall.evidence < _LEAST_ARM:
        return []
    rest = evidence.copy()
    wall.draw(rest, 0)
    arms = [_best_bar(rest, end, wall.turn + _OFF_SQUARE) for end in wall.ends]
    arm = max(arms, key=lambda bar: bar.evidence)
    return [wall, arm] if arm.evidence >= _LEAST_ARM and arm.stands_alone(rest) else [wall]


def _total(bars: list[_Bar]) -> float:
    return sum(bar.evidence for bar in bars)


def _evidence(around: Surroundings) -> Points:
    """How far each patch is stranger and straighter than those about it, beyond the proof."""
    signs = np.column_stack([around.strangeness, around.traits[:, [SQUARENESS, LINE]]])
    signs -= np.median(signs[around.in_view], axis=0)
    signs /= 1.5 * np.median(abs(signs[around.in_view]), axis=0) + 0.01
    # The table's edge and a marker's rim are straight and strange too.
    blind = around.borders.grown(~around.in_view, 2)
    return np.where(blind, -_PROOF / 2, signs.clip(-1, 3).mean(1) - _PROOF)


def _best_bar(evidence: Picture, pixel: Points, turns: Iterable[float]) -> _Bar:
    return max((bar for turn in turns for bar in _bars(evidence, pixel, turn)), key=lambda bar: bar.evidence)


def _bars(evidence: Picture, pixel: Points, turn: float) -> Iterable[_Bar]:
    """The best bar of each width that lies this way and passes close by the pixel."""
    axes = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]) * _CELL_PX
    side = max(_WIDTHS) + _SLIP
    origin = pixel - axes @ (_REACH, side)
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST
    strip = cv2.warpAffine(evidence, np.column_stack([axes, origin]), (2 * _REACH, 2 * side), flags=flags)
    sums = cv2.integral(strip, sdepth=cv2.CV_32F) / _CELLS_PER_IN**2
    for width in _WIDTHS:
        tops = np.arange(-_SLIP, _SLIP + 1) + side - width // 2
        running = sums[tops + width] - sums[tops]
        running -= running[:, [_REACH]]
        gap = _LONGEST_GAP_IN * _PROOF * width / _CELLS_PER_IN
        ahead, behind = _until_a_gap(running[:, _REACH:], gap), _until_a_gap(-running[:, _REACH::-1], gap)
        starts, ends = _REACH - behind.argmax(1), _REACH + ahead.argmax(1)
        totals = np.where(ends - starts >= _SHORTEST, ahead.max(1) + behind.max(1), 0)
        row = totals.argmax()
        middle = tops[row] + (width - 1) / 2
        cells = np.array([[starts[row], middle], [ends[row] - 1, middle]])
        yield _Bar(float(totals[row]), turn, cells @ axes.T + origin, width * _CELL_PX)


def _until_a_gap(running: Points, gap: float) -> Points:
    """Running sums, each cut off where it has fallen this far, lest a bar cross the mat to another piece."""
    is_past = np.logical_or.accumulate(np.maximum.accumulate(running, axis=1) - running > gap, axis=1)
    return np.where(is_past, 0, running)
