"""The models' half of a build: from a split to every number on recommenders."""

from collections.abc import Mapping
from dataclasses import dataclass

from recgraph.catalogue import MODELS
from recgraph.claims import advised, leakage_verdict
from recgraph.data.list_files import OutsideRows
from recgraph.evaluation.contest import contest_numbers
from recgraph.evaluation.cross_check import cross_check_numbers
from recgraph.evaluation.decay import decay_numbers
from recgraph.evaluation.experiment import Bench, Outcome, experiment
from recgraph.evaluation.metrics import Lists
from recgraph.evaluation.outside_lists import cleaned_lists, examined
from recgraph.evaluation.probes import probe_numbers, probes_for
from recgraph.evaluation.reach import again_numbers, reach_numbers
from recgraph.evaluation.scores import full_scores, table_numbers
from recgraph.evaluation.showcase import showcase_of
from recgraph.evaluation.splits import Split
from recgraph.evaluation.tuning import objections_on, tuned
from recgraph.findings import Numbers, Titles
from recgraph.findings.numbers import prefixed, rounded
from recgraph.models.fitting import Candidate
from recgraph.ranking.lists import lists_of
from recgraph.ranking.training import Audience
from recgraph.ranking.workers import thread_pool
from recgraph.stats.arrays import Ints

NEWCOMERS = 3
MOST_EDGES_TO_OVERLAP = 5_000_000  # past this, one experiment keeps the cores busy, and two cost memory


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
    tuning = tuned(split, candidates, bench)
    with thread_pool(1) as aside:
        cross_check = aside.submit(cross_check_numbers, split, tuning.chosen, bench)
        if split.log.user_items.nnz > MOST_EDGES_TO_OVERLAP:
            cross_check.result()
        entrants = tuning.chosen | probes_for(training, settings.threshold)
        main = experiment("testing the models", split, entrants, settings.eval_users, bench)
        numbers = tuning.numbers | contest_numbers(main, tuning.chosen) | decay_numbers(main, bench)
        with bench.progress.stage("scoring"):
            table, evidence = _table_of(main, outside, bench)
            numbers |= evidence | table_numbers(full_scores(training, table, bench.workers))
            numbers |= probe_numbers(main.lists, training, settings.threshold)
            on_advice, titles = _closer_look(advice_on(split, numbers), main, table, outside, bench)
        numbers |= on_advice | cross_check.result()
    return Evaluation(numbers, titles, tuple(table), objections_on(training, settings))


def advice_on(split: Split, numbers: Numbers) -> str | None:
    """The model that the article will advise, given the numbers of the test and of its table."""
    (users, items), edges = split.log.shape, split.log.user_items.nnz
    return advised(rounded(numbers) | {"graph.users": users, "graph.items": items, "graph.edges": edges})


def _table_of(
    main: Outcome[str], outside: Mapping[str, OutsideRows], bench: Bench
) -> tuple[dict[str, Lists], Numbers]:
    """The lists that get a row, and the evidence on each of the user's own."""
    table = {key: main.lists[key] for key in MODELS if key in main.lists}
    built_in = list(table.values())
    numbers: Numbers = {}
    for name in sorted(outside):
        lists, evidence = examined(outside[name], main, built_in, bench.workers)
        numbers |= prefixed(f"recs.{name}", evidence)
        if leakage_verdict(rounded(evidence)) == "measured":
            table[name] = lists
    return table, numbers


def _closer_look(
    model: str | None,
    main: Outcome[str],
    table: Mapping[str, Lists],
    outside: Mapping[str, OutsideRows],
    bench: Bench,
) -> tuple[Numbers, Titles]:
    """Whom the advised model reaches, how it fares on repeats, and what it would show."""
    split, settings = main.split, bench.settings
    if model is None:
        return reach_numbers(split, None) | again_numbers(split, None, settings), {}

    def lists_for(audience: Audience) -> Ints:
        if model in outside:
            return cleaned_lists(outside[model], audience, settings.k)
        alone = {model: main.recommenders[model]}
        return lists_of(alone, split.training, audience, settings.k, bench.workers)[model]

    # Lists from a file cannot be asked about anyone new, and a plain list gives every newcomer the same.
    newcomers = 0 if model in outside else 1 if MODELS[model].family == "plain" else NEWCOMERS
    showcase = showcase_of(split, table[model], lists_for, newcomers)
    numbers = reach_numbers(split, table[model]) | again_numbers(split, lists_for, settings)
    return numbers | showcase.numbers, showcase.titles
