"""A pandas DataFrame as a `Table`."""

from typing import TYPE_CHECKING

from recgraph.data import limits
from recgraph.data.formats.table import HEAD_ROWS, Table
from recgraph.data.formats.typed import cell_text, cell_text_sql, typed_body
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame, Series

NAME = "the DataFrame"


def frame_table(frame: "DataFrame", workspace: Workspace) -> Table:
    """Return the DataFrame as a table, in which the named levels of its index are columns."""
    from pandas import DataFrame

    if frame.empty:
        raise InputError("The DataFrame is empty. It needs a row for each event, with a user and an item.")
    limits.check_rows(len(frame), NAME)
    levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    if levels:
        frame = frame.reset_index(levels)
    # Columns go by position, so that no name of the user's enters a query.
    columns = {f"column{position}": _scannable(column) for position, (_, column) in enumerate(frame.items())}
    workspace.database.register("frame", DataFrame(columns, copy=False))
    workspace.run("SET TimeZone = 'UTC'")
    cells = [cell_text_sql(name, kind) for name, kind, *_ in workspace.rows("DESCRIBE frame")]
    head = workspace.rows(f"SELECT {', '.join(cells)} FROM frame LIMIT {HEAD_ROWS}")
    body = typed_body("frame", cells, len(frame))
    is_unnamed = all(isinstance(label, int) for label in frame.columns)
    header = None if is_unnamed else tuple(map(str, frame.columns))
    return Table(NAME, "DataFrame", header, len(cells), head, lambda _: body, is_typed=True)


def _scannable(column: "Series") -> "Series":
    """Return the column as numbers, times or text. DuckDB would guess the type of objects from a few."""
    from pandas.api.types import infer_dtype

    column = column.reset_index(drop=True)
    if hasattr(column, "sparse"):
        column = column.astype(column.to_numpy().dtype)
    if column.dtype.kind in "iuM" or str(column.dtype).lower() in ("float32", "float64"):
        return column
    cells = column.astype(object)
    if infer_dtype(cells) != "string":
        cells = cells.map(cell_text, na_action="ignore").astype(object)
    return cells.where(column.notna(), "")
