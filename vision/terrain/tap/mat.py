"""What the mat looks like, learned from a table that is already laid: it is whatever shows all over."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import KDTree

from calibration.arrays import Points
from calibration.cards import Corner
from vision.terrain.look import Look
from vision.terrain.tap.mixture import Mixture
from vision.terrain.tap.patches import BRIGHTNESS, COLOUR, HUES, NOISE, VARIETY, Choice, Patches

_MODEL_RADIUS_IN = 0.95
_CARD_REACH_IN = 2.1
_FEWEST_SAMPLES, _SAMPLES = 1000, 7000
_TILE_IN = 4
_FEWEST_TILES = 1 / 8
"""What shows in a smaller share of the tiles is a piece or two, and no mat."""
_FAR_OUT, _MOST_COVERED = 10, 0.35
"""In standard deviations. If a larger share is so far out, the mat has two colours."""
_ODDEST_PLACES, _ODDEST_PATCHES = 0.04, 0.01
"""The shares that each round drops, since small pieces are among them."""
_PIECE_REACH_IN = 7
"""The mat is learned again for each tap from what lies farther off, or a hill would vouch for itself."""
_SHADOWS = (0, 1), (0.3, 0.15), (0.6, 0.1), (0.9, 0.05)
"""How much darker, and how common."""
_SHADOW_SPREAD = 0.15, 0.025, 0.025
"""In colour. Together they cover every depth, and the light in them may have another tint."""
_FADING = 0.25
"""The share of its hue that the mat loses as its brightness falls by 1."""


@dataclass(frozen=True, eq=False)
class Mat:
    patches: Patches
    is_hidden: Choice
    """Under a model or a corner card, or off the table. Such a patch tells nothing."""
    samples: Points
    """The traits of patches that seem to be mat."""
    sampled_at: Points
    mixture: Mixture

    @classmethod
    def of(cls, look: Look) -> "Mat | None":
        """None if too little of the table is in view to learn from."""
        patches = Patches.of(look)
        is_hidden = _hidden(patches.places, look)
        some = np.random.default_rng(0).permutation(np.flatnonzero(~is_hidden))[:_SAMPLES]
        if len(some) < _FEWEST_SAMPLES:
            return None
        traits, places = patches.traits[some], patches.places[some]
        kept, around = _widespread(traits, places) & ~_far_out(traits), KDTree(places).query(places, 5)[1]
        for _ in range(2):
            mixture = Mixture.fitted(traits[kept], NOISE, parts=16, rounds=8)
            usual = mixture.log_density(traits)
            usual_around = np.median(usual[around], axis=1)
            kept &= (usual_around >= np.quantile(usual_around[kept], _ODDEST_PLACES)) & (
                usual >= np.quantile(usual[kept], _ODDEST_PATCHES)
            )
        return cls(patches, is_hidden, traits[kept], places[kept], mixture)

    @property
    def anything(self) -> Mixture:
        """The traits of a piece of which nothing is known."""
        return Mixture(np.ones(1), self.samples.mean(0)[None], np.diag(VARIETY**2)[None])

    def away_from(self, spot: tuple[float, float]) -> Mixture:
        """The mat, in light or in shadow, as the rest of the table shows it."""
        away = np.linalg.norm(self.sampled_at - spot, axis=1)
        rest = self.samples[away >= min(_PIECE_REACH_IN, np.median(away))]
        return shaded(self.mixture.refitted(rest, NOISE, rounds=2))


def shaded(mat: Mixture) -> Mixture:
    """The same surface, with shadows on some of it."""
    darker, fading, spread = np.zeros((3, mat.means.shape[1]))
    darker[BRIGHTNESS], fading[HUES], spread[COLOUR] = 1, _FADING, _SHADOW_SPREAD
    return Mixture(
        np.concatenate([mat.shares * share for _, share in _SHADOWS]),
        np.concatenate([mat.means * (1 - depth * fading) - depth * darker for depth, _ in _SHADOWS]),
        np.concatenate(
            [mat.covariances * (1 + depth) + np.diag(spread**2) * (depth > 0) for depth, _ in _SHADOWS]
        ),
    )


def _hidden(places: Points, look: Look) -> Choice:
    table = look.top_view.calibration.table
    cards = KDTree([corner.card_centre(*table) for corner in Corner])
    return np.asarray(
        ((places < 0) | (places > table)).any(1)
        | (cards.query(places, p=np.inf)[0] < _CARD_REACH_IN)
        | (KDTree(look.models.reshape(-1, 2)).query(places)[0] < _MODEL_RADIUS_IN)
    )


def _far_out(traits: Points) -> Choice:
    """Which patches are nothing like a plain mat. Ruins all over it, in one paint, are widespread too."""
    offsets = abs(traits - np.median(traits, axis=0))
    far = (offsets > _FAR_OUT * np.maximum(1.5 * np.median(offsets, axis=0), NOISE)).any(1)
    return np.asarray(far & (far.mean() < _MOST_COVERED))


def _widespread(traits: Points, places: Points) -> Choice:
    """Which patches look like many others, all over the table."""
    everything = Mixture.fitted(traits, NOISE, parts=28, rounds=10)
    tiles = np.unique(places // _TILE_IN, axis=0, return_inverse=True)[1].ravel()
    counts = np.zeros((tiles.max() + 1, len(everything.shares)))
    np.add.at(counts, tiles, everything.memberships(traits))
    counts = np.minimum(counts, np.quantile(counts, 1 - _FEWEST_TILES, axis=0))
    evened = replace(everything, shares=counts.sum(0) / counts.sum())
    return np.asarray(evened.log_density(traits) > everything.log_density(traits) - np.log(2))
