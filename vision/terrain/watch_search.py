"""Seeks a piece's remembered look among the parts of the table that have changed.

Only what has changed in its outline is sought, and what is surely the piece, so mat does not hold it back.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Points
from vision.detection.collars import Floats
from vision.terrain.watch_place import EVERYWHERE, INCH, NEW_HUE, Change, Mask, Place, View, differences, grown

_FEW_POINTS, _MANY_POINTS = 48, 300
_STEP_PX, _TURNS = 3, np.radians(np.arange(-180, 180, 10))
_MOST_STARTS, _FINALISTS = 2500, 10
_WHOLLY_UNLIKE = np.array([0.5, 1.5 * NEW_HUE, 1.5 * NEW_HUE], np.float32)
"""A point whose tones are so far off counts as a miss, and no more: it may lie under anything."""
_HIDDEN_MISFIT = 0.6
_HALF_TURN_MISFIT = 0.08
"""Of two poses that fit alike, as a wall's or a round pond's do, the less turned is taken."""
_NEIGHBOURS = np.stack(np.meshgrid(*[(0, -1, 1)] * 3), -1).reshape(-1, 3)
_FITS, _FITS_BY_COLOUR_ALONE = 0.6, 0.35
"""A piece that is turned shows other sides and takes other light, so half of it may miss."""
_SAME_PATTERN, _PLAINLY_THE_SAME_PATTERN = 0.5, 0.7
"""Correlations of lightness."""
_TOO_PLAIN_TO_TELL = 0.06
"""The spread of lightness below which a piece has no pattern to go by."""


@dataclass(frozen=True)
class Match:
    """A turn about a pivot, which then goes to another spot. In pixels."""

    pivot: Points
    pose: Points
    misfit: float
    is_plain: bool

    def carried(self, pixels: Points) -> Points:
        return np.asarray(_placed(pixels - self.pivot, self.pose[None])[0])


def seek(place: Place, change: Change, before: View, now: View, taken: Mask) -> Match | None:
    """Where the piece is now. It was in its place `before`, and other pieces have `taken` theirs."""
    sought = (place.zone & change.differs) | (place.own & change.shows)
    points = np.argwhere(sought)[:, ::-1]
    pivot = points[np.linalg.norm(points - points.mean(0), axis=1).argmin()]
    tones = now.tones(EVERYWHERE)
    shows = ~(before.hidden | now.hidden)
    is_new = grown(differences(before.tones(EVERYWHERE), tones, shows, shows), 0.1) & ~taken
    is_new |= before.hidden & ~now.hidden & ~taken
    is_new[place.window] |= sought
    table = np.dstack([tones / _WHOLLY_UNLIKE, np.where(now.hidden, -1, is_new).astype(np.float32)])

    def sample(count: int) -> tuple[Points, Floats]:
        some = points[np.random.default_rng(0).permutation(len(points))[:count]]
        return some - pivot, place.tones[some[:, 1], some[:, 0]] / _WHOLLY_UNLIKE

    offsets, wanted = sample(_MANY_POINTS)
    starts = _likeliest(table, *sample(_FEW_POINTS), grown(is_new, 0.25))
    has_a_pattern = wanted[:, 0].std() * _WHOLLY_UNLIKE[0] > _TOO_PLAIN_TO_TELL
    matches = []
    for start in np.array([*(pivot + place.origin), 0]), *starts:
        misfit, pose = _refined(table, offsets, wanted, start)
        found = _read(table, offsets, pose[None])[0]
        likeness = _correlation(wanted[found[:, 3] >= 0, 0], found[found[:, 3] >= 0, 0])
        if misfit <= _FITS and likeness >= _SAME_PATTERN:
            is_plain = likeness >= _PLAINLY_THE_SAME_PATTERN
            matches.append(Match(pivot + place.origin, pose, misfit + (1 - likeness) / 2, is_plain))
        elif misfit <= _FITS_BY_COLOUR_ALONE and not has_a_pattern:
            matches.append(Match(pivot + place.origin, pose, misfit + 1 / 2, is_plain=False))
    return min(matches, key=lambda match: match.misfit, default=None)


def _likeliest(table: Floats, offsets: Points, wanted: Floats, allowed: Mask) -> list[Points]:
    """The best few poses on a coarse grid, no two of them alike."""
    step = max(_STEP_PX, int(np.sqrt(allowed.sum() / _MOST_STARTS)) + 1)
    spots = np.argwhere(allowed[::step, ::step])[:, ::-1] * step
    if not len(spots):
        return []
    soft = cv2.blur(table, (3, 3))
    poses = np.array([np.column_stack([spots, np.full(len(spots), turn)]) for turn in _TURNS])
    misfits = np.concatenate([_misfits(soft, offsets, wanted, each) for each in poses])
    poses, best = poses.reshape(-1, 3), []
    for _ in range(_FINALISTS):
        best.append(poses[misfits.argmin()])
        apart = np.abs(poses - best[-1])
        misfits[(apart < (INCH, INCH, np.radians(25))).all(1)] = np.inf
    return best


def _refined(table: Floats, offsets: Points, wanted: Floats, start: Points) -> tuple[float, Points]:
    pose, radius = np.array(start, float), max(INCH, np.linalg.norm(offsets, axis=1).max())
    for step in 2, 2, 2, 1, 1, 1, 0.5, 0.5:
        poses = pose + step * _NEIGHBOURS * (1, 1, 1 / radius)
        misfits = _misfits(table, offsets, wanted, poses)
        pose = poses[misfits.argmin()]
    return float(misfits.min()), pose


def _misfits(table: Floats, offsets: Points, wanted: Floats, poses: Points) -> Floats:
    """For each pose, from 0 if every point finds its tones on something new, to 1 if none does."""
    light, red, yellow, is_new = cv2.split(_read(table, offsets, poses))
    apart = np.sqrt((light - wanted[:, 0]) ** 2 + (red - wanted[:, 1]) ** 2 + (yellow - wanted[:, 2]) ** 2)
    each = np.where(is_new < 0, _HIDDEN_MISFIT, np.maximum(apart.clip(max=1), 1 - is_new))
    return np.asarray(each.mean(1) + _HALF_TURN_MISFIT * np.abs(np.sin(poses[:, 2] / 2)))


def _read(table: Floats, offsets: Points, poses: Points) -> Floats:
    return np.asarray(cv2.remap(table, _placed(offsets, poses).astype(np.float32), None, cv2.INTER_LINEAR))


def _placed(offsets: Points, poses: Points) -> Points:
    spots = (offsets @ (1, 1j)) * np.exp(1j * poses[:, 2:]) + (poses[:, :2] @ (1, 1j))[:, None]
    return np.asarray(spots.view(float).reshape(len(poses), -1, 2))


def _correlation(first: Floats, second: Floats) -> float:
    if len(first) < _FEW_POINTS:
        return 0
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))
