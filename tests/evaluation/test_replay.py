"""The replay, against cases worked by hand and against a plain derivation of its definition."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import recgraph
from article.gallery import paths, with_tastes
from evaluation.trials import log_of, random_rows
from recgraph.evaluation.replay import recipes_from, replay_numbers, replay_of, replayed_lists
from recgraph.evaluation.splits import split_of
from recgraph.models.blend import questions as asking
from recgraph.models.blend.questions import moments_of
from recgraph.ranking.stream import stream_of
from recgraph.settings import Settings

# Times are rounded, so that many edges share one, and some moments have several items.
ROWS = [
    (user, item, rating, time // 200_000 * 1000) for user, item, rating, time in random_rows(0, 120, 60, 2400)
]


def replay_in(log, cut=None):
    return replay_of(split_of(log, "global-time", 0, cut))


def first_times(rows):
    times = {}
    for user, item, _, time in sorted(rows, key=lambda row: row[3]):
        times.setdefault((str(user), str(item)), time)
    return times


def trending(edges, until, memory, training_edges):
    """Items by Σ 2^(−age / memory), over the edges before a time."""
    known = [(item, time) for (_, item), time in edges.items() if time < until]
    times, heat = np.sort([time for _, time in known]), defaultdict(float)
    for item, time in known:
        later = len(times) - np.searchsorted(times, time, "right")
        heat[item] += 2 ** (-later / training_edges / memory)
    return sorted(heat, key=lambda item: (-heat[item], item))


def ndcg(items, wanted):
    gains = [1 / math.log2(place + 2) for place in range(10)]
    return sum(gain for gain, item in zip(gains, items, strict=False) if item in wanted) / sum(
        gains[: len(wanted)]
    )


@pytest.mark.parametrize("least_hit", [1, 4])
def test_stale_and_fresh_equal_a_plain_derivation(least_hit):
    log = log_of(ROWS)
    replay = replay_in(replace(log, is_hit=log.weights >= least_hit))
    numbers, _ = replay_numbers(replay, Settings())
    edges, questions = first_times(ROWS), moments_of(replay.past, replay.later, 0)
    hits = {(str(user), str(item)) for user, item, rating, _ in ROWS if rating >= least_hit}
    cut = sorted(edges.values())[len(edges) * 3 // 4]
    training_edges = sum(time < cut for time in edges.values())

    rows = []
    for user, time in zip(log.user_ids[questions.users], questions.times, strict=True):
        own = {item: at for (owner, item), at in edges.items() if owner == user}
        wanted = {item for item, at in own.items() if at == time and (user, item) in hits}
        wait = time - max(at for at in own.values() if at < time)
        for step, until, memory in (("stale", cut, 1 / 32), ("fresh", time, numbers["replay.fresh.memory"])):
            unseen = [
                item for item in trending(edges, until, memory, training_edges) if own.get(item, time) >= time
            ]
            score = ndcg(unseen, wanted)
            rows.append(
                {"step": step, "user": user, "ndcg": score, "hit_share": score > 0, "within": wait <= 1800}
            )
    scores = pd.DataFrame(rows)
    for step, of_step in scores.groupby("step"):
        for metric in ("ndcg", "hit_share"):
            assert numbers[f"replay.{step}.{metric}"] == pytest.approx(
                of_step.groupby("user")[metric].mean().mean()
            )
        within = of_step[of_step.within]
        assert numbers[f"replay.within_visit.{step}.ndcg"] == pytest.approx(
            within.groupby("user").ndcg.mean().mean()
        )
    assert 0 < numbers["replay.within_visit.share"] == pytest.approx(scores.within.mean())
    assert numbers["replay.users"] == scores.user.nunique() >= 50
    assert numbers["replay.fresh.gain"] == pytest.approx(
        numbers["replay.fresh.ndcg"] - numbers["replay.stale.ndcg"]
    )


def test_the_moments_asked_worked_by_hand():
    stream = stream_of(log_of("u,a,1,1 u,b,1,5 u,c,1,5 u,a,1,6 u,d,1,7 v,a,1,6 v,b,1,9 w,c,1,8 x,a,1,2"))
    questions = moments_of(stream[:2], stream[2:], seed=0)
    assert questions.times.tolist() == [5, 7, 9]  # neither a repeat nor a first moment is asked
    assert questions.waits.tolist() == [4, 2, 3]
    assert questions.wanted.toarray().tolist() == [[0, 1, 1, 0], [0, 0, 0, 1], [0, 1, 0, 0]]
    histories = [
        questions.timelines.items[start:stop].tolist()
        for start, stop in zip(*questions.histories, strict=True)
    ]
    assert histories == [[0], [0, 1, 2], [0]]


def test_the_moments_cover_as_many_users_as_may_be(monkeypatch):
    busy = [("busy", item, 1, item) for item in range(40)]
    stream = stream_of(log_of(busy + [(user, item, 1, item) for user in range(9) for item in range(3)]))
    asked = moments_of(stream[:10], stream[10:], seed=0).users
    assert sorted(np.bincount(asked)) == [2] * 9 + [10]
    monkeypatch.setattr(asking, "MOST_QUESTIONS", 12)
    assert sorted(np.bincount(moments_of(stream[:10], stream[10:], seed=0).users)) == [1] * 8 + [2] * 2


def lists_by_moment(rows, cut):
    log = log_of(rows)
    replay = replay_in(log, cut)
    questions = moments_of(replay.past, replay.later, 0)
    lists = replayed_lists(replay, recipes_from(replay.training, 0), questions, k=10)
    moments = zip(log.user_ids[questions.users], questions.times, strict=True)
    return {
        moment: {step: log.item_ids[each[place]].tolist() for step, each in lists.items()}
        for place, moment in enumerate(moments)
    }


@pytest.mark.parametrize("moment", [110_000, 135_000])
def test_nothing_at_or_after_a_moment_reaches_its_list(monkeypatch, moment):
    monkeypatch.setattr(asking, "MOST_OF_A_USER", 1000)
    earlier, rng = [row for row in ROWS if row[3] < moment], np.random.default_rng(1)
    changed = [(user, f"{rng.integers(9)}new", 1, time) for user, _, _, time in ROWS if time == moment]
    changed += [(rng.integers(200), rng.integers(90), 1, moment + rng.integers(10**5)) for _ in range(3000)]
    before, after = lists_by_moment(ROWS, 110_000), lists_by_moment(earlier + changed, 110_000)
    so_far = [key for key in before if key[1] <= moment]
    assert any(time == moment for _, time in so_far)
    assert [after[key] for key in so_far] == [before[key] for key in so_far]


def test_where_order_matters_each_step_finds_what_it_adds():
    numbers = recgraph.measure(paths()).numbers
    assert numbers["replay.taste.gain"] > numbers["replay.taste.gain_margin"]
    assert numbers["replay.blend.gain"] > numbers["replay.blend.gain_margin"]
    assert numbers["replay.weights.next"] > numbers["replay.weights.walk"]
    assert numbers["replay.quarters_ahead"] == 4
    assert (numbers["replay.within_visit.share"], numbers["replay.on_return.blend.ndcg"]) == (1, None)
    assert numbers["replay.first_share"] == pytest.approx(1 / 6, abs=0.01)


def test_the_replay_is_the_same_whatever_the_main_split():
    log = log_of(ROWS)
    numbers = [
        replay_numbers(replay_of(split_of(log, how, 0)), Settings())[0]
        for how in ("global-time", "user-time", "random")
    ]
    assert numbers[0] == numbers[1] == numbers[2]


def test_a_test_file_by_time_gives_the_cut():
    log = log_of([row for row in ROWS if row[3] < 90_000], [row for row in ROWS if row[3] >= 90_000])
    assert replay_numbers(replay_of(split_of(log, "random", 0)), Settings())[0]["dates.replay_cut"] == 90_000


@pytest.mark.parametrize(("users", "has_replay"), [(49, False), (50, True)])
def test_a_replay_takes_fifty_users(users, has_replay):
    rows = [(user, (user + step) % 20, 1, step) for user in range(users) for step in range(4)]
    assert (replay_in(log_of(rows)) is not None) == has_replay


def test_a_log_without_times_has_null_numbers_and_no_claim():
    findings = recgraph.measure(with_tastes(100, 50))
    assert {value for key, value in findings.numbers.items() if key.startswith("replay.")} == {None}
    assert (findings.claims["replay.start_with"], findings.claims["advice.follows_replay"]) == (None, False)


def test_neither_the_order_of_rows_nor_the_threads_change_a_number(tmp_path, run_python):
    script = "import sys, recgraph; print(recgraph.measure(sys.argv[1], split='global-time').numbers)"
    log = paths(users=300).assign(time=lambda log: log.time // 100 * 100 % 10**6 + 10**9)
    printed = []
    for threads in (1, 3):
        log.sample(frac=1, random_state=threads).to_csv(tmp_path / "log.csv", index=False)
        printed.append(run_python("-c", script, tmp_path / "log.csv", NUMBA_NUM_THREADS=str(threads)).stdout)
    assert printed[0] == printed[1]
    assert "replay.weights.next" in printed[0]
