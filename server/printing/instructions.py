"""The kit's first page: what to do with it, a ruler, and measuring sticks."""

from collections.abc import Iterable

from calibration.arrays import MM_PER_INCH
from server.printing.aids import STICK_WIDTH, measuring_stick, ruler
from server.printing.sheet import BOLD, DARK_GREY, LEFT, PALE_GREY, RIGHT, TOP, Sheet
from server.printing.sketches import cutting_sketch, fixing_sketch, guillotine_sketch, table_sketch
from server.words.language import N_, say
from vision.kit.shapes import BLACK, WHITE, Label, Line, Patch, Shape, disc

_PRINT = N_(
    'Print at 100% ("actual size", not "fit to page"), in colour, on one side only. Use matte paper: gloss '
    "dazzles the camera. Then hold a real ruler against this one, and print again if they differ."
)
_REHEARSE = N_("First lay the whole sheets under the camera: the program says if they will work.")
_CUT = N_(
    "Cut the markers into strips, then into squares, and snip off the corners along the faint lines. "
    'Or use a 1¾" round punch. Cut the corner cards exactly on their lines.'
)
_CUT_SQUARES = N_(
    "With a guillotine, cut each page of markers across into strips. Stack the strips, and cut the stack "
    "into squares. Leave their corners on. Cut the corner cards exactly on their lines."
)
_FIX = N_(
    "Fix a marker under each base with removable putty. Centre the base by the printed outlines, with the "
    "arrow at the model's front. A white plate is a hero, and a black plate is a zombie."
)
_CONTACT = N_(
    "Collars touching is contact: a charger stops when its marker touches its enemy's. Never overlap them."
)
_LAY = N_(
    "Lay one card flush in each corner of the table, turned any way round. The south-west card goes in the "
    "near corner at the game master's left hand. Once the camera is calibrated, you can take the cards away."
)
_COLUMN_RIGHT = LEFT + 6 * MM_PER_INCH
_TEXT_LEFT = LEFT + 10
_TEXT_SIZE = 3.7
_SKETCH_WIDTH = 56.0
_STEPS_TOP = TOP - 32


def instructions_page(sheet: Sheet, contents: str, squares: bool) -> None:
    sheet.write("Geheimnisnacht", (LEFT, TOP - 10), 12, BOLD)
    sheet.write(contents, (LEFT, TOP - 18), 3.8, colour=DARK_GREY)
    sheet.draw([Line(((LEFT, TOP - 23), (RIGHT, TOP - 23)), width=0.6)])
    _step(sheet, 1, say("Print, and check the size"), say(_PRINT), _STEPS_TOP, _COLUMN_RIGHT)
    sheet.draw(ruler(), (LEFT, _STEPS_TOP - 33))
    how, sketch = (_CUT_SQUARES, guillotine_sketch()) if squares else (_CUT, cutting_sketch())
    _sketched_step(
        sheet, 2, say("Rehearse, then cut out"), f"{say(_REHEARSE)} {say(how)}", sketch, _STEPS_TOP - 56
    )
    _sketched_step(
        sheet, 3, say("Mark the models"), f"{say(_FIX)} {say(_CONTACT)}", fixing_sketch(), _STEPS_TOP - 107
    )
    _sketched_step(sheet, 4, say("Mark the table"), say(_LAY), table_sketch(), _STEPS_TOP - 163)
    _sticks(sheet)


def _sketched_step(
    sheet: Sheet, number: int, title: str, text: str, sketch: Iterable[Shape], y: float
) -> None:
    sheet.draw([Line(((LEFT, y + 9), (_COLUMN_RIGHT, y + 9)), PALE_GREY, 0.3)])
    _step(sheet, number, title, text, y, _COLUMN_RIGHT - _SKETCH_WIDTH - 5)
    sheet.draw(sketch, (_COLUMN_RIGHT - _SKETCH_WIDTH / 2, y - 16))


def _step(sheet: Sheet, number: int, title: str, text: str, y: float, right: float) -> None:
    badge = LEFT + 3.5, y
    sheet.draw([Patch(disc(3.5, badge), BLACK), Label(str(number), badge, 3.2, WHITE)])
    sheet.write(title, (_TEXT_LEFT, y - 1.7), 4.6, BOLD)
    sheet.write_wrapped(text, (_TEXT_LEFT, y - 9), _TEXT_SIZE, right - _TEXT_LEFT)


def _sticks(sheet: Sheet) -> None:
    """Draws the measuring sticks upright, because eight inches is wider than the page's margins allow."""
    foot = _STEPS_TOP - 3 - 8 * MM_PER_INCH
    sheet.draw([Label(say("Measuring sticks"), (RIGHT - STICK_WIDTH, _STEPS_TOP + 1), 2.1, DARK_GREY)])
    sheet.draw(measuring_stick(8, say("earshot")), (RIGHT - STICK_WIDTH, foot), anticlockwise=90)
    for y in foot, foot + 4 * MM_PER_INCH:
        sheet.draw(measuring_stick(4, say("a zombie's walk")), (RIGHT, y), anticlockwise=90)
