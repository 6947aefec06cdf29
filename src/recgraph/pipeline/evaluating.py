"""The models' half of a build: from a split to every number on recommenders."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass

from recgraph.catalogue import BLEND, MODELS, models_of
from recgraph.claims import advised, advised_by_replay, leakage_verdict
from recgraph.data.list_files import OutsideRows
from recgraph.evaluation.contest import contest_numbers, steering_numbers
from recgraph.evaluation.cross_check import cross_check_numbers
from recgraph.evaluation.decay import decay_numbers
from recgraph.evaluation.experiment import Bench, Outcome
from recgraph.evaluation.filled import advised_memory, beside_advised, filled_lists, filled_numbers
from recgraph.evaluation.main_test import main_test
from recgraph.evaluation.metrics import Lists
from recgraph.evaluation.outside_lists import cleaned_lists, examined
from recgraph.evaluation.probes import probe_numbers, probes_for
from recgraph.evaluation.reach import ListsFor, again_numbers, reach_numbers
from recgraph.evaluation.replay import replay_numbers, replay_of
from recgraph.evaluation.sampling import side_sample
from recgraph.evaluation.scores import full_scores, table_numbers
from recgraph.evaluation.showcase import Showcase, showcase_of
from recgraph.evaluation.splits import Split
from recgraph.evaluation.tuning import objections_on, tuned
from recgraph.evaluation.twin import twin_numbers
from recgraph.findings import Numbers, Titles
from recgraph.findings.numbers import plain_list_in, prefixed, rounded
from recgraph.models.blend.study import study_of
from recgraph.models.fitting import Candidate
from recgraph.ranking.lists import lists_of
from recgraph.ranking.workers import thread_pool


@dataclass(frozen=True)
class Evaluation:
    numbers: Numbers
    titles: Titles
    models: tuple[str, ...]  # those with a row, in the table's order
    stood_aside: dict[str, str]  # the others, each with its reason


def evaluation_of(
    split: Split, candidates: Mapping[str, list[Candidate]], outside: Mapping[str, OutsideRows], bench: Bench
) -> Evaluation:
    """Tune the models, test them beside the user's own lists, and look closer at the one that is advised."""
    settings, training = bench.settings, split.training
    with thread_pool(3) as aside:
        replaying = aside.submit(_replayed, split, bench)
        sample = side_sample(split, settings.seed)
        twin = aside.submit(twin_numbers, sample, bench)
        tuning = tuned(sample, candidates, bench)
        cross_check = aside.submit(cross_check_numbers, sample, tuning.chosen, bench)
        main = main_test(split, tuning.chosen | probes_for(training, settings.threshold), bench)
        numbers = tuning.numbers | contest_numbers(main, tuning.chosen) | decay_numbers(main, bench)
        with bench.progress.stage("scoring"):
            table, evidence = _table_of(main, outside, bench)
            numbers |= evidence | table_numbers(full_scores(training, table, bench.workers))
            numbers |= probe_numbers(main.lists, training, settings.threshold)
            full = filled_lists(table, main)
            numbers |= filled_numbers(full, numbers)
            numbers["trend.advised_memory"] = advised_memory(main, tuning.chosen, settings)
        of_replay, blend_at_cut = replaying.result()
        numbers |= of_replay | cross_check.result() | twin.result()

    model = advice_on(split, numbers)
    advised_lists = None if model is None else _lists_of(model, main, outside, bench)
    numbers |= reach_numbers(split, full[model] if model else None, full[plain_list_in(numbers)])
    numbers |= again_numbers(split, advised_lists, settings) | beside_advised(full, model)
    # The lists for one given item are those of `recommend --for items`. A plain list has none to show.
    given = advised_lists if model in MODELS and model not in models_of("plain") else None
    if replay_advice := advised_by_replay(rounded(numbers)):
        given = blend_at_cut if replay_advice == BLEND else None
    showcase = showcase_of(split, table[model], given) if model else Showcase()
    return Evaluation(
        numbers | showcase.numbers,
        showcase.titles,
        tuple(table),
        objections_on(training, settings, bench.models),
    )


def _replayed(split: Split, bench: Bench) -> tuple[Numbers, ListsFor | None]:
    """The replay's numbers and, where there is one, its blend as that stood at the cut."""
    replay, k = replay_of(split), bench.settings.k
    with bench.progress.stage("replaying") if replay else nullcontext():
        numbers, recipes = replay_numbers(replay, bench.settings)
    numbers |= steering_numbers((replay or split).training)
    if not (replay and recipes):
        return numbers, None
    known, blend = study_of(replay.training).now, recipes.blend
    return numbers, lambda audience: known.lists_for(blend, audience, k).items


def advice_on(split: Split, numbers: Numbers) -> str | None:
    """The model that the article will advise, given the numbers of the test and of its table."""
    (users, items), edges = split.log.shape, split.log.user_items.nnz
    return advised(rounded(numbers) | {"graph.users": users, "graph.items": items, "graph.edges": edges})


def _table_of(
    main: Outcome[str], outside: Mapping[str, OutsideRows], bench: Bench
) -> tuple[dict[str, Lists], Numbers]:
    """The lists that get a row, and the evidence on each of the user's own."""
    table = {key: main.lists[key] for key in bench.models if key in main.lists}
    built_in = list(table.values())
    numbers: Numbers = {}
    for name in sorted(outside):
        lists, evidence = examined(outside[name], main, built_in, bench.workers)
        numbers |= prefixed(f"recs.{name}", evidence)
        if leakage_verdict(rounded(evidence)) == "measured":
            table[name] = lists
    return table, numbers


def _lists_of(model: str, main: Outcome[str], outside: Mapping[str, OutsideRows], bench: Bench) -> ListsFor:
    """A model of the main test, as a function from users to their lists."""
    k, training = bench.settings.k, main.split.training
    if model in outside:
        return lambda audience: cleaned_lists(outside[model], audience, k)
    alone = {model: main.recommenders[model]}
    return lambda audience: lists_of(alone, training, audience, k, bench.workers)[model]
