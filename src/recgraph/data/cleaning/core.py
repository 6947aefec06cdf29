"""The core of a log: what is left once every user and item with too few edges has gone."""

import numpy as np
from scipy.sparse import block_array

from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools
from recgraph.text import counted


def core_of(log: Interactions, least_edges: int) -> Interactions:
    """Return the largest part of a log in which each user and item has `least_edges` edges."""
    if least_edges == 1:
        return log
    stays = _in_core(log, least_edges)
    sides = [stays] if log.in_test_file is None else [stays & log.in_test_file, stays & ~log.in_test_file]
    if not all(map(np.any, sides)):
        where = " of one of the two files" if stays.any() else ""
        raise InputError(
            f"--core {least_edges} leaves nothing{where}: no users and items there have "
            f"{counted(least_edges, 'edge')} each among themselves. Choose a smaller --core."
        )
    return log.subset(stays)


def _in_core(log: Interactions, least_edges: int) -> Bools:
    """Mark the events of the core, by dropping users and items until none has too few edges.

    Each round visits only the edges of the nodes that it drops, so even a long chain takes linear time.
    """
    # The nodes are the users, and then the items.
    graph = block_array([[None, log.user_items], [log.user_items.T, None]], format="csr")
    degrees = np.diff(graph.indptr)
    stays = np.ones(len(degrees), np.bool_)
    dropped = np.flatnonzero(degrees < least_edges)
    while len(dropped):
        stays[dropped] = False
        neighbours, lost_edges = np.unique(graph[dropped].indices, return_counts=True)
        degrees[neighbours] -= lost_edges
        dropped = neighbours[stays[neighbours] & (degrees[neighbours] < least_edges)]
    user_stays, item_stays = np.split(stays, [log.shape[0]])
    return np.asarray(user_stays[log.users] & item_stays[log.items])
