"""Parts the patches of a piece from those of the mat along the cheapest line."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components, maximum_flow

from calibration.arrays import Points
from vision.terrain.tap.patches import COLOUR, LINE, Choice, Pairs, Patches

_UNITS = 8
"""The flow is reckoned in whole numbers."""
_LEAST_COST, _SAME_COLOUR_COST = 1, 5
"""Of a step of border: anywhere, and on top of that between patches that look alike."""
_LEAST_COLOUR_STEP = 0.005
_USUAL_LINE, _LINE_DISCOUNT = 1.5, 0.3
"""A border along a line that is this many times the median gets cheaper, down to this share."""


@dataclass(frozen=True, eq=False)
class Borders:
    """The borders between some patches, which are numbered from 0 here."""

    pairs: Pairs
    costs: Points
    contrasts: Points
    """From 0, where the colour is the same on both sides, to 1."""

    @classmethod
    def among(cls, patches: Patches, near: Choice) -> "Borders":
        both = near[patches.neighbours].all(1)
        pairs, traits = (np.cumsum(near) - 1)[patches.neighbours[both]], patches.traits[near]
        steps = abs(traits[pairs[:, 0], COLOUR] - traits[pairs[:, 1], COLOUR])
        squares = ((steps / (1.5 * np.median(steps, axis=0) + _LEAST_COLOUR_STEP)) ** 2).mean(1)
        contrasts = squares / (squares + 2)
        lines = traits[:, LINE].clip(0.01)
        discounts = (_USUAL_LINE * np.median(lines) / lines[pairs].mean(1)).clip(_LINE_DISCOUNT, 1)
        costs = patches.borders[both] * discounts * (_LEAST_COST + _SAME_COLOUR_COST * (1 - contrasts))
        return cls(pairs, costs, contrasts)

    def cut(self, gains: Points, stiffness: float) -> Choice:
        """The patches to choose, if each chosen one earns its gain and each border has its cost."""
        count, costs = len(gains), self.costs * stiffness
        source, sink, each = count, count + 1, np.arange(count)
        starts = np.concatenate([*self.pairs.T, np.where(gains > 0, source, each)]).astype(np.int32)
        ends = np.concatenate([*self.pairs.T[::-1], np.where(gains > 0, each, sink)]).astype(np.int32)
        room = np.round(np.concatenate([costs, costs, abs(gains)]) * _UNITS).astype(np.int32)
        graph = csr_array((room, (starts, ends)), shape=(count + 2, count + 2))
        left = (graph - maximum_flow(graph, source, sink).flow) > 0
        return np.isin(each, breadth_first_order(left, source, return_predecessors=False))

    def groups(self, chosen: Choice) -> Pairs:
        """A number for each patch, which chosen patches share if they hang together."""
        joined = self.pairs[chosen[self.pairs].all(1)]
        graph = csr_array((np.ones(len(joined)), tuple(joined.T)), shape=(len(chosen), len(chosen)))
        return np.asarray(connected_components(graph, directed=False)[1])

    def grown(self, chosen: Choice, steps: int) -> Choice:
        chosen = chosen.copy()
        for _ in range(steps):
            chosen[self.pairs[chosen[self.pairs[:, 0]] | chosen[self.pairs[:, 1]]]] = True
        return chosen

    def contrast_round(self, chosen: Choice) -> float:
        rim = self.contrasts[chosen[self.pairs[:, 0]] != chosen[self.pairs[:, 1]]]
        return float(rim.mean()) if len(rim) else 0
