"""The log beside its shuffled twin. What survives is due to degrees, and what vanishes is taste."""

import numpy as np

from recgraph.catalogue import MODELS
from recgraph.data.interactions import Interactions
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.metrics import exposure
from recgraph.evaluation.scores import beside_popularity
from recgraph.evaluation.splits import split_of
from recgraph.findings import Numbers
from recgraph.findings.numbers import prefixed
from recgraph.graph.shuffling import shuffled
from recgraph.graph.structure import signature_of
from recgraph.models.fitting import Candidate
from recgraph.stats.arrays import row_lengths
from recgraph.stats.hashing import id_hashes
from recgraph.stats.intervals import estimate

MOST_EDGES = 2_000_000
MOST_USERS = 2_000  # evaluated on each side


def twin_numbers(log: Interactions, bench: Bench) -> Numbers:
    """Measure the log's bare edges and their twin alike, as `twin.real.KEY` and `twin.KEY`."""
    seed = bench.settings.seed
    real = _bare_edges(log, seed)
    with bench.progress.stage("shuffling"):
        twin = shuffled(real, seed)
    edges = real.user_items.nnz
    return {
        "twin.users": real.shape[0],
        "twin.edges": edges,
        "twin.moved_share": 1 - real.user_items.multiply(twin.user_items).nnz / edges,
        **prefixed("twin.real", _measures("testing the log as its twin is", real, bench)),
        **prefixed("twin", _measures("testing the twin", twin, bench)),
    }


def _bare_edges(log: Interactions, seed: int) -> Interactions:
    """The edges without weights or times: all, or those of the users of lowest hash who fill the limit."""
    is_kept = log.starts_edge
    if log.user_items.nnz > MOST_EDGES:
        by_hash = np.argsort(id_hashes(log.user_ids, "user", seed))
        fitting = np.searchsorted(np.cumsum(row_lengths(log.user_items)[by_hash]), MOST_EDGES) + 1
        is_kept = is_kept & np.isin(log.users, by_hash[:fitting])
    return Interactions(log.user_ids, log.item_ids, log.users, log.items).subset(is_kept)


def _measures(title: str, log: Interactions, bench: Bench) -> Numbers:
    seed = bench.settings.seed
    candidates = {
        key: Candidate(MODELS[key], is_rough=True) for key in ("popularity", "sar_counts", "sar_cosine")
    }
    lists = experiment(title, split_of(log, "random", seed), candidates, MOST_USERS, bench).lists
    return {
        **signature_of(log, seed),
        "models.sar_counts.gini": exposure(lists["sar_counts"])["gini"],
        **estimate("models.popularity.ndcg", lists["popularity"].ndcg),
        **prefixed("models.sar_cosine", beside_popularity(lists["sar_cosine"], lists["popularity"])),
    }
