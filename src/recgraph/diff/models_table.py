"""`recgraph table --models`: a row for each model and a column for each report, of one metric."""

from collections import defaultdict
from collections.abc import Sequence

from recgraph.article.tables import METRICS
from recgraph.catalogue import MODELS
from recgraph.diff.noise import unlike_tests
from recgraph.diff.recorded_models import is_built_in, label_in, margin_of
from recgraph.diff.table_formats import Column, Entry
from recgraph.errors import InputError
from recgraph.store.record import Record
from recgraph.text import first_few, quoted

# Which way is better, by a metric's suffix, for those that `METRICS` lacks. Any other has no best value.
HIGHER_IS_BETTER = (".ndcg", "_recall", "_popularity", "users_hit")
LOWER_IS_BETTER = ("_leader",)
TEST_NAMES = {"split": "{} split", "k": "top {}", "hits": "hits {}"}


def model_columns(sides: Sequence[str], records: Sequence[Record], metric: str) -> list[Column]:
    """Return a column of the models' labels, then each report's values. The built-in models come first."""
    found = [_entries_by_metric(record) for record in records]
    known = sorted({name for entries in found for name in entries})
    if not known:
        raise InputError("No model has scores in these reports. Leave out --models.")
    if metric not in known:
        raise InputError(f"No model has the metric {quoted(metric)}. Choose from {first_few(known, 40)}.")

    scores = [entries[metric] for entries in found]
    present = dict.fromkeys(label for by_label in scores for label in by_label)
    built_in = [model.label for model in MODELS.values() if model.label in present]
    labels = list(dict.fromkeys([*built_in, *present]))

    columns = [Column("model", [Entry(label) for label in labels])]
    for heading, by_label in zip(_headings(sides, records), scores, strict=True):
        entries = [by_label.get(label, Entry()) for label in labels]
        values = [entry.value for entry in entries if isinstance(entry.value, int | float)]
        columns.append(Column(heading, entries, _decimals(values), _best(values, metric)))
    return columns


def _entries_by_metric(record: Record) -> dict[str, dict[str, Entry]]:
    """Return, for each metric, the entry of each model by its label."""
    entries: dict[str, dict[str, Entry]] = defaultdict(dict)
    labels: dict[str, str] = {}
    for key, value in record.numbers.items():
        if key.startswith("models.") and not key.endswith("_margin"):
            model, _, metric = key.removeprefix("models.").partition(".")
            if model not in labels:
                labels[model] = _row_label(record, model)
            entries[metric][labels[model]] = Entry(value, margin_of(record, key))
    return entries


def _row_label(record: Record, model: str) -> str:
    """Return the model's label, marked where a user's own would pass for a built-in one."""
    label = label_in(record, model)
    is_taken = any(label == other.label for other in MODELS.values())
    return f"{label} (own)" if is_taken and not is_built_in(record, model) else label


def _headings(sides: Sequence[str], records: Sequence[Record]) -> list[str]:
    """Name each report by its log or else as it was typed, with its test where the reports' tests differ."""
    names = [record.dataset.name for record in records]
    if len(set(names)) < len(names):
        names = list(sides)
    unlike = unlike_tests(*records)
    headings = []
    for name, record in zip(names, records, strict=True):
        settings = record.settings
        test = [TEST_NAMES[setting].format(settings[setting]) for setting in unlike if setting in settings]
        headings.append(f"{name} ({', '.join(test)})" if test else name)
    return headings


def _decimals(values: Sequence[float]) -> int:
    """Return how many decimals a whole column takes, so that its digits line up."""
    if all(isinstance(value, int) for value in values):
        return 0
    largest = max(map(abs, values))
    if largest < 5:
        return 4
    return 2 if largest < 100 else 1


def _best(values: Sequence[float], metric: str) -> float | None:
    """Return the best of the values, unless all are equal or the metric is better in neither direction."""
    if len(set(values)) < 2:
        return None
    if metric in METRICS:
        return max(values) if METRICS[metric].is_higher_better else min(values)
    if metric.endswith(HIGHER_IS_BETTER):
        return max(values)
    return min(values) if metric.endswith(LOWER_IS_BETTER) else None
