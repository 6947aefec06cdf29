"""Rows that say a user did not choose an item: it was passed over, disliked, never rated or sent back."""

import numpy as np

from recgraph.data.cleaning.account import Account
from recgraph.data.cleaning.gaps import suspects_among
from recgraph.data.cleaning.left_out import Rows
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.ids import tidied, without_point
from recgraph.data.columns.roles import Column
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.stats.arrays import Bools
from recgraph.text import counted, listed, quoted, shortened

YES = {"1", "+1", "true", "t", "yes", "y", "up", "like", "positive", "recommended"}
NO = {"0", "-1", "false", "f", "no", "n", "down", "dislike", "negative", "not recommended"}
LEAST_SHARE_OF_FLAGS = 0.9  # of the filled cells. With fewer, the column holds counts or classes
LEAST_SHARE_OF_BLANKS = 0.1
_NEGATIVE = r"\s*([-−(][\d., ]*[1-9][\d., ]*\)?|[\d., ]*[1-9][\d., ]*-)\s*"  # -3, and accountants' (3) and 3-


def leave_out_non_events(rows: Rows, account: Account) -> None:
    """Leave out returns, and the rows that a column such as `clicked` says no to.

    Where several columns say no, or only one such as `liked`, what counts as an event is the user's to say.
    """
    if quantity := account.plan.quantity:
        rows.leave_out("returned", rows.cells.matching(quantity, _NEGATIVE), quantity)
    noes = {column: marks for column in account.plan.flags if (marks := noes_in(column, rows)) is not None}
    labels = [column for column in noes if is_name_of(column.name, "label")]
    if len(labels) == 1:
        rows.leave_out("not_chosen", noes[labels[0]], labels[0])
        if account.columns.get("weight") == labels[0]:
            del account.columns["weight"]  # only its ones are left
    elif noes:
        column = next(iter(noes))
        raise question_on(column, noes[column], rows, to_use=f'--keep "{column.name}!="')


def noes_in(column: Column, rows: Rows) -> Bools | None:
    """Mark the kept rows that say no, if there are any and the column is one of yes and no."""
    cells = tidied(rows.cells.coded(column))
    cells = cells.respelled([without_point(text).lower() for text in cells.texts])
    is_no, is_yes = cells.rows_with(NO.__contains__), cells.rows_with(YES.__contains__)
    is_flag = np.sum(is_no | is_yes) >= LEAST_SHARE_OF_FLAGS * np.sum(cells.rows_with(bool))
    return is_no & rows.kept if is_flag and np.any(is_no & rows.kept) else None


def blanks_of_matrix(column: Column, rows: Rows, users: Coded, items: Coded) -> Bools | None:
    """Mark the rows with no value, if they are many and every pair has a row, as in a melted matrix."""
    users, items = users.only(rows.kept), items.only(rows.kept)
    height, width = len(users.texts), len(items.texts)
    if min(height, width) < 2 or height * width > len(users.codes):
        return None
    cells = tidied(rows.cells.coded(column))
    is_blank = rows.kept & np.isin(cells.codes, list(suspects_among(cells)))
    has_every_pair = np.bincount(users.codes * width + items.codes, minlength=height * width).all()
    has_some_values = LEAST_SHARE_OF_BLANKS <= is_blank.sum() / len(users.codes) < 1
    return is_blank if has_every_pair and has_some_values else None


def question_on(column: Column, is_no: Bools, rows: Rows, to_use: str) -> InputError:
    """Ask whether the marked rows are events. `to_use` is the option by which they are."""
    noes = tidied(rows.cells.coded(column)).only(is_no).texts
    cells = listed((quoted(no) if no else "empty" for no in noes), "or")
    return InputError(
        f"Column {column.name} of {rows.cells.table.name} is {cells} on {counted(int(is_no.sum()), 'row')}, "
        f'which may not be events. Leave them out with --keep "{column.name}!={shortened(",".join(noes))}", '
        f"or use them with {to_use}."
    )
