"""The rules and the camera import nothing of each other, so a few facts are stated in both."""

import calibration.arrays
import rules.table
from rules.game.contact import COLLARS_TOUCH_IN
from rules.game.scenario import LARGEST_HORDE
from vision.kit.codes import MARKER_MM, ZOMBIES


def test_both_sides_agree():
    assert rules.table.MM_PER_INCH == calibration.arrays.MM_PER_INCH
    assert round(COLLARS_TOUCH_IN * rules.table.MM_PER_INCH, 6) == MARKER_MM
    assert len(ZOMBIES) == LARGEST_HORDE
