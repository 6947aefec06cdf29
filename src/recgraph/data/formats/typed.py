"""Parquet files and DataFrames as a `Table`. They are cast to text, so that one set of rules reads all."""

import shutil
from typing import TYPE_CHECKING

from recgraph.data import limits
from recgraph.data.formats.documents import cell_text
from recgraph.data.formats.table import HEAD_ROWS, Body, Table
from recgraph.data.sources.archives import File
from recgraph.data.workspace import Workspace, sql_path
from recgraph.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame, Series


def parquet_table(file: File, workspace: Workspace) -> Table:
    copy = shutil.copyfile(file.path, workspace.new_file())
    relation = f"read_parquet({sql_path(copy)}, hive_partitioning = false)"
    header = tuple(name for name, *_ in workspace.rows(f"DESCRIBE FROM {relation}"))
    return _table(file.name, "Parquet", header, relation, workspace)


def frame_table(frame: "DataFrame", workspace: Workspace) -> Table:
    from pandas import DataFrame

    if not isinstance(frame, DataFrame):
        raise InputError(f"The data is a {type(frame).__name__}. Give a path, a name or a pandas DataFrame.")
    if frame.empty:
        raise InputError("The DataFrame is empty. It needs a row for each event, with a user and an item.")
    levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    columns = {f"c{position}": _scannable(column) for position, (_, column) in enumerate(frame.items())}
    workspace.database.register("frame", DataFrame(columns, copy=False))
    unnamed = all(isinstance(label, int) for label in frame.columns)
    header = None if unnamed else tuple(map(str, frame.columns))
    return _table("the DataFrame", "DataFrame", header, "frame", workspace)


def _scannable(column: "Series") -> "Series":
    """DuckDB reads numbers and times as they are, but guesses the type of objects from a few of them."""
    column = column.reset_index(drop=True)
    if hasattr(column, "sparse"):
        column = column.astype(column.to_numpy().dtype)
    if column.dtype.kind in "iuM" or column.dtype in ("float32", "float64"):
        return column
    return column.astype(object).map(cell_text, na_action="ignore").astype(object).where(column.notna(), "")


def _table(
    name: str, described: str, header: tuple[str, ...] | None, relation: str, workspace: Workspace
) -> Table:
    workspace.run("SET TimeZone = 'UTC'")
    types = [kind for _, kind, *_ in workspace.rows(f"DESCRIBE FROM {relation}")]
    [(count,)] = workspace.rows(f"SELECT count(*) FROM {relation}")
    if count > limits.MAX_ROWS:
        raise InputError(
            f"{name} has more rows than the limit of {limits.MAX_ROWS:,}. Take a sample of users."
        )
    # Columns go by position, so that no name of the user's enters a query.
    cells = [f"coalesce({_as_text(f'#{at + 1}', kind)}, '') AS c{at}" for at, kind in enumerate(types)]
    query = f"SELECT {', '.join(cells)}, '' AS c{len(types)} FROM {relation}"
    head = [row[:-1] for row in workspace.rows(f"{query} LIMIT {HEAD_ROWS}")]
    return Table(name, described, header, len(types), head, lambda _: Body(query, [range(1, count + 1)]))


def _as_text(column: str, kind: str) -> str:
    if kind in ("FLOAT", "DOUBLE"):
        text = f"CASE WHEN NOT isnan({column}) THEN {column}::VARCHAR END"
        # From 2²⁴ on, a float32 skips whole numbers. Written with an exponent, such an id is refused.
        is_rounded = f"isfinite({column}) AND abs({column}) >= {2**24}"
        return (
            f"CASE WHEN {is_rounded} THEN printf('%.9E', {column}) ELSE {text} END"
            if kind == "FLOAT"
            else text
        )
    if kind == "BLOB":
        return f"decode({column})"
    return f"{column}::VARCHAR"
