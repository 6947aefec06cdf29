"""Delimited text: finding its separator, and making it a `Table`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Literal, TypeAlias

from recgraph.data.formats import adjacency
from recgraph.data.formats.decoding import lines_in
from recgraph.data.formats.header import COMMENT, find_top, usual_width
from recgraph.data.formats.splitter import SEPARATORS, delimited_runs, records_in
from recgraph.data.formats.table import HEAD_ROWS, UNIT_SEPARATOR, Body, Table, body_of, runs_of
from recgraph.data.spelling.numerals import is_number
from recgraph.data.spelling.vocabulary import is_name_of
from recgraph.data.workspace import Workspace

Layout: TypeAlias = Literal["table", "lists"] | None
Blocks: TypeAlias = Callable[[], Iterator[str]]  # each call reads the file from its start

SNIFFED_LINES = 200
_KONECT = re.compile(r"%\s*(sym|asym|bip)\b")


def delimited_table(name: str, blocks: Blocks, layout: Layout, typed_names: Collection[str]) -> Table:
    lines = list(islice(lines_in(blocks()), HEAD_ROWS))
    separator = _separator_of([line for line in lines if line.strip() and not COMMENT.match(line)])
    width, _ = usual_width([line.split(separator) for line in lines])
    top = find_top(list(islice(records_in(blocks(), separator, width), HEAD_ROWS)), typed_names)
    head = [row for _, row in top.rows]

    if layout is None and top.header is None and head:
        if separator == " " and adjacency.are_whole_numbers(lines):
            layout = "lists" if adjacency.numbers_are_lists(lines_in(blocks()), name) else "table"
        elif adjacency.may_be_lists(head):
            raise adjacency.unclear_layout(name)

    start = top.rows[0][0] if top.rows else len(lines) + 1
    rest = _from_line(blocks(), start)
    if layout == "lists":
        pairs = [pair for _, pair in islice(adjacency.pairs_in(top.rows), HEAD_ROWS)]
        runs = runs_of(adjacency.pairs_in(records_in(rest, separator, 0, start)))
        return Table(name, "adjacency lists", None, 2, pairs, partial(body_of, runs, 2), is_lists=True)

    def body(workspace: Workspace) -> Body:
        # Replacing "::" would be a fifth of the time spent reading MovieLens. With no quotes, it can stay.
        stays = separator == "::" and not any('"' in block for block in blocks())
        delimiter = separator if stays else UNIT_SEPARATOR
        return body_of(
            delimited_runs(rest, separator, top.width, start, delimiter), top.width, workspace, delimiter
        )

    described = f"{SEPARATORS[separator]}-separated text"
    konect = frozenset(lines[0][1:].split() if lines and _KONECT.match(lines[0]) else ())
    return Table(name, described, top.header, top.width, head, body, notes=top.notes, konect=konect)


def _separator_of(lines: Sequence[str]) -> str:
    """The one that cuts most lines into the same number of cells."""
    sample = "".join(f"{line}\n" for line in lines[:SNIFFED_LINES])
    rows = {
        separator: [row for _, row in records_in(iter([sample]), separator, 0)]
        for separator in SEPARATORS
        if separator in sample
    }
    shapes = {separator: usual_width(cut) for separator, cut in rows.items()}
    # Titles, dates and padding have spaces too, so spaces separate only numbers or what nothing else does.
    if " " in rows and "\t" not in rows and _are_numbers(rows[" "][1:]) and shapes[" "][0] > 1:
        return " "
    marks = [separator for separator, (width, _) in shapes.items() if width > 1 and separator != " "]
    if not marks:
        named = [separator for separator, cut in rows.items() if any(map(_names_both_sides, cut))]
        return next(iter(named or rows), ",") if named or " " not in rows else " "

    def merit(separator: str) -> tuple[bool, float, bool, int]:
        width, share = shapes[separator]
        never_in_values = separator in ("::", "\t", ";")
        return any(map(_names_both_sides, rows[separator][:30])), min(share, 0.9), never_in_values, width

    return max(marks, key=merit)


def _names_both_sides(row: Sequence[str]) -> bool:
    return all(any(is_name_of(cell, role) for cell in row) for role in ("user", "item"))


def _are_numbers(rows: Sequence[Sequence[str]]) -> bool:
    return bool(rows) and all(is_number(cell) and not cell.endswith(",") for row in rows for cell in row)


def _from_line(blocks: Iterator[str], line: int) -> Iterator[str]:
    to_skip = line - 1
    for block in blocks:
        if to_skip:
            *skipped, block = block.split("\n", to_skip)
            to_skip -= len(skipped)
        if block:
            yield block
