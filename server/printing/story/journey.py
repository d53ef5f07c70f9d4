"""One player's path, with its kills and falls flagged, and beside it the key."""

import math
from collections.abc import Callable, Iterator, Sequence

from rules.game.layout import Layout
from rules.game.tales import FALLS, Leg, Tale, What
from rules.table import Side
from server.printing.sheet import BOLD, ITALIC, Sheet
from server.printing.story.chart import AFTER_A_COMEBACK, AS_A_HERO, AS_A_ZOMBIE, Chart, stroke_of
from server.printing.story.lettering import Pen
from server.printing.story.ornaments import BLOOD, FADED, GOLD, INK, STONE, cross, lancet, outlined
from server.words.language import N_, inches, say
from server.words.shipped import terrain_name
from vision.kit.shapes import WHITE, Line, Patch, Rgb, Spot, arc, disc, placed, polar

_LEFT, _WIDTH = 20.0, 130.0
_KEY_LEFT, _KEY_WIDTH = 154.0, 36.0
_FLAG_RADIUS = 2.3
_FLAGS_APART = 2 * _FLAG_RADIUS + 0.4
_NAME_MARGIN, _NAME_HEIGHT = 3, 4
"""The room that a piece's name needs beside it, and above or below it."""
_PATH_WIDTH = 0.75
_ROUND_NUMBERS_APART = 3.8
_NEARLY_ALL = 0.99
"""A chart that shows this share of the table needs no overview beside it."""
_STROKES = {
    AS_A_HERO: N_("as a hero"),
    AS_A_ZOMBIE: N_("as a zombie"),
    AFTER_A_COMEBACK: N_("after a comeback"),
}


def draw_journey(sheet: Sheet, tale: Tale, layout: Layout, top: float, height: float) -> None:
    legs = tale.legs
    marks = [*(stop for leg in legs for stop in leg.stops), *tale.all(What.KILLED)]
    chart = Chart.around(
        layout, [mark.at for mark in marks], (_LEFT + _WIDTH / 2, top - height / 2), _WIDTH, height
    )
    sheet.draw(chart.ground())
    _name_the_terrain(sheet, chart, [chart.spot(mark.at) for mark in marks])
    for leg in legs:
        sheet.draw(chart.path(leg, _PATH_WIDTH))
    _flag(sheet, chart, tale, legs)
    below = _overview(sheet, chart, legs, chart.centre[1] + max(chart.height, 80) / 2)
    _key(sheet, tale, legs, below - 7)


def _name_the_terrain(sheet: Sheet, chart: Chart, busy: Sequence[Spot]) -> None:
    """Writes each piece's name on it, where there is room."""
    pen = Pen(2.7, ITALIC)
    for piece in chart.layout.pieces:
        name = terrain_name(piece.name)
        half = pen.width_of(name) / 2
        for part in chart.visible_parts(piece.polygon)[:1]:
            x, y = part.representative_point().coords[0]
            west, south, east, north = part.bounds
            is_clear = all(
                abs(x - spot[0]) > half + _NAME_MARGIN or abs(y - spot[1]) > _NAME_HEIGHT for spot in busy
            )
            if is_clear and east - west > 2 * half and north - south > _NAME_HEIGHT:
                pen.centred(sheet, name, (x, y - 0.8), east - west)


def _flag(sheet: Sheet, chart: Chart, tale: Tale, legs: Sequence[Leg]) -> None:
    taken = [chart.spot(stop.at) for leg in legs for stop in leg.stops]

    def pin(spot: Spot, colour: Rgb) -> Spot:
        free = _free_spot(chart, spot, taken)
        taken.append(free)
        sheet.draw([Line((spot, free), colour, 0.2), Patch(disc(0.5, spot), colour)])
        return free

    # All the leaders first, so that none is drawn over a flag.
    falls = [(mark, pin(chart.spot(mark.at), INK)) for mark in tale.all(*FALLS, What.DESTROYED)]
    kills = [pin(chart.spot(mark.at), BLOOD) for mark in tale.all(What.KILLED)]
    for leg in legs:
        _stops(sheet, chart, leg)
    for mark, spot in falls:
        if mark.what is What.DESTROYED:
            _grave(sheet, spot)
        else:
            _fall(sheet, spot)
    for number, spot in enumerate(kills, 1):
        kill_flag(sheet, spot, number)


def _stops(sheet: Sheet, chart: Chart, leg: Leg) -> None:
    """Numbers the place where each round's moving ended, unless that would cover the last number."""
    colour = stroke_of(leg).colour
    last = chart.spot(leg.stops[0].at)
    last_stop_by_round = {stop.round: stop for stop in leg.stops[1:]}
    for stop in last_stop_by_round.values():
        spot = chart.spot(stop.at)
        if math.dist(last, spot) > _ROUND_NUMBERS_APART:
            _round(sheet, spot, stop.round, colour)
            last = spot
    if leg.side is Side.HERO:
        _start(sheet, chart.spot(leg.stops[0].at))


def _free_spot(chart: Chart, near: Spot, taken: Sequence[Spot]) -> Spot:
    west, south = chart.border[0]
    east, north = chart.border[2]
    edge = _FLAG_RADIUS + 0.5
    for x, y in _outwards(near):
        is_inside = west + edge < x < east - edge and south + edge < y < north - edge
        if is_inside and all(math.dist((x, y), other) > _FLAGS_APART for other in taken):
            return x, y
    return near


def _outwards(centre: Spot) -> Iterator[Spot]:
    yield centre
    for radius in range(2, 50, 2):
        yield from placed((polar(radius, bearing) for bearing in range(0, 360, 15)), centre)


def _overview(sheet: Sheet, close: Chart, legs: Sequence[Leg], top: float) -> float:
    """Draws the whole table, small, if the chart shows only a part. Returns how far down it reaches."""
    layout = close.layout
    height = min(_KEY_WIDTH, _KEY_WIDTH * layout.depth / layout.width)
    whole = Chart.whole(layout, (_KEY_LEFT + _KEY_WIDTH / 2, top - height / 2), _KEY_WIDTH, height)
    if close.width * close.height / close.scale**2 < _NEARLY_ALL * layout.width * layout.depth:
        sheet.draw([*whole.ground(), Line(whole.frame_of(close), GOLD, 0.4)])
        for leg in legs:
            sheet.draw(whole.path(leg, 0.3))
        top -= height
    size = f"{inches(layout.width)} \N{MULTIPLICATION SIGN} {inches(layout.depth)}"
    Pen(2.8, ITALIC, FADED).centred(sheet, size, (whole.centre[0], top - 3.6), _KEY_WIDTH)
    return top - 4


def _key(sheet: Sheet, tale: Tale, legs: Sequence[Leg], y: float) -> None:
    pen = Pen(3.1)
    x = _KEY_LEFT + 4
    moves = [leg for leg in legs if len(leg.stops) > 1]
    for stroke, name in _STROKES.items():
        if drawn := [leg for leg in moves if stroke_of(leg) == stroke]:
            sheet.draw(stroke.along([(x - 4, y), (x + 3.4, y)], _PATH_WIDTH))
            walked = inches(round(sum(leg.inches for leg in drawn)))
            pen.left(sheet, f"{say(name)}: {walked}", (x + 5, y - 1), _KEY_WIDTH - 7)
            y -= 6.5
    signs: list[tuple[Sequence[object], Callable[[Sheet, Spot], None], str]] = [
        (legs, _start, say("set out here")),
        (moves, lambda sheet, at: _round(sheet, at, 1, INK), say("moved here in round 1")),
        (tale.all(What.KILLED), lambda sheet, at: kill_flag(sheet, at, 1), say("the first kill")),
        (tale.all(*FALLS), _fall, say("fell here")),
        (tale.all(What.DESTROYED), _grave, say("laid to rest here")),
    ]
    for instances, draw_sign, meaning in signs:
        if instances:
            draw_sign(sheet, (x, y))
            pen.left(sheet, meaning, (x + 5, y - 1), _KEY_WIDTH - 7)
            y -= 6.5


def kill_flag(sheet: Sheet, at: Spot, number: int) -> None:
    sheet.draw([Patch(disc(_FLAG_RADIUS, at), BLOOD)])
    Pen(3, BOLD, WHITE).centred(sheet, str(number), (at[0], at[1] - 1), 4)


def _round(sheet: Sheet, at: Spot, number: int, colour: Rgb) -> None:
    sheet.draw(outlined(disc(1.8, at), WHITE, colour))
    Pen(2.4, BOLD, colour).centred(sheet, str(number), (at[0], at[1] - 0.8), 3.2)


def _start(sheet: Sheet, at: Spot) -> None:
    star = [polar(1.1 if point % 2 else 2.6, point * 36) for point in range(10)]
    sheet.draw(outlined(placed(star, at), GOLD, INK, 0.2))


def _fall(sheet: Sheet, at: Spot) -> None:
    """A skull."""
    skull = [*placed(arc(2.2, -130, 130), (0, 0.4)), (1.2, -1.2), (1.2, -2.3), (-1.2, -2.3), (-1.2, -1.2)]
    sheet.draw(outlined(tuple(skull), WHITE), at)
    sheet.draw((Patch(disc(0.62, (x, 0.1)), INK) for x in (-0.9, 0.9)), at)
    sheet.draw((Line(((x, -2.3), (x, -1.4)), INK) for x in (-0.4, 0.4)), at)


def _grave(sheet: Sheet, at: Spot) -> None:
    sheet.draw([*outlined(placed(lancet(3.8, 5), (0, -2.4)), STONE), *cross((0, -1.6), 2.9, INK)], at)
