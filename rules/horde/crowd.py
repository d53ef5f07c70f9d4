"""Where every base stands as the phase goes on."""

from collections.abc import Sequence

import numpy as np

from rules.geometry import centre, heading
from rules.orders import Order
from rules.table import Model


class Crowd:
    """Models as arrays, with one row each."""

    def __init__(self, models: Sequence[Model]) -> None:
        self.ids = [model.id for model in models]
        self.rows = {model_id: row for row, model_id in enumerate(self.ids)}
        self.centres = np.array([centre(model) for model in models], np.complex128)
        radii = [model.half_base for model in models]
        self.radii, self.widest = np.array(radii, np.float64), max(radii, default=0)
        self.fronts = np.array([heading(model.pose.facing) for model in models], np.complex128) * self.radii
        """From each base's centre to the middle of its front edge."""

    def base(self, row: int) -> tuple[complex, complex]:
        """A model's centre and front."""
        return complex(self.centres[row]), complex(self.fronts[row])

    def carry_out(self, order: Order) -> None:
        row = self.rows[order.id]
        self.centres[row] = complex(*order.path[-1])
        self.fronts[row] = heading(order.facing) * self.radii[row]
