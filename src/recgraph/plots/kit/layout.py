"""A force-directed layout that is quick on a thousand nodes."""

import numpy as np

from recgraph.stats.arrays import Floats, Ints

# How many nodes repel in each round. Small samples find the shape cheaply, and large ones then even it out.
SAMPLE_SIZES = (40,) * 80 + (400,) * 7
GRAVITY = 0.6
SOFTENING = 0.07  # nearer than this, forces fade rather than jump


def force_layout(edges: Ints, size: int) -> Floats:
    """Points in the square from −1 to 1 for nodes 0 to size − 1, each of which has an edge.

    Edges pull with a constant force and nodes repel by 1 / distance: the LinLog model, whose clusters are
    like those that modularity finds (Noack 2009). Departures: repulsion is sampled, and gravity keeps
    separate components in view. It is not told the communities, and it uses no BLAS, whose sums vary with
    the number of threads.
    """
    random = np.random.default_rng(0)
    points = random.standard_normal((2, size), np.float32)
    tails, heads = edges.T.copy()
    degrees = np.bincount(edges.ravel())
    charges = np.minimum(degrees, degrees.mean())  # or nodes with few edges are flung far from the rest
    for sample_size, step in zip(SAMPLE_SIZES, np.geomspace(1.5, 0.04, len(SAMPLE_SIZES)), strict=True):
        sample = random.permutation(size)[:sample_size]
        away = _over_length(points[:, np.newaxis, :] - points[:, sample, np.newaxis], power=2)
        along = _over_length(points.take(heads, axis=1) - points.take(tails, axis=1), power=1)
        pull = np.array([np.bincount(tails, part, size) - np.bincount(heads, part, size) for part in along])
        push = away.mean(axis=1) - GRAVITY * points / (1 + np.hypot(*points))
        points += step * (pull + charges * push) / degrees
    centred = points.T - np.percentile(points, [1, 99], axis=1).mean(axis=0)
    # Draw in the outliers, or a stray few would shrink the rest.
    radii = np.hypot(*centred.T)[:, np.newaxis]
    centred /= (1 + (radii / (1.25 * np.percentile(radii, 97))) ** 8) ** (1 / 8)
    layout: Floats = centred / np.abs(centred).max()
    return layout


def _over_length(vectors: Floats, power: int) -> Floats:
    """Vectors, whose first dimension is x and y, divided in place by a power of their length."""
    squares = np.einsum("i...,i...->...", vectors, vectors) + SOFTENING**2
    vectors /= squares ** (power / 2)
    return vectors
