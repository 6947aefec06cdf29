"""How one file was read: which rows are events, why the others are not, and what is in doubt.

It quotes rows, so it is for the terminal and is never stored.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np

from recgraph.data.columns.cells import Cells, Coded
from recgraph.data.columns.choosing import Columns
from recgraph.data.columns.plan import Plan
from recgraph.data.formats.table import Column
from recgraph.data.spelling.times import DateOrder
from recgraph.errors import InputError
from recgraph.findings.reading import Doubt, Filter, FilterOption
from recgraph.findings.reasons import REASON_OF_FILTER, REASONS
from recgraph.stats.arrays import Bools
from recgraph.text import counted, quoted

SHOWN_LINES = 3
NOT_MEANT_AS_EVENTS = ("heading", "blank", "comment", "repeated_header")
# Rows with these faults could not be read. Where they are most of a file, it has been misunderstood.
FAULTS = ("totals", "short_row", "long_row", "no_item", "no_weight", "no_time", "no_order")
FIXES = {
    "long_row": "Put quotes around cells that hold the separator, and name every column in the header.",
    "short_row": "Give every row a cell for each column, with the same separator as the header.",
    "no_user": "Choose another column with --user.",
    "no_item": "Choose another column with --item, or leave those rows out with --keep.",
    "no_weight": "Choose a column of numbers with --weight, or pass --weight none.",
    "no_time": "Write times like 2021-10-28 09:30:00, or pass --time with another column or none.",
    "not_chosen": "To use such rows, name that column in --keep or --weight.",
    "returned": "To use such rows, name that column in --keep or --weight.",
}

WeightUse: TypeAlias = Literal["none", "ratings", "named", "ignored"]


@dataclass(frozen=True)
class LeftOut:
    count: int
    first_lines: tuple[int, ...]
    example: str = ""  # for a refusal: what is wrong on the first line


class Rows:
    """A row that is left out is counted once, under the first reason that applies."""

    def __init__(self, cells: Cells, saved_ids: dict[str, Coded]) -> None:
        self.cells = cells
        self.saved_ids = saved_ids  # by side, before they were tidied
        self.kept = np.ones(cells.count, np.bool_)
        headings = cells.table.headings
        self.left_out = {"heading": LeftOut(len(headings), headings[:SHOWN_LINES])} if headings else {}

    def leave_out(self, reason: str, marked: Bools, column: Column | None = None) -> int:
        """Leave out the marked rows, and return how many were still kept. `column` shows what is wrong."""
        rows = np.flatnonzero(marked & self.kept)
        if len(rows):
            self.kept[rows] = False
            lines = tuple(map(self.cells.line, rows[:SHOWN_LINES]))
            cell = f" ({quoted(self.cells.text(column, rows[0]))} in column {column.name})" if column else ""
            first = self.left_out.setdefault(reason, LeftOut(0, lines, cell))  # --keep may come twice
            self.left_out[reason] = replace(first, count=first.count + len(rows))
        return len(rows)

    def require_enough(self) -> None:
        """Refuse a file in which no row is left, or in which most rows could not be read."""
        name, kept = self.cells.table.name, int(np.count_nonzero(self.kept))
        counts = {why: rows.count for why, rows in self.left_out.items() if why not in NOT_MEANT_AS_EVENTS}
        faults = {why: count for why, count in counts.items() if why in FAULTS}
        # Rows with no user count for neither side: a shop's log may hold few others.
        faulty, total = sum(faults.values()), kept + sum(counts.values()) - counts.get("no_user", 0)
        if 2 * faulty > total:
            raise InputError(
                f"Most rows of {name} cannot be used ({faulty:,} of {total:,}): {self._worst(faults)}"
            )
        if not kept and counts:
            raise InputError(f"No row of {name} can be used: {self._worst(counts)}")
        if not kept:
            raise InputError(f"{name} has a header but no rows. Export it again.")

    def _worst(self, counts: dict[str, int]) -> str:
        """Describe the commonest of these reasons, and its remedy."""
        reason = max(counts, key=counts.__getitem__)
        rows, fix = self.left_out[reason], FIXES.get(reason, "Mend or remove those rows.")
        where = f"the first on line {rows.first_lines[0]}{rows.example}"
        return f"{rows.count:,} {REASONS[reason]}, {where}. {fix}"


@dataclass(frozen=True)
class Note:
    """A doubt, with the cells that raised it. Only `recgraph inspect` shows those: one may name a person."""

    doubt: Doubt | str  # a sentence is for the terminal alone
    evidence: str = ""


@dataclass
class Account:
    """What the terminal says of a file. Each step of reading it fills in its part."""

    plan: Plan
    columns: Columns  # those that were used, and one of weights even if it was not
    left_out: dict[str, LeftOut]
    date_order: DateOrder | None
    time_spelling: str | None = None
    weights: WeightUse = "none"
    events: int = 0
    # The rows that fail each filter, by its option, its text as typed and its text as published.
    filters: dict[tuple[FilterOption, str, str], int] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    first_rows: list[dict[str, str]] = field(default_factory=list)  # the line, and each role as it was read

    @property
    def unused_columns(self) -> list[str]:
        """The names of those that have no role."""
        unused = self.plan.table.besides(self.columns.values())
        return [column.label or f"column {column.name}" for column in unused]

    def remark_on_spelling(self, side: str, saved: Coded, read: Coded) -> None:
        """Say how many ids are not read as they were saved, and how many that merges."""
        if saved.texts != read.texts:
            changed, merged = set(saved.texts).difference(read.texts), len(saved.texts) - len(read.texts)
            row = int(saved.rows_with(changed.__contains__).argmax())
            sentence = (
                f"Respelled {counted(len(changed), f'{side} id')} of {self.plan.table.name} without "
                f"thousands marks, padding, a final .0 or the like. That merged {merged or 'none'}."
            )
            self.notes.append(Note(sentence, f"{saved.at(row)!r:.60} is read as {read.at(row)!r:.60}"))


def totals(accounts: Sequence[Account], core: int, outside_core: int) -> tuple[dict[str, int], list[Filter]]:
    """Count, over both files, the rows left out for each reason, and those that fail each filter."""
    counts = Counter({REASON_OF_FILTER["core"]: outside_core})
    failing: Counter[tuple[FilterOption, str, str]] = Counter()
    for account in accounts:
        counts.update({reason: rows.count for reason, rows in account.left_out.items()})
        failing.update(account.filters)
    # They are listed in the order in which they apply.
    filters = [Filter(option, text, rows) for (option, _, text), rows in failing.items()]
    if core > 1:
        filters.append(Filter("core", str(core), outside_core))
    left_out = {reason: count for reason, count in sorted(counts.items()) if count}
    return left_out, sorted(filters, key=lambda each: each.option == "hits")
