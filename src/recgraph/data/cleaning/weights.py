"""What a row says of its event: how much it weighs, or that it is none.

An item may have been passed over, disliked, never rated or sent back.
"""

import numpy as np

from recgraph.data.cleaning.account import Account, Note, Rows, WeightUse
from recgraph.data.cleaning.values import read_numbers
from recgraph.data.columns.cells import Coded
from recgraph.data.columns.ids import suspects_among, tidied, without_point
from recgraph.data.formats.table import AS_ASKED, Column
from recgraph.data.spelling.numerals import MAX_RATING
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.errors import InputError
from recgraph.findings.reading import Doubt
from recgraph.stats.arrays import Bools, Floats
from recgraph.text import counted, listed, quoted, shortened

YES = {"1", "+1", "true", "t", "yes", "y", "up", "like", "liked", "positive", "recommended"}
NO = {"0", "-1", "−1", "false", "f", "no", "n", "down", "dislike", "disliked", "negative", "not recommended"}
LEAST_SHARE_OF_FLAGS = 0.9  # of the filled cells. With fewer, the column holds counts or classes
LEAST_SHARE_OF_BLANKS = 0.1
_NEGATIVE = r"\s*([-−(][\d., ]*[1-9][\d., ]*\)?|[\d., ]*[1-9][\d., ]*-)\s*"  # -3, and accountants' (3) and 3-


def read_weights(
    rows: Rows, users: Coded, items: Coded, account: Account, log: Account | None
) -> tuple[Floats | None, WeightUse]:
    """Read the weights, and say how they are used. Those of a test file are used if the `log`'s are."""
    if not (column := account.columns.get("weight")):
        return None, "none"
    if log:
        if log.weights in ("none", "ignored"):
            return None, "ignored"
        # Nothing is trained on these, so a gap is no reason to lose a held-out edge.
        return np.nan_to_num(read_numbers(rows, column), nan=1.0), "named"
    if column.why == AS_ASKED:
        weights = read_numbers(rows, column)
        rows.leave_out("no_weight", np.isnan(weights), column)
        return weights, "named"

    is_no = None
    if is_name_of(column.name, "count"):  # a quantity of 1 is no low rating
        note = Note(Doubt("counts_unused", column.name))
    else:
        weights = read_numbers(rows, column, useful_up_to=MAX_RATING)
        is_unlike = rows.kept & ~((weights > 0) & (weights <= MAX_RATING))
        if not is_unlike.any():
            return weights, "ratings"
        doubt = Doubt("not_ratings", column.name, int(is_unlike.sum()))
        note = Note(doubt, rows.cells.cited(column, int(is_unlike.argmax())))
        # KONECT's first line declares that each row is an edge, whatever its sign.
        if not np.any(weights > 1) and np.any(weights != 0) and not account.plan.table.konect:
            is_no = _noes_in(column, rows)
    is_no = _blanks_of_matrix(column, rows, users, items) if is_no is None else is_no
    is_tested = any(each.column.position == column.position for each in account.plan.conditions)
    if is_no is not None and not is_tested:
        raise _question_on(column, is_no, rows, to_use="--weight none")
    account.notes.append(note)
    return None, "ignored"


def leave_out_non_events(rows: Rows, account: Account) -> None:
    """Leave out returns, and the rows that a column such as `clicked` says no to.

    Where several columns say no, or only one such as `liked`, what counts as an event is the user's to say.
    """
    if quantity := account.plan.quantity:
        rows.leave_out("returned", rows.cells.matching(quantity, _NEGATIVE), quantity)
    noes = {column: marks for column in account.plan.flags if (marks := _noes_in(column, rows)) is not None}
    labels = [column for column in noes if is_name_of(column.name, "label")]
    if len(labels) == 1:
        rows.leave_out("not_chosen", noes[labels[0]], labels[0])
        if account.columns.get("weight") == labels[0]:
            del account.columns["weight"]  # only its ones are left
    elif noes:
        column = next(iter(noes))
        raise _question_on(column, noes[column], rows, to_use=f'--keep "{column.name}!="')


def _noes_in(column: Column, rows: Rows) -> Bools | None:
    """Mark the kept rows that say no, if there are any and the column is one of yes and no."""
    cells = tidied(rows.cells.coded(column))
    cells = cells.respelled([without_point(text).lower() for text in cells.texts])
    is_no, is_yes = cells.rows_with(NO.__contains__), cells.rows_with(YES.__contains__)
    is_flag = np.sum(is_no | is_yes) >= LEAST_SHARE_OF_FLAGS * np.sum(cells.rows_with(bool))
    return is_no & rows.kept if is_flag and np.any(is_no & rows.kept) else None


def _blanks_of_matrix(column: Column, rows: Rows, users: Coded, items: Coded) -> Bools | None:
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


def _question_on(column: Column, is_no: Bools, rows: Rows, to_use: str) -> InputError:
    """Ask whether the marked rows are events. `to_use` is the option by which they are."""
    noes = tidied(rows.cells.coded(column)).only(is_no).texts
    cells = listed((quoted(no) if no else "empty" for no in noes), "or")
    return InputError(
        f"Column {column.name} of {rows.cells.table.name} is {cells} on {counted(int(is_no.sum()), 'row')}, "
        f'which may not be events. Leave them out with --keep "{column.name}!={shortened(",".join(noes))}", '
        f"or use them with {to_use}."
    )
