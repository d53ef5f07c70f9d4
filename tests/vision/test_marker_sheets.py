import numpy as np

from vision.kit.pages import COLUMNS
from vision.rehearsal.marker_sheets import CELLS, marker_sheets


def test_a_sheet_is_fitted_to_any_two_neighbours_even_across_its_first_corner():
    cells = np.array([1, COLUMNS])
    inches = np.column_stack([CELLS[cells].real, CELLS[cells].imag]) + 20
    [sheet] = marker_sheets(cells, inches, np.zeros(2))
    assert np.allclose(sheet.places, CELLS + 20 + 20j)
