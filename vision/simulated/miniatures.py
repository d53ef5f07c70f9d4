"""The painted figures. Each one's pose, colours and gear follow from its marker."""

from collections.abc import Callable

from vision.kit.codes import BY_ID
from vision.kit.shapes import Rgb, box
from vision.simulated.layout import Figure
from vision.simulated.sculpt import Sculpture, Solid, shade

BASE_MM = 20.0
_STEEL, _BRASS, _WOOD = (205, 210, 216), (196, 156, 76), (112, 76, 44)
_SKIN, _BONE, _BLOOD = (226, 172, 136), (222, 212, 180), (122, 26, 22)
_CLOAKS = (
    (176, 36, 34),
    (44, 104, 62),
    (222, 216, 200),
    (58, 76, 122),
    (190, 96, 34),
    (104, 52, 96),
    (126, 96, 60),
    (36, 92, 96),
)
_RAGS = (104, 80, 56), (84, 88, 92), (116, 58, 48), (150, 140, 116), (70, 80, 60)
_ROT = (156, 180, 128), (176, 184, 160), (138, 160, 136)


def miniature(figure: Figure) -> Solid:
    number = int(figure.marker[1:])
    model = Sculpture((figure.x, figure.y), figure.facing, seed=number, down=figure.down)
    _base(model)
    (_hero if BY_ID[figure.marker].side == "hero" else _zombie)(model, number)
    return model.photograph()


def _base(model: Sculpture) -> None:
    model.block(box(BASE_MM, BASE_MM)[:-1], 0, 3, (40, 34, 28))
    model.block(box(BASE_MM - 3, BASE_MM - 3)[:-1], 3, 3.5, (76, 66, 46))
    for right, ahead in model.chance.uniform(-7, 7, (6, 2)):
        model.limb([(right, ahead, 4)], 1.4, (84, 104, 50))


def _hero(model: Sculpture, number: int) -> None:
    cloak = _CLOAKS[(number - 1) % len(_CLOAKS)]
    for side in (-1, 1):
        model.limb([(4 * side, 3 * side, 4), (2 * side, 0, 14)], 2.1, _WOOD)
    for fold in (-2, 2, -1, 1, 0):
        model.limb(
            [(3.2 * fold, abs(fold) - 8, 7), (1.6 * fold, -2, 21)], 2.2, shade(cloak, 1 - fold % 2 / 5)
        )
    for side in (-1, 1):
        model.limb([(7 * side, 5, 18), (7 * side, 1, 18), (4 * side, 0, 22)], 1.8, cloak)
    model.limb([(-4, 0, 22), (4, 0, 22)], 2.9, _STEEL if number % 2 else shade(cloak, 1.2))
    model.limb([(0, 1.4, 25)], 2.5, _SKIN)
    _GEAR[(number - 1) % len(_GEAR)](model, cloak)


def _knight(model: Sculpture, cloak: Rgb) -> None:
    model.limb([(-7, 5, 19)], 4.6, _BRASS)
    model.limb([(-7, 5, 21)], 3.2, cloak)
    model.limb([(7, 5, 19), (10, 15, 31)], 0.9, _STEEL)
    model.limb([(0, 0.4, 27)], 2.9, _STEEL)
    model.limb([(0, 0, 30), (0, -4, 29)], 1.2, cloak)


def _archer(model: Sculpture, cloak: Rgb) -> None:
    model.limb([(-10, 4, 16), (-6, 9, 19), (0, 11, 21), (6, 9, 23), (10, 4, 25)], 0.8, _WOOD)
    model.limb([(0, 2, 22), (0, 13, 22)], 0.5, _BONE)
    model.limb([(0, -3, 26), (0, 0, 27)], 2.7, shade(cloak, 1.3))


def _witch_hunter(model: Sculpture, cloak: Rgb) -> None:
    model.limb([(7, 5, 19), (7, 13, 21)], 1.1, _BRASS)
    model.limb([(0, 0.6, 26)], 4.6, (52, 42, 38))
    model.limb([(0, 0.4, 30)], 2.3, shade(cloak, 0.6))


def _slayer(model: Sculpture, cloak: Rgb) -> None:
    model.limb([(-8, 5, 17), (11, 7, 25)], 0.9, _WOOD)
    model.face([(8, 7, 25), (5, 13, 26), (13, 13, 27), (11, 7, 26)], _STEEL, casts_shadow=True)
    model.limb([(0, 3, 28), (0, -3, 29)], 1.6, (226, 112, 36))


_GEAR: tuple[Callable[[Sculpture, Rgb], None], ...] = _knight, _archer, _witch_hunter, _slayer


def _zombie(model: Sculpture, number: int) -> None:
    rags, rot = _RAGS[number % len(_RAGS)], _ROT[number % len(_ROT)]
    lurch = model.chance.uniform(-2, 2)
    for side in (-1, 1):
        model.limb([(3.5 * side, 2 * side * lurch - 2, 4), (2 * side, -2, 13)], 1.9, shade(rags, 0.7))
    model.limb([(0, -3, 13), (lurch, -1, 20)], 4, rags)
    for side in (-1, 1):
        hand = (side * model.chance.uniform(3, 8), model.chance.uniform(6, 12), 21)
        model.limb([(lurch + 5 * side, 0, 21), (lurch + 6.5 * side, 4, 20), hand], 1.5, rot)
    model.limb([(lurch - 4, -lurch / 2, 22), (lurch + 4, lurch / 2, 22)], 2.6, shade(rags, 1.15))
    model.limb([(lurch + model.chance.uniform(-5, 5), -1.5, 24)], 1.3, _BLOOD)
    model.limb([(1.5 * lurch, 2, 25)], 3, rot if number % 4 else _BONE)
