"""The main test: every model on the main split. On a large log, minor variants of SAR get fewer users."""

from collections.abc import Mapping
from dataclasses import replace

from recgraph.catalogue import models_of
from recgraph.evaluation import sampling
from recgraph.evaluation.experiment import Bench, Outcome, experiment
from recgraph.evaluation.metrics import Lists
from recgraph.evaluation.splits import Split, sample_of
from recgraph.models.fitting import Candidate
from recgraph.settings import Settings
from recgraph.stats.arrays import Ints
from recgraph.stats.intervals import estimate

# The small sample is one in this many of the tested users, and no smaller than this.
USERS_FOR_EACH_SAMPLED, LEAST_SMALL_SAMPLE = 5, 2_000
FAR_BEHIND = 3  # margins of its own nDCG. The luck of a sample cannot make up so much.


def main_test(split: Split, candidates: Mapping[str, Candidate], bench: Bench) -> Outcome[str]:
    """Test the candidates. A minor variant that is not far behind on the small sample gets every user too."""
    settings = bench.settings
    users = split.users_to_test(settings.eval_users, settings.seed)
    small_sample = _small_sample(split, users, settings)
    main = experiment("testing the models", split, candidates, users, bench, small_sample)
    if contenders := {key: candidates[key] for key in _minor_contenders(main.lists)}:
        again = experiment("testing more variants in full", split, contenders, users, bench)
        in_full = {key: replace(lists, truth=main.truth) for key, lists in again.lists.items()}
        return replace(main, lists=main.lists | in_full)
    return main


def _small_sample(split: Split, users: Ints, settings: Settings) -> Ints | None:
    """The users for whom minor variants are ranked, or None where that is all of them."""
    is_large = split.training.user_items.nnz > sampling.MOST_EDGES and len(users) > LEAST_SMALL_SAMPLE
    if not is_large or settings.eval_users == "all":
        return None
    size = max(len(users) // USERS_FOR_EACH_SAMPLED, LEAST_SMALL_SAMPLE)
    return sample_of(split.log, users, size, settings.seed)


def _minor_contenders(lists: Mapping[str, Lists]) -> list[str]:
    variants = {key: lists[key] for key in models_of("sar") if key in lists}
    if not any(each.is_minor for each in variants.values()):
        return []
    scores = {key: estimate("ndcg", each.ndcg) for key, each in variants.items()}
    best = max(each["ndcg"] or 0 for each in scores.values())
    return [
        key
        for key, score in scores.items()
        if variants[key].is_minor and (score["ndcg"] or 0) + FAR_BEHIND * (score["ndcg_margin"] or 0) >= best
    ]
