"""The weights of events: a column that the user named, or one that was found and looks like ratings."""

import numpy as np

from recgraph.data.cleaning.account import Account, Note, WeightUse
from recgraph.data.cleaning.left_out import Rows
from recgraph.data.cleaning.non_events import blanks_of_matrix, noes_in, question_on
from recgraph.data.cleaning.values import read_numbers
from recgraph.data.columns.coded import Coded
from recgraph.data.columns.roles import AS_ASKED
from recgraph.data.spelling.numerals import MAX_RATING
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.findings.reading import Doubt
from recgraph.stats.arrays import Floats


def read_weights(
    rows: Rows, users: Coded, items: Coded, account: Account, log: Account | None
) -> tuple[Floats | None, WeightUse]:
    """Read the weights, and say how they are used. Those of a test file are used if the `log`'s are."""
    if not (column := account.columns.get("weight")):
        return None, "none"
    if log:
        if "weight" not in log.roles:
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
            is_no = noes_in(column, rows)
    is_no = blanks_of_matrix(column, rows, users, items) if is_no is None else is_no
    is_tested = any(each.column.position == column.position for each in account.plan.conditions)
    if is_no is not None and not is_tested:
        raise question_on(column, is_no, rows, to_use="--weight none")
    account.notes.append(note)
    return None, "ignored"
