"""Cutting lines into cells, where quotes may be CSV's or may just be part of a title."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain

from recgraph.data.formats.decoding import lines_in
from recgraph.data.formats.table import UNIT_SEPARATOR, Record, Run, runs_of

SEPARATORS = {"::": "'::'", "\t": "tab", ";": "semicolon", "|": "pipe", ",": "comma", " ": "space"}


def delimited_runs(
    blocks: Iterator[str], separator: str, width: int, line: int, delimiter: str
) -> Iterator[Run]:
    """Up to the first quote, a block at a time needs only its separators replaced."""
    for block in blocks:
        if '"' in block:
            yield from runs_of(records_in(chain([block], blocks), separator, width, line))
            return
        count = block.count("\n")
        yield (
            range(line, line + count),
            block if delimiter == separator else _with_unit_separators(block, separator),
        )
        line += count


def records_in(blocks: Iterator[str], separator: str, width: int, line: int = 1) -> Iterator[Record]:
    """Rows by CSV's rules. A line that breaks them is read alone, so no quote swallows the rows below it."""
    if separator in ("::", " "):
        # The csv module takes one character for a separator.
        single = UNIT_SEPARATOR if separator == "::" else " "
        tidied = (_with_unit_separators(block, separator).replace(UNIT_SEPARATOR, single) for block in blocks)
        return _records(lines_in(tidied), single, width, line)
    return _records(lines_in(blocks), separator, width, line)


def _records(lines: Iterator[str], separator: str, width: int, line: int) -> Iterator[Record]:
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (text := returned.popleft() if returned else next(lines, None)) is not None:
            taken.append(text)
            yield text + "\n"

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if len(taken) > 1 and all(text.count(separator) == width - 1 for text in taken):
                    break  # whole rows, between one title that opens a quote and another that closes it
                yield line, cells
                line += len(taken)
                taken.clear()
            else:
                return
        except csv.Error:
            pass
        yield line, _cells_despite_quotes(taken[0], separator)
        line += 1
        returned.extendleft(reversed(taken[1:]))
        taken.clear()


def _cells_despite_quotes(text: str, separator: str) -> list[str]:
    """Allow for padding after a quote and for backslash escapes. Failing that, quotes are just text."""
    unpadded = re.sub(f'" +(?={re.escape(separator)}|$)', '"', text)
    try:
        return next(
            csv.reader([unpadded], delimiter=separator, skipinitialspace=True, strict=True, escapechar="\\")
        )
    except csv.Error:
        return text.split(separator)


def _with_unit_separators(block: str, separator: str) -> str:
    if separator == " ":
        block = block.replace("\t", " ")
        while "  " in block:
            block = block.replace("  ", " ")
        block = block.replace(" \n", "\n").replace("\n ", "\n").lstrip(" ")
    return block.replace(separator, UNIT_SEPARATOR)
