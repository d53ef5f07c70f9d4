"""Puts mat, scenery, figures and hands together under the room's light."""

from collections.abc import Sequence
from functools import cache, lru_cache

import cv2

from calibration.arrays import Picture
from calibration.cards import Corner
from vision.simulated.errands import Errand
from vision.simulated.hands import hand_sprites
from vision.simulated.layout import GRAVEYARD, Figure
from vision.simulated.miniatures import miniature
from vision.simulated.paper import card_sprite, marker_sprite
from vision.simulated.room import FULL_LIGHT, bare_table, lighting
from vision.simulated.sculpt import Solid
from vision.simulated.sprites import Sprite
from vision.simulated.terrain import build, small_graves, trees


class Scene:
    """Remembers the table as it last stood, since most frames differ only in their noise."""

    def __init__(self) -> None:
        self._ground, self._terrain, self._trees, self._light = _fixtures()
        self._standing: list[Figure] | None = None
        self._unlit = self._ground
        self._lit: Picture | None = None

    def picture(self, figures: Sequence[Figure], errands: Sequence[Errand], time_s: float) -> Picture:
        lifted = {errand.after.marker for errand in errands if errand.lifts_s < time_s < errand.lands_s}
        standing = [figure for figure in figures if figure.marker not in lifted]
        if standing != self._standing:
            self._standing, self._unlit, self._lit = standing, self._table_with(standing), None
        if errands:
            hands = [sprite for errand in errands for sprite in hand_sprites(errand, time_s)]
            return self._exposed(_pasted(self._unlit, hands))
        if self._lit is None:
            self._lit = self._exposed(self._unlit)
        return self._lit

    def _table_with(self, figures: Sequence[Figure]) -> Picture:
        models = [_model(figure) for figure in figures]
        # Players lift a loose tree off the table when a model walks under it.
        left = [tree for tree in self._trees if not any(_is_under(figure, tree) for figure in figures)]
        solids = [
            *sorted([*self._terrain, *(solid for _, solid in models)], key=lambda solid: -solid.reach),
            *left,
        ]
        flat = [*(marker for marker, _ in models), *(solid.shadow for solid in solids)]
        return _pasted(self._ground, [*flat, *(solid.body for solid in solids)])

    def _exposed(self, unlit: Picture) -> Picture:
        return cv2.GaussianBlur(cv2.multiply(unlit, self._light, scale=1 / FULL_LIGHT), (3, 3), 0.5)


@cache
def _fixtures() -> tuple[Picture, list[Solid], list[Solid], Picture]:
    walked_over = [build(piece).body for piece in GRAVEYARD if not piece.blocks_movement]
    ground = _pasted(bare_table(), [*small_graves(), *walked_over, *map(card_sprite, Corner)])
    return ground, [build(piece) for piece in GRAVEYARD if piece.blocks_movement], list(trees()), lighting()


@lru_cache(maxsize=2048)
def _is_under(figure: Figure, tree: Solid) -> bool:
    return tree.body.hides(_model(figure)[0])


@lru_cache(maxsize=256)
def _model(figure: Figure) -> tuple[Sprite, Solid]:
    return marker_sprite(figure), miniature(figure)


def _pasted(background: Picture, sprites: Sequence[Sprite]) -> Picture:
    picture = background.copy()
    for sprite in sprites:
        sprite.paste_on(picture)
    return picture
