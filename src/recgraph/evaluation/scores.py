"""From every model's lists to the numbers that are reported, paired differences included."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recgraph.catalogue import HEURISTIC, models_of
from recgraph.evaluation.metrics import Lists, Truth, accuracy, exposure, popularity_bias
from recgraph.evaluation.splits import Split
from recgraph.evaluation.variety import variety
from recgraph.findings import Numbers
from recgraph.models.roster import NAMED_ALPHAS, SWEEP
from recgraph.numbers import leader, prefixed, rounded
from recgraph.stats.arrays import Bools, Floats, row_lengths
from recgraph.stats.intervals import estimate


@dataclass(frozen=True)
class Scores:
    lists: Lists
    per_user: Mapping[str, Floats]

    def numbers(self) -> Numbers:
        lengths = self.lists.lengths
        numbers: Numbers = {
            **exposure(self.lists),
            "users_hit": self.lists.users_hit,
            "empty_lists": int((lengths == 0).sum()),
            "short_lists": int(((lengths > 0) & (lengths < self.lists.truth.k)).sum()),
        }
        for metric, values in self.per_user.items():
            # Novelty is a mean over all listed items, so a short list counts for less.
            numbers |= estimate(metric, values, lengths if metric == "novelty" else None)
        return rounded(numbers)


def activity_groups(truth: Truth) -> dict[str, Bools]:
    """Quartiles of training degree. Users of equal degree stay together, so there may be fewer."""
    degrees = row_lengths(truth.history)
    if not len(degrees):
        return {}
    groups = np.searchsorted(np.quantile(degrees, (0.25, 0.5, 0.75), method="inverted_cdf"), degrees)
    return {f"by_activity.q{place}": groups == group for place, group in enumerate(np.unique(groups), 1)}


def model_scores(split: Split, lists: Mapping[str, Lists], groups: Mapping[str, Bools]) -> dict[str, Scores]:
    varieties = variety(split, lists)
    return {
        model: Scores(
            each,
            accuracy(each)
            | popularity_bias(each)
            | varieties[model]
            | {f"{group}.ndcg": np.where(is_in, each.ndcg, np.nan) for group, is_in in groups.items()},
        )
        for model, each in lists.items()
    }


def probe_scores(lists: Lists) -> Scores:
    return Scores(lists, {"ndcg": lists.ndcg, "arp": lists.mean_of(lists.truth.degrees)})


def difference(key: str, first: Scores, second: Scores, metric: str = "ndcg") -> Numbers:
    """The mean of first − second, user by user."""
    return estimate(key, first.per_user[metric] - second.per_user[metric])


def table_numbers(scores: Mapping[str, Scores], groups: Mapping[str, Bools]) -> Numbers:
    numbers: Numbers = {}
    for model, each in scores.items():
        excess = estimate("arp_excess", each.per_user["arp"] - each.lists.truth.history_popularity)
        numbers |= prefixed(f"models.{model}", each.numbers() | excess)

    overall, among_sar = leader(numbers, scores), leader(numbers, models_of("sar"))
    if overall is None or among_sar is None:
        return numbers
    numbers["evaluation.leader_users_hit"] = scores[overall].lists.users_hit
    for model, each in scores.items():
        numbers |= difference(f"models.{model}.gain_on_popularity", each, scores["popularity"])
        numbers |= difference(f"models.{model}.gap_to_leader", scores[overall], each)
        if model in models_of("sar"):
            numbers |= difference(f"models.{model}.gap_to_sar_leader", scores[among_sar], each)
    for metric in ("ndcg", "head_recall", "tail_recall", *(f"{group}.ndcg" for group in groups)):
        learned = leader(numbers, models_of("learned"), metric)
        heuristic = leader(numbers, models_of(*HEURISTIC), metric)
        if learned and heuristic:
            numbers |= difference(f"versus.learned.{metric}", scores[learned], scores[heuristic], metric)
    jaccard, counts = scores["sar_jaccard"], scores["sar_counts"]
    numbers |= difference("versus.jaccard_counts.arp", jaccard, counts, "arp")
    return numbers | difference("versus.lift_jaccard.ndcg", scores["sar_lift"], jaccard)


def probe_numbers(lists: Mapping[str, Lists]) -> Numbers:
    """The path from counts to lift, and lift with a threshold."""
    counts, lift, floored = (probe_scores(lists[name]) for name in ("sar_counts", "sar_lift", "floored_lift"))
    numbers = prefixed("floored_lift", floored.numbers() | difference("gain_on_lift", floored, lift))
    for key, alpha in SWEEP.items():
        step = probe_scores(lists[NAMED_ALPHAS.get(alpha, key)])
        numbers |= prefixed(
            key, step.numbers() | difference("gain_on_counts", step, counts) | {"alpha": alpha}
        )
    return numbers
