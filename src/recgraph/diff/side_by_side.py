"""`recgraph table`: a row for each of several reports, in Markdown, CSV or LaTeX."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recgraph.diff.keys import Value, flat, matching
from recgraph.diff.noise import GRAPH_HEADLINES
from recgraph.diff.notation import for_reading, in_full, in_latex, in_markdown
from recgraph.diff.recorded_models import advised_in, label_in, margin_of, ndcg_key, plain_list_in
from recgraph.spreadsheet import guarded
from recgraph.store.record import Record
from recgraph.text import UNDEFINED


class Entry(NamedTuple):
    value: Value = None
    margin: float | None = None


@dataclass(frozen=True)
class Column:
    heading: str
    entries: list[Entry]  # one for each report

    @property
    def is_of_words(self) -> bool:
        return any(isinstance(entry.value, str | bool) for entry in self.entries)

    def texts(self) -> list[str]:
        """Return the heading and the entries, as a person would read them."""
        entries = (UNDEFINED if entry.value is None else for_reading(*entry) for entry in self.entries)
        return [in_full(self.heading), *entries]


def columns_of(sides: Sequence[str], records: Sequence[Record], only: Sequence[str] = ()) -> list[Column]:
    """Return the table's columns: the log's name, then the summary or the keys that match `only`."""
    names = [record.dataset.name for record in records]
    columns = [Column("log", [Entry(name) for name in names])]
    if len(set(names)) < len(names):
        columns.insert(0, Column("report", [Entry(side) for side in sides]))
    rows = _chosen_rows(records, only) if only else _summary_rows(records)
    return columns + [Column(heading, [row[heading] for row in rows]) for heading in rows[0]]


def _summary_rows(records: Sequence[Record]) -> list[dict[str, Entry]]:
    shows_k = len({record.settings.get("k") for record in records}) > 1
    rows = []
    for record in records:
        plain, advised, k = plain_list_in(record), advised_in(record), record.settings.get("k")
        row = {label: _number(record, key) for key, label in GRAPH_HEADLINES.items()}
        row["split"] = Entry(record.settings.get("split"))
        if shows_k:
            row["k"] = Entry(k)
        row["plain list"] = Entry(plain and label_in(record, plain))
        row["its nDCG" if shows_k else f"its nDCG@{k}"] = (
            _number(record, ndcg_key(plain)) if plain else Entry()
        )
        row["advised"] = Entry(advised and label_in(record, advised))
        row["its lead"] = _lead(record, advised, plain)
        rows.append(row)
    return rows


def _lead(record: Record, advised: str | None, plain: str | None) -> Entry:
    """Return the advised model's gain in nDCG on the plain list, where it is another model."""
    if advised in (None, plain):
        return Entry()
    gain = "gain_on_popularity" if plain == "popularity" else "gain_on_plain"  # every version has the first
    return _number(record, f"models.{advised}.{gain}")


def _number(record: Record, key: str) -> Entry:
    return Entry(record.numbers.get(key), margin_of(record, key))


def _chosen_rows(records: Sequence[Record], only: Sequence[str]) -> list[dict[str, Entry]]:
    tables = [flat(record) for record in records]
    keys = matching({key for table in tables for key in table}, only)
    margins = {f"{key}_margin" for key in keys}  # each stands with its number
    return [
        {key: Entry(table.get(key), margin_of(record, key)) for key in keys if key not in margins}
        for record, table in zip(records, tables, strict=True)
    ]


def as_markdown(columns: Sequence[Column]) -> str:
    """Write the table with its cells padded, so that it reads on a terminal too."""
    padded = []
    for column in columns:
        heading, *cells = _padded(column, in_markdown)
        dashes = "-" * max(len(heading) - 1, 1)
        padded.append([heading, f":{dashes}" if column.is_of_words else f"{dashes}:", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded, strict=True))


def as_latex(columns: Sequence[Column]) -> str:
    """Write a `tabular` that needs no package."""
    alignment = "".join("l" if column.is_of_words else "r" for column in columns)
    padded = [_padded(column, in_latex) for column in columns]
    heading, *rows = (" & ".join(row) + r" \\" for row in zip(*padded, strict=True))
    rule = r"\hline"
    return "\n".join(
        [rf"\begin{{tabular}}{{{alignment}}}", rule, heading, rule, *rows, rule, r"\end{tabular}"]
    )


def as_csv(columns: Sequence[Column]) -> str:
    """Write the numbers with all their digits, and each margin in a column of its own."""
    fields: list[list[Value]] = []
    for column in columns:
        fields.append([column.heading, *(entry.value for entry in column.entries)])
        if any(entry.margin is not None for entry in column.entries):
            fields.append([f"{column.heading} margin", *(entry.margin for entry in column.entries)])
    text = io.StringIO()
    rows = ([_csv_cell(value) for value in row] for row in zip(*fields, strict=True))
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().removesuffix("\n")


FORMATS: dict[str, Callable[[Sequence[Column]], str]] = {
    "markdown": as_markdown,
    "csv": as_csv,
    "latex": as_latex,
}


def _padded(column: Column, escape: Callable[[str], str]) -> list[str]:
    texts = [escape(text) for text in column.texts()]
    width = max(map(len, texts))
    return [text.ljust(width) if column.is_of_words else text.rjust(width) for text in texts]


def _csv_cell(value: Value) -> Value:
    return guarded(in_full(value)) if isinstance(value, str | bool) else value
