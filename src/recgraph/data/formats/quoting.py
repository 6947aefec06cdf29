"""Cutting lines into cells with the csv module. One way of quoting holds for a whole file, or it is refused.

A reader that mended broken lines one by one would take the second line of a review for an event.
"""

from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from itertools import dropwhile
from types import ModuleType
from typing import Literal, TypeAlias, TypeVar

from recgraph.data import limits
from recgraph.data.formats.decoding import TextFile, lines_in
from recgraph.data.formats.table import NumberedRow
from recgraph.errors import InputError

Quoting: TypeAlias = Literal["csv", "backslashes", "none"]
Result = TypeVar("Result")

NEVER_IN_CELLS = ("\t", "::")  # so programs that write these separators often quote nothing
STAND_IN = "\x1c"  # for "::", since the csv module takes one character


class BrokenQuotesError(InputError):
    def __init__(self, name: str, line: int) -> None:
        self.line = line
        super().__init__(
            f"Line {line} of {name} is not valid CSV: a quote is not closed within "
            f"{limits.MAX_LINE_CHARACTERS:,} characters, or text or a space follows the closing one. "
            'Put quotes around the whole cell and double those inside it, as in "the ""best"" one".'
        )


def _private_csv_module() -> ModuleType:
    """Return a copy of the csv module's engine that takes long cells. The usual one's limit is the host's."""
    spec = find_spec("_csv")
    assert spec and spec.loader, "it comes with Python"  # noqa: PT018
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(limits.MAX_LINE_CHARACTERS)
    return module


_csv = _private_csv_module()


def read_rows(
    text: TextFile, separator: str, use: Callable[[Iterator[NumberedRow]], Result], first_line: int = 1
) -> Result:
    """Return what `use` makes of the rows, under the first way of quoting that fits all that it takes."""
    quotings: list[Quoting] = ["csv", "backslashes"]
    if separator in NEVER_IN_CELLS:
        quotings.append("none")
    errors = []
    for quoting in quotings:
        try:
            return use(_rows(text, separator, quoting, first_line))
        except BrokenQuotesError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.line)  # the way that got furthest is the file's own


def blocks_to_cut(text: TextFile, separator: str, first_line: int) -> Iterator[str]:
    """Yield the text from a line on. Where spaces separate, any run of spaces and tabs becomes one space."""
    blocks = text.blocks(first_line)
    return map(_single_spaced, blocks) if separator == " " else blocks


def _rows(text: TextFile, separator: str, quoting: Quoting, first_line: int) -> Iterator[NumberedRow]:
    blocks = blocks_to_cut(text, separator, first_line)
    if quoting == "backslashes":
        blocks = (block.replace("\\N", "\\\\N") for block in blocks)  # MySQL's empty cell is not the id N
    if separator == "::":
        blocks = (block.replace("::", STAND_IN) for block in blocks)
    reader = _csv.reader(
        (line + "\n" for line in lines_in(blocks)),
        delimiter=STAND_IN if separator == "::" else separator,
        quoting=_csv.QUOTE_NONE if quoting == "none" else _csv.QUOTE_MINIMAL,
        escapechar="\\" if quoting == "backslashes" else None,
        skipinitialspace=True,
        strict=True,
    )
    may_span_lines = separator not in NEVER_IN_CELLS
    line = first_line
    try:
        for cells in reader:
            next_line = first_line + reader.line_num
            if not may_span_lines and next_line > line + 1:
                # If so, one title opens a quote and another merely ends in one.
                if _have_one_width(text.lines(), separator):
                    raise BrokenQuotesError(text.name, line)
                may_span_lines = True
            yield line, [cell.replace(STAND_IN, "::") for cell in cells] if separator == "::" else cells
            line = next_line
    except _csv.Error as error:
        raise BrokenQuotesError(text.name, line) from error


def _have_one_width(lines: Iterable[str], separator: str) -> bool:
    """Tell whether every line below the titles, but for empty ones, has the same number of separators."""
    counts = dropwhile(lambda count: count == 0, (line.count(separator) for line in lines if line))
    first = next(counts, 0)
    return all(count == first for count in counts)


def _single_spaced(block: str) -> str:
    block = block.replace("\t", " ")
    while "  " in block:
        block = block.replace("  ", " ")
    return block.replace(" \n", "\n").replace("\n ", "\n").lstrip(" ")
