"""The blend's signals and weights, each against a case worked by hand or a plain derivation."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq

from evaluation.trials import log_of, random_rows
from recgraph.models import trend
from recgraph.models.blend import pairs
from recgraph.models.blend.counts import RunningCounts
from recgraph.models.blend.lessons import RIDGE, softmax_weights
from recgraph.models.blend.pairs import HALF_LIVES, EdgeIndex, Pairs
from recgraph.models.blend.recipes import MEMORIES, SIGNALS, Weighted
from recgraph.models.blend.study import study_of
from recgraph.ranking.stream import stream_of
from recgraph.ranking.top import NO_ITEM
from recgraph.ranking.training import Audience, Training


def tables_of(log, edge_count=None):
    """Each signal's neighbours, as a dense matrix."""
    stream = stream_of(log)
    found = Pairs(EdgeIndex(stream), edge_count or len(stream))
    found.neighbours_of(np.arange(0, log.shape[1], 3))  # rows are counted as they are wanted
    starts, stops, items, shares, _ = found.neighbours_of(np.arange(log.shape[1]))
    tables = {signal: np.zeros((log.shape[1],) * 2) for signal in HALF_LIVES}
    for row, table in enumerate(tables.values()):
        for item in range(log.shape[1]):
            entries = slice(starts[row, item], stops[row, item])
            table[item, items[entries]] = shares[entries]
    return tables


def as_shares(values):
    return np.array(values) / np.sum(values)


def test_neighbours_worked_by_hand():
    # u chose a, then b and c together, then d. v chose a and then d.
    tables = tables_of(log_of("u,a,1,1 u,b,1,2 u,c,1,2 u,d,1,3 v,a,1,1 v,d,1,9"))
    assert tables["walk"][0] == pytest.approx(as_shares([0, 1 / 4, 1 / 4, 1 / 4 + 1 / 2]))
    assert tables["next"][0] == pytest.approx(as_shares([0, 1 / 1.5, 1 / 1.5, 1 / 3 + 1]))
    assert tables["near"][1] == pytest.approx(as_shares([1 / 1.5, 0, 1, 1 / 1.5]))
    assert tables["next"][1] == pytest.approx(as_shares([0, 0, 1, 1 / 1.5]))
    assert tables["next"][2] == pytest.approx(as_shares([0, 1, 0, 1 / 1.5]))
    assert not tables["next"][3].any()


def test_walk_and_ease_equal_their_formulas():
    log = log_of(random_rows(0, users=60, items=40, events=700))
    edges, tables = log.user_items.toarray().astype(float), tables_of(log)
    inverse = np.linalg.inv(edges.T @ edges + 2 * math.sqrt(edges.sum()) * np.eye(log.shape[1]))
    expected = {
        "walk": edges.T @ (edges / edges.sum(axis=1, keepdims=True)),
        "ease": -inverse / inverse.diagonal(),
    }
    for signal, weights in expected.items():
        np.fill_diagonal(weights, 0)
        positive = np.maximum(weights, 0)
        assert tables[signal] == pytest.approx(positive / positive.sum(axis=1, keepdims=True), abs=1e-5)


def test_an_item_keeps_its_nearest_neighbours_from_its_latest_edges(monkeypatch):
    monkeypatch.setattr(pairs, "MOST_NEIGHBOURS", 2)
    monkeypatch.setattr(pairs, "LATEST_EDGES", 1)
    log = log_of("old,a,1,1 old,e,1,2 u,a,1,5 u,b,1,6 u,c,1,7 u,d,1,8 v,a,1,5 v,c,1,6")
    assert tables_of(log)["next"][0] == pytest.approx(as_shares([0, 1, 1 / 2 + 1, 0, 0]))


def test_the_neighbours_from_the_start_of_a_stream_owe_nothing_to_the_rest():
    log = log_of(random_rows(0, users=60, items=30, events=900))
    stream = stream_of(log)
    early, of_start = tables_of(log.subset(log.times < stream.times[400])), tables_of(log, edge_count=400)
    for signal in HALF_LIVES:
        assert of_start[signal] == pytest.approx(early[signal])


@given(st.integers(0, 10**6))
def test_renaming_the_items_of_a_moment_changes_no_neighbour(seed):
    rows = [(user, 100 + item, 1, time % 4) for user, item, _, time in random_rows(seed, 8, 30, 150)]
    renamed = [(user, 999 - item, 1, time) for user, item, _, time in rows]
    tables, mirrored = tables_of(log_of(rows)), tables_of(log_of(renamed))
    for signal in HALF_LIVES:
        assert tables[signal] == pytest.approx(mirrored[signal][::-1, ::-1], abs=1e-5)


@given(st.integers(0, 10**6))
def test_running_counts_follow_their_definition_and_pool_the_best(seed):
    stream, rng = stream_of(log_of(random_rows(seed, 40, 300, 1500))), np.random.default_rng(seed)
    memories, played = [1 / 2048, 1 / 32, math.inf], 200
    counts = RunningCounts(stream[:played], memories)
    for size in rng.integers(1, 250, 4):
        counts.observe(stream.items[played : played + size], np.arange(1, size + 1))
        played += size
        ages, depth = (played - 1 - np.arange(played)) / 200, int(rng.integers(1, 9))
        for row, memory in enumerate(memories):
            expected = np.bincount(stream.items[:played], 2 ** (-ages / memory), stream.item_count)
            assert counts.stored[row] / counts.units_at(np.array([counts.clock]))[row] == pytest.approx(
                expected, rel=1e-9, abs=1e-100
            )
            pool = counts.tally.pool[: counts.pool_size(depth)]
            assert set(np.argsort(-expected, kind="stable")[:depth]) <= set(pool)


def test_lists_equal_scoring_every_item_by_the_formula():
    log = log_of(random_rows(3, users=40, items=24, events=400))
    training, tables = Training(log, has_trend=True), tables_of(log)
    weights = dict(zip(SIGNALS, (0.1, 0, 0.3, 0.7, -0.5, 0.2, 0.3, 0.4, 0.5), strict=True))
    top = study_of(training).now.lists_for(Weighted(weights), Audience(training, np.arange(log.shape[0])), 5)

    stream, degrees = training.stream, training.item_degrees
    for user, (items, scores) in enumerate(zip(*top, strict=True)):
        history = stream.items[stream.users == user]
        values = {signal: trend.recent_degrees(training, memory) + 1 for signal, memory in MEMORIES.items()}
        for signal, half_life in HALF_LIVES.items():
            by_place = 2 ** (-np.arange(len(history))[::-1] / half_life)
            by_place[by_place < 2**-7] = 0
            values[signal] = as_shares(by_place) @ tables[signal][history] + 0.3 * as_shares(degrees) + 0.0005
        expected = np.prod([values[signal] ** weight for signal, weight in weights.items()], axis=0)
        expected[history] = 0
        best = np.argsort(-expected)[: min(5, log.shape[1] - len(history))]
        assert items[items != NO_ITEM].tolist() == best.tolist()
        assert scores[: len(best)] == pytest.approx(expected[best])


def test_the_weight_of_one_signal_worked_by_hand():
    # Of two candidates, the one with the feature was chosen 30 times in 40.
    features, groups = np.tile([1.0, 0.0], (1, 40)), np.arange(40).repeat(2)
    gains = np.array([1.0, 0.0] * 30 + [0.0, 1.0] * 10)
    expected = brentq(lambda weight: 40 / (1 + math.exp(-weight)) - 30 + RIDGE * weight, 0, 2)
    assert softmax_weights(features, groups, gains, np.zeros(1), [(0, None)]) == pytest.approx(
        [expected], abs=1e-4
    )
    assert softmax_weights(-features, groups, gains, np.zeros(1), [(0, None)]) == [0]


def with_busy_users(*counts):
    """25,000 edges of light users, and then those of users who each make many."""
    rows = [(f"light{edge % 5000}", edge // 5000 + edge % 7 * 5, 1, edge) for edge in range(25_000)]
    busy = [(f"busy{user}", item) for user, count in enumerate(counts) for item in range(100, 100 + count)]
    return log_of(rows + [(user, item, 1, 25_000 + place) for place, (user, item) in enumerate(busy)])


@pytest.mark.parametrize(("counts", "left_out"), [((199,), 0), ((200,), 1), ((300, 900), 2)])
def test_a_user_who_would_steer_the_trend_is_left_out_of_it(counts, left_out):
    log = with_busy_users(*counts)
    assert log.shape[0] - len(set(stream_of(log).steady.users)) == left_out
    recent = dict(zip(log.item_ids, trend.recent_degrees(Training(log)), strict=True))
    alone = with_busy_users()
    without = dict(zip(alone.item_ids, trend.recent_degrees(Training(alone)), strict=True))
    assert ({item: recent[item] for item in without} == without) == bool(left_out)


@pytest.mark.parametrize(("others", "is_left_out"), [(599, True), (600, False)])
def test_steering_takes_over_a_quarter_of_the_latest_edges(others, is_left_out):
    latest = [("busy", item, 1, 1) for item in range(200)] + [(user, 0, 1, 1) for user in range(others)]
    stream = stream_of(log_of(latest + [(user, 1, 1, 0) for user in range(1000)]))
    assert (len(stream.steady) < len(stream)) == is_left_out


def test_the_only_user_is_never_left_out():
    stream = stream_of(log_of([("u", item, 1, item) for item in range(7000)]))
    assert len(stream.steady) == 7000
