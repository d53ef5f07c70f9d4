"""Seeks a piece's remembered look among the parts of the table that have changed.

Only what has changed in its outline is sought, and what is surely the piece, so mat does not hold it back.
A pose is where a pivot goes, and a turn about it in radians.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.spatial import KDTree

from calibration.arrays import Picture, Points
from vision.detection.collars import Floats
from vision.quality import correlation
from vision.terrain.watch_place import Change, Place
from vision.terrain.watch_tabletop import EVERYWHERE, INCH, NEW_HUE, Mask, Tabletop, compared, widened

_PATCHES, _POINTS_A_PATCH = 56, 9
_STEP_PX, _TURNS = 3, np.radians(np.arange(-180, 180, 10))
_MOST_SPOTS, _STARTS, _FINALISTS, _MOST_STEPS_OF_A_SIZE = 1500, 8, 3, 4
_GRAIN_PX, _SMALL_TURNS_DEG = INCH, range(-48, 49, 6)
_ENOUGH_OF_ITS_OWN = 0.6
"""Then the rest of what has changed is left out, since that holds shadows and newly covered mat."""
_LEVELS = np.array([1, 0, 0.35, 0.7, 1.35, 1.7])
"""The heights at which a patch may be, as shares of the piece's usual one."""
_WHOLLY_UNLIKE = np.array([0.5, 1.5 * NEW_HUE, 1.5 * NEW_HUE], np.float32)
"""A point whose tones are so far off counts as a miss, and no more: it may lie under anything."""
_HIDDEN_MISFIT = 0.6
_HALF_TURN_MISFIT, _LEVEL_MISFIT = 0.08, 0.04
"""Of two readings that fit alike, the less turned is taken, and the one nearer the usual height."""
_NEIGHBOURS = np.stack(np.meshgrid(*[(0, -1, 1)] * 3), -1).reshape(-1, 3)
_FITS = 0.55
"""A piece that is turned shows other sides, so half of it may miss."""
_GOOD_ENOUGH = (_FITS, 0.55), (0.65, 0.82)
"""The most misfit with the least likeness. Under another lamp a piece misses more, and keeps its pattern."""
_FITS_BY_COLOUR_ALONE, _PLAINLY_THE_SAME_PATTERN = 0.35, 0.75
_TOO_PLAIN_TO_TELL = 0.06
"""The spread of lightness below which a piece has no pattern to go by."""
_RIM_IN, _MOST_OF_A_RIM = 0.5, 0.3
"""If more is new just round a match, it is only a part of something larger."""


@dataclass(frozen=True)
class Match:
    pivot: Points
    pose: Points
    misfit: float
    likeness: float
    """The correlation of the two patterns."""

    @property
    def doubt(self) -> float:
        return self.misfit + (1 - self.likeness) / 2

    @property
    def is_plain(self) -> bool:
        return self.likeness >= _PLAINLY_THE_SAME_PATTERN

    def carried(self, pixels: Points) -> Points:
        """Where these go, if they are at the piece's usual height."""
        return np.asarray(_placed(pixels - self.pivot, self.pose[None])[0])


def seek(place: Place, change: Change, before: Tabletop, now: Tabletop) -> Match | None:
    """Where the piece is now. It was in its place `before`."""
    own = place.own & change.shows & (change.differs | ~change.is_the_same)
    whole = own | (place.zone & change.differs)
    sought = whole & ~place.was_mat(change)
    if own.sum() > _ENOUGH_OF_ITS_OWN * sought.sum():
        sought = own
    if sought.sum() < _PATCHES:
        return None
    tones, shows = now.tones(EVERYWHERE), ~(before.hidden | now.hidden)
    has_changed = widened(compared(before.tones(EVERYWHERE), tones, shows, shows)[0], 0.1)
    is_new = has_changed | (before.hidden & ~now.hidden)
    is_new[place.window] |= whole | place.own
    has_changed[place.window] &= ~widened(whole, _RIM_IN)
    table = np.dstack([tones / _WHOLLY_UNLIKE, np.where(now.hidden, -1, is_new).astype(np.float32)])
    piece = _Patches(place, sought, whole, now)
    starts = [np.array([*piece.pivot, 0]), _by_its_grain(place, change, piece.pivot)]
    starts += piece.likeliest(table, widened(is_new, 0.25))
    rough = (piece.match(table, piece.refined(table, start, (3,))) for start in starts)
    finalists = sorted(rough, key=lambda match: match.doubt)[:_FINALISTS]
    matches = (piece.match(table, piece.refined(table, each.pose, (1.5, 0.75, 0.4))) for each in finalists)
    unlike = np.linalg.norm((place.tones - change.tones)[whole & change.differs] / _WHOLLY_UNLIKE, axis=1)
    stands_out = bool(np.median(unlike) > _FITS)
    good = (match for match in matches if piece.is_convincing(match, has_changed, stands_out=stands_out))
    return min(good, key=lambda match: match.doubt, default=None)


def _by_its_grain(place: Place, change: Change, pivot: Points) -> Points:
    """The likeliest pose near by, for a piece whose pattern is too fine for a coarse grid, such as flock."""
    then, now = (np.ascontiguousarray(tones[..., 0]) for tones in (place.tones, change.tones))
    half = min(_GRAIN_PX, (min(now.shape) - 1) // 2)
    tries = []
    for degrees in _SMALL_TURNS_DEG:
        turned = cv2.getRotationMatrix2D((pivot - place.origin).tolist(), -degrees, 1)
        turned[:, 2] += half - (pivot - place.origin)
        square = cv2.warpAffine(then, turned, (2 * half + 1,) * 2)
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(now, square, cv2.TM_CCOEFF_NORMED))
        tries.append((likeness, *(place.origin + half + np.array([x, y])), np.radians(degrees)))
    return np.array(max(tries)[1:])


class _Patches:
    """Small patches from all over a piece. Each may be at its own height, so a roof and a gable both fit."""

    def __init__(self, place: Place, sought: Mask, whole: Mask, tabletop: Tabletop) -> None:
        points = np.argwhere(sought)[:, ::-1]
        sparse = points[points.sum(1) % 2 == 0]
        middles = sparse[np.resize(np.random.default_rng(0).permutation(len(sparse)), _PATCHES)]
        patches = sparse[KDTree(sparse).query(middles, _POINTS_A_PATCH)[1].ravel()]
        pivot = points[np.linalg.norm(points - points.mean(0), axis=1).argmin()]
        self.pivot, self._offsets = pivot + place.origin, patches - pivot
        self._tones = place.tones[patches[:, 1], patches[:, 0]] / _WHOLLY_UNLIKE
        roomy = np.pad(whole, INCH)
        rim = widened(roomy, 1.5 * _RIM_IN) & ~widened(roomy, _RIM_IN)
        self._rim = np.argwhere(rim)[:, ::-1] - INCH - pivot
        camera = tabletop.camera
        self._under_the_camera = tabletop.pixels_of(((camera.x, camera.y),), 0)
        self._leans = (camera.height - place.height) / (camera.height - place.height * _LEVELS) - 1

    def likeliest(self, table: Floats, allowed: Mask) -> list[Points]:
        """The best few poses on a coarse grid, no two of them alike."""
        step = max(_STEP_PX, int(np.sqrt(allowed.sum() / _MOST_SPOTS)) + 1)
        spots = np.argwhere(allowed[::step, ::step])[:, ::-1] * step
        soft, middles = np.asarray(cv2.blur(table, (3, 3)), np.float32), self._offsets[::_POINTS_A_PATCH]
        tones = self._tones.reshape(_PATCHES, _POINTS_A_PATCH, 3).mean(1)
        grid = np.array([np.column_stack([spots, np.full(len(spots), turn)]) for turn in _TURNS])
        misfits = np.concatenate([_misfits(_read(soft, middles, each), tones).mean(1) for each in grid])
        poses, best = grid.reshape(-1, 3), []
        misfits += _for_turning(poses)
        for number in range(_STARTS):
            if (
                number == _STARTS // 2
            ):  # on a mat of its own colour, the place that it has left fits every way
                misfits[np.linalg.norm(poses[:, :2] - self.pivot, axis=1) < 2 * INCH] = np.inf
            best.append(poses[misfits.argmin()])
            misfits[(np.abs(poses - best[-1]) < (INCH, INCH, np.radians(25))).all(1)] = np.inf
        return best

    def refined(self, table: Floats, pose: Points, steps: tuple[float, ...]) -> Points:
        """The best pose near this one. The steps are in pixels."""
        radius = max(INCH, np.linalg.norm(self._offsets, axis=1).mean())
        for step in steps:
            for _ in range(_MOST_STEPS_OF_A_SIZE):
                poses = pose + step * _NEIGHBOURS * (1, 1, 1 / radius)
                misfits = self._tried(table, poses)[1].min(0).mean(1) + _for_turning(poses)
                pose = poses[misfits.argmin()]
                if misfits.argmin() == 0:
                    break
        return pose

    def match(self, table: Floats, pose: Points) -> Match:
        found, misfits = (each[:, 0] for each in self._tried(table, pose[None]))
        found = found[misfits.argmin(0).repeat(_POINTS_A_PATCH), np.arange(len(self._offsets))]
        misfit = float(misfits.min(0).mean() + _for_turning(pose[None])[0])
        shows = found[:, 3] >= 0
        likeness = correlation(self._tones[shows, 0], found[shows, 0]) if shows.sum() >= _PATCHES else 0
        return Match(self.pivot, pose, misfit, likeness)

    def is_convincing(self, match: Match, has_changed: Mask, *, stands_out: bool) -> bool:
        """Colour alone will do for a piece with no pattern, if it `stands_out` from the mat."""
        if _read(has_changed.view(np.uint8), self._rim, match.pose[None]).mean() > _MOST_OF_A_RIM:
            return False
        is_plain = self._tones[:, 0].std() * _WHOLLY_UNLIKE[0] < _TOO_PLAIN_TO_TELL
        if is_plain and stands_out and match.misfit <= _FITS_BY_COLOUR_ALONE:
            return True
        return any(match.misfit <= most and match.likeness >= least for most, least in _GOOD_ENOUGH)

    def _tried(self, table: Floats, poses: Points) -> tuple[Floats, Floats]:
        """At each level and pose, what each point finds, and each patch's misfit."""
        # What is higher turns alike, but slides farther along the way that the spot under the camera goes.
        way = _placed(self._under_the_camera - self.pivot, poses)[:, 0] - self._under_the_camera
        raised = poses + self._leans[:, None, None] * np.pad(way, ((0, 0), (0, 1)))
        found = _read(table, self._offsets, raised.reshape(-1, 3))
        misfits = _misfits(found, self._tones).reshape(len(_LEVELS), len(poses), _PATCHES, -1).mean(-1)
        misfits += _LEVEL_MISFIT * np.abs(_LEVELS - 1)[:, None, None]
        return found.reshape(len(_LEVELS), len(poses), -1, 4), misfits


def _misfits(found: Floats, tones: Floats) -> Floats:
    """For each point, from 0 if it finds its tones on something new, to 1."""
    light, red, yellow, is_new = cv2.split(found)
    apart = np.sqrt((light - tones[:, 0]) ** 2 + (red - tones[:, 1]) ** 2 + (yellow - tones[:, 2]) ** 2)
    return np.where(is_new < 0, np.float32(_HIDDEN_MISFIT), np.maximum(apart.clip(max=1), 1 - is_new))


def _for_turning(poses: Points) -> Floats:
    return np.asarray(_HALF_TURN_MISFIT * np.abs(np.sin(poses[:, 2] / 2)))


def _read(table: Picture, offsets: Points, poses: Points) -> Floats:
    return np.asarray(cv2.remap(table, _placed(offsets, poses).astype(np.float32), None, cv2.INTER_LINEAR))


def _placed(offsets: Points, poses: Points) -> Points:
    spots = (offsets @ (1, 1j)) * np.exp(1j * poses[:, 2:]) + (poses[:, :2] @ (1, 1j))[:, None]
    return np.asarray(spots.view(float).reshape(len(poses), -1, 2))
