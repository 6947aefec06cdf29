"""Variants of SAR that answer a question of the article's, and have no row in its table."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from recgraph.catalogue import MODEL_AT_ALPHA, MODELS, SWEEP
from recgraph.evaluation.metrics import Lists
from recgraph.evaluation.scores import brief_scores, difference
from recgraph.findings import Numbers
from recgraph.graph.hubs import round_threshold
from recgraph.models.fitting import Candidate
from recgraph.numbers import prefixed
from recgraph.ranking.training import Training


def probes_for(training: Training, threshold: int) -> dict[str, Candidate]:
    """The steps of α that are not models, and lift with a threshold."""
    lift = MODELS["sar_lift"]
    probes = {
        key: Candidate(replace(lift, fixed={"similarity": alpha}))
        for key, alpha in SWEEP.items()
        if alpha not in MODEL_AT_ALPHA
    }
    floored = Candidate(replace(lift, settings=()), {"threshold": _lift_floor(training, threshold)})
    return probes | {"floored_lift": floored}


def probe_numbers(lists: Mapping[str, Lists], training: Training, threshold: int) -> Numbers:
    """The path from counts to lift, and what a threshold does for lift."""
    counts, lift, floored = (brief_scores(lists[name]) for name in ("sar_counts", "sar_lift", "floored_lift"))
    numbers = prefixed("floored_lift", floored.numbers() | difference("gain_on_lift", floored, lift))
    numbers["floored_lift.threshold"] = _lift_floor(training, threshold)
    for key, alpha in SWEEP.items():
        step = brief_scores(lists[MODEL_AT_ALPHA.get(alpha, key)])
        numbers |= prefixed(
            key, step.numbers() | difference("gain_on_counts", step, counts) | {"alpha": alpha}
        )
    return numbers


def _lift_floor(training: Training, threshold: int) -> int:
    """The largest of 5, 10, 20, 50, ... that is not above the median training degree, or else 5."""
    degrees = training.item_degrees[training.item_degrees > 0]
    return max(round_threshold(float(np.median(degrees)) if len(degrees) else 0), 5, threshold)
