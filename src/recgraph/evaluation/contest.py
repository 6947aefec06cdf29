"""What is reported of the main test itself: its users, its edges and the limits of its models."""

import math
from collections.abc import Mapping

import numpy as np

from recgraph.catalogue import MODELS
from recgraph.evaluation.experiment import Outcome
from recgraph.evaluation.metrics import HEAD_PERCENT
from recgraph.evaluation.scores import activity_groups
from recgraph.evaluation.splits import Split
from recgraph.findings import Numbers
from recgraph.findings.numbers import CONFIDENCE, prefixed
from recgraph.models import trend
from recgraph.models.fitting import Candidate, limits_of
from recgraph.ranking.orders import Lister
from recgraph.ranking.training import Training
from recgraph.stats.arrays import row_lengths
from recgraph.stats.intervals import estimate


def contest_numbers(main: Outcome[str], chosen: Mapping[str, Candidate]) -> Numbers:
    """Describe the test, in which the `chosen` candidates ran."""
    split = main.split
    numbers = prefixed("evaluation", _split_numbers(split) | _user_numbers(main) | _rating_numbers(split))
    for model in MODELS.values():
        numbers |= limits_of(model, split.training)
    for key, (fitted, *_) in main.recommenders.items():
        numbers |= prefixed(key, fitted.numbers) if isinstance(fitted, Lister) else {}
    numbers["trend.memory_days"] = numbers["trend.momentum_days"] = None
    if "trending" in chosen and split.log.times_are_dates:
        numbers["trend.memory_days"] = trend.days_of(chosen["trending"].parameters["memory"], split.training)
        numbers["trend.momentum_days"] = trend.days_of(trend.MOMENTUM_MEMORY, split.training)
    has_date = split.log.times_are_dates
    numbers["dates.cut"] = math.floor(split.cut) if split.cut is not None and has_date else None
    return numbers | {"rules.confidence": CONFIDENCE, "rules.head_share": HEAD_PERCENT / 100}


def steering_numbers(training: Training) -> Numbers:
    """How many users are left out of the trend, since each alone would steer it."""
    if not training.has_trend:
        return {"trend.steering_users": None}
    everyone, steady = training.stream.user_degrees, training.stream.steady.user_degrees
    return {"trend.steering_users": int(np.count_nonzero(everyone) - np.count_nonzero(steady))}


def _split_numbers(split: Split) -> Numbers:
    training, log = split.training, split.log
    held_out_edges = int((split.in_held_out & log.starts_edge).sum())
    numbers: Numbers = {
        "by_time": int(split.is_by_time),
        "has_trend": int(split.has_trend),
        "only_some_hits": int(log.is_hit is not None),
        "eligible_users": len(split.eligible_users),
        "eligible_share": len(split.eligible_users) / log.shape[0],
        "skipped_users": log.shape[0] - len(split.eligible_users),
        "users_without_training": int((training.user_degrees == 0).sum()),
        "training_edges": training.user_items.nnz,
        "training_items": len(training.items_by_popularity),
        "held_out_edges": held_out_edges,
        "held_out_share": held_out_edges / (held_out_edges + training.user_items.nnz),
        "hit_edges": split.held_out.nnz,
    }
    if log.in_test_file is not None:
        is_in_both = log.whole_edges(log.in_test_file) & ~split.in_held_out
        numbers["pairs_in_both_files"] = int((is_in_both & log.starts_edge).sum())
    return numbers


def _user_numbers(main: Outcome[str]) -> Numbers:
    """Describe the users who were evaluated."""
    truth = main.truth
    held_items = truth.held_out.indices
    numbers: Numbers = {
        "users": len(main.users),
        "small_sample_users": None if truth.in_small_sample is None else int(truth.in_small_sample.sum()),
        "cold_share": float(np.mean(truth.degrees[held_items] == 0)) if len(held_items) else None,
        "head_items": int(truth.in_head.sum()),
        "head_share": float(np.average(truth.in_head, weights=truth.degrees))
        if truth.degrees.any()
        else None,
        **estimate("history_arp", truth.history_popularity),
    }
    degrees = row_lengths(truth.history)
    for group, is_in in activity_groups(truth).items():
        sizes = {"users": is_in.sum(), "min": degrees[is_in].min(), "max": degrees[is_in].max()}
        numbers |= {f"{group}.{key}": int(size) for key, size in sizes.items()}
    return numbers


def _rating_numbers(split: Split) -> Numbers:
    """The share of the edges that count as hits whose rating is below the middle of the scale."""
    log = split.log
    if log.weights is None or log.has_named_weights or not split.held_out.nnz:
        return {"low_rating_share": None, "low_rating_below": None}
    middle = float(min(log.weights.min(), 1) + log.weights.max()) / 2  # a filter may have removed low ratings
    ratings = log.weights[split.starts_hit_edge]
    return {"low_rating_share": float(np.mean(ratings < middle)), "low_rating_below": middle}
