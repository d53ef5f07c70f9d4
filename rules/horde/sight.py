"""Who sees whom. Each zombie casts a fan of rays across the part of a hero's base that lies in its arc."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from rules.geometry import SQUARE, Floats, Indices, Mask, Vectors, centre, directions, heading, misses
from rules.horde.corners import GRAZE
from rules.horde.crowd import Crowd
from rules.horde.scenery import Pieces
from rules.table import Model

HALF_ARC = math.pi / 4
NO_SCREEN = -1
_WELL_CLEAR = 1e-6
_FEW_RAYS = 3
_MANY_RAYS = 49  # about half a millimetre apart on a usual base
_PAIRS_AT_ONCE = 100_000
"""Pairs of a fan and an edge. Were every edge in the way of every ray, they would take about 300 MB."""


@dataclass(frozen=True)
class _Fans:
    """One row for each zombie and hero in its arc. Angles are radians to the left of the hero's centre."""

    eyes: Vectors
    targets: Vectors
    fronts: Vectors
    first: Floats
    last: Floats

    def only(self, rows: Indices | slice) -> "_Fans":
        return _Fans(
            self.eyes[rows], self.targets[rows], self.fronts[rows], self.first[rows], self.last[rows]
        )

    def rays(self, count: int) -> Vectors:
        """From the eye to where each ray enters the hero's base."""
        offsets = (self.targets - self.eyes)[:, None]
        half = np.abs(self.fronts)[:, None]
        angles = self.first[:, None] + (self.last - self.first)[:, None] / (count - 1) * np.arange(count)
        rays = directions(offsets) * np.exp(1j * angles)
        upright = half / self.fronts[:, None]
        ray, middle = rays * upright, offsets * upright
        entries = [
            (np.sign(step) * way - half) / np.maximum(np.abs(step), GRAZE)
            for step, way in ((ray.real, middle.real), (ray.imag, middle.imag))
        ]
        return np.asarray(rays * np.maximum(np.maximum(*entries), 0))


def may_be_in_arc(model: Model, other: Model) -> bool:
    """False if a circle round the other's base lies outside the model's arc, which is quick to tell."""
    offset = (centre(other) - centre(model)) / heading(model.pose.facing)
    return abs(offset.imag) - offset.real <= 2 * other.half_base + _WELL_CLEAR


def look(zombies: Crowd, heroes: Crowd, screens: Pieces, all_round: bool) -> tuple[Mask, Indices]:
    """For each zombie and hero: whether it is seen, and which of the screens, if any, is in the way."""
    first, last = _spans(zombies, heroes, math.inf if all_round else HALF_ARC + GRAZE)
    seen = first <= last
    screen = np.full(seen.shape, NO_SCREEN)
    zombie, hero = seen.nonzero()
    fans = _Fans(zombies.centres[zombie], heroes.centres[hero], heroes.fronts[hero], first[seen], last[seen])
    if screens.each:
        fans_at_once = max(1, _PAIRS_AT_ONCE // len(screens.edges))
        for start in range(0, len(zombie), fans_at_once):
            rows = slice(start, start + fans_at_once)
            screen[zombie[rows], hero[rows]] = _screened_by(fans.only(rows), screens)
    return seen & (screen == NO_SCREEN), screen


def _spans(zombies: Crowd, heroes: Crowd, half_arc: float) -> tuple[Floats, Floats]:
    """The angles between which each base lies in each arc. The first is the greater if it lies outside."""
    offsets = heroes.centres - zombies.centres[:, None]
    corners = offsets + SQUARE[:, None, None] * heroes.fronts
    angles = np.angle(corners * offsets.conj())
    facing = np.angle(zombies.fronts[:, None] * offsets.conj())
    first = np.maximum(angles.min(axis=0), facing - half_arc)
    last = np.minimum(angles.max(axis=0), facing + half_arc)
    return first, last


def _screened_by(fans: _Fans, screens: Pieces) -> Indices:
    """For each fan, the screen that hides its hero, or `NO_SCREEN`.

    A few rays settle most fans: one gets through, or a single edge stops them all. The rest get many.
    """
    screen = np.full(len(fans.eyes), NO_SCREEN)
    fan, piece = _pieces_in_the_way(fans, screens)
    if not len(fan):
        return screen
    rays = fans.rays(_FEW_RAYS)
    fan, piece, edges = _edges_in_the_way(fans, rays, fan, piece, screens)
    cuts = _cuts(rays[fan], edges)
    if not np.count_nonzero(cuts):
        return screen
    hidden = _all_stopped(len(fans.eyes), fan, cuts)
    doubtful = hidden.copy()
    doubtful[fan[cuts.all(axis=1)]] = False
    if len(rows := doubtful.nonzero()[0]):
        again = doubtful[fan]
        row = np.searchsorted(rows, fan[again])
        many = fans.only(rows).rays(_MANY_RAYS)
        hidden[rows] = _all_stopped(len(rows), row, _cuts(many[row], edges[again]))
    in_the_middle = cuts[:, _FEW_RAYS // 2]
    screen[fan[in_the_middle]] = piece[in_the_middle]
    return np.where(hidden, screen, NO_SCREEN)


def _edges_in_the_way(
    fans: _Fans, rays: Vectors, fan: Indices, piece: Indices, screens: Pieces
) -> tuple[Indices, Indices, Vectors]:
    """Each edge that might cut a fan: which fan, which piece, and its ends as seen from the eye."""
    counts = screens.edge_counts[piece]
    shifts = (screens.edge_counts.cumsum()[piece] - counts.cumsum()).repeat(counts)
    edge, fan, piece = np.arange(len(shifts)) + shifts, fan.repeat(counts), piece.repeat(counts)
    ends = screens.edges[edge] - fans.eyes[fan, None]
    right = (ends * rays[fan, :1].conj()).imag < -_WELL_CLEAR
    left = (ends * rays[fan, -1:].conj()).imag > _WELL_CLEAR
    beside = (right[:, 0] & right[:, 1]) | (left[:, 0] & left[:, 1])
    beside &= (fans.last - fans.first < math.pi)[fan]  # a wider fan has rays on both sides of its outer ones
    return fan[~beside], piece[~beside], ends[~beside]


def _pieces_in_the_way(fans: _Fans, screens: Pieces) -> tuple[Indices, Indices]:
    miss = misses(fans.eyes[:, None], (fans.targets - fans.eyes)[:, None], screens.centres)
    fan, piece = np.nonzero(miss <= screens.spreads + np.abs(fans.fronts[:, None]) * math.sqrt(2))
    if not len(fan):
        return fan, piece
    ends = np.array([fans.eyes[fan], fans.targets[fan]])
    stands_in = shapely.intersects_xy(screens.shapes[piece], ends.real, ends.imag)
    blocks = ~(stands_in[0] | stands_in[1])
    return fan[blocks], piece[blocks]


def _cuts(rays: Vectors, edges: Vectors) -> Mask:
    """Whether each row's edge meets each of its rays. A touch counts, so abutting pieces leave no seam."""
    start, end = edges[:, :1], edges[:, 1:]
    straddles = (rays.conj() * start).imag * (rays.conj() * end).imag <= GRAZE**2
    along = (end - start).conj()
    return np.asarray(straddles & ((along * -start).imag * (along * (rays - start)).imag < 0))


def _all_stopped(count: int, fan: Indices, cuts: Mask) -> Mask:
    stopped = np.zeros((count, cuts.shape[1]), bool)
    row, ray = np.nonzero(cuts)
    stopped[fan[row], ray] = True
    return np.asarray(stopped.all(axis=1))
