"""Numbers as strokes on the table. They are laid out in inches, so they read right through a mirror too."""

from collections.abc import Iterator

from shapely import LineString

from rules.table import Point

_HEIGHT_IN = 1.2
_STEPS_ACROSS, _STEPS_UP = 4, 8
_STEP_IN = _HEIGHT_IN / _STEPS_UP
_UNDERLINE_STEPS = -2.2
_PITCH = 6.5
"""From one digit to the next, in steps."""
_STROKES = {
    "0": "10 30 41 47 38 18 07 01 10",
    "1": "16 28 20",
    "2": "07 18 38 47 45 00 40",
    "3": "08 48 25 35 44 41 30 10 01",
    "4": "30 38 02 42",
    "5": "48 08 05 35 44 41 30 00",
    "6": "38 28 05 01 10 30 41 43 34 04",
    "7": "08 48 10",
    "8": "14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34",
    "9": "10 20 43 47 38 18 07 05 14 44",
    "H": "00 08 04 44 48 40",
}
"""Each corner is so many steps east and north."""
_UNDERLINED = set("0689")
"""Players stand all round the table, and a number made of these alone can be read upside down."""


def numeral(digits: str) -> Iterator[LineString]:
    """A number's strokes, centred on the origin, and upright for one who stands at the south edge."""
    width = _PITCH * (len(digits) - 1) + _STEPS_ACROSS

    def at(east: float, north: float) -> Point:
        return (east - width / 2) * _STEP_IN, (north - _STEPS_UP / 2) * _STEP_IN

    for place, digit in enumerate(digits):
        corners = _STROKES[digit].split()
        yield LineString([at(place * _PITCH + int(corner[0]), int(corner[1])) for corner in corners])
    if _UNDERLINED.issuperset(digits) and ("6" in digits or "9" in digits):
        yield LineString([at(0, _UNDERLINE_STEPS), at(width, _UNDERLINE_STEPS)])
