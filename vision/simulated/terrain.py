"""The graveyard's fixtures, built where the layout has them."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from calibration.arrays import MM_PER_INCH
from vision.simulated import masonry, nature
from vision.simulated.layout import Kind, Scenery
from vision.simulated.lens import on_table
from vision.simulated.sculpt import Sculpture, Solid
from vision.simulated.sprites import Sprite

_BUILDERS: dict[Kind, Callable[[Sculpture, float, float], None]] = {
    "chapel": masonry.chapel,
    "crypt": masonry.crypt,
    "wall": masonry.wall,
    "fence": masonry.fence,
    "tomb": masonry.tomb,
    "copse": nature.copse_floor,
    "oak": nature.oak,
    "pond": nature.pond,
    "grave": nature.open_grave,
}
_PLOTS = (
    ((17.4, 37.2), 352, 3, 2),
    ((32.4, 41.8), 8, 5, 2),
    ((39.6, 18.6), 8, 5, 2),
    ((17.2, 9.6), 6, 6, 1),
    ((6.0, 25.4), 346, 4, 1),
    ((13.6, 2.8), 356, 4, 2),
    ((41.6, 35.0), 14, 4, 2),
    ((6.6, 43.6), 356, 7, 1),
    ((33.0, 3.0), 4, 6, 1),
)
"""The first grave, the way that they all face, graves in a row, and rows."""
_TREES = (
    ((7.8, 10.4), 40, (68, 92, 56)),
    ((9.4, 8.4), 40, (146, 116, 62)),
    ((9.2, 13.0), 38, (132, 74, 48)),
    ((12.0, 9.8), 38, (90, 108, 60)),
    ((11.8, 12.6), 36, (58, 86, 60)),
    ((10.2, 10.9), 42, (160, 102, 54)),
)
"""The copse's loose trees: place, radius in millimetres, and colour."""


def build(piece: Scenery) -> Solid:
    model = Sculpture(piece.centre, piece.facing, seed=piece.seed)
    width, length = piece.size
    _BUILDERS[piece.kind](model, width * MM_PER_INCH, length * MM_PER_INCH)
    return model.photograph()


def trees() -> Iterator[Solid]:
    for seed, (place, radius, colour) in enumerate(_TREES):
        model = Sculpture(place, 0, seed)
        nature.tree(model, radius, colour)
        yield model.photograph()


def small_graves() -> Iterator[Sprite]:
    chance = np.random.default_rng(2)
    for first, facing, across, rows in _PLOTS:
        for column, row in product(range(across), range(rows)):
            x, y, _ = on_table(chance.normal((36 * column, 66 * row, 0), 3), first, facing) / MM_PER_INCH
            model = Sculpture((x, y), chance.normal(facing, 5), seed=int(chance.integers(1000)))
            nature.small_grave(model)
            grave = model.photograph()
            yield from (grave.shadow, grave.body)
