"""Variants of SAR that the article discusses, but that have no row in its table of models."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from recgraph.catalogue import MODEL_AT_ALPHA, MODELS, SWEEP
from recgraph.evaluation.metrics import Lists
from recgraph.evaluation.scores import Scores, brief_scores, difference
from recgraph.findings import Numbers
from recgraph.findings.numbers import prefixed
from recgraph.graph.hubs import round_threshold
from recgraph.models.fitting import Candidate
from recgraph.ranking.training import Training


def probes_for(training: Training, threshold: int) -> dict[str, Candidate]:
    """SAR at each step of α that no built-in model covers, and lift with each of a few thresholds."""
    corrected = replace(MODELS["sar_tuned"], fixed={"uses_ratings": True}, is_minor=True)
    lift = replace(MODELS["sar_lift"], settings=())
    steps = {key: alpha for key, alpha in SWEEP.items() if alpha not in MODEL_AT_ALPHA}
    return {
        **{key: Candidate(corrected, {"alpha": alpha}) for key, alpha in steps.items()},
        **{_key(floor): Candidate(lift, {"threshold": floor}) for floor in lift_floors(training, threshold)},
    }


def probe_numbers(lists: Mapping[str, Lists], training: Training, threshold: int) -> Numbers:
    """The path from counts to lift, and what the best threshold does for lift, all on the same users."""

    def scores_of(key: str) -> Scores:
        return brief_scores(lists[key].as_minor())

    counts, lift = scores_of("sar_counts"), scores_of("sar_lift")
    floors = lift_floors(training, threshold)
    best = max(floors, key=lambda floor: np.nansum(lists[_key(floor)].ndcg))
    floored = scores_of(_key(best))
    tried = {"threshold": best, "tried": len(floors), "lowest": floors[0], "highest": floors[-1]}
    numbers = prefixed("floored_lift", floored.numbers() | difference("gain_on_lift", floored, lift) | tried)
    for key, alpha in SWEEP.items():
        step = scores_of(MODEL_AT_ALPHA.get(alpha, key))
        gain = difference("gain_on_counts", step, counts)
        numbers |= prefixed(key, step.numbers() | gain | {"alpha": alpha})
    return numbers


def lift_floors(training: Training, threshold: int) -> list[int]:
    """Thresholds for lift, from 2, 5, 10, 20, ...: near the median training degree, and a quarter of it."""
    degrees = training.item_degrees[training.item_degrees > 0]
    highest = max(round_threshold(float(np.median(degrees)) if len(degrees) else 0), 5)
    return sorted({max(round_threshold(highest / divisor), 2, threshold) for divisor in (1, 4)})


def _key(floor: int) -> str:
    return f"floored_lift.{floor}"
