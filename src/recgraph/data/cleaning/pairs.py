"""The user and the item of each row, and the rows that are no part of the table: comments and totals."""

import re
from collections.abc import Sequence

import numpy as np

from recgraph.data.cleaning.id_checks import refuse_lists, refuse_rounded
from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.cells import BLANK, LONG, SHORT, TOTAL_WORDS, Cells
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import tidied
from recgraph.data.columns.roles import SIDES, Columns
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools

FOOTER_ROWS = 5
CHECKED_HEADERS = 100
_COMMENT = re.compile(r"\s*([#%] |```|:?--[-:\s]+\Z)")
_TOTAL = re.compile(rf"\s*({TOTAL_WORDS})\s*", re.IGNORECASE)
_DIGIT = re.compile(r"\d")


def read_pairs(cells: Cells, roles: Columns) -> tuple[Rows, Coded, Coded]:
    """Return the rows of the table proper, and every row's user and item. Either may yet be empty."""
    as_saved = {side: cells.coded(roles[side]) for side in SIDES}
    for side, ids in as_saved.items():
        refuse_lists(ids, side, roles[side], cells.table)
    users, items = map(tidied, as_saved.values())
    leftmost = as_saved[min(SIDES, key=lambda side: roles[side].position)]
    rows = Rows(cells, as_saved)
    rows.leave_out("blank", cells.with_shape(BLANK))
    says_total = cells.start_with_total()
    if not leftmost.are_digits:
        rows.leave_out("comment", leftmost.rows_with(_COMMENT.match))
        rows.leave_out("repeated_header", _repeated_headers(cells, roles, users, items))
        says_total |= leftmost.rows_with(_TOTAL.fullmatch)
    rows.leave_out("totals", _totals(says_total, rows.kept, leftmost))
    rows.leave_out("short_row", cells.with_shape(SHORT))
    rows.leave_out("long_row", cells.with_shape(LONG))
    rows.require_enough()
    for ids in (users, items):
        refuse_rounded(ids, rows)
    return rows, users, items


def _repeated_headers(cells: Cells, roles: Columns, users: Coded, items: Coded) -> Bools:
    """Mark the rows whose user and item are both column names. Joined exports may spell them differently."""
    header: Sequence[str] = [name.casefold() for name in cells.table.header or ()]

    def names(side: str, text: str) -> bool:
        return is_name_of(text, side) or (bool(header) and header[roles[side].position] == text.casefold())

    def is_any_name(text: str) -> bool:
        if not text or text.isdecimal():
            return False
        may_be_name = not _DIGIT.search(text)
        return text.casefold() in header or (may_be_name and (names("user", text) or names("item", text)))

    # The side with more ids is looked at only in the rows that the other leaves in doubt.
    fewer, more = sorted((users, items), key=lambda ids: len(ids.texts))
    is_header = fewer.rows_with(is_any_name)
    if is_header.any():
        is_header[is_header] = more.only(is_header).rows_with(is_any_name)
    for row in np.flatnonzero(is_header)[:CHECKED_HEADERS].tolist():
        if not (names("user", users.at(row)) and names("item", items.at(row))):
            raise InputError(
                f"Line {cells.line(row)} of {cells.table.name} is a second header, with the columns in "
                "another order. Put the columns of the joined files in the same order."
            )
    return is_header


def _totals(says_total: Bools, kept: Bools, leftmost: Coded) -> Bools:
    """Mark the rows at the very end that start with a word such as Total, unless it is an id further up."""
    is_total = np.zeros(len(kept), np.bool_)
    if says_total.any():
        footer = np.flatnonzero(kept)[-FOOTER_ROWS:]
        for row in footer[says_total[footer]].tolist():
            is_total[row] = np.count_nonzero(says_total & (leftmost.codes == leftmost.codes[row])) == 1
    return is_total
