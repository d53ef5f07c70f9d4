"""A mixture of Gaussians, which says how usual a patch's traits are among those that it was fitted to."""

from dataclasses import dataclass

import numpy as np

from calibration.arrays import Points

_ROWS_PER_PART = 450
"""More would cost time and teach nothing."""


@dataclass(frozen=True, eq=False)
class Mixture:
    shares: Points
    means: Points
    covariances: Points

    @classmethod
    def fitted(cls, rows: Points, least_spread: Points, *, parts: int, rounds: int) -> "Mixture":
        """The same rows always give the same mixture."""
        rows = rows[:: 1 + len(rows) // (_ROWS_PER_PART * parts)]
        starts = rows[np.random.default_rng(0).choice(len(rows), min(parts, len(rows)), replace=False)]
        spread = np.diag(rows.var(0) / 4 + least_spread**2)
        return cls(np.ones(len(starts)), starts, np.array([spread] * len(starts))).refitted(
            rows, least_spread, rounds
        )

    def refitted(self, rows: Points, least_spread: Points, rounds: int) -> "Mixture":
        mixture, terms, floor = self, _terms(rows), np.diag(least_spread**2)
        for _ in range(rounds):
            belongs = mixture.memberships(rows)
            counts = belongs.sum(0) + 1e-6
            means, squares = np.split(belongs.T @ terms / counts[:, None], [rows.shape[1]], axis=1)
            covariances = squares.reshape(-1, *floor.shape) - means[:, :, None] * means[:, None] + floor
            mixture = Mixture(counts / counts.sum(), means, covariances)
        return mixture

    def memberships(self, rows: Points) -> Points:
        """How far each row belongs to each part. A row's figures add up to one."""
        logs = self._log_densities(rows)
        odds = np.exp((logs - logs.max(1, keepdims=True)).clip(-50))
        return np.asarray(odds / odds.sum(1, keepdims=True))

    def log_density(self, rows: Points) -> Points:
        logs = self._log_densities(rows)
        best = logs.max(1)
        return np.asarray(best + np.log(np.exp((logs - best[:, None]).clip(-50)).sum(1)))

    def _log_densities(self, rows: Points) -> Points:
        # Multiplied out, all the parts take one matrix product.
        precisions = np.linalg.inv(self.covariances)
        linear = np.einsum("kij,kj->ki", precisions, self.means)
        constant = (linear * self.means).sum(1) + np.linalg.slogdet(self.covariances)[1]
        weights = np.hstack([linear, -precisions.reshape(len(linear), -1) / 2])
        return np.asarray(_terms(rows) @ weights.T - constant / 2 + np.log(self.shares + 1e-30))


def _terms(rows: Points) -> Points:
    return np.hstack([rows, (rows[:, :, None] * rows[:, None]).reshape(len(rows), -1)])
