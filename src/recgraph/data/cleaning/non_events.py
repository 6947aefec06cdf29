"""Rows that say a user did not choose an item: it was shown and passed over, or it was sent back."""

from collections.abc import Sequence

import numpy as np

from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.ids import tidied, without_point
from recgraph.data.columns.roles import Column
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools
from recgraph.text import counted, quoted, shortened

YES = frozenset(["1", "+1", "true", "t", "yes", "y"])
NO = frozenset(["0", "-1", "false", "f", "no", "n"])
LEAST_SHARE_OF_FLAGS = 0.9  # of the filled cells. With fewer, the column holds counts or classes
_NEGATIVE = r"\s*([-−(][\d., ]*[1-9][\d., ]*\)?|[\d., ]*[1-9][\d., ]*-)\s*"  # -3, and accountants' (3) and 3-


def leave_out_returns(rows: Rows, quantity: Column) -> None:
    rows.leave_out("returned", rows.cells.matching(quantity, _NEGATIVE), quantity)


def leave_out_unchosen(rows: Rows, candidates: Sequence[Column]) -> Column | None:
    """Leave out the rows that a column such as `clicked` says no to, and return that column, if there is one.

    Where several columns say no, or only one such as `liked`, what counts as an event is the user's to say.
    """
    noes = {column: marked for column in candidates if (marked := _noes_in(column, rows)).any()}
    labels = [column for column in noes if is_name_of(column.name, "label")]
    if len(labels) == 1:
        rows.leave_out("not_chosen", noes[labels[0]], labels[0])
        return labels[0]
    if noes:
        raise _question(rows, *next(iter(noes.items())))
    return None


def _noes_in(column: Column, rows: Rows) -> Bools:
    """Mark the kept rows that say no, provided that the column is one of yes and no."""
    cells = tidied(rows.cells.coded(column))
    cells = cells.respelled([without_point(text).lower() for text in cells.texts])
    is_no, is_yes = cells.rows_with(NO.__contains__), cells.rows_with(YES.__contains__)
    filled = np.count_nonzero(cells.rows_with(bool))
    is_flag = np.count_nonzero(is_no | is_yes) >= LEAST_SHARE_OF_FLAGS * filled
    return is_no & rows.kept & is_flag


def _question(rows: Rows, column: Column, is_no: Bools) -> InputError:
    no, name = shortened(rows.cells.text(column, int(is_no.argmax()))), column.name
    return InputError(
        f"Column {name} of {rows.cells.table.name} is {quoted(no)} on {counted(int(is_no.sum()), 'row')}, "
        f'which may not be events. Leave them out with --keep "{name}!={no}", or use them with '
        f'--keep "{name}!=".'
    )
