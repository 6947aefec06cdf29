"""What a random split would have said, where the main one is by time."""

from collections.abc import Mapping
from dataclasses import replace

from recgraph.catalogue import TREND
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.sampling import Sample
from recgraph.evaluation.scores import beside_popularity
from recgraph.evaluation.splits import random_split
from recgraph.findings import Numbers
from recgraph.findings.numbers import prefixed
from recgraph.models.fitting import Candidate, objection_to

MOST_USERS = 2_000
UNTUNED = ("popularity", "sar_counts", "sar_cosine")


def cross_check_numbers(sample: Sample, chosen: Mapping[str, Candidate], bench: Bench) -> Numbers:
    """Run three baselines and the personalised tuned models on a random split, as tuned but with no trend."""
    if sample.kind == "random":
        return {}
    log = replace(sample.log, times=None, in_test_file=None)
    at_random = random_split(log, sample.id_hashes)
    candidates = {
        key: replace(
            each,
            parameters={name: 0 if name == TREND else value for name, value in each.parameters.items()},
            is_rough=True,
        )
        for key, each in chosen.items()
        if key in UNTUNED or (each.model.grid and each.model.family != "plain")
    }
    usable = {key: each for key, each in candidates.items() if not objection_to(each, at_random.training)}
    users = at_random.users_to_test(MOST_USERS, sample.seed)
    outcome = experiment("checking at random", at_random, usable, users, bench)
    numbers: Numbers = {"at_random.users": len(outcome.users), "at_random.edges": log.user_items.nnz}
    for key, lists in outcome.lists.items():
        numbers |= prefixed(f"at_random.{key}", beside_popularity(lists, outcome.lists["popularity"]))
    return numbers
