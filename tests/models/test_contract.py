"""What a model is given, and what it may give back."""

import sys
from dataclasses import is_dataclass
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse

import recgraph
from article.gallery import prose_of, with_tastes
from recgraph import catalogue
from recgraph.ranking.orders import Lister, plain_list

HELD_OUT_TIME, HELD_OUT_WEIGHT = 2 * 10**9, 77


def add_model(monkeypatch, **functions):
    monkeypatch.setitem(sys.modules, "newcomer", SimpleNamespace(**functions))
    model = catalogue.Model("newcomer", "Newcomer", "learned", "newcomer", grid={"size": (1, 2)})
    monkeypatch.setitem(catalogue.MODELS, "newcomer", model)


def all_within(value):
    """Every array and plain value that can be reached from a value, the arrays behind views included."""
    if isinstance(value, np.ndarray):
        yield from value.ravel().tolist()
        yield from all_within(value.base)
    elif isinstance(value, dict):
        yield from all_within([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for part in value:
            yield from all_within(part)
    elif is_dataclass(value) or issparse(value):
        yield from all_within(vars(value))
    else:
        assert value is None or isinstance(value, str | int | float), type(value)
        yield value


@pytest.fixture
def marked_log():
    """A log whose last quarter has a time, a weight, and some ids and titles, that the rest lacks."""
    early = with_tastes(200, 100).drop_duplicates()
    early = early.assign(time=10**9 + np.random.default_rng(0).permutation(len(early)), weight=1)
    late = pd.DataFrame(
        [(f"u{n}" if n < 150 else f"late user {n}", f"late{n % 7}") for n in range(len(early) // 2)],
        columns=["user", "item"],
    )
    log = pd.concat([early, late.assign(time=HELD_OUT_TIME, weight=HELD_OUT_WEIGHT)])
    return log.assign(title="Title of " + log["item"]), len(early)


def test_nothing_that_a_model_is_given_leads_to_a_held_out_edge(monkeypatch, marked_log):
    (log, training_edges), given = marked_log, []

    def fit(training, size):
        def lists(audience, k):
            given.append((training, audience))
            return plain_list(training.item_degrees).lists(audience, k)

        return Lister(lists)

    add_model(monkeypatch, fit=fit)
    findings = recgraph.measure(log, weight="weight")
    assert findings.numbers["evaluation.training_edges"] == training_edges

    by_time = [pair for pair in given if pair[0].has_trend]  # the cross-check makes a split of its own
    assert max(len(training.log.users) for training, _ in by_time) == training_edges
    for training, audience in by_time:
        reachable = set(all_within([training, audience]))
        assert "Title of i0" in reachable
        assert not [value for value in reachable if isinstance(value, str) and "late" in value]
        assert HELD_OUT_TIME not in reachable
        assert HELD_OUT_WEIGHT not in training.log.weights


def test_no_model_may_list_an_item_without_a_training_edge(monkeypatch, marked_log):
    add_model(monkeypatch, fit=lambda training, size: plain_list((training.item_degrees == 0) * 1.0))
    with pytest.raises(ValueError, match="listed an item that has no training edge"):
        recgraph.measure(marked_log[0])


def test_a_learned_model_may_stand_aside_and_its_reason_is_repeated(monkeypatch):
    add_model(monkeypatch, objection=lambda training, size: "the log has no genres")
    findings = recgraph.measure(with_tastes())
    assert "newcomer" not in findings.models
    assert "Newcomer was not run here, since the log has no genres." in prose_of(findings)
    with pytest.raises(recgraph.InputError, match="since the log has no genres"):
        recgraph.recommend(with_tastes(), model="newcomer")
