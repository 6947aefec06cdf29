"""Delimited text as a `Table`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from recgraph.data.formats.decoding import TextFile
from recgraph.data.formats.header import Top, find_top, is_data
from recgraph.data.formats.layouts import Layout, find_layout, pairs_in, refuse_netflix_layout
from recgraph.data.formats.quoting import blocks_to_cut, read_rows
from recgraph.data.formats.separators import SEPARATORS, find_separator
from recgraph.data.formats.staging import stage_lines, stage_rows
from recgraph.data.formats.table import HEAD_ROWS, Body, NumberedRow, Table, as_headings
from recgraph.data.workspace import Workspace
from recgraph.errors import InputError

_KONECT = re.compile(r"%\s*(sym|asym|bip)\b")
_MATRIX_MARKET = re.compile(r"%%?MatrixMarket\b", re.IGNORECASE)


class _HasQuotesError(Exception):
    """The text cannot simply be cut at every separator."""


def delimited_table(text: TextFile, layout: Layout, typed_names: Collection[str]) -> Table:
    """Return the text as a table. With no `layout`, its content says whether it is adjacency lists."""
    lines = list(islice(text.lines(), HEAD_ROWS))
    first_line = next(filter(str.strip, lines), "")
    refuse_netflix_layout(text.name, first_line)
    if _MATRIX_MARKET.match(first_line):
        return _matrix_market_table(text, first_line.lower().split())
    separator = find_separator(text, lines)
    top = find_top(_first_rows(text, separator), typed_names)
    if _KONECT.match(first_line):
        return replace(_table(text, separator, top), konect=frozenset(first_line[1:].split()))
    if (layout or find_layout(text, separator, top)) == "lists":
        return _lists_table(text, separator, top)
    return _table(text, separator, top)


def _first_rows(text: TextFile, separator: str) -> list[NumberedRow]:
    return read_rows(text, separator, lambda rows: list(islice(rows, HEAD_ROWS)))


def _table(text: TextFile, separator: str, top: Top) -> Table:
    def body(workspace: Workspace) -> Body:
        copy = workspace.new_file()
        try:  # DuckDB cuts several times faster than the csv module
            blocks = _without_quotes(blocks_to_cut(text, separator, top.first_line))
            return stage_lines(blocks, top.first_line, separator, top.width, copy)
        except _HasQuotesError:
            return read_rows(text, separator, lambda rows: stage_rows(rows, top.width, copy), top.first_line)

    return top.table(text.name, f"{SEPARATORS[separator]}-separated text", body)


def _without_quotes(blocks: Iterable[str]) -> Iterator[str]:
    for block in blocks:
        if '"' in block:
            raise _HasQuotesError
        yield block


def _lists_table(text: TextFile, separator: str, top: Top) -> Table:
    def body(workspace: Workspace) -> Body:
        copy = workspace.new_file()
        return read_rows(text, separator, lambda rows: stage_rows(pairs_in(rows), 2, copy), top.first_line)

    head = [pair for _, pair in islice(pairs_in(top.rows), HEAD_ROWS)]
    return Table(
        text.name, "adjacency lists", None, 2, head, body, is_lists=True, left_out=as_headings(*top.headings)
    )


def _matrix_market_table(text: TextFile, banner: Sequence[str]) -> Table:
    """Return the entries of a sparse matrix. The line above them gives its size, and looks like one."""
    if "coordinate" not in banner:
        raise InputError(f"{text.name} is a dense matrix. Save it as a sparse one, in the coordinate format.")
    rows = [(line, row) for line, row in _first_rows(text, " ") if is_data(row)]
    if len(rows) < 2:
        raise InputError(f"{text.name} has a header but no rows. Export it again.")
    (size_line, _), (_, first_entry) = rows[:2]
    table = _table(text, " ", Top(None, len(first_entry), size_line + 1, rows[1:], headings=(size_line,)))
    one_sided = frozenset(["sym"] if "symmetric" in banner else [])
    return replace(table, format="Matrix Market", konect=one_sided)
