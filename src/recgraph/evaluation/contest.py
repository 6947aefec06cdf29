"""The main test: every model of the table that can run on a split, and what is reported of that split."""

import numpy as np

from recgraph.catalogue import MODELS
from recgraph.evaluation.experiment import Outcome
from recgraph.evaluation.metrics import HEAD_PERCENT
from recgraph.evaluation.scores import activity_groups
from recgraph.evaluation.splits import Split
from recgraph.findings import Numbers
from recgraph.models.fitting import Candidate, applies, limits_of
from recgraph.numbers import CONFIDENCE, prefixed
from recgraph.stats.arrays import row_lengths
from recgraph.stats.intervals import estimate


def entrants(split: Split) -> dict[str, Candidate]:
    candidates = {}
    for key, model in MODELS.items():
        candidate = Candidate(model, {name: values[0] for name, values in model.grid.items()})
        can_run = (model.needs is None or split.log.times is not None) and applies(candidate, split.training)
        if can_run and (len(split.eligible_users) or not model.grid):
            candidates[key] = candidate
    return candidates


def contest_numbers(main: Outcome[str]) -> Numbers:
    """What the main test was: its split, its users and the models' limits."""
    numbers = prefixed("evaluation", _split_numbers(main))
    for model in MODELS.values():
        numbers |= limits_of(model, main.split.training)
        numbers |= prefixed(model.key, {name: values[0] for name, values in model.grid.items()})
    return numbers | {"rules.confidence": CONFIDENCE, "rules.head_share": HEAD_PERCENT / 100}


def _split_numbers(main: Outcome[str]) -> Numbers:
    split, truth, training, log = main.split, main.truth, main.split.training, main.split.log
    held_items = truth.held_out.indices
    numbers: Numbers = {
        "users": len(main.users),
        "eligible_users": len(split.eligible_users),
        "eligible_share": len(split.eligible_users) / log.shape[0],
        "skipped_users": log.shape[0] - len(split.eligible_users),
        "users_without_training": int((training.user_degrees == 0).sum()),
        "training_edges": training.user_items.nnz,
        "training_items": len(training.items_by_popularity),
        "held_out_edges": split.held_out.nnz,
        "held_out_share": split.held_out.nnz / (split.held_out.nnz + training.user_items.nnz),
        "cold_share": float(np.mean(truth.degrees[held_items] == 0)) if len(held_items) else None,
        "head_items": int(truth.in_head.sum()),
        **estimate("history_arp", truth.history_popularity),
    }
    if log.in_test_file is not None:
        is_in_both = log.whole_edges(log.in_test_file) & ~split.in_held_out
        numbers["pairs_in_both_files"] = int((is_in_both & log.starts_edge).sum())
    degrees = row_lengths(truth.history)
    for group, is_in in activity_groups(truth).items():
        sizes = {"users": is_in.sum(), "min": degrees[is_in].min(), "max": degrees[is_in].max()}
        numbers |= {f"{group}.{key}": int(size) for key, size in sizes.items()}
    return numbers
