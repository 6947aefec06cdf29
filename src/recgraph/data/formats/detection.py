"""Telling a file's format from its content."""

import re
from collections.abc import Collection
from functools import partial

from recgraph.data import limits
from recgraph.data.formats.decoding import blocks_of, encoding_of, not_text
from recgraph.data.formats.delimited import Layout, delimited_table
from recgraph.data.formats.documents import json_table, workbook_table
from recgraph.data.formats.table import Table
from recgraph.data.formats.typed import parquet_table
from recgraph.data.sources.archives import ZIP, File
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import counted, quoted

PARQUET = b"PAR1"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
PICTURES_AND_PAPERS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF")
_JSON = re.compile(r'((```|#|//).*\n)*\s*(\{\s*["\'}]|\[\s*[{\[\]])')
_MARKUP = re.compile(r"\s*<(!doctype|!--|html|head|body|\?xml)", re.IGNORECASE)
_NEVER_IN_TEXT = re.compile(r"[\x00-\x08\x0e-\x1a]")
_LFS_POINTER = "version https://git-lfs"


def open_table(file: File, workspace: Workspace, layout: Layout, typed_names: Collection[str] = ()) -> Table:
    start = file.start()
    if start.startswith(PARQUET):
        table = parquet_table(file, workspace)
    elif start.startswith((*ZIP, OLD_EXCEL)):
        table = workbook_table(file, typed_names)
    elif start.startswith(PICTURES_AND_PAPERS):
        raise not_text(file)
    else:
        table = _text_table(file, layout, typed_names)
    return checked(table)


def checked(table: Table) -> Table:
    if not any(cell.strip() for row in table.head for cell in row):
        problem = "has a header but no rows" if table.header else "is empty"
        raise InputError(f"{table.name} {problem}. Export it again.")
    if table.width < 2:
        first = table.header[0] if table.header else next(iter(table.sample(0)), "")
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


def _text_table(file: File, layout: Layout, typed_names: Collection[str]) -> Table:
    encoding = encoding_of(file)
    with file.path.open(encoding=encoding, errors="replace") as stream:
        start = stream.read(4096).lstrip("\ufeff")
    if len(_NEVER_IN_TEXT.findall(start)) > 10 + len(start) / 50:
        raise not_text(file)
    if _MARKUP.match(start):
        raise InputError(
            f"{file.name} is an HTML or XML page, not a table. If it was downloaded, the server may have "
            "sent an error or a log-in page: download it again."
        )
    if start.startswith(_LFS_POINTER):
        raise InputError(f"{file.name} is a Git LFS pointer, not the data. Run `git lfs pull`.")
    if _JSON.match(start):
        return json_table(file, encoding)
    return delimited_table(file.name, partial(blocks_of, file, encoding), layout, typed_names)
