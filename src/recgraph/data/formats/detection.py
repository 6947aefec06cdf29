"""Telling a file's format from its content, and opening it as a `Table`."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from recgraph.data import limits
from recgraph.data.formats.decoding import TextFile, as_text
from recgraph.data.formats.delimited import Layout, delimited_table
from recgraph.data.formats.documents import START_OF_JSON, json_table, workbook_table
from recgraph.data.formats.header import without_column_numbers
from recgraph.data.formats.table import Table, filled_cells
from recgraph.data.formats.typed import frame_table, parquet_table
from recgraph.data.sources.archives import ZIP, File, unpack
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import counted, first_few, one_line, quoted, shortened

if TYPE_CHECKING:
    from pandas import DataFrame

PARQUET = b"PAR1"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# What is not read, by how it starts: what it is, and the way out.
UNREAD_FORMATS = {
    r"SQLite format 3\x00": "an SQLite database, which recgraph does not read. Export the log's table, "
    "as with: sqlite3 -header -csv FILE 'SELECT * FROM events' > log.csv",
    r"ARROW1|\x93NUMPY": "a Feather file or a NumPy array. Save it as Parquet or CSV.",
    r"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a": "packed with Zstandard, 7-Zip or RAR. Unpack it first.",
    r"\x89PNG|\xff\xd8\xff|GIF8|%PDF": "a binary file that holds a picture or a PDF, not a table.",
    r"(?i)\s*<(!doctype|!--|html|head|body|\?xml)": "an HTML or XML page, not a table. If it was downloaded, "
    "the server may have sent an error or a log-in page: download it again.",
    r'\s*"?\d+:"?[,; \t]*\n': "in the layout of the Netflix Prize, where a line such as 1: names an item, "
    "and the lines below it are its users. Write the item on each of those lines instead.",
    r"(?i)\s*%%?MatrixMarket(?!.*coordinate)": "a dense matrix. Save it in the coordinate format.",
    r"version https://git-lfs": "a Git LFS pointer, not the data. Run `git lfs pull`.",
}
_NEVER_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a]")


@contextmanager
def opened(
    data: "Path | File | DataFrame",
    workspace: Workspace,
    layout: Layout,
    typed_names: Collection[str] = (),
    encoding: str | None = None,
) -> Iterator[Table]:
    """Yield the data as a table, and name it in any error of the system or of DuckDB while it is read.

    `typed_names` are columns that the user named, which mark its header.
    """
    name = one_line(data.name) if isinstance(data, Path | File) else "the DataFrame"
    try:
        if isinstance(data, Path | File):
            file = unpack(data, workspace) if isinstance(data, Path) else data
            yield replace(_file_table(file, workspace, layout, typed_names, encoding), twin=file.twin)
        else:
            yield _checked(frame_table(data, workspace))
    except OSError as error:
        raise InputError(
            f"Cannot read {name}: {one_line(error.strerror or error)}. "
            "Check its permissions, and that the temporary folder (TMPDIR) has room for a copy."
        ) from error
    except duckdb.OutOfMemoryException as error:
        raise InputError(f"There is too little memory to read {name}. Take a sample of users.") from error
    except duckdb.Error as error:
        raise InputError(
            f"{name} is damaged or cut off ({shortened(error, 80)}). Export it again."
        ) from error


def _file_table(
    file: File, workspace: Workspace, layout: Layout, typed_names: Collection[str], encoding: str | None
) -> Table:
    start = file.start()
    _refuse_unread_format(file.name, start.decode("latin-1"))
    if start.startswith(PARQUET):
        table = parquet_table(file, workspace)
    elif start.startswith((*ZIP, OLD_EXCEL)):
        table = workbook_table(file, typed_names)
    else:
        table = _text_table(as_text(file, encoding), layout, typed_names)
    if file.is_in_numbered_parts and not _checked(table).header:
        raise InputError(
            f"{file.name} holds several files that could be the log: "
            f"{first_few(part.name for part in file.parts)}. Name one of them or, if they make up one table, "
            "give them all the same header."
        )
    return _checked(table if file.parts else without_column_numbers(_checked(table), workspace))


def _checked(table: Table) -> Table:
    """Return the table, unless it has no rows, one column or too many."""
    if not any(map(filled_cells, table.head)):
        problem = "has a header but no rows" if table.header or table.headings else "is empty"
        raise InputError(f"{table.name} {problem}. Export it again.")
    if table.width < 2:
        first = table.header[0] if table.header else "".join(table.columns[0].sample(1))
        raise InputError(
            f"{table.name} has one column, starting with {quoted(first)}. It needs at least two, "
            "separated by commas, semicolons, tabs, pipes, spaces or '::'."
        )
    if table.width > limits.MAX_COLUMNS:
        raise InputError(
            f"{table.name} has {counted(table.width, 'column')}, and the limit is {limits.MAX_COLUMNS:,}. "
            "A log has a row for each event, not a column for each item."
        )
    return table


def _text_table(text: TextFile, layout: Layout, typed_names: Collection[str]) -> Table:
    start = text.read(4096)
    _refuse_unread_format(text.name, start)  # again, since an encoding may have hidden it
    if len(_NEVER_IN_TEXT.findall(start)) > 10 + len(start) / 50:
        raise InputError(
            f"{text.name} is not a table: it is a binary file, or text in an encoding that --encoding must "
            "name. Give delimited text, Parquet, JSON Lines or an Excel workbook."
        )
    table = json_table(text) if START_OF_JSON.match(start) else delimited_table(text, layout, typed_names)
    remark = "" if text.encoding == "utf-8" else f", as {text.encoding}, which --encoding can change"
    return replace(table, encoding_remark=remark)


def _refuse_unread_format(name: str, start: str) -> None:
    for pattern, description in UNREAD_FORMATS.items():
        if re.match(pattern, start):
            raise InputError(f"{name} is {description}")
