"""From every model's lists to the numbers that are reported, paired differences included."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recgraph.catalogue import HEURISTIC, models_of
from recgraph.evaluation.metrics import Lists, Truth, accuracy, exposure, popularity_bias
from recgraph.evaluation.variety import variety
from recgraph.findings import Numbers
from recgraph.findings.numbers import leader, plain_list_in, prefixed, rounded
from recgraph.ranking.training import Training
from recgraph.ranking.workers import Workers
from recgraph.stats.arrays import Bools, Floats, row_lengths
from recgraph.stats.intervals import estimate


@dataclass(frozen=True)
class Scores:
    """One model's lists, and each metric's value for each user."""

    lists: Lists
    per_user: Mapping[str, Floats]

    def numbers(self) -> Numbers:
        """Each metric's mean and margin, and the measures of all the lists together."""
        lengths = self.lists.lengths
        numbers: Numbers = {
            **exposure(self.lists),
            "users_hit": self.lists.users_hit,
            "empty_lists": int(((lengths == 0) & self.lists.is_tested).sum()),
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


def full_scores(training: Training, table: Mapping[str, Lists], workers: Workers) -> dict[str, Scores]:
    """Score each model's lists by every metric."""
    groups = activity_groups(next(iter(table.values())).truth)
    varieties = variety(training, table, workers)
    scores = {}
    for model, lists in table.items():
        by_activity = {
            f"{group}.ndcg": np.where(is_in, lists.ndcg, np.nan) for group, is_in in groups.items()
        }
        scores[model] = Scores(
            lists, accuracy(lists) | popularity_bias(lists) | varieties[model] | by_activity
        )
    return scores


def brief_scores(lists: Lists) -> Scores:
    """Score lists by nDCG and ARP alone."""
    return Scores(lists, {"ndcg": lists.ndcg, "arp": lists.mean_of(lists.truth.degrees)})


def difference(key: str, first: Scores, second: Scores, metric: str = "ndcg") -> Numbers:
    """The mean of first − second, user by user."""
    return estimate(key, first.per_user[metric] - second.per_user[metric])


def beside_popularity(lists: Lists, popularity: Lists) -> Numbers:
    """The lists' nDCG, with its paired gain on popularity's and its ratio to it."""
    own_total, popular_total = (each.ndcg[lists.is_tested].sum() for each in (lists, popularity))
    times_as_high = float(own_total / popular_total) if popular_total else None
    return {
        **estimate("ndcg", lists.ndcg),
        **estimate("gain_on_popularity", lists.ndcg - popularity.ndcg),
        "ratio_to_popularity": times_as_high,
        "users_hit": lists.users_hit,
    }


def table_numbers(scores: Mapping[str, Scores]) -> Numbers:
    """Every model's metrics, and the paired differences that the claims rest on."""
    numbers: Numbers = {}
    for model, each in scores.items():
        excess = estimate("arp_excess", each.per_user["arp"] - each.lists.truth.history_popularity)
        numbers |= prefixed(f"models.{model}", each.numbers() | excess)

    overall, among_sar = leader(numbers, scores), leader(numbers, models_of("sar"))
    if overall is None or among_sar is None:
        return numbers
    numbers["evaluation.leader_users_hit"] = scores[overall].lists.users_hit
    for model, each in scores.items():
        numbers |= prefixed(
            f"models.{model}", rounded(beside_popularity(each.lists, scores["popularity"].lists))
        )
    plain = plain_list_in(numbers)
    for model, each in scores.items():
        numbers |= difference(f"models.{model}.gain_on_plain", each, scores[plain])
        numbers |= difference(f"models.{model}.gap_to_leader", scores[overall], each)
        if model in models_of("sar"):
            numbers |= difference(f"models.{model}.gap_to_sar_leader", scores[among_sar], each)
    jaccard = scores["sar_jaccard"]
    numbers |= difference("versus.jaccard_counts.arp", jaccard, scores["sar_counts"], "arp")
    numbers |= difference("versus.lift_jaccard.ndcg", scores["sar_lift"], jaccard)
    return numbers | _learned_against_heuristics(scores, numbers)


def _learned_against_heuristics(scores: Mapping[str, Scores], numbers: Numbers) -> Numbers:
    """In each slice of the accuracy, the best learned model's lead over the best heuristic."""
    leads: Numbers = {}
    for metric in scores["popularity"].per_user:
        if metric.endswith(("ndcg", "_recall")):
            learned = leader(numbers, models_of("learned"), metric)
            heuristic = leader(numbers, models_of(*HEURISTIC), metric)
            if learned and heuristic:
                leads |= difference(f"versus.learned.{metric}", scores[learned], scores[heuristic], metric)
    return leads
