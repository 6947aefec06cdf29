"""`Account`: how one file was read. It quotes rows, so it is for the terminal and is never stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from recgraph.data.cleaning.left_out import LeftOut
from recgraph.data.cleaning.values import DateOrder
from recgraph.data.columns.roles import Columns
from recgraph.findings.reading import Doubt, Filter
from recgraph.findings.reasons import REASON_OF_FILTER

WeightUse: TypeAlias = Literal["none", "ratings", "named", "ignored"]


@dataclass(frozen=True)
class Note:
    """A doubt, with the cells that raised it. Only `recgraph inspect` shows those: one may name a person."""

    doubt: Doubt
    evidence: str = ""


@dataclass(frozen=True)
class Account:
    name: str
    format: str
    header: tuple[str, ...] | None
    width: int
    is_lists: bool
    columns: Columns  # those that were used, and one of weights even if it was not
    weights: WeightUse
    time_spelling: str | None
    date_order: DateOrder | None
    events: int
    left_out: dict[str, LeftOut]
    filters: dict[tuple[str, str], Filter]  # by option and text as typed, which tells private ones apart
    notes: Sequence[Note]
    first_rows: list[dict[str, str]]  # the line number, and each role as it was understood

    @property
    def roles(self) -> list[str]:
        """Those that the events were read from."""
        return [role for role in self.columns if role != "weight" or self.weights != "ignored"]


def left_out_in_all(accounts: Sequence[Account], outside_core: int) -> dict[str, int]:
    """Count the rows that were left out of a log and its test file, by reason."""
    counts = Counter({REASON_OF_FILTER["core"]: outside_core})
    for account in accounts:
        counts.update({reason: rows.count for reason, rows in account.left_out.items()})
    return {reason: count for reason, count in sorted(counts.items()) if count}


def filters_in_all(accounts: Sequence[Account], core: int, outside_core: int) -> tuple[Filter, ...]:
    """List the filters in the order in which they apply, each with the rows that fail it in both files."""
    filters = [
        Filter(
            each.option, each.text, sum(file.filters[key].rows for file in accounts if key in file.filters)
        )
        for key, each in accounts[0].filters.items()
    ]
    if core > 1:
        filters.append(Filter("core", str(core), outside_core))
    return tuple(sorted(filters, key=lambda each: each.option == "hits"))
