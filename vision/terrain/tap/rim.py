"""Judges a region's rim again by colour alone, since a piece's grain and shadow spill over the mat."""

import numpy as np

from calibration.arrays import Points
from vision.terrain.tap.mat import shaded
from vision.terrain.tap.mixture import Mixture
from vision.terrain.tap.patches import COLOUR, FINEST_GRAIN, NOISE, Choice
from vision.terrain.tap.region import CERTAIN, HIDDEN_GAIN, MOST_GAIN, Surroundings

_RING_STEPS, _SPILL_STEPS, _WALL_SHADOW_STEPS, _LONG_SHADOW_STEPS = 3, 2, 3, 12
"""In patches: the mat that is sampled round a piece, and how far in from the rim each thing is sought."""
_STIFFNESS = 0.4
_FEWEST_PAINTED = 16
_MAT_COLOURED = 5
"""A colour passes for the mat's if its log density is within this of the mat's median."""
_PLAIN = 8.5
"""The mat's median log density, on a mat whose hue varies by no more than about 2%."""
_ROUGHER = 0.5
"""What has a stronger grain than the mat's by this much is no shadow on it."""
_LEAST_SPAN = 0.7
"""A piece that loses more of its length with its shadow was broken up, as railings are."""


def trimmed(around: Surroundings, chosen: Choice) -> Choice:
    """The chosen patches, without the mat at their rim."""
    colours, grown, seen = around.traits[:, COLOUR], around.borders.grown, chosen & around.in_view
    ring = grown(chosen, _RING_STEPS) & ~chosen & around.in_view
    if not ring.any():
        return chosen
    core = seen & ~grown(~chosen, 1)
    core = core if _is_much_of(seen, core) else seen
    ground = _mixture_of(colours[ring])
    lit, shady = ground.log_density(colours), shaded(ground).log_density(colours)
    usual = float(np.median(lit[ring]))
    painted = core & (shady < min(usual, _PLAIN) - _MAT_COLOURED)
    # A shadow may double a wall's width. But a wood's dark floor passes for one, unless the mat is plain.
    is_plain = usual > _PLAIN and not _is_rougher(around, core & ~painted, ring)
    if (_is_much_of(core, painted) and around.is_slim(chosen)) or (
        is_plain and painted.sum() > _FEWEST_PAINTED
    ):
        piece = _recut(around, chosen, painted, shady, _LONG_SHADOW_STEPS if is_plain else _WALL_SHADOW_STEPS)
        if _span(around.places[piece]) > _span(around.places[chosen]) * _LEAST_SPAN:
            return piece
    return _recut(around, chosen, core, lit, _SPILL_STEPS)


def _recut(around: Surroundings, chosen: Choice, core: Choice, as_ground: Points, steps: int) -> Choice:
    colours, borders = around.traits[:, COLOUR], around.borders
    gains = (_mixture_of(colours[core]).log_density(colours) - as_ground).clip(-MOST_GAIN, MOST_GAIN)
    gains[~around.in_view] = HIDDEN_GAIN
    gains[~borders.grown(~chosen, steps)], gains[~chosen] = CERTAIN, -CERTAIN
    groups = borders.groups(borders.cut(gains, _STIFFNESS))
    return np.asarray(groups == np.bincount(groups[chosen]).argmax())


def _is_rougher(around: Surroundings, part: Choice, ring: Choice) -> bool:
    grain = around.traits[:, FINEST_GRAIN]
    # Its smoothest quarter is asked, since the piece's own grain spills over the rest.
    return bool(part.any() and np.quantile(grain[part], 0.25) > np.median(grain[ring]) + _ROUGHER)


def _is_much_of(whole: Choice, part: Choice) -> bool:
    return bool(part.sum() > whole.sum() / 3)


def _span(places: Points) -> float:
    return float(np.linalg.norm(np.ptp(places, axis=0)))


def _mixture_of(colours: Points) -> Mixture:
    return Mixture.fitted(colours, NOISE[COLOUR], parts=5, rounds=5)
