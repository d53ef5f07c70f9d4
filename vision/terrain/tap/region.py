"""Grows a region from a tap, over whatever looks more like the tapped piece than like the mat."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Picture, Points
from vision.terrain.tap.cut import Borders
from vision.terrain.tap.mat import Mat, shaded
from vision.terrain.tap.mixture import Mixture
from vision.terrain.tap.patches import AREA_IN2, COLOUR, NOISE, Choice

SLIP_IN = 0.7
"""How far a finger may miss a piece."""
_REACH_IN = 12
_SEED_IN = 0.4
_HEART_GAINS = -8, 2
"""The region starts from the strangest patch near the tap, but any that is plainly no mat will do."""
_SLIP_COST_PER_IN, _DISTANCE_COST_PER_IN = 6, 0.1
_SEED_GAIN, _HIDDEN_GAIN, _MOST_GAIN, _CERTAIN = 3, -1, 4, 100
"""Gains are logarithms of the odds that a patch belongs to the piece. Neighbours are alike, so they are capped."""
_STRANGER_GAIN = 5
"""What touches the piece and is no mat belongs to it, even in another colour: a gable, a bank, a tree."""
_ROUNDS = (0.4, 0), (0.7, 1), (1, 1.5), (1, 1.5)
"""The border's stiffness, and the proof asked of a patch. Both start low, while little is known of the piece."""
_LEAST_IN2 = 1.5
"""A die is smaller."""
_LEAST_DISTINCTION = 7.5
"""Below this, a region is a lawn or a path, such as the mat has elsewhere."""
_FAINT_CONTRAST = 0.42
"""Any line across the mat has about 0.3."""
_RING_STEPS, _HALO_STEPS, _SHADOW_STEPS, _SLIM_STEPS = 3, 2, 3, 6
"""In patches: the mat that is sampled round a piece, how far its grain and shadow spill, and half a wall."""
_TRIM_STIFFNESS = 0.4
_LEAST_SPAN = 0.8
"""A wall that loses more of its length with its shadow was broken up, as railings are."""
_MAT_COLOURED = 5
"""A colour passes for the mat's if its log density is within this of the mat's median."""


@dataclass(frozen=True, eq=False)
class Surroundings:
    """The patches within reach of a tap."""

    mat: Mat
    near: Choice
    borders: Borders
    traits: Points
    places: Points
    away: Points
    """From the tap, in inches."""
    in_view: Choice
    as_mat: Points
    """The log density of each patch as mat."""
    usual: float
    """That of the usual patch of mat."""
    strangeness: Points
    """The gain of each patch, for a piece of which nothing is known."""

    @classmethod
    def of(cls, mat: Mat, spot: tuple[float, float]) -> "Surroundings":
        away = np.linalg.norm(mat.patches.places - spot, axis=1)
        near, mixture = away < _REACH_IN, mat.away_from(spot)
        traits = mat.patches.traits[near]
        as_mat = mixture.log_density(traits)
        return cls(
            mat,
            near,
            Borders.among(mat.patches, near),
            traits,
            mat.patches.places[near],
            away[near],
            ~mat.is_hidden[near],
            as_mat,
            float(np.median(mixture.log_density(mat.samples[::8]))),
            mat.anything.log_density(traits) + _STRANGER_GAIN - as_mat,
        )

    def drawn(self, values: Points | Choice) -> Picture:
        """A value for each patch as a picture like the look's, with 0 out of reach."""
        everywhere = np.zeros(len(self.near), values.dtype)
        everywhere[self.near] = values
        return everywhere[self.mat.patches.numbers]

    def region(self) -> Choice | None:
        """The patches of the tapped piece, by turns cut out and learned from. None if too few hold together."""
        close = np.flatnonzero((self.away < SLIP_IN) & self.in_view)
        promise = self.strangeness[close].clip(*_HEART_GAINS) - _SLIP_COST_PER_IN * self.away[close]
        heart = close[promise.argmax()]
        chosen = seed = (np.linalg.norm(self.places - self.places[heart], axis=1) < _SEED_IN) & self.in_view
        for stiffness, proof in _ROUNDS:
            gains = np.logaddexp(self._likeness_to(chosen) - proof, self.strangeness)
            gains = gains.clip(-_MOST_GAIN, _MOST_GAIN) - _DISTANCE_COST_PER_IN * self.away + _SEED_GAIN * seed
            gains[~self.in_view], gains[heart] = _HIDDEN_GAIN, _CERTAIN
            groups = self.borders.groups(self.borders.cut(gains, stiffness))
            chosen = groups == groups[heart]
        return chosen if chosen.sum() * AREA_IN2 >= _LEAST_IN2 else None

    def is_cut_short(self, chosen: Choice) -> bool:
        """Whether a region runs on beyond the tap's reach."""
        return bool(self.away[chosen].max() > _REACH_IN - _SEED_IN)

    def is_distinct(self, chosen: Choice) -> bool:
        """Whether a region is both rare on the mat and of one make."""
        seen = chosen & self.in_view
        rarity = self.usual - np.median(self.as_mat[seen])
        unity = np.median(self._likeness_to(chosen)[seen])
        return bool(rarity + unity >= _LEAST_DISTINCTION)

    def is_camouflaged(self, chosen: Choice) -> bool:
        """Whether a region is slim and has the mat's colour, so that its border is a guess."""
        return self._is_slim(chosen) and self.borders.contrast_round(chosen) < _FAINT_CONTRAST

    def trimmed(self, chosen: Choice) -> Choice:
        """A region with its rim judged again by colour alone, since grain is measured over half an inch."""
        colours, grown = self.traits[:, COLOUR], self.borders.grown
        ring = colours[grown(chosen, _RING_STEPS) & ~chosen & self.in_view]
        if not len(ring):
            return chosen
        ground, seen = _mixture_of(ring), chosen & self.in_view
        core = seen & ~grown(~chosen, 1)
        core = core if core.sum() > seen.sum() / 3 else seen
        if self._is_slim(chosen):
            # A shadow may double a wall's width. By colour alone, a wood's dark floor would pass for one too.
            as_ground = shaded(ground).log_density(colours)
            unlike = core & (as_ground < np.median(ground.log_density(ring)) - _MAT_COLOURED)
            if unlike.sum() > core.sum() / 3:
                lit = self._recut(chosen, unlike, as_ground, _SHADOW_STEPS)
                if self._span(lit) > self._span(chosen) * _LEAST_SPAN:
                    return lit
        return self._recut(chosen, core, ground.log_density(colours), _HALO_STEPS)

    def _recut(self, chosen: Choice, core: Choice, as_ground: Points, steps: int) -> Choice:
        colours = self.traits[:, COLOUR]
        gains = (_mixture_of(colours[core]).log_density(colours) - as_ground).clip(-_MOST_GAIN, _MOST_GAIN)
        gains[~self.in_view] = _HIDDEN_GAIN
        gains[~self.borders.grown(~chosen, steps)], gains[~chosen] = _CERTAIN, -_CERTAIN
        groups = self.borders.groups(self.borders.cut(gains, _TRIM_STIFFNESS))
        return np.asarray(groups == np.bincount(groups[chosen]).argmax())

    def _span(self, chosen: Choice) -> float:
        return float(np.linalg.norm(np.ptp(self.places[chosen], axis=0)))

    def _is_slim(self, chosen: Choice) -> bool:
        return bool(self.borders.grown(~chosen, _SLIM_STEPS).all())

    def _likeness_to(self, chosen: Choice) -> Points:
        """The log odds that each patch is like the chosen ones rather than like the mat."""
        rows = self.traits[chosen & self.in_view]
        # A few patches show only a part of a piece's variety.
        spread = NOISE * (1 + 45 / (30 + len(rows)))
        piece = Mixture.fitted(_thinned(rows), spread, parts=min(5, 1 + len(rows) // 60), rounds=4)
        return piece.log_density(self.traits) - self.as_mat


def _mixture_of(colours: Points) -> Mixture:
    return Mixture.fitted(_thinned(colours), NOISE[COLOUR], parts=5, rounds=5)


def _thinned(rows: Points) -> Points:
    return rows[:: 1 + len(rows) // 600]
