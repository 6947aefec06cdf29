"""The replay: a test of lists that keep up.

The edges after the cut are played in order. At some moments, just before a user chooses, each step is asked
for a list. Such a moment, with the user's history and what they then chose, is called a question.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from recgraph.catalogue import REPLAY_STEPS
from recgraph.evaluation.main_split import LEAST_USERS
from recgraph.evaluation.metrics import any_hit, holds, ndcg_of, ratio
from recgraph.evaluation.splits import Split, split_of
from recgraph.evaluation.tuning import LEAST_USERS as LEAST_TUNING_USERS
from recgraph.findings import Numbers
from recgraph.findings.numbers import QUARTERS, prefixed
from recgraph.models.blend.lessons import LIST_LENGTH, Lesson
from recgraph.models.blend.questions import (
    MOST_QUESTIONS,
    Questions,
    askable_users,
    first_times,
    moments_of,
    spanning_users,
)
from recgraph.models.blend.recipes import (
    MEMORIES,
    SIGNALS,
    SIGNALS_WITHOUT_ORDER,
    USUAL_TREND,
    Candidates,
    Plain,
    Recipe,
    Weighted,
)
from recgraph.models.blend.study import study_of
from recgraph.models.trend import days_of
from recgraph.ranking.stream import Stream, stream_of
from recgraph.ranking.training import Training
from recgraph.settings import Settings
from recgraph.stats.arrays import Bools, Floats, Ints, row_lengths
from recgraph.stats.intervals import estimate

VISIT_SECONDS = 30 * 60  # a moment this soon after its user's last is within the same visit


@dataclass(frozen=True)
class Replay:
    """The edges on each side of the replay's cut."""

    training: Training
    later: Stream

    @property
    def past(self) -> Stream:
        return self.training.stream

    @cached_property
    def askable_users(self) -> Ints:
        return askable_users(self.past, self.later)


@dataclass(frozen=True)
class Recipes:
    """How the replay's steps rank items, as learned from moments inside the training edges."""

    fresh: Plain
    taste: Weighted
    blend: Weighted

    @property
    def memory(self) -> float:
        return MEMORIES[SIGNALS[self.fresh.row]]


def replay_of(split: Split) -> Replay | None:
    """Cut the log as `global-time` or the test file does. There is no replay without enough users to ask."""
    log = split.log
    if log.times is None:
        return None
    if not split.has_trend:
        if split.method == "test-file" and not split.test_has_times:
            log = split.training.log
        split = split_of(replace(log, in_test_file=None), "global-time", seed=0)
    elif split.method == "test-file":  # its training file may end at the very time of the cut
        split = split_of(replace(log, in_test_file=None), "global-time", seed=0, cut=split.cut)
    replay = Replay(split.training, stream_of(split.log, np.flatnonzero(split.in_held_out)))
    return replay if len(replay.past) and len(replay.askable_users) >= LEAST_USERS else None


def replay_size(replay: Replay | None) -> Numbers:
    """How many users are asked, and how many have edges on both sides of the cut."""
    if replay is None:
        return {"replay.users": None, "replay.spanning_users": None}
    return {
        "replay.users": min(len(replay.askable_users), MOST_QUESTIONS),
        "replay.spanning_users": len(spanning_users(replay.past, replay.later)),
    }


def recipes_from(training: Training, seed: int) -> Recipes:
    """Tune the fresh list's memory and learn the weights, on the moments of the latest training edges."""
    lesson = study_of(training).lesson_on_moments(seed)
    return Recipes(_best_memory(lesson), lesson.weighted(SIGNALS_WITHOUT_ORDER), lesson.weighted(SIGNALS))


def replayed_lists(replay: Replay, recipes: Recipes, questions: Questions, k: int) -> dict[str, Ints]:
    """Each step's list for each question."""
    signals = study_of(replay.training).now.signals(questions.timelines.items)
    stale = Plain(SIGNALS.index(USUAL_TREND))
    lists = {"stale": signals.lists(stale, questions.timelines, questions.histories, k).items}
    kept_up: dict[str, Recipe] = {"fresh": recipes.fresh, "taste": recipes.taste, "blend": recipes.blend}
    depths = recipes.fresh.depths(k) | recipes.blend.depths(k)
    return lists | _lists_from(signals.candidates_along(replay.later, questions, depths), kept_up, k)


def replay_numbers(replay: Replay | None, settings: Settings) -> tuple[Numbers, Recipes | None]:
    """Run the replay. Returns its numbers, which are null where there is none, and what it learned."""
    general: Numbers = {"rules.least_replay_users": LEAST_USERS, "rules.visit_minutes": VISIT_SECONDS // 60}
    general |= replay_size(replay)
    if replay is None:
        return general | dict.fromkeys(_KEYS), None
    past, later = replay.past, replay.later
    recipes, questions = recipes_from(replay.training, settings.seed), moments_of(past, later, settings.seed)
    lists = replayed_lists(replay, recipes, questions, settings.k)
    hits = {step: _hits(lists[step], questions) for step in REPLAY_STEPS}
    ndcgs = {step: ndcg_of(hits[step], row_lengths(questions.wanted)) for step in REPLAY_STEPS}
    numbers: Numbers = {
        "moments": len(questions.users),
        "first_share": float(np.mean(later.times == first_times(past, later)[later.users])),
        "stale.memory": MEMORIES[USUAL_TREND],
        "fresh.memory": recipes.memory,
        **prefixed("weights", dict(recipes.blend.weights)),
        **_ladder(questions, ndcgs, "ndcg", "gain"),
        **_ladder(questions, {step: any_hit(hits[step]) for step in REPLAY_STEPS}, "hit_share", "hit_gain"),
        **_by_visit(questions, ndcgs),
        "quarters_ahead": _quarters_ahead(questions, ndcgs["blend"] - ndcgs["fresh"]),
    }
    numbers = prefixed("replay", numbers) | dict.fromkeys(("dates.replay_cut", "replay.fresh.memory_days"))
    if replay.training.log.times_are_dates:
        numbers["dates.replay_cut"] = math.floor(later.times[0])
        numbers["replay.fresh.memory_days"] = days_of(recipes.memory, replay.training)
    return general | numbers, recipes


def mean_ndcg(lists: Ints, questions: Questions) -> float:
    """The mean over users of the mean nDCG of their questions' lists."""
    ndcgs = ndcg_of(_hits(lists, questions), row_lengths(questions.wanted))
    return float(_by_user(questions, ndcgs).mean())


def _best_memory(lesson: Lesson) -> Plain:
    """The fresh list with the highest nDCG, ties to the longer memory. With few users, the memory is 1/32."""
    questions, rows = lesson.questions, range(SIGNALS.index(USUAL_TREND), -1, -1)
    if len(np.unique(questions.users)) < LEAST_TUNING_USERS:
        return Plain(rows[0])
    lists = {row: Plain(row).lists(lesson.candidates, LIST_LENGTH).items for row in rows}
    return Plain(max(rows, key=lambda row: mean_ndcg(lists[row], questions)))


def _lists_from(batches: Iterable[Candidates], recipes: Mapping[str, Recipe], k: int) -> dict[str, Ints]:
    parts = [{step: recipe.lists(batch, k).items for step, recipe in recipes.items()} for batch in batches]
    return {step: np.concatenate([part[step] for part in parts]) for step in recipes}


def _hits(lists: Ints, questions: Questions) -> Bools:
    return holds(questions.wanted, np.arange(len(lists))[:, np.newaxis], lists)


def _by_user(questions: Questions, values: Floats, is_counted: Bools | bool = True) -> Floats:
    """Each user's mean over their questions that are counted, or NaN where none is."""
    weights = np.broadcast_to(is_counted, values.shape) * 1.0
    return ratio(*(np.bincount(questions.user_places, each) for each in (weights * values, weights)))


def _ladder(questions: Questions, values: Mapping[str, Floats], name: str, gain: str) -> Numbers:
    """Each step's mean, its gain on the step before, and the whole blend's gain on each plain list."""
    means = {step: _by_user(questions, values[step]) for step in REPLAY_STEPS}
    numbers: Numbers = {}
    for plain in ("stale", "fresh"):
        numbers |= estimate(f"blend.{gain}_on_{plain}", means["blend"] - means[plain])
    for place, step in enumerate(REPLAY_STEPS):
        numbers |= estimate(f"{step}.{name}", means[step])
        if place:
            numbers |= estimate(f"{step}.{gain}", means[step] - means[REPLAY_STEPS[place - 1]])
    return numbers


def _by_visit(questions: Questions, ndcgs: Mapping[str, Floats]) -> Numbers:
    numbers: Numbers = {}
    is_within = questions.waits <= VISIT_SECONDS
    for part, is_in in (("within_visit", is_within), ("on_return", ~is_within)):
        means = {step: _by_user(questions, ndcgs[step], is_in) for step in REPLAY_STEPS}
        numbers |= {
            f"{part}.share": float(is_in.mean()),
            f"{part}.users": len(np.unique(questions.users[is_in])),
        }
        numbers |= estimate(f"{part}.blend.gain_on_fresh", means["blend"] - means["fresh"])
        for step in REPLAY_STEPS:
            numbers |= estimate(f"{part}.{step}.ndcg", means[step])
    return numbers


def _quarters_ahead(questions: Questions, gains: Floats) -> int:
    """In how many successive quarters of the questions the mean gain over users is above zero."""
    quarters = np.arange(len(gains)) * QUARTERS // len(gains)
    return sum(bool(np.nanmean(_by_user(questions, gains, quarters == each)) > 0) for each in range(QUARTERS))


# The keys that a log without a replay has too, so that reports can be set side by side.
_KEYS = (
    "dates.replay_cut",
    *(f"replay.{name}" for name in ("moments", "first_share", "quarters_ahead")),
    *(f"replay.{step}.{name}" for step in REPLAY_STEPS for name in ("ndcg", "hit_share")),
    *(f"replay.{step}.gain" for step in REPLAY_STEPS[1:]),
    "replay.blend.gain_on_fresh",
    "replay.blend.gain_on_stale",
)
