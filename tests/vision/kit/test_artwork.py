import numpy as np
import pytest

from vision.kit.artwork import marker_piece
from vision.kit.codes import BY_ID
from vision.kit.raster import rasterise

PX_PER_MM = 8
PRINTED = {
    "C": (0, 255, 255),
    "M": (255, 0, 255),
    "Y": (255, 255, 0),
    "B": (0, 0, 255),
    "W": (255, 255, 255),
    "K": (0, 0, 0),
}


@pytest.mark.parametrize(("marker", "ring"), [("H1", "WBCBMCYMBYCCBMW"), ("Z80", "KMBCBYBYMCCBMYK")])
def test_version_1_spells_its_code_clockwise_from_the_front(marker, ring):
    picture = np.asarray(rasterise(marker_piece(BY_ID[marker]), PX_PER_MM).convert("RGB"))
    bearings = np.radians((np.arange(len(ring)) + 0.5) * 360 / len(ring))
    outside_the_lettering = 21.6 * PX_PER_MM
    rows = (len(picture) / 2 - outside_the_lettering * np.cos(bearings)).astype(int)
    columns = (len(picture) / 2 + outside_the_lettering * np.sin(bearings)).astype(int)
    assert [tuple(pixel) for pixel in picture[rows, columns].tolist()] == [PRINTED[ink] for ink in ring]
