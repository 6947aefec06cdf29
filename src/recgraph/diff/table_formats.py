"""The columns of `recgraph table`, and how they are written in Markdown, CSV and LaTeX."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from recgraph.diff.keys import Value
from recgraph.diff.notation import for_reading, in_full, in_latex, in_markdown
from recgraph.spreadsheet import guarded
from recgraph.text import UNDEFINED, fixed


class Entry(NamedTuple):
    value: Value | datetime = None
    margin: float | None = None


@dataclass(frozen=True)
class Column:
    heading: str
    entries: list[Entry]  # one for each row
    decimals: int | None = None  # for all its numbers. Otherwise each takes as many as it needs.
    best: float | None = None  # every number that rounds to the same text as this one is set in bold

    @property
    def is_of_words(self) -> bool:
        return any(isinstance(entry.value, str | bool) for entry in self.entries)

    def text_of(self, entry: Entry) -> str:
        """Write an entry as a person would read it."""
        if entry.value is None:
            return UNDEFINED
        if self.decimals is None or not isinstance(entry.value, int | float):
            return for_reading(*entry)
        value = fixed(entry.value, self.decimals)
        return value if entry.margin is None else f"{value} ± {fixed(entry.margin, self.decimals)}"

    def is_best(self, entry: Entry) -> bool:
        return self.best is not None and self.text_of(Entry(entry.value)) == self.text_of(Entry(self.best))


def as_markdown(columns: Sequence[Column]) -> str:
    """Write the table with its cells padded, so that it reads on a terminal too."""
    padded = []
    for column in columns:
        heading, *cells = _padded(column, in_markdown, bold="**{}**")
        dashes = "-" * max(len(heading) - 1, 1)
        padded.append([heading, f":{dashes}" if column.is_of_words else f"{dashes}:", *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded, strict=True))


def as_latex(columns: Sequence[Column]) -> str:
    """Write a `tabular` that needs no package."""
    alignment = "".join("l" if column.is_of_words else "r" for column in columns)
    padded = [_padded(column, in_latex, bold=r"\textbf{{{}}}") for column in columns]
    heading, *rows = (" & ".join(row) + r" \\" for row in zip(*padded, strict=True))
    rule = r"\hline"
    return "\n".join(
        [rf"\begin{{tabular}}{{{alignment}}}", rule, heading, rule, *rows, rule, r"\end{tabular}"]
    )


def as_csv(columns: Sequence[Column]) -> str:
    """Write the numbers with all their digits, and each margin in a column of its own."""
    fields: list[list[Value | datetime]] = []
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


def _padded(column: Column, escape: Callable[[str], str], bold: str) -> list[str]:
    """Return the heading and the entries, escaped and of one width."""
    texts = [escape(in_full(column.heading))]
    for entry in column.entries:
        text = escape(column.text_of(entry))
        texts.append(bold.format(text) if column.is_best(entry) else text)
    width = max(map(len, texts))
    return [text.ljust(width) if column.is_of_words else text.rjust(width) for text in texts]


def _csv_cell(value: Value | datetime) -> Value:
    return guarded(in_full(value)) if isinstance(value, str | bool | datetime) else value
