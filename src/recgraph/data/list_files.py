"""Lists from another recommender, in the numbering of the log that they were made for."""

from dataclasses import dataclass, field

import numpy as np

from recgraph.data.cleaning.events import read_pairs
from recgraph.data.cleaning.values import read_numbers
from recgraph.data.columns.ids import numbers_among
from recgraph.data.columns.roles import (
    BY_POSITION,
    SIDES,
    Column,
    Columns,
    UnclearColumnsError,
    choose_columns,
)
from recgraph.data.formats.detection import open_table
from recgraph.data.formats.table import Table
from recgraph.data.interactions import Interactions
from recgraph.data.sources.archives import unpack
from recgraph.data.sources.locating import existing_file
from recgraph.data.spelling.numerals import is_number
from recgraph.data.workspace import blamed_on, open_workspace
from recgraph.errors import InputError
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


def read_lists(path: str, log: Interactions) -> OutsideRows:
    """Rows of a user, an item, and a rank or a score. With neither, the file's order is the ranking."""
    file = existing_file(path, "--recs")
    with open_workspace() as workspace, blamed_on(file.name):
        table = open_table(unpack(file, workspace)[0], workspace, "table")
        columns = _columns_of(table)
        rows, users, items = read_pairs(table, columns, workspace)
        role = next((role for role in columns if role not in SIDES), None)
        values = read_numbers(rows, role) if role else np.arange(rows.cells.count, dtype=np.float64)
        rows.leave_out("no_order", np.isnan(values), role)
        rows.require_majority()
    users, items, values = users.only(rows.kept), items.only(rows.kept), values[rows.kept]
    are_scores = role == "score" or (role == "unnamed" and _are_scores(values, users.codes, table.name))
    return OutsideRows(
        users=numbers_among(users.texts, log.user_ids.tolist())[users.codes],
        items=numbers_among(items.texts, log.item_ids.tolist())[items.codes],
        order=-values if are_scores else values,
        left_out={reason: gone.count for reason, gone in rows.left_out.items()},
    )


def _columns_of(table: Table) -> Columns:
    if not table.header and table.width > 3:
        raise InputError(f"{table.name} has {table.width} columns and no header. {HEADER_FIX}")
    try:
        columns = choose_columns(table, {}, (*SIDES, "rank"))
        if "rank" not in columns:
            columns = choose_columns(table, {}, (*SIDES, "score"))
    except UnclearColumnsError as error:
        raise InputError(f"{error.cause} {HEADER_FIX}") from error
    taken = [column.position for column in columns.values()]
    rest = [at for at in range(table.width) if at not in taken and table.sample(at)]
    rest = [at for at in rest if not table.header or table.header[at]]
    numeric = [at for at in rest if is_number(table.sample(at)[0])] if len(columns) == 2 else []
    if len(numeric) > 1:
        names = first_few(map(table.column_name, numeric))
        raise InputError(
            f"{table.name} has several columns that could order its lists: {names}. {HEADER_FIX}"
        )
    if numeric:
        columns["unnamed"] = Column(numeric[0], table.column_name(numeric[0]), BY_POSITION)
    return columns


def _are_scores(values: Floats, users: Ints, name: str) -> bool:
    """Ranks are whole numbers that rise down a user's rows. Scores fall. Anything else may be either."""
    order = np.argsort(users, kind="stable")
    steps = np.diff(values[order])[np.diff(users[order]) == 0]
    if np.all(steps <= 0):
        return True
    if np.all(steps >= 0) and not np.any(values % 1):
        return False
    raise InputError(f"It is unclear whether high or low numbers are better in {name}. {HEADER_FIX}")
