"""A force-directed layout that is quick on a thousand nodes."""

import numpy as np

from recgraph.arrays import Floats, Ints

# How many nodes repel in each round. Samples find the shape cheaply, and all of them then even it out.
SAMPLE_SIZES = (48,) * 110 + (None,) * 8
GRAVITY = 0.6


def force_layout(edges: Ints, size: int) -> Floats:
    """Points within the unit circle for nodes 0 to size − 1, each of which has an edge.

    Edges pull with a constant force and nodes repel by 1 / distance: the LinLog model, whose clusters are
    those that modularity finds (Noack 2009). Departures: repulsion is sampled, and gravity keeps separate
    components in view. It is not told the communities, and it uses no BLAS, whose sums vary with threads.
    """
    random = np.random.default_rng(0)
    x, y = points = random.standard_normal((2, size), np.float32)
    tails, heads = np.concatenate([edges, edges[:, ::-1]]).T.copy()
    degrees = np.bincount(tails)
    for sample_size, step in zip(SAMPLE_SIZES, np.geomspace(3, 0.05, len(SAMPLE_SIZES)), strict=True):
        sample = random.permutation(size)[:sample_size]
        away = points[:, np.newaxis, :] - points[:, sample, np.newaxis]
        push = (away / (away[0] ** 2 + away[1] ** 2 + 0.001)).mean(axis=1)
        along = x[heads] - x[tails], y[heads] - y[tails]
        lengths = np.sqrt(along[0] ** 2 + along[1] ** 2 + 0.01)
        pull = np.array([np.bincount(tails, part / lengths) for part in along])
        forces = pull + degrees.mean() * (push - GRAVITY * points / (1 + np.hypot(x, y)))
        points += step * forces / (degrees + degrees.mean())
    centred = points.T - (points.min(axis=1) + points.max(axis=1)) / 2
    layout: Floats = centred / np.abs(centred).max()
    return layout
