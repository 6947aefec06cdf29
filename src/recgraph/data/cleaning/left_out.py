"""Which rows are events, and an account of those that are not."""

import re
from dataclasses import dataclass, field

import numpy as np

from recgraph.data.columns.cells import BLANK, LONG, SHORT, TOTAL_WORDS, Cells
from recgraph.data.columns.ids import Coded
from recgraph.data.columns.roles import SIDES, Columns
from recgraph.data.formats.table import Table
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.reasons import REASONS
from recgraph.stats.arrays import Bools
from recgraph.text import quoted

NOT_MEANT_AS_EVENTS = ("blank", "comment", "repeated_header")
FIXES = {
    "long_row": "Put quotes around cells that hold the separator, and name every column in the header.",
    "short_row": "Give every row a cell for each column, with the same separator as the header.",
    "no_user": "Choose another column with --user, or remove those rows.",
    "no_item": "Choose another column with --item, or remove those rows.",
    "no_weight": "Choose a column of numbers with --weight, or pass --weight none.",
    "no_time": "Write times like 2021-10-28 09:30:00, or pass --time with another column or none.",
}
SHOWN_LINES = 3
FOOTER_ROWS = 5
# No one's id. None, NA and null can be, so they stay.
MISSING = frozenset(["", "\\N", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#NULL!", "<NA>"])
_DIGIT = re.compile(r"\d")
_TOTAL = re.compile(TOTAL_WORDS, re.IGNORECASE)


@dataclass(frozen=True)
class LeftOut:
    count: int
    first_lines: tuple[int, ...]


@dataclass
class Rows:
    """A row is counted once, under the first reason that applies."""

    table: Table
    cells: Cells
    kept: Bools
    left_out: dict[str, LeftOut] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)

    def leave_out(self, reason: str, rows: Bools, role: str | None = None) -> None:
        """`role` is the column whose cell shows the problem."""
        dropped = np.flatnonzero(rows & self.kept)
        if len(dropped):
            self.kept[dropped] = False
            first = dropped[:SHOWN_LINES].tolist()
            self.left_out[reason] = LeftOut(len(dropped), tuple(map(self.cells.line, first)))
            self.examples[reason] = f", which has {quoted(self.cells.text(role, first[0]))}" if role else ""

    def require_majority(self) -> None:
        unusable = {
            reason: rows for reason, rows in self.left_out.items() if reason not in NOT_MEANT_AS_EVENTS
        }
        lost, kept = sum(rows.count for rows in unusable.values()), int(self.kept.sum())
        if lost > kept:
            reason = max(unusable, key=lambda reason: unusable[reason].count)
            worst = unusable[reason]
            raise InputError(
                f"Most rows of {self.table.name} cannot be used ({lost:,} of {lost + kept:,}): "
                f"{worst.count:,} {REASONS[reason]}, the first on line {worst.first_lines[0]}"
                f"{self.examples[reason]}. " + FIXES.get(reason, "Mend or remove those rows.")
            )
        if not kept:
            raise InputError(f"{self.table.name} has a header but no rows. Export it again.")


def rows_with_pairs(table: Table, columns: Columns, cells: Cells, users: Coded, items: Coded) -> Rows:
    """Drops the rows that do not hold a user and an item."""
    rows = Rows(table, cells, np.ones(cells.count, np.bool_))
    shapes = cells.shapes()
    leading = users if columns["user"].position < columns["item"].position else items
    rows.leave_out("blank", shapes == BLANK)
    if not leading.are_digits:
        rows.leave_out(
            "comment", leading.rows_with(lambda text: text.startswith(("# ", "% ", "```", "---", ":--")))
        )
        rows.leave_out("repeated_header", _repeated_headers(rows, columns, users, items))
    rows.leave_out("totals", _totals(rows.kept, cells.say_total(), leading))
    rows.leave_out("short_row", shapes == SHORT)
    rows.leave_out("long_row", shapes == LONG)
    rows.leave_out("no_user", users.rows_with(MISSING.__contains__))
    rows.leave_out("no_item", items.rows_with(MISSING.__contains__))
    return rows


def _repeated_headers(rows: Rows, columns: Columns, users: Coded, items: Coded) -> Bools:
    """Rows where the user and the item are both column names. Joined exports may spell them differently."""
    header = [name.casefold() for name in rows.table.header or ()]

    def names(text: str, side: str) -> bool:
        return header[columns[side].position :][:1] == [text.casefold()] or is_name_of(text, side)

    def is_name(text: str) -> bool:
        if not text or text.isdecimal():
            return False
        return text.casefold() in header or (
            not _DIGIT.search(text) and any(names(text, side) for side in SIDES)
        )

    fewer, more = sorted((users, items), key=lambda ids: len(ids.texts))
    found = fewer.rows_with(is_name)
    if found.any():
        found[found] = more.only(found).rows_with(is_name)
    for row in np.flatnonzero(found)[:100].tolist():
        if not (names(users.at(row), "user") and names(items.at(row), "item")):
            raise InputError(
                f"Line {rows.cells.line(row)} of {rows.table.name} is a second header, with the columns in "
                "another order. Put the columns of the joined files in the same order."
            )
    return found


def _totals(kept: Bools, say_total: Bools, leading: Coded) -> Bools:
    """Rows at the very end that start with a word such as Total, which is no one's id further up."""
    rows = say_total | leading.rows_with(_TOTAL.fullmatch) if not leading.are_digits else say_total
    if not rows.any():
        return rows
    footer = np.flatnonzero(kept)[-FOOTER_ROWS:]
    totals = np.zeros(len(kept), np.bool_)
    for row in footer[rows[footer]].tolist():
        totals[row] = np.count_nonzero(rows & (leading.codes == leading.codes[row])) == 1
    return totals
