"""Lists from another recommender, in the numbering of the log that they were made for."""

from dataclasses import dataclass, field

import numpy as np

from recgraph.data.cleaning.pairs import read_pairs
from recgraph.data.cleaning.values import read_numbers
from recgraph.data.columns.cells import load_cells
from recgraph.data.columns.choosing import SIDES, Columns, UnclearColumnsError, choose_columns
from recgraph.data.columns.ids import EMPTY, numbers_among
from recgraph.data.formats.detection import opened
from recgraph.data.formats.table import Table
from recgraph.data.interactions import Interactions
from recgraph.data.sources.locating import existing_file
from recgraph.data.spelling.numerals import is_number
from recgraph.data.workspace import open_workspace
from recgraph.errors import InputError
from recgraph.settings import InMemory
from recgraph.stats.arrays import Bools, Floats, Ints
from recgraph.text import first_few

HEADER_FIX = "Give it the header user,item,rank or user,item,score."


@dataclass(frozen=True)
class OutsideRows:
    users: Ints  # int32; -1 for an id that the log does not have
    items: Ints
    order: Floats  # lower is better
    left_out: dict[str, int] = field(default_factory=dict)

    @property
    def is_known(self) -> Bools:
        """Whether each row names both a user and an item of the log."""
        return (self.users >= 0) & (self.items >= 0)


def read_lists(path: str, log: Interactions, encoding: str | None = None) -> OutsideRows:
    """Read rows of a user, an item, and a rank or a score. With neither, the rows' order is the ranking."""
    data = path.value if isinstance(path, InMemory) else existing_file(path, "--recs")
    with open_workspace() as workspace, opened(data, workspace, "table", encoding=encoding) as table:
        columns = _columns_of(table)
        cells = load_cells(table, workspace, list(columns.values()))
        rows, users, items = read_pairs(cells, columns)
        rows.leave_out("no_user", users.rows_with(EMPTY.__contains__), columns["user"])
        rows.leave_out("no_item", items.rows_with(EMPTY.__contains__), columns["item"])
        role = next((role for role in columns if role not in SIDES), None)
        values = read_numbers(rows, columns[role]) if role else np.arange(cells.count, dtype=np.float64)
        rows.leave_out("no_order", np.isnan(values), columns[role] if role else None)
        rows.require_enough()
    users, items, values = users.only(rows.kept), items.only(rows.kept), values[rows.kept]
    are_scores = role == "score" or (role == "unnamed" and _are_scores(values, users.codes, table.name))
    return OutsideRows(
        users=numbers_among(users.texts, log.user_ids.tolist())[users.codes],
        items=numbers_among(items.texts, log.item_ids.tolist())[items.codes],
        order=-values if are_scores else values,
        left_out={reason: gone.count for reason, gone in rows.left_out.items()},
    )


def _columns_of(table: Table) -> Columns:
    """Find the user, the item, and a "rank", a "score" or else the one "unnamed" column of numbers."""
    if not table.header and table.width > 3:
        raise InputError(f"{table.name} has {table.width} columns and no header. {HEADER_FIX}")
    try:
        columns = choose_columns(table, {}, (*SIDES, "rank"))
        if "rank" not in columns:
            columns = choose_columns(table, {}, (*SIDES, "score"))
    except UnclearColumnsError as error:
        raise InputError(f"{error.cause} {HEADER_FIX}") from error
    if len(columns) > len(SIDES):
        return columns
    # A column with no name under a header is pandas' index.
    free = [column for column in table.besides(columns.values()) if column.label or not table.header]
    numeric = [column for column in free if any(map(is_number, column.sample(1)))]
    if len(numeric) > 1:
        names = first_few(column.name for column in numeric)
        raise InputError(
            f"{table.name} has several columns that could order its lists: {names}. {HEADER_FIX}"
        )
    return columns | {"unnamed": numeric[0]} if numeric else columns


def _are_scores(values: Floats, users: Ints, name: str) -> bool:
    """Tell scores, which fall down a user's rows, from ranks, which are whole and rise. Refuse all else."""
    order = np.argsort(users, kind="stable")
    steps = np.diff(values[order])[np.diff(users[order]) == 0]
    if np.all(steps <= 0):
        return True
    if np.all(steps >= 0) and not np.any(values % 1):
        return False
    raise InputError(f"It is unclear whether high or low numbers are better in {name}. {HEADER_FIX}")
