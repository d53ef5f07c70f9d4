"""Finds a few plainly visible markers by their pattern alone, so that the inks can be learned from them."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from calibration.arrays import Picture, Points
from vision.detection import collars
from vision.detection.candidates import climb, motley_places
from vision.detection.collars import MARKER_PX, NO_READS, Floats, Reads
from vision.detection.patterns import patterns_at, templates

LEAST_LIKENESS = 0.78
"""A correlation. Clutter reaches about 0.7 by chance, and a marker in plain view about 0.9."""
_CHANCE_LIKENESS, _CRISP_LIKENESS, _FLAWLESS_LIKENESS = 0.65, 0.86, 0.89
_ENOUGH, _ENOUGH_CRISP = 4, 6
_QUICK_PLACES, _RIM_PLACES, _HARD_PLACES = 16, 60, 300
_NEAR_THE_RIM_MM = 17.5, 22
_SAME_MARKER_PX = MARKER_PX / 3
"""Two reads that lie closer than this are of one marker."""

# Blue, green and red of each `Ink`, with the plates' lettering blurred in: the artwork, not any printer.
_IDEAL = np.array([(1, 1, 0), (1, 0, 1), (0, 1, 1), (1, 0, 0), (0.8, 0.8, 0.8), (0.2, 0.2, 0.2)], np.float32)


@dataclass(frozen=True)
class _Way:
    """One way in which a camera may show the kit."""

    is_mirrored: bool
    templates: Floats


# Some streams swap red and blue. That does no harm once the inks are learned as they appear.
_WAYS = [
    _Way(mirrored, templates(50 + 150 * inks, mirrored=mirrored))
    for inks in (_IDEAL, _IDEAL[:, ::-1])
    for mirrored in (False, True)
]
_USUAL = _WAYS[0]


@dataclass(frozen=True)
class Seeds:
    """Markers to learn the inks from."""

    reads: Reads
    likeness: Floats
    is_mirrored: bool

    def __len__(self) -> int:
        return len(self.reads)

    @property
    def are_plenty(self) -> bool:
        """Whether enough are crisp. If not, the picture is rough or the table nearly empty."""
        return bool((self.likeness > _CRISP_LIKENESS).sum() >= _ENOUGH_CRISP)

    @property
    def are_few(self) -> bool:
        """Whether they are too few to lead to the rest, as on a pale print or a nearly empty table."""
        return len(self) < _ENOUGH

    @property
    def are_flawless(self) -> bool:
        """Whether most fit their patterns closely.

        If not, the light is uneven or the view slanted, and they may not stand for all the markers.
        """
        return bool(np.median(self.likeness) > _FLAWLESS_LIKENESS)

    @property
    def are_blurred(self) -> bool:
        return bool(np.median(self.likeness) < _CRISP_LIKENESS)


def first_look(view: Picture, hints: Points = NO_READS.places) -> Seeds:
    """Seeds from the few likeliest places. `hints` are further places where markers may lie.

    Wide bases, or a few markers on a busy mat, take a second and wider search, nearer the rim.
    """
    usual = look_at(view, motley_places(view, _QUICK_PLACES))
    if not usual.are_few:
        return usual
    wider = np.vstack([usual.reads.places, hints, motley_places(view, _RIM_PLACES, _NEAR_THE_RIM_MM)])
    return look_at(view, wider)


def hard_look(view: Picture, hints: Points) -> Seeds:
    """Seeds from many more places, since clutter outshines a pale or blurred print."""
    return look_at(view, np.vstack([hints, motley_places(view, _HARD_PLACES)]))


def look_at(view: Picture, places: Points) -> Seeds:
    """The seeds at these places, in whichever way of showing the kit fits best.

    A mirrored marker may pass for another, but fits its own mirror image better. So every way is tried.
    """
    places = _centred(view, places, _USUAL)
    patterns = patterns_at(view, places)
    way = max(_WAYS, key=lambda way: (_best(patterns, way) - _CHANCE_LIKENESS).clip(min=0).sum())
    if way is not _USUAL:
        places = _centred(view, places, way)
    scores = collars.match(patterns_at(view, places), way.templates)
    reads = Reads(scores.max(1).argmax(1), places, collars.TURNS[scores.max(2).argmax(1)])
    likeness = scores.max((1, 2))
    ranked = np.argsort(-likeness)[: (likeness > LEAST_LIKENESS).sum()]
    is_repeat = np.tril(cdist(places[ranked], places[ranked]) < _SAME_MARKER_PX, -1).any(1)
    kept = ranked[~is_repeat]
    return Seeds(reads[kept], likeness[kept], way.is_mirrored and len(kept) > 0)


def _centred(view: Picture, places: Points, way: _Way) -> Points:
    return climb(places, lambda near: _best(patterns_at(view, near), way), strides=(2, 1))


def _best(patterns: Floats, way: _Way) -> Floats:
    return np.asarray(collars.match(patterns, way.templates).max((1, 2)))
