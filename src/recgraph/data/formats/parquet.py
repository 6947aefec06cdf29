"""Parquet as a `Table`. Columns that are not used are never read whole."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from recgraph.data import limits
from recgraph.data.formats.table import HEAD_ROWS, PROSE_LENGTH, Table
from recgraph.data.formats.typed import cell_text_sql, typed_body
from recgraph.data.sources.archives import File
from recgraph.data.workspace import Workspace, sql_path

if TYPE_CHECKING:
    from duckdb.sqltypes import DuckDBPyType

PAGE_HEADER_BYTES = 1_000  # a generous allowance, or a file of a few rows would seem bulky
UNREAD_SAMPLE = f"repeat('?', {PROSE_LENGTH})"  # long text, as the column's own would be


@dataclass(frozen=True)
class _Field:
    name: str
    text_sql: str


def parquet_table(file: File, workspace: Workspace) -> Table:
    """Return the file, with any further parts, as a table."""
    paths = ", ".join(sql_path(_alias(part.path, workspace)) for part in file.parts or [file])
    may_differ = not file.is_in_numbered_parts  # Spark's later parts may have more columns
    relation = f"read_parquet([{paths}], hive_partitioning = false, union_by_name = {may_differ})"
    workspace.run("SET TimeZone = 'UTC'")
    columns = workspace.database.sql(f"FROM {relation}")
    fields = [
        field
        for position, (name, kind) in enumerate(zip(columns.columns, columns.types, strict=True), 1)
        for field in _fields_of(name, f"#{position}", kind)
    ]
    [(count,)] = workspace.rows(f"SELECT count(*) FROM {relation}")
    limits.check_rows(count, file.name)
    body = typed_body(relation, [field.text_sql for field in fields], count)

    bulky = _bulky_columns(paths, workspace)
    samples = [
        UNREAD_SAMPLE if field.name in bulky else f"left({field.text_sql}, {PROSE_LENGTH})"
        for field in fields
    ]
    head = workspace.rows(f"SELECT {', '.join(samples)} FROM {relation} LIMIT {HEAD_ROWS}")
    header = tuple(field.name for field in fields)
    return Table(file.name, "Parquet", header, len(header), head, lambda _: body, is_typed=True)


def _fields_of(name: str, column: str, kind: "DuckDBPyType") -> Iterator[_Field]:
    """Yield the column, or each field of a struct. They go by position, so that no name enters a query."""
    if kind.id != "struct":
        yield _Field(name, cell_text_sql(column, str(kind)))
        return
    children = cast("list[tuple[str, DuckDBPyType]]", kind.children)
    for position, (inner_name, inner_kind) in enumerate(children, 1):
        yield from _fields_of(f"{name}.{inner_name}", f"struct_extract_at({column}, {position})", inner_kind)


def _bulky_columns(paths: str, workspace: Workspace) -> set[str]:
    """Return the names of columns whose cells are prose on average. Even their first rows may be huge."""
    found = workspace.rows(f"""
        SELECT replace(path_in_schema, ', ', '.') FROM parquet_metadata([{paths}])
        GROUP BY ALL
        HAVING sum(total_uncompressed_size - {PAGE_HEADER_BYTES}) > {PROSE_LENGTH} * sum(num_values)""")
    return {name for (name,) in found}


def _alias(path: Path, workspace: Workspace) -> Path:
    """Return a name of our own for the file, since DuckDB would read the user's as a pattern."""
    alias = workspace.new_file()
    try:
        alias.symlink_to(path.resolve())
    except OSError:  # Windows lets few users make links
        shutil.copyfile(path, alias)
    return alias
