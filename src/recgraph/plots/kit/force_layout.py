"""A force-directed layout that is quick on a thousand nodes."""

import numpy as np

from recgraph.stats.arrays import Floats, Ints

# How many nodes repel in each round. Small samples find the shape cheaply, and large ones then even it out.
SAMPLE_SIZES = (28,) * 80 + (160,) * 7
FIRST_STEP, LAST_STEP = 1.5, 0.04
GRAVITY = 0.6
SOFTENING = 0.07  # nearer than this, forces fade rather than jump


def force_layout(edges: Ints, size: int) -> Floats:
    """Place nodes 0 to size − 1, each of which has an edge, in the square from −1 to 1.

    Edges pull with a constant force and nodes repel by 1 / distance: the LinLog model, whose clusters are
    like those that modularity finds (Noack 2009). Departures: repulsion is sampled, and gravity keeps
    separate components in view. It is not told the communities, and it uses no BLAS, whose sums vary with
    the number of threads.
    """
    random = np.random.default_rng(0)
    points = random.standard_normal((2, size), np.float32)  # a row of x, and a row of y
    tails, heads = edges.T.copy()
    degrees = np.bincount(edges.ravel())
    charges = np.minimum(degrees, degrees.mean())  # or nodes with few edges are flung far from the rest
    steps = np.geomspace(FIRST_STEP, LAST_STEP, len(SAMPLE_SIZES))
    for sample_size, step in zip(SAMPLE_SIZES, steps, strict=True):
        sample = points[:, random.permutation(size)[:sample_size]]
        points += step * (_pull(points, tails, heads) + charges * _push(points, sample)) / degrees
    return _framed(points.T)


def _pull(points: Floats, tails: Ints, heads: Ints) -> Floats:
    """Sum, for each node, the directions in which its edges lead."""
    along = points.take(heads, axis=1) - points.take(tails, axis=1)
    along /= np.sqrt(_squared_lengths(along))
    size = points.shape[1]
    return np.array([np.bincount(tails, axis, size) - np.bincount(heads, axis, size) for axis in along])


def _push(points: Floats, sample: Floats) -> Floats:
    """Give the mean repulsion from the sample, less gravity."""
    away = points[:, np.newaxis, :] - sample[:, :, np.newaxis]
    away /= _squared_lengths(away)
    push: Floats = away.mean(axis=1) - GRAVITY * points / (1 + np.hypot(*points))
    return push


def _squared_lengths(vectors: Floats) -> Floats:
    """Give the softened squares of the lengths of vectors whose first dimension is x and y."""
    squares: Floats = np.einsum("i...,i...->...", vectors, vectors) + SOFTENING**2
    return squares


def _framed(points: Floats) -> Floats:
    """Centre and scale n × 2 points. Outliers are drawn in, or a stray few would shrink the rest."""
    centred = points - np.percentile(points, [1, 99], axis=0).mean(axis=0)
    radii = np.hypot(*centred.T)[:, np.newaxis]
    rim = 1.25 * np.percentile(radii, 97)
    centred /= (1 + (radii / rim) ** 8) ** (1 / 8)  # near 1 inside the rim, and radius / rim beyond it
    framed: Floats = centred / np.abs(centred).max()
    return framed
