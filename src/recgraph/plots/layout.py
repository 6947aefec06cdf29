"""A force-directed layout that is quick on a thousand nodes."""

import numpy as np

from recgraph.arrays import Floats, Ints

# How many nodes repel in each round. Samples find the shape cheaply, and all of them then even it out.
SAMPLE_SIZES = (40,) * 90 + (None,) * 4
GRAVITY = 0.6
SOFTENING = 0.07  # nearer than this, forces fade rather than jump


def force_layout(edges: Ints, size: int) -> Floats:
    """Points in the square from −1 to 1 for nodes 0 to size − 1, each of which has an edge.

    Edges pull with a constant force and nodes repel by 1 / distance: the LinLog model, whose clusters are
    those that modularity finds (Noack 2009). Departures: repulsion is sampled, and gravity keeps separate
    components in view. It is not told the communities, and it uses no BLAS, whose sums vary with threads.
    """
    random = np.random.default_rng(0)
    points = random.standard_normal((2, size), np.float32)
    tails, heads = edges.T.copy()
    degrees = np.bincount(edges.ravel())
    for sample_size, step in zip(SAMPLE_SIZES, np.geomspace(3, 0.05, len(SAMPLE_SIZES)), strict=True):
        sample = random.permutation(size)[:sample_size]
        away = _over_length(points[:, np.newaxis, :] - points[:, sample, np.newaxis], power=2)
        along = _over_length(points.take(heads, axis=1) - points.take(tails, axis=1), power=1)
        pull = np.array([np.bincount(tails, part, size) - np.bincount(heads, part, size) for part in along])
        push = away.mean(axis=1) - GRAVITY * points / (1 + np.hypot(*points))
        points += step * (pull + degrees.mean() * push) / (degrees + degrees.mean())
    centred = points.T - (points.min(axis=1) + points.max(axis=1)) / 2
    layout: Floats = centred / np.abs(centred).max()
    return layout


def _over_length(vectors: Floats, power: int) -> Floats:
    """Vectors, whose first dimension is x and y, divided in place by a power of their length."""
    squares = np.einsum("i...,i...->...", vectors, vectors) + SOFTENING**2
    vectors /= squares ** (power / 2)
    return vectors
