"""The ways in which the cards in view might lie in the table's corners.

The south-west card names its corner, and the other three may lie in any. So where the south-west card
is the one that is missing, the bare corner is the south-west.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from calibration.cards import Card, Cards, Corner

_MOST_CARDS = 8
"""A whole spare set. The number of layouts grows fast."""


def layouts_of_four(cards: list[Card]) -> Iterator[Cards]:
    for ring in _rings(cards, 4):
        yield {corner: card.outline for corner, card in zip(Corner, ring, strict=True)}


def layouts_of_three(cards: list[Card]) -> Iterator[Cards]:
    south_west, *others = Corner
    for ring in _rings(cards, 3):
        outlines = [card.outline for card in ring]
        if ring[0].corner is south_west:
            for two in combinations(others, 2):
                yield dict(zip([south_west, *two], outlines, strict=True))
        else:
            for first in range(3):
                yield dict(zip(others, outlines[first:] + outlines[:first], strict=True))


def _rings(cards: list[Card], count: int) -> Iterator[list[Card]]:
    """Each choice of so many different cards, anticlockwise from the south-west card if it has that."""
    for chosen in combinations(cards[:_MOST_CARDS], count):
        if len({card.corner for card in chosen}) == count:
            ordered = sorted(chosen, key=lambda card: card.corner.value)
            centres = np.array([card.outline.mean(0) for card in ordered])
            right, down = (centres - centres.mean(0)).T
            angles = np.arctan2(-down, right)
            yield [ordered[index] for index in np.argsort((angles - angles[0]) % (2 * np.pi))]
