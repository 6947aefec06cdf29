"""Which sheet of a workbook is read, and what its cells become."""

import io
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook
from openpyxl.chart import BarChart
from openpyxl.styles import Font

from data.formats.writers import HEADER
from data.helpers import events, workbook, zipped
from recgraph.data.inspection import summary
from recgraph.errors import InputError


def test_typed_cells_of_a_workbook(read):
    assert events(read(workbook(Log=[HEADER, (1, 7, 4, datetime(1970, 1, 2, 1))]))) == [("1", "7", 4, 90_000)]


@pytest.mark.parametrize("clock", [time(1, 30), timedelta(minutes=90)])
def test_a_time_of_day_may_be_typed_as_a_duration(read, clock):
    book = workbook(Log=[("user", "item", "date", "time"), (1, 7, date(1980, 1, 1), clock)])
    assert events(read(book)) == [("1", "7", 315_532_800 + 5_400)]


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


def ods(rows):
    """The least that makes an OpenDocument spreadsheet of these rows, which are given as XML."""
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Log">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods_row(*texts, gap=""):
    cells = (
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        for text in texts
    )
    return f"<table:table-row>{gap}{''.join(cells)}</table:table-row>"


ODS_LOG = ods_row("user", "item") + ods_row(1, "a")


def test_an_ods_is_read(read):
    assert events(read(ods(ODS_LOG))) == [("1", "a")]


def test_a_number_that_json_lacks_does_not_fail_the_workbook(read):
    not_a_number = '<table:table-cell office:value-type="float" office:value="NaN"/>'
    loaded = read(ods(ODS_LOG + ods_row("b", gap=not_a_number)))
    assert (events(loaded), loaded.dataset.left_out) == ([("1", "a")], {"no_user": 1})


@pytest.mark.parametrize("column", ["AZ", "XFD"])
def test_a_stray_cell_far_away_is_refused(read, book, column):
    book.active[f"{column}1048576"] = "x"
    with pytest.raises(InputError, match="stray cell"):
        read(saved(book))


@pytest.mark.parametrize("columns", [90, 16_383])
def test_a_stray_cell_far_away_in_an_ods_is_refused(read, columns):
    empty_rows = '<table:table-row table:number-rows-repeated="1048570"><table:table-cell/></table:table-row>'
    empty_cells = f'<table:table-cell table:number-columns-repeated="{columns}"/>'
    with pytest.raises(InputError, match="stray cell"):
        read(ods(ODS_LOG + empty_rows + ods_row("x", gap=empty_cells)))


def test_a_date_that_makes_calamine_panic_is_refused_in_one_message(read, book, capfd):
    book.active["C2"] = -1e15
    book.active["C2"].number_format = "yyyy-mm-dd"
    with pytest.raises(InputError, match="damaged"):
        read(saved(book))
    assert capfd.readouterr() == ("", "")


def test_a_wrapped_heading_and_cells_of_several_lines_keep_the_rows_numbers(read):
    loaded = read(workbook(Log=[("Customer\nID", "Product"), ("ann", 'tea,\r\n"green"'), (None, "tea")]))
    assert (len(events(loaded)), "no user (line 3)" in summary(loaded)) == (1, True)


def test_a_style_far_away_is_no_stray_cell(read, book):
    book.active["AZ1048576"].font = Font(bold=True)
    assert events(read(saved(book))) == [("1", "a")]


def test_ids_of_16_digits_are_refused_as_rounded(read):
    with pytest.raises(InputError, match="rounded"):
        read(workbook(Log=[("user", "item"), (4_000_123_412_341_230, "a")]))


def test_ids_of_15_digits_and_times_of_16_are_read(read):
    log = workbook(Log=[("user", "item", "time"), (400_012_341_234_123, "a", 1_635_433_445_000_000)])
    assert events(read(log)) == [("400012341234123", "a", 1_635_433_445)]
