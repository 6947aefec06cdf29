"""SAR's similarities, each an element-wise function of the same four things.

c is the number of users two items share, di and dj are the items' degrees, and n is the number of
users. All give 0 where c is 0, and keep the precision of their arguments.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from recgraph.arrays import Floats

Similarity: TypeAlias = Callable[[Floats, Floats, Floats, int], Floats]


def mutual_information(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    """log₂(n c / (di dj)). Recommenders 1.2.1 puts the item count for n, and gives −∞ where c is 0."""
    ratio: Floats = n * c / (di * dj) + (c == 0)
    return np.log(ratio) / math.log(2)  # NumPy vectorises log on more processors than log2


SIMILARITIES: dict[str, Similarity] = {
    "counts": lambda c, di, dj, n: c,
    "jaccard": lambda c, di, dj, n: c / (di + dj - c),
    "cosine": lambda c, di, dj, n: c / np.sqrt(di * dj),
    "lift": lambda c, di, dj, n: c / (di * dj),
    "inclusion": lambda c, di, dj, n: c / np.minimum(di, dj),
    "mi": mutual_information,
    "lmi": lambda c, di, dj, n: c * mutual_information(c, di, dj, n),
}
