"""In a soft, bluish picture, a corner card's black and white may pass for a hero's collar."""

import numpy as np
from numpy.typing import NDArray

from calibration.arrays import Picture, Points
from calibration.top_view import TopView
from vision.detection.collars import sample

_CARDS_REACH_IN = 6.5
"""From the edges at a corner: a card's width, and as far again as one may lie in."""
_LEAST_VARIETY = 0.16
"""A card mostly shows under 0.1. A collar shows about 0.5, and 0.2 if it is both blurred and half hidden."""


def is_on_a_card(view: Picture, top_view: TopView, places: Points) -> NDArray[np.bool_]:
    """For each place, whether it is near a corner and has only two inks round it, whatever their tint."""
    inches = top_view.to_inches(places)
    suspect = (np.minimum(inches, top_view.calibration.table - inches) < _CARDS_REACH_IN).all(1)
    if suspect.any():
        suspect[suspect] = _variety(view, places[suspect]) < _LEAST_VARIETY
    return np.asarray(suspect)


def _variety(view: Picture, places: Points) -> Points:
    """How far the colours round each place stray from one line, against their spread along it."""
    colours = sample(view, places).mean(1)
    spreads = np.linalg.svd(colours - colours.mean(1, keepdims=True), compute_uv=False)
    return np.asarray(spreads[:, 1] / spreads[:, 0].clip(min=1e-6))
