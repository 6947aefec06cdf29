"""The models' half of a build: from a split to every number on recommenders."""

from dataclasses import dataclass

from recgraph.catalogue import MODELS
from recgraph.claims import leakage_verdict
from recgraph.evaluation.contest import contest_numbers, entrants
from recgraph.evaluation.decay import decay_numbers
from recgraph.evaluation.experiment import Bench, experiment
from recgraph.evaluation.outside_lists import examined, matching_rows
from recgraph.evaluation.probes import probe_numbers, probes_for
from recgraph.evaluation.scores import full_scores, table_numbers
from recgraph.evaluation.splits import Split
from recgraph.findings import Numbers
from recgraph.numbers import prefixed, rounded


@dataclass(frozen=True)
class Evaluation:
    numbers: Numbers
    models: tuple[str, ...]  # those with a row, in the table's order


def evaluation_of(split: Split, bench: Bench) -> Evaluation:
    """Run the models and score their lists, with any that the user brought."""
    settings, training = bench.settings, split.training
    outside_rows = {
        name: matching_rows(name, path, split.log) for name, path in sorted(settings.recs.items())
    }
    candidates = entrants(split) | probes_for(training, settings.threshold)
    main = experiment("testing the models", split, candidates, settings.eval_users, bench)
    numbers = contest_numbers(main) | decay_numbers(main, bench)

    with bench.progress.stage("scoring"):
        built_in = {key: main.lists[key] for key in MODELS if key in main.lists}
        table = dict(built_in)
        for name, rows in outside_rows.items():
            lists, evidence = examined(rows, main, list(built_in.values()), bench.workers)
            numbers |= prefixed(f"recs.{name}", evidence)
            if leakage_verdict(rounded(evidence)) == "measured":
                table[name] = lists
        numbers |= table_numbers(full_scores(training, table, bench.workers))
        numbers |= probe_numbers(main.lists, training, settings.threshold)
    return Evaluation(numbers, tuple(table))
