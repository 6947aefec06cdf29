"""Tables of models, ready to print: sorted, written out, and with the best of each column marked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from recgraph import text
from recgraph.findings import Number, Numbers


@dataclass(frozen=True)
class Metric:
    write: Callable[[Number], str]
    is_higher_better: bool = True
    shows_margin: bool = False


@dataclass(frozen=True)
class Cell:
    text: str
    is_best: bool


@dataclass(frozen=True)
class Table:
    columns: dict[str, Metric]
    rows: dict[str, list[Cell]]  # by model, the best first


_SCORE = partial(text.fixed, decimals=4)
METRICS = {
    "ndcg": Metric(_SCORE, shows_margin=True),
    "gain_on_plain": Metric(_SCORE, shows_margin=True),
    "precision": Metric(_SCORE),
    "recall": Metric(_SCORE),
    "map": Metric(_SCORE, shows_margin=True),
    "coverage": Metric(text.percent),
    "arp": Metric(text.mean_degree, is_higher_better=False),
    "aplt": Metric(text.percent),
    "gini": Metric(partial(text.fixed, decimals=3), is_higher_better=False),
    "novelty": Metric(partial(text.fixed, decimals=3), shows_margin=True),
    "diversity": Metric(_SCORE, shows_margin=True),
    "serendipity": Metric(_SCORE, shows_margin=True),
    "short_lists": Metric(text.count, is_higher_better=False),
    "empty_lists": Metric(text.count, is_higher_better=False),
}


def ranked_table(numbers: Numbers, models: Iterable[str], metrics: Sequence[str]) -> Table:
    """A row for each model, sorted by the first metric. Any other metric that is all zero is left out."""
    order = _best_first(numbers, models, metrics[0])
    shown = [
        metric
        for metric in metrics
        if metric == metrics[0] or any(numbers[f"models.{model}.{metric}"] for model in order)
    ]
    columns = [_column(numbers, order, metric) for metric in shown]
    rows = {model: [column[model] for column in columns] for model in order}
    return Table({metric: METRICS[metric] for metric in shown}, rows)


def _best_first(numbers: Numbers, models: Iterable[str], metric: str) -> list[str]:
    """The models by that metric. Those that tie keep their order, and those without a value come last."""
    values = {model: numbers[f"models.{model}.{metric}"] for model in models}
    defined = {model: value for model, value in values.items() if value is not None}
    ranked = sorted(defined, key=defined.__getitem__, reverse=METRICS[metric].is_higher_better)
    return ranked + [model for model in values if model not in defined]


def _column(numbers: Numbers, models: list[str], metric: str) -> dict[str, Cell]:
    """The metric's cells. Those that round to the best value are marked, unless most of them do."""
    write = METRICS[metric].write
    written = {model: write(numbers[f"models.{model}.{metric}"]) for model in models}
    best = written[_best_first(numbers, models, metric)[0]]
    stands_out = list(written.values()).count(best) <= len(models) / 2
    cells = {}
    for model, value in written.items():
        margin = numbers[f"models.{model}.{metric}_margin"] if METRICS[metric].shows_margin else None
        with_margin = f"{value} ± {write(margin)}" if margin else value
        cells[model] = Cell(with_margin, is_best=stands_out and value == best)
    return cells
