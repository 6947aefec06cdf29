"""Which sheet of a workbook is read, and what its cells become."""

import io
import re
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart
from openpyxl.styles import Font

from data.formats.writers import HEADER
from data.helpers import events, workbook, zipped
from recgraph.errors import InputError


def test_typed_cells_of_a_workbook(read):
    assert events(read(workbook(Log=[HEADER, (1, 7, 4, datetime(1970, 1, 2, 1))]))) == [("1", "7", 4, 90_000)]


def test_a_log_over_two_sheets_is_not_read_by_half(read):
    with pytest.raises(InputError, match="several sheets that could be the log: Old, New"):
        read(workbook(Old=[HEADER, (1, 7, 4, 1)], New=[HEADER, (1, 8, 4, 2)]))


def test_a_log_with_unusual_names_is_not_read_by_half_either(read):
    with pytest.raises(InputError, match="several sheets"):
        read(workbook(Old=[("wer", "was"), (1, 7)], New=[("wer", "was"), (1, 8)]), user="wer", item="was")


@pytest.fixture
def book():
    book = Workbook()
    for row in [("user", "item"), (1, "a")]:
        book.active.append(row)
    return book


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def test_charts_and_hidden_sheets_are_ignored(read, book):
    book.create_chartsheet("Chart").add_chart(BarChart())
    hidden = book.copy_worksheet(book.active)
    hidden.append((2, "b"))
    hidden.sheet_state = "hidden"
    assert events(read(saved(book))) == [("1", "a")]


@pytest.mark.parametrize("is_declared", [True, False])
@pytest.mark.parametrize("column", ["AZ", "XFD"])
def test_a_stray_cell_far_away_is_refused_before_it_takes_memory(read, book, column, is_declared):
    book.active[f"{column}1048576"] = "x"
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if not is_declared:
        members = {name: re.sub(b"<dimension[^>]*>", b"", content) for name, content in members.items()}
    with pytest.raises(InputError, match=f"reaches column {column} and row 1048576"):
        read(zipped(members))


def test_a_style_far_away_is_no_stray_cell(read, book):
    book.active["AZ1048576"].font = Font(bold=True)
    assert events(read(saved(book))) == [("1", "a")]


def test_ids_of_16_digits_are_refused_as_rounded(read):
    with pytest.raises(InputError, match="rounded"):
        read(workbook(Log=[("user", "item"), (4_000_123_412_341_230, "a")]))


def test_ids_of_15_digits_and_times_of_16_are_read(read):
    log = workbook(Log=[("user", "item", "time"), (400_012_341_234_123, "a", 1_635_433_445_000_000)])
    assert events(read(log)) == [("400012341234123", "a", 1_635_433_445)]
