"""Delimited text as a `Table`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.header import Top, find_top, is_data
from recgraph.data.formats.layouts import Layout, find_layout, pairs_in, refuse_netflix_layout
from recgraph.data.formats.parsing import rows_body, text_body
from recgraph.data.formats.separators import SEPARATORS, csv_rows, find_separator, first_rows
from recgraph.data.formats.table import HEAD_ROWS, Body, Table, as_headings
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError
from recgraph.text import quoted

_KONECT = re.compile(r"%\s*(sym|asym|bip)\b")
_MATRIX_MARKET = re.compile(r"%%?MatrixMarket\b", re.IGNORECASE)


def delimited_table(text: TextFile, layout: Layout, typed_names: Collection[str]) -> Table:
    """Return the text as a table. With no `layout`, its content says whether it is adjacency lists."""
    largest_part = replace(text, file=replace(text.file, parts=()))
    lines = list(islice(largest_part.lines(), HEAD_ROWS))
    first_line = next(filter(str.strip, lines), "")
    refuse_netflix_layout(text.name, first_line)
    if _MATRIX_MARKET.match(first_line):
        return _matrix_market_table(text, lines, first_line.lower().split())
    separator = find_separator(lines)
    top = find_top(first_rows(lines, separator), typed_names)
    if top.header and top.first_line > 1:
        _require_one_header(text, top.first_line - 1, lines[top.first_line - 2])
    if _KONECT.match(first_line):
        return replace(_table(text, separator, top), konect=frozenset(first_line[1:].split()))
    if (layout or find_layout(text, separator, top)) == "lists":
        return _lists_table(text, separator, top)
    return _table(text, separator, top)


def _require_one_header(text: TextFile, line: int, header: str) -> None:
    for part in text.file.parts:
        found = next(replace(text, file=part).lines(line), "")
        if found.strip() != header.strip():
            raise InputError(
                f"{part.name} brings a second header into {text.name}: {quoted(found)}, beside "
                f"{quoted(header)}. Give all the files the same columns, or name one of them."
            )


def _table(text: TextFile, separator: str, top: Top) -> Table:
    body = partial(text_body, text, separator, top.first_line, top.width)
    return top.table(text.name, f"{SEPARATORS[separator]}-separated text", body)


def _lists_table(text: TextFile, separator: str, top: Top) -> Table:
    def body(workspace: Workspace) -> Body:
        # DuckDB would need a column for each item of the busiest user.
        lists = csv_rows(text.lines(top.first_line), separator, top.first_line, text.name)
        return rows_body(pairs_in(lists), 2, workspace)

    head = [pair for _, pair in islice(pairs_in(top.rows), HEAD_ROWS)]
    return Table(
        text.name, "adjacency lists", None, 2, head, body, is_lists=True, left_out=as_headings(*top.headings)
    )


def _matrix_market_table(text: TextFile, lines: Sequence[str], banner: Sequence[str]) -> Table:
    """Return the entries of a sparse matrix. The line above them gives its size, and looks like one."""
    if "coordinate" not in banner:
        raise InputError(f"{text.name} is a dense matrix. Save it as a sparse one, in the coordinate format.")
    rows = [(line, row) for line, row in first_rows(lines, " ") if is_data(row)]
    if len(rows) < 2:
        raise InputError(f"{text.name} has a header but no rows. Export it again.")
    (size_line, _), (_, first_entry) = rows[:2]
    table = _table(text, " ", Top(None, len(first_entry), size_line + 1, rows[1:], headings=(size_line,)))
    one_sided = frozenset(["sym"] if "symmetric" in banner else [])
    return replace(table, format="Matrix Market", konect=one_sided)
