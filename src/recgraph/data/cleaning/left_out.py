"""`Rows`: which rows of a table are still taken for events, and why each of the others is not."""

from dataclasses import dataclass

import numpy as np

from recgraph.data.columns.cells import Cells
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.roles import Column
from recgraph.errors import InputError
from recgraph.findings.reasons import REASONS
from recgraph.stats.arrays import Bools
from recgraph.text import quoted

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


@dataclass(frozen=True)
class LeftOut:
    count: int
    first_lines: tuple[int, ...]


class Rows:
    """A row that is left out is counted once, under the first reason that applies."""

    def __init__(self, cells: Cells, saved_ids: dict[str, Coded]) -> None:
        self.cells = cells
        self.saved_ids = saved_ids  # by side, before they were tidied
        self.kept = np.ones(cells.count, np.bool_)
        headings = cells.table.headings
        self.left_out = {"heading": LeftOut(len(headings), headings[:SHOWN_LINES])} if headings else {}
        self._telling_cells: dict[str, tuple[Column, int]] = {}

    def leave_out(self, reason: str, marked: Bools, column: Column | None = None) -> int:
        """Leave out the marked rows, and return how many were still kept. `column` shows what is wrong."""
        rows = np.flatnonzero(marked & self.kept)
        if len(rows):
            self.kept[rows] = False
            before = self.left_out.get(reason, LeftOut(0, ()))
            lines = sorted([*before.first_lines, *map(self.cells.line, rows[:SHOWN_LINES].tolist())])
            self.left_out[reason] = LeftOut(before.count + len(rows), tuple(lines[:SHOWN_LINES]))
            if column:
                self._telling_cells[reason] = column, int(rows[0])
        return len(rows)

    def first_kept(self, marked: Bools) -> int | None:
        """Return the first marked row that is still kept, if there is one."""
        both = marked & self.kept
        return int(both.argmax()) if both.any() else None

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
        first_line = self.left_out[reason].first_lines[0]
        text = f"{counts[reason]:,} {REASONS[reason]}, the first on line {first_line}"
        if reason in self._telling_cells:
            column, row = self._telling_cells[reason]
            text += f", which has {quoted(self.cells.text(column, row))} in column {column.name}"
        return f"{text}. {FIXES.get(reason, 'Mend or remove those rows.')}"
