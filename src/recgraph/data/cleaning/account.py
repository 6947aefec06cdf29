"""`Account`: how one file was read. It quotes rows, so it is for the terminal and is never stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from recgraph.data.cleaning.left_out import LeftOut
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.plan import Plan
from recgraph.data.columns.roles import Columns, positions_of
from recgraph.data.spelling.times import DateOrder
from recgraph.findings.reading import Doubt, Filter, FilterOption
from recgraph.findings.reasons import REASON_OF_FILTER
from recgraph.text import counted

WeightUse: TypeAlias = Literal["none", "ratings", "named", "ignored"]


@dataclass(frozen=True)
class Note:
    """A doubt, with the cells that raised it. Only `recgraph inspect` shows those: one may name a person."""

    doubt: Doubt
    evidence: str = ""


@dataclass
class Account:
    """Each step of reading the file fills in its part."""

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
    remarks: dict[str, str] = field(default_factory=dict)  # sentences for the terminal alone, with evidence
    first_rows: list[dict[str, str]] = field(default_factory=list)  # the line, and each role as it was read

    @property
    def roles(self) -> list[str]:
        """Those that the events were read from."""
        return [role for role in self.columns if role != "weight" or self.weights != "ignored"]

    @property
    def unused_columns(self) -> list[str]:
        """The names of those that have no role."""
        taken, header = positions_of(self.columns), self.plan.table.header or [""] * self.plan.table.width
        return [name or f"column {at + 1}" for at, name in enumerate(header) if at not in taken]

    def remark_on_spelling(self, side: str, saved: Coded, read: Coded) -> None:
        """Say how many ids are not read as they were saved, and how many that merges."""
        if saved.texts != read.texts:
            changed, merged = set(saved.texts).difference(read.texts), len(saved.texts) - len(read.texts)
            row = int(saved.rows_with(changed.__contains__).argmax())
            sentence = (
                f"Respelled {counted(len(changed), f'{side} id')} of {self.plan.table.name} without "
                f"thousands marks, padding, a final .0 or the like. That merged {merged or 'none'}."
            )
            self.remarks[sentence] = f"{saved.at(row)!r:.60} is read as {read.at(row)!r:.60}"


def left_out_in_all(accounts: Sequence[Account], outside_core: int) -> dict[str, int]:
    """Count the rows that were left out of a log and its test file, by reason."""
    counts = Counter({REASON_OF_FILTER["core"]: outside_core})
    for account in accounts:
        counts.update({reason: rows.count for reason, rows in account.left_out.items()})
    return {reason: count for reason, count in sorted(counts.items()) if count}


def filters_in_all(accounts: Sequence[Account], core: int, outside_core: int) -> tuple[Filter, ...]:
    """List the filters in the order in which they apply, each with the rows that fail it in both files."""
    failing = Counter(accounts[0].filters)
    for test_file in accounts[1:]:
        failing.update(test_file.filters)
    filters = [Filter(option, text, rows) for (option, _, text), rows in failing.items()]
    if core > 1:
        filters.append(Filter("core", str(core), outside_core))
    return tuple(sorted(filters, key=lambda each: each.option == "hits"))
