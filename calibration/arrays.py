"""Names for the arrays that cameras and tables are described with."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

MM_PER_INCH = 25.4

Picture = NDArray[Any]
"""Rows, columns and 8-bit blue, green and red, as OpenCV has them."""
Points = NDArray[np.floating[Any]]
"""The last axis holds x and y."""
