"""Grows a region from a tap, over whatever looks more like the tapped piece than like the mat."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Picture, Points
from vision.terrain.tap.cut import Borders
from vision.terrain.tap.mat import Mat
from vision.terrain.tap.mixture import Mixture
from vision.terrain.tap.patches import AREA_IN2, NOISE, Choice

SLIP_IN = 0.7
"""How far a finger may miss a piece."""
_SURE_REACH_IN, _REACH_IN = 9, 12
_SEED_IN = 0.4
_HEART_GAINS = -8, 2
"""The region starts from the strangest patch near the tap, but any that is plainly no mat will do."""
_SLIP_COST_PER_IN, _DISTANCE_COST_PER_IN = 6, 0.1
_SEED_GAIN, HIDDEN_GAIN, MOST_GAIN, CERTAIN = 3, -1, 4, 100
"""A gain is the log odds that a patch belongs to the piece. It is capped, since neighbours tell the same."""
_STRANGER_GAIN = 5
"""What touches the piece and is no mat belongs to it, even in another colour: a gable, a bank, a tree."""
_ROUNDS = (0.4, 0), (0.7, 1), (1, 1.5), (1, 1.5)
"""The border's stiffness, and the proof asked of a patch. Both are low while the piece is little known."""
_LEAST_IN2 = 1.5
"""A die is smaller."""
_LEAST_DISTINCTION = 7.5
"""Below this, a region is a lawn or a path, such as the mat has elsewhere."""
_FAINT_CONTRAST = 0.42
"""Any line across the mat has about 0.3."""
_SLIM_STEPS = 6
"""No part of a wall is more patches than this from its edge."""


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
    """The log density of the usual patch of mat."""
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
        """The tapped piece's patches, by turns cut out and learned from. None if too few hold together."""
        close = np.flatnonzero((self.away < SLIP_IN) & self.in_view)
        promise = self.strangeness[close].clip(*_HEART_GAINS) - _SLIP_COST_PER_IN * self.away[close]
        heart = close[promise.argmax()]
        chosen = seed = (np.linalg.norm(self.places - self.places[heart], axis=1) < _SEED_IN) & self.in_view
        for stiffness, proof in _ROUNDS:
            gains = np.logaddexp(self._likeness_to(chosen) - proof, self.strangeness)
            gains = gains.clip(-MOST_GAIN, MOST_GAIN) - _DISTANCE_COST_PER_IN * self.away + _SEED_GAIN * seed
            gains[~self.in_view], gains[heart] = HIDDEN_GAIN, CERTAIN
            groups = self.borders.groups(self.borders.cut(gains, stiffness))
            chosen = groups == groups[heart]
        return chosen if chosen.sum() * AREA_IN2 >= _LEAST_IN2 else None

    def far_middle(self, chosen: Choice) -> tuple[float, float] | None:
        """The middle of a region that runs too far from the tap to be judged from there."""
        if self.away[chosen].max() < _SURE_REACH_IN:
            return None
        places = self.places[chosen & self.in_view]
        x, y = places[np.linalg.norm(places - places.mean(0), axis=1).argmin()]
        return x, y

    def is_cut_short(self, mask: Picture) -> bool:
        """Whether a mask runs up to the end of the tap's reach."""
        return bool(self.drawn(self.away)[mask].max() > _REACH_IN - _SEED_IN)

    def is_distinct(self, chosen: Choice) -> bool:
        """Whether a region is both rare on the mat and of one make."""
        seen = chosen & self.in_view
        rarity = self.usual - np.median(self.as_mat[seen])
        unity = np.median(self._likeness_to(chosen)[seen])
        return bool(rarity + unity >= _LEAST_DISTINCTION)

    def is_camouflaged(self, chosen: Choice) -> bool:
        """Whether a region is slim and has the mat's colour, so that its border is a guess."""
        return self.is_slim(chosen) and self.borders.contrast_round(chosen) < _FAINT_CONTRAST

    def is_slim(self, chosen: Choice) -> bool:
        return bool(self.borders.grown(~chosen, _SLIM_STEPS).all())

    def _likeness_to(self, chosen: Choice) -> Points:
        """The log odds that each patch is like the chosen ones rather than like the mat."""
        rows = self.traits[chosen & self.in_view]
        # A few patches show only a part of a piece's variety.
        spread = NOISE * (1 + 45 / (30 + len(rows)))
        piece = Mixture.fitted(rows, spread, parts=min(5, 1 + len(rows) // 60), rounds=4)
        return piece.log_density(self.traits) - self.as_mat
