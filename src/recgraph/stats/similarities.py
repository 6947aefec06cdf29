"""SAR's similarities, each an element-wise function of the same four things.

c is the number of users two items share, di and dj are the items' degrees, and n is the number of
users. All give 0 where c is 0, and keep the precision of their arguments.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from recgraph.stats.arrays import Floats

Similarity: TypeAlias = Callable[[Floats, Floats, Floats, int], Floats]


def counts(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    return c


def jaccard(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    return c / (di + dj - c)


def cosine(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    return c / np.sqrt(di * dj)


def lift(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    return c / (di * dj)


def inclusion(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    return c / np.minimum(di, dj)


def mi(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    """Mutual information. Recommenders 1.2.1 uses the item count as n, and gives −∞ where c is 0."""
    ratio: Floats = n * c / (di * dj) + (c == 0)
    return np.log(ratio) / math.log(2)  # NumPy vectorises log on more processors than log2


def lmi(c: Floats, di: Floats, dj: Floats, n: int) -> Floats:
    """Lexicographers' mutual information. Recommenders 1.2.1 uses a matrix product here instead."""
    return c * mi(c, di, dj, n)


SIMILARITIES: dict[str, Similarity] = {
    similarity.__name__: similarity for similarity in (counts, jaccard, cosine, lift, inclusion, mi, lmi)
}
