"""Tables whose values have types, which are Parquet files and DataFrames, as text.

One set of rules then reads every format. Columns that are not used are never read whole.
"""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from recgraph.data.formats.table import HEAD_ROWS, PROSE_LENGTH, Body, Table
from recgraph.data.sources.archives import File
from recgraph.data.spelling.numerals import EXACT_BELOW
from recgraph.data.workspace import Workspace, sql_path
from recgraph.errors import InputError

if TYPE_CHECKING:
    from duckdb.sqltypes import DuckDBPyType
    from pandas import DataFrame, Series

# From some size on, a type of number skips whole numbers. Such a value is written with an exponent: as a time
# or a weight it is still read, and as an id it is refused, since several ids may have become one.
ROUNDED_FLOAT = 2**24
ROUNDED_IN_WORKBOOK = 10**15  # spreadsheets keep 15 digits
WITH_EXPONENT = "%.14E"
PAGE_HEADER_BYTES = 1_000  # a generous allowance, or a file of a few rows would seem bulky
UNREAD_SAMPLE = f"repeat('?', {PROSE_LENGTH})"


def cell_text(value: object, rounded_from: int = EXACT_BELOW) -> str:
    """Return a value of JSON, a workbook or a DataFrame as text."""
    if value is None:
        return ""
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, float):
        # A spreadsheet keeps the id 7 as 7.0.
        return WITH_EXPONENT % value if abs(value) >= rounded_from else str(value).removesuffix(".0")
    return str(value)


def parquet_table(file: File, workspace: Workspace) -> Table:
    """Return the file, with any further parts, as a table."""
    paths = ", ".join(sql_path(_alias(part.path, workspace)) for part in file.parts or [file])
    may_differ = not file.is_in_numbered_parts  # Spark's later parts may have more columns
    relation = f"read_parquet([{paths}], hive_partitioning = false, union_by_name = {may_differ})"
    # Even the first rows of a column of pages or pictures may be huge.
    bulky = workspace.run(f"""
        SELECT replace(path_in_schema, ', ', '.') FROM parquet_metadata([{paths}]) GROUP BY ALL
        HAVING sum(total_uncompressed_size - {PAGE_HEADER_BYTES}) > {PROSE_LENGTH} * sum(num_values)""")
    return _table_of(relation, file.name, "Parquet", workspace, [label for (label,) in bulky])


def frame_table(frame: "DataFrame", workspace: Workspace) -> Table:
    """Return the DataFrame as a table, in which the named levels of its index are columns."""
    from pandas import DataFrame

    if frame.empty:
        raise InputError("The DataFrame is empty. It needs a row for each event, with a user and an item.")
    if levels := [level for level in frame.index.names if level is not None and level not in frame.columns]:
        frame = frame.reset_index(levels)
    # Columns go by position, so that no name of the user's enters a query.
    columns = {f"column{position}": _scannable(column) for position, (_, column) in enumerate(frame.items())}
    workspace.database.register("frame", DataFrame(columns, copy=False))
    is_unnamed = all(isinstance(label, int) for label in frame.columns)
    header = None if is_unnamed else tuple(map(str, frame.columns))
    return replace(_table_of("frame", "the DataFrame", "DataFrame", workspace, []), header=header)


def _table_of(relation: str, name: str, described: str, workspace: Workspace, bulky: list[str]) -> Table:
    """Return a relation of DuckDB's as a table. Its `bulky` columns are sampled as long text, unread."""
    workspace.run("SET TimeZone = 'UTC'")
    columns = workspace.database.sql(f"FROM {relation}")
    fields = [
        field
        for position, (label, kind) in enumerate(zip(columns.columns, columns.types, strict=True), 1)
        for field in _fields_of(label, f"#{position}", kind)
    ]
    header, texts = zip(*fields, strict=True)
    [(count,)] = workspace.run(f"SELECT count(*) FROM {relation}")
    cells = ", ".join(f"{text} AS c{position}" for position, text in enumerate([*texts, "''"]))
    body = Body(f"SELECT {cells} FROM {relation}", range(1, count + 1))
    samples = [UNREAD_SAMPLE if label in bulky else f"left({text}, {PROSE_LENGTH})" for label, text in fields]
    head = workspace.run(f"SELECT {', '.join(samples)} FROM {relation} LIMIT {HEAD_ROWS}")
    return Table(name, described, header, len(header), head, lambda _: body, is_typed=True)


def _alias(path: Path, workspace: Workspace) -> Path:
    """Return a name of our own for the file, since DuckDB would read the user's as a pattern."""
    alias = workspace.new_file()
    try:
        alias.symlink_to(path.resolve())
    except OSError:  # Windows lets few users make links
        shutil.copyfile(path, alias)
    return alias


def _fields_of(name: str, column: str, kind: "DuckDBPyType") -> Iterator[tuple[str, str]]:
    """Yield the name of the column, or of each field of a struct, with SQL for its text."""
    if kind.id != "struct":
        yield name, _cell_text_sql(column, str(kind))
        return
    children = cast("list[tuple[str, DuckDBPyType]]", kind.children)
    for position, (inner_name, inner_kind) in enumerate(children, 1):
        yield from _fields_of(f"{name}.{inner_name}", f"struct_extract_at({column}, {position})", inner_kind)


def _cell_text_sql(column: str, kind: str) -> str:
    """Return SQL for a column of this DuckDB type as text, in which a gap is ''."""
    if kind in ("FLOAT", "DOUBLE"):
        rounded_from = ROUNDED_FLOAT if kind == "FLOAT" else EXACT_BELOW
        text = f"""CASE
            WHEN isnan({column}) THEN NULL
            WHEN abs({column}) >= {rounded_from} THEN printf('{WITH_EXPONENT}', {column})
            ELSE {column}::VARCHAR END"""
    elif kind == "BLOB":  # old writers store text so, and some databases their ids
        text = f"coalesce(try(decode({column})), hex({column}))"
    else:
        text = f"{column}::VARCHAR"
    return f"coalesce({text}, '')"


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
