"""Values that have a type, as text, so that one set of rules reads every format."""

from collections.abc import Sequence

from recgraph.data.formats.table import Body

# From here on, a type of number skips whole numbers. Such a value is written with an exponent: as a time or
# a weight it is still read, and as an id it is refused, since several ids may have become one.
ROUNDED_DOUBLE = 2**53
ROUNDED_FLOAT = 2**24
ROUNDED_IN_WORKBOOK = 10**15  # spreadsheets keep 15 digits
WITH_EXPONENT = "%.14E"


def cell_text(value: object, rounded_from: int = ROUNDED_DOUBLE) -> str:
    """Return a value of JSON, a workbook or a DataFrame as text."""
    if value is None:
        return ""
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    if isinstance(value, float):
        # A spreadsheet keeps the id 7 as 7.0.
        return WITH_EXPONENT % value if abs(value) >= rounded_from else str(value).removesuffix(".0")
    return str(value)


def cell_text_sql(column: str, kind: str) -> str:
    """Return SQL for a column of this DuckDB type as text, in which a gap is ''."""
    if kind in ("FLOAT", "DOUBLE"):
        rounded_from = ROUNDED_FLOAT if kind == "FLOAT" else ROUNDED_DOUBLE
        text = f"""CASE
            WHEN isnan({column}) THEN NULL
            WHEN abs({column}) >= {rounded_from} THEN printf('{WITH_EXPONENT}', {column})
            ELSE {column}::VARCHAR END"""
    elif kind == "BLOB":  # old writers store text so, and some databases their ids
        text = f"coalesce(try(decode({column})), hex({column}))"
    else:
        text = f"{column}::VARCHAR"
    return f"coalesce({text}, '')"


def typed_body(relation: str, cells: Sequence[str], count: int) -> Body:
    """Return the body of a table that DuckDB reads itself. `cells` has SQL for the text of each column."""
    columns = ", ".join(f"{cell} AS c{position}" for position, cell in enumerate([*cells, "''"]))
    return Body(f"SELECT {columns} FROM {relation}", range(1, count + 1))
