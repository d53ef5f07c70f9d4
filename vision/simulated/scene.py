"""Puts mat, scenery, figures and hands together under the room's light."""

from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.cards import Corner
from vision.simulated.errands import Grip
from vision.simulated.hands import hand_sprites
from vision.simulated.layout import GRAVEYARD, Figure, Scenery
from vision.simulated.lens import HEIGHT, WIDTH
from vision.simulated.miniatures import miniature
from vision.simulated.paper import card_sprite, marker_sprite
from vision.simulated.projector import SimulatedProjector
from vision.simulated.room import FULL_LIGHT, bare_table, lighting
from vision.simulated.sculpt import Solid
from vision.simulated.sprites import Sprite
from vision.simulated.terrain import build, small_graves, trees


class Scene:
    """Remembers the table as it last stood, since most frames differ only in their noise."""

    def __init__(self) -> None:
        self._trees, self._light = _fixtures()
        self._standing: tuple[list[Figure], tuple[Scenery, ...]] | None = None
        self._unlit = _ground(_walked_over(GRAVEYARD))
        self._lit: Picture | None = None
        self._sprites: list[Sprite] = []
        self._heights_mm: Picture | None = None

    def picture(
        self,
        figures: Sequence[Figure],
        scenery: tuple[Scenery, ...],
        grips: Sequence[Grip],
        time_s: float,
        projector: SimulatedProjector | None,
    ) -> Picture:
        lifted = {grip.carried.marker for grip in grips if grip.carried}
        standing = [figure for figure in figures if figure.marker not in lifted]
        if (standing, scenery) != self._standing:
            self._standing, self._sprites = (standing, scenery), self._sprites_of(standing, scenery)
            self._unlit = _pasted(_ground(_walked_over(scenery)), self._sprites)
            self._lit = self._heights_mm = None
        hands = [sprite for grip in grips for sprite in hand_sprites(grip)]
        if projector and projector.is_on_at(time_s):
            if self._heights_mm is None:
                self._heights_mm = _heights_of(self._sprites)
            thrown = projector.light_on(self._heights_mm, _heights_of(hands) if hands else None, time_s)
            return self._exposed(_pasted(self._unlit, hands), thrown)
        if grips:
            return self._exposed(_pasted(self._unlit, hands))
        if self._lit is None:
            self._lit = self._exposed(self._unlit)
        return self._lit

    def _sprites_of(self, figures: Sequence[Figure], scenery: Sequence[Scenery]) -> list[Sprite]:
        terrain = [_built(piece) for piece in scenery if piece.blocks_movement]
        models = [_model(figure) for figure in figures]
        # Players lift a loose tree off the table when a model walks under it.
        left = [tree for tree in self._trees if not any(_is_under(figure, tree) for figure in figures)]
        solids = [
            *sorted([*terrain, *(solid for _, solid in models)], key=lambda solid: -solid.reach),
            *left,
        ]
        flat = [*(marker for marker, _ in models), *(solid.shadow for solid in solids)]
        return [*flat, *(solid.body for solid in solids)]

    def _exposed(self, unlit: Picture, thrown: Picture | None = None) -> Picture:
        lit = cv2.multiply(unlit, self._light, scale=1 / FULL_LIGHT)
        if thrown is not None:
            lit = cv2.add(lit, cv2.multiply(unlit, thrown, scale=1 / FULL_LIGHT))
        return cv2.GaussianBlur(lit, (3, 3), 0.5)


@cache
def _fixtures() -> tuple[list[Solid], Picture]:
    return list(trees()), lighting()


_built = lru_cache(maxsize=2 * len(GRAVEYARD))(build)


def _walked_over(scenery: Sequence[Scenery]) -> tuple[Scenery, ...]:
    return tuple(piece for piece in scenery if not piece.blocks_movement)


@lru_cache(maxsize=2)
def _ground(floors: tuple[Scenery, ...]) -> Picture:
    bodies = [_built(piece).body for piece in floors]
    return _pasted(bare_table(), [*small_graves(), *bodies, *map(card_sprite, Corner)])


@lru_cache(maxsize=2048)
def _is_under(figure: Figure, tree: Solid) -> bool:
    return tree.body.hides(_model(figure)[0])


@lru_cache(maxsize=256)
def _model(figure: Figure) -> tuple[Sprite, Solid]:
    return marker_sprite(figure), miniature(figure)


def _heights_of(sprites: Sequence[Sprite]) -> Picture:
    heights_mm = np.zeros((HEIGHT, WIDTH), np.uint8)
    for sprite in sprites:
        sprite.raise_on(heights_mm)
    return heights_mm


def _pasted(background: Picture, sprites: Sequence[Sprite]) -> Picture:
    picture = background.copy()
    for sprite in sprites:
        sprite.paste_on(picture)
    return picture
