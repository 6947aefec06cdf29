"""Split the log, run every model, and score the lists."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from recgraph.catalogue import MODEL_LABELS
from recgraph.data.interactions import Interactions
from recgraph.data.spelling.times import DAY
from recgraph.evaluation.experiment import Trial, trial_of
from recgraph.evaluation.metrics import HEAD_PERCENT, Lists
from recgraph.evaluation.outside_lists import admitted, matching_rows
from recgraph.evaluation.scores import (
    activity_groups,
    difference,
    model_scores,
    probe_numbers,
    probe_scores,
    table_numbers,
)
from recgraph.evaluation.splits import Split, whole_edges
from recgraph.findings import Numbers
from recgraph.models import factors
from recgraph.models.chance import random_lists
from recgraph.models.roster import LINK_PREDICTOR, probes, sar_variants
from recgraph.numbers import CONFIDENCE, prefixed
from recgraph.ranking.neighborhood import adamic_adar_weights
from recgraph.ranking.workers import cluster, threads
from recgraph.settings import Settings
from recgraph.stats.arrays import Bools, Floats, row_lengths
from recgraph.stats.intervals import estimate

Stage: TypeAlias = Callable[[str], AbstractContextManager[object]]  # names a step while it runs

DECAY_PAIR = ("sar_jaccard", "sar_jaccard_decay")
CONSTANTS: Numbers = {
    "rules.confidence": CONFIDENCE,
    "rules.head_share": HEAD_PERCENT / 100,
    "svd.rank": factors.SVD_RANK,
    "ease.penalty": factors.EASE_PENALTY,
}


@dataclass(frozen=True)
class Evaluation:
    numbers: Numbers
    models: tuple[str, ...]
    method: str


def evaluation_of(log: Interactions, settings: Settings, stage: Stage) -> Evaluation:
    outside_rows = {name: matching_rows(name, path, log) for name, path in settings.recs.items()}
    with cluster(settings.scheduler) if settings.scheduler else threads() as workers:
        with stage("splitting"):
            trial = trial_of(log, settings.split, settings, workers)
        lists, numbers = _built_in(trial, settings, stage)
    with stage("scoring"):
        table = {model: lists[model] for model in MODEL_LABELS if model in lists}
        outside_lists, outside_numbers = admitted(outside_rows, trial, list(table.values()))
        table |= outside_lists
        groups = activity_groups(trial.truth)
        numbers |= table_numbers(model_scores(trial.split, table, groups), groups) | probe_numbers(lists)
        numbers |= prefixed("evaluation", _split_numbers(trial, groups)) | outside_numbers | CONSTANTS
    return Evaluation(numbers, tuple(table), trial.method)


def _built_in(trial: Trial, settings: Settings, stage: Stage) -> tuple[dict[str, Lists], Numbers]:
    split = trial.split
    variants = sar_variants(settings, has_times=split.log.times is not None)
    variants |= probes(settings, split.item_degrees) | {"common_neighbors": LINK_PREDICTOR}
    numbers: Numbers = {
        "floored_lift.threshold": variants["floored_lift"].threshold,
        "svd.most_items": factors.SVD_MOST_ITEMS,
        "ease.most_items": factors.ease_most_items(split),
    }

    def fit_and_run(name: str, fit: Callable[[Split], factors.Factors | None]) -> dict[str, Lists]:
        with stage(name):
            fitted = fit(split) if len(trial.users) else None
            return trial.run(fitted.scorer, [fitted.model]) if fitted else {}

    with ThreadPoolExecutor(1) as aside:
        fits = {"EASE": factors.ease, "SVD": factors.svd}
        learned = aside.map(fit_and_run, fits, fits.values())
        with stage("SAR"):
            lists = trial.run_variants(variants)
        with stage("Adamic-Adar"):
            lists |= trial.run_variants({"adamic_adar": LINK_PREDICTOR}, adamic_adar_weights(split))
        lists["random"] = Lists(random_lists(split, trial.users, settings.k), trial.truth)
        lists |= trial.run(factors.popularity(split).scorer, ["popularity"])
        if split.log.times is not None:
            with stage("decay"):
                numbers |= _decay_numbers(trial, lists, settings, split.log.times)
        for each in learned:
            lists |= each
    return lists, numbers


def _decay_numbers(trial: Trial, lists: Mapping[str, Lists], settings: Settings, times: Floats) -> Numbers:
    """Jaccard with and without decay. A random split hides old edges as readily as new, so is no judge."""
    plain, decayed = (probe_scores(lists[model]) for model in DECAY_PAIR)
    days = float(np.ptp(times)) / DAY
    numbers = difference("decay.table_gain", decayed, plain)
    if trial.method not in ("user-time", "test-file"):
        trial = trial_of(trial.split.log, "user-time", settings, trial.workers)
        variants = sar_variants(settings, has_times=True)
        lists = trial.run_variants({model: variants[model] for model in DECAY_PAIR})
        plain, decayed = (probe_scores(lists[model]) for model in DECAY_PAIR)
    return {
        **numbers,
        **estimate("decay.plain_ndcg", plain.lists.ndcg),
        **estimate("decay.decayed_ndcg", decayed.lists.ndcg),
        **difference("decay.gain", decayed, plain),
        "decay.days": days,
        "decay.half_lives": days / settings.half_life,
        "decay.users": len(trial.users),
        "decay.eligible_share": len(trial.split.eligible_users) / trial.split.log.shape[0],
        "decay.users_hit": max(each.lists.users_hit for each in (plain, decayed)),
        "decay.training_edges": trial.split.user_items.nnz,
    }


def _split_numbers(trial: Trial, groups: Mapping[str, Bools]) -> Numbers:
    split, truth, log = trial.split, trial.truth, trial.split.log
    held_items = truth.held_out.indices
    numbers: Numbers = {
        "users": len(trial.users),
        "eligible_users": len(split.eligible_users),
        "eligible_share": len(split.eligible_users) / log.shape[0],
        "skipped_users": log.shape[0] - len(split.eligible_users),
        "users_without_training": int((split.user_degrees == 0).sum()),
        "training_edges": split.user_items.nnz,
        "training_items": int(np.count_nonzero(split.item_degrees)),
        "held_out_edges": split.held_out.nnz,
        "held_out_share": split.held_out.nnz / (split.held_out.nnz + split.user_items.nnz),
        "cold_share": float(np.mean(truth.degrees[held_items] == 0)) if len(held_items) else None,
        "head_items": int(truth.in_head.sum()),
        **estimate("history_arp", truth.history_popularity),
    }
    if log.in_test_file is not None:
        is_in_both = whole_edges(log, log.in_test_file) & ~split.in_held_out
        numbers["pairs_in_both_files"] = int((is_in_both & log.starts_edge).sum())
    degrees = row_lengths(truth.history)
    for group, is_in in groups.items():
        sizes = {"users": is_in.sum(), "min": degrees[is_in].min(), "max": degrees[is_in].max()}
        numbers |= {f"{group}.{key}": int(size) for key, size in sizes.items()}
    return numbers
