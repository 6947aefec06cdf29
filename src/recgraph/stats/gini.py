"""How unevenly a total is shared."""

import numpy as np

from recgraph.stats.arrays import Floats, Ints


def gini(values: Ints | Floats) -> float | None:
    """Twice the area between the Lorenz curve and the diagonal: Σ (2r − n + 1) x[r] / (n Σ x), x ascending.

    Zeros count, and nothing corrects for small n, so the greatest value is 1 − 1/n. None where Σ x is 0.
    """
    ascending = np.sort(values).astype(np.float64)
    size, total = len(ascending), ascending.sum()
    if total == 0:
        return None
    return float(((2 * np.arange(size) - size + 1) * ascending).sum() / (size * total))
