"""Lays the remembered picture of the bare mat over the mat as it lies today."""

import cv2
import numpy as np

from calibration.arrays import Picture, Points
from calibration.errors import TranslatableError
from calibration.top_view import MARGIN_IN, PX_PER_INCH

_DARK_FLOOR = 12
"""Added before the logarithm, so that the noise in black does not pass for a pattern."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _DARK_FLOOR)
_TILE_PX, _TILE_SIDE_PX = 3 * PX_PER_INCH, 2 * PX_PER_INCH
"""From one tile to the next, and across one."""
_FARTHEST_SLIDE_IN = 1.5
_FARTHEST_WRINKLE_PX = 6
_GOOD_MATCH = 0.5
"""The correlation of a tile with its own place. Elsewhere it seldom passes 0.35."""
_LEAST_MATCHING_SHARE = 0.2
"""Terrain may cover much of the rest."""
_LAMPS_WARMTH, _LAMPS_GREEN = 0.7, 0.25
"""The most that other lamps change a colour's logarithm: red against blue, and green against both."""
_PLAIN_CONTRAST = 0.02
"""A mat whose pattern is fainter than this share of its brightness shows little but the camera's noise."""


class AnotherMat(TranslatableError):
    """The table does not show the mat that was remembered."""


def logarithm(picture: Picture) -> Picture:
    """The picture in a scale where more or less light adds a number, and leaves a pattern as it is."""
    return cv2.LUT(picture, _LOGARITHMS)


def blurred(picture: Picture, px: float) -> Picture:
    return cv2.GaussianBlur(picture, (0, 0), px)


def laid_under(picture: Picture, bare: Picture) -> Picture:
    """What the top view `picture` would show with nothing on the mat, in the light of `bare`."""
    turns = [np.rot90(bare, turn) for turn in range(4)]
    turns = [np.ascontiguousarray(turned) for turned in turns if turned.shape == picture.shape]
    if not turns:
        raise AnotherMat(
            "The bare mat was seen on a table of another size; clear the table and show the bare mat again."
        )
    coarse, reach = _pattern(cv2.pyrDown(picture)), round(_FARTHEST_SLIDE_IN * PX_PER_INCH / 2)
    for turned in turns:
        places, slides, share = _slides(coarse, _pattern(cv2.pyrDown(turned)), reach)
        if share >= _LEAST_MATCHING_SHARE:
            return _smoothed_out(picture, turned, _field(2 * places, 2 * slides, picture, 2 * _TILE_PX))
    if _is_plain(picture) and _is_plain(bare) and _are_one_colour(picture, bare):
        # There is too little to lay it by, but a stain or a printed road still tells which way round it is.
        return max(turns, key=lambda turned: float(np.sum(_blotches(picture) * _blotches(turned))))
    raise AnotherMat(
        "This is not the mat that was seen bare, or it lies over an inch from where it did; "
        "lay it as it was, or clear the table and show the bare mat again."
    )


def _smoothed_out(picture: Picture, bare: Picture, slide: Picture) -> Picture:
    """The bare mat, moved by a rough `slide` and then by what is left of the cloth's wrinkles."""
    rough = _pattern(_moved(bare, slide))
    places, wrinkles, _ = _slides(_pattern(picture), rough, _FARTHEST_WRINKLE_PX)
    return _moved(bare, slide + _field(places, wrinkles, picture, _TILE_PX) if len(places) else slide)


def _pattern(picture: Picture) -> Picture:
    """Clipped, so that a card or the table's edge does not outweigh the mat beside it."""
    grey = logarithm(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    pattern = blurred(grey, 0.8) - cv2.blur(grey, (9, 9))
    limit = 2 * float(np.median(np.abs(pattern[::8, ::8])))
    return np.asarray(pattern.clip(-limit, limit))


def _thumbnail(picture: Picture) -> Picture:
    """The table alone, at a scale where little of the camera's noise is left."""
    margin = MARGIN_IN * PX_PER_INCH
    return cv2.pyrDown(cv2.pyrDown(picture[margin:-margin, margin:-margin]))


def _blotches(picture: Picture) -> Picture:
    grey = logarithm(cv2.cvtColor(_thumbnail(picture), cv2.COLOR_BGR2GRAY))
    return np.asarray(grey - blurred(grey, 4)).clip(-0.2, 0.2)


def _is_plain(picture: Picture) -> bool:
    return bool(np.median(np.abs(_blotches(picture))) < _PLAIN_CONTRAST)


def _are_one_colour(picture: Picture, other: Picture) -> bool:
    one, two = (np.median(logarithm(_thumbnail(each)), (0, 1)) for each in (picture, other))
    blue, green, red = one - two
    return bool(abs(red - blue) < _LAMPS_WARMTH and abs(green - (red + blue) / 2) < _LAMPS_GREEN)


def _slides(now: Picture, then: Picture, reach: int) -> tuple[Points, Points, float]:
    """The tiles of `now` that are found in `then`: their places, how far off they lay, and their share."""
    side, border = _TILE_SIDE_PX, max(reach, MARGIN_IN * PX_PER_INCH + 4)
    tops, lefts = (
        np.linspace(border, size - side - border, max(2, size // _TILE_PX)).astype(int) for size in now.shape
    )
    found = []
    for top in tops:
        for left in lefts:
            around = then[top - reach : top + side + reach, left - reach : left + side + reach]
            match = cv2.matchTemplate(around, now[top : top + side, left : left + side], cv2.TM_CCOEFF_NORMED)
            _, best, _, (x, y) = cv2.minMaxLoc(match)
            if best >= _GOOD_MATCH and 0 < x < 2 * reach and 0 < y < 2 * reach:
                slide = x + _peak(match[y, x - 1 : x + 2]) - reach, y + _peak(match[y - 1 : y + 2, x]) - reach
                found.append((left + side / 2, top + side / 2, *slide))
    places, slides = np.hsplit(np.reshape(found, (-1, 4)), 2)
    agree = _agreeing(places, slides)
    return places[agree], slides[agree], agree.sum() / (len(tops) * len(lefts))


def _peak(three: Picture) -> float:
    before, top, after = three.tolist()
    return float((after - before) / (2 * (2 * top - before - after) + 1e-6))


def _agreeing(places: Points, slides: Points) -> Picture:
    """Which tiles slid as their neighbours did. Cloth does not tear, so the others matched by chance."""
    if len(places) == 0:
        return np.zeros(0, bool)
    neighbours = np.linalg.norm(places[:, None] - places, axis=2).argsort(1)[:, :7]
    return np.asarray(np.linalg.norm(slides - np.median(slides[neighbours], 1), axis=1) < 2.5)


def _field(places: Points, slides: Points, picture: Picture, spacing: float) -> Picture:
    """Every pixel's slide, from those of a few places."""
    rows, columns = picture.shape[:2]
    middle = places.mean(0)
    across, down = ((np.arange(40) + 0.5) * size / 40 for size in (columns, rows))
    grid = np.stack(np.meshgrid(across, down), -1).reshape(-1, 2)
    plane = np.linalg.lstsq(np.c_[places - middle, np.ones(len(places))], slides, rcond=None)[0]
    rest = slides - (places - middle) @ plane[:2] - plane[2]
    weights = np.exp(-2 * ((grid[:, None] - places) ** 2).sum(2) / spacing**2) + 1e-6
    field = (grid - middle) @ plane[:2] + plane[2] + weights @ rest / weights.sum(1, keepdims=True)
    return np.asarray(cv2.resize(field.reshape(40, 40, 2).astype(np.float32), (columns, rows)))


def _moved(picture: Picture, slide: Picture) -> Picture:
    down, across = np.indices(picture.shape[:2], np.float32)
    maps = across + slide[..., 0], down + slide[..., 1]
    return cv2.remap(picture, *maps, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
