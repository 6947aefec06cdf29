"""The log beside its shuffled twin. What survives is due to degrees, and what vanishes is taste."""

from recgraph.catalogue import MODELS
from recgraph.data.interactions import Interactions
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.metrics import exposure
from recgraph.evaluation.sampling import Sample
from recgraph.evaluation.scores import beside_popularity
from recgraph.evaluation.splits import random_split
from recgraph.findings import Numbers
from recgraph.findings.numbers import prefixed
from recgraph.graph.shuffling import shuffled
from recgraph.graph.structure import signature_of
from recgraph.models.fitting import Candidate
from recgraph.stats.intervals import estimate

MOST_USERS = 2_000  # evaluated on each side


def twin_numbers(sample: Sample, bench: Bench) -> Numbers:
    """Measure the log's bare edges and their twin alike, as `twin.real.KEY` and `twin.KEY`."""
    log, seed = sample.log, sample.seed
    real = Interactions(log.user_ids, log.item_ids, log.users[log.starts_edge], log.items[log.starts_edge])
    with bench.progress.stage("shuffling"):
        twin = shuffled(real, seed)
    edges = real.user_items.nnz
    return {
        "twin.users": real.shape[0],
        "twin.edges": edges,
        "twin.moved_share": 1 - real.user_items.multiply(twin.user_items).nnz / edges,
        **prefixed("twin.real", _measures("testing the log as its twin is", real, sample, bench)),
        **prefixed("twin", _measures("testing the twin", twin, sample, bench)),
    }


def _measures(title: str, log: Interactions, sample: Sample, bench: Bench) -> Numbers:
    seed, split = sample.seed, random_split(log, sample.id_hashes)
    candidates = {
        key: Candidate(MODELS[key], is_rough=True) for key in ("popularity", "sar_counts", "sar_cosine")
    }
    lists = experiment(title, split, candidates, split.users_to_test(MOST_USERS, seed), bench).lists
    return {
        **signature_of(log, seed),
        "models.sar_counts.gini": exposure(lists["sar_counts"])["gini"],
        **estimate("models.popularity.ndcg", lists["popularity"].ndcg),
        **prefixed("models.sar_cosine", beside_popularity(lists["sar_cosine"], lists["popularity"])),
    }
