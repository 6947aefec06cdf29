"""A folder of parts, Spark's or numbered ones, is one table."""

from pathlib import Path

import pytest

from data.formats.writers import WRITERS
from data.helpers import events, load_path, zipped
from recgraph.data.sources.locating import locate
from recgraph.errors import InputError
from recgraph.settings import Settings

ROWS = [(f"u{row}", f"i{row % 2}", 4.0, 10**9 + row) for row in range(6)]


def parts_in(form):
    return {
        "_SUCCESS": b"",
        ".part-00000-c000.crc": b"crc",
        "part-00000-c000": WRITERS[form](ROWS[:1]),
        "part-00001-c000": b"",
        "part-00002-c000": WRITERS[form](ROWS[1:]),
    }


@pytest.fixture
def folder_of(write):
    def save(files, folder="plays.csv"):
        paths = [write(content, f"{folder}/{name}") for name, content in files.items()]
        return Path(paths[0]).parent

    return save


@pytest.mark.parametrize("form", ["comma", "no header", "gzip", "json lines", "parquet"])
def test_parts_are_one_log(folder_of, form):
    loaded = load_path(folder_of(parts_in(form)))
    assert (events(loaded), loaded.dataset.left_out, loaded.dataset.name) == (ROWS, {}, "plays")


@pytest.mark.parametrize("form", ["comma", "parquet"])
def test_parts_in_an_archive_are_one_log(read, form):
    assert events(read(zipped({f"plays/{name}": part for name, part in parts_in(form).items()}))) == ROWS


def test_a_test_file_may_be_in_parts_and_every_part_bears_on_the_result(folder_of):
    log, test = folder_of(parts_in("comma")), folder_of(parts_in("parquet"), "held-out")
    assert load_path(log, test=str(test)).log.in_test_file.sum() == len(ROWS)
    files = locate(Settings(data=str(log), test=str(test))).files
    assert files == (*sorted(log.glob("part-*")), *sorted(test.glob("part-*")))


def test_parts_with_their_columns_in_two_orders_are_refused(folder_of):
    with pytest.raises(InputError, match="second header"):
        load_path(folder_of({"_SUCCESS": "", "part-0": "user,item\n1,a\n", "part-1": "item,user\nb,2\n"}))


def test_parts_that_may_not_be_all_are_refused(folder_of):
    with pytest.raises(InputError, match="_SUCCESS"):
        load_path(folder_of({"part-0": "user,item\n1,a\n", "part-1": "user,item\n2,b\n"}))


def test_a_table_partitioned_into_folders_is_refused(folder_of):
    with pytest.raises(InputError, match="partitionBy"):
        load_path(folder_of({"_SUCCESS": "", "day=1/part-0": "user,item\n1,a\n"}))


def numbered(form, names=("hour_00.csv", "hour_01.csv", "hour_02.csv")):
    return dict(zip(names, (WRITERS[form](rows) for rows in (ROWS[:1], ROWS[1:4], ROWS[4:])), strict=True))


@pytest.mark.parametrize("form", ["comma", "semicolon", "utf-16", "gzip", "json lines", "parquet"])
def test_numbered_files_with_one_header_are_one_log(folder_of, read, form):
    files = numbered(form) | {"README.md": "Hourly exports"}
    for loaded in (load_path(folder_of(files)), read(zipped(files))):
        assert (events(loaded), loaded.dataset.left_out) == (ROWS, {})


@pytest.mark.parametrize(
    "names",
    [
        ("2021-12-31.csv", "2022-01-01.csv", "2022-01-02.csv"),
        ("orders_export_1.csv", "orders_export_2.csv", "orders_export_10.csv.gz"),
        ("Sales Jan.csv", "Sales February.csv", "Sales Mar.csv"),
    ],
)
def test_files_may_be_numbered_by_dates_or_months(folder_of, names):
    assert events(load_path(folder_of(numbered("comma", names)))) == ROWS


def test_parts_may_differ_in_their_titles_marks_and_line_ends_and_may_have_no_rows(folder_of):
    header = '"Customer\nID",Product\n'
    files = {
        "day1.csv": f"Monday\n{header}",
        "day2.csv": f"\ufeffTuesday\n{header}ann,tea".replace("\n", "\r\n"),
        "day3.csv": f"Wednesday\n{header}bob,thé\n",
    }
    assert events(load_path(folder_of(files))) == [("ann", "tea"), ("bob", "thé")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (numbered("comma", ("train_1.csv", "train_2.csv", "test_1.csv")), "several files"),
        (numbered("comma", ("log_v1.csv", "log_v2.csv", "log_v3.csv")), "several files"),
        (numbered("comma", ("log (1).csv", "log (2).csv", "log (3).csv")), "several files"),
        (numbered("comma", ("log1.csv", "log1.csv.gz", "log2.csv")), "several files"),
        (numbered("no header"), "several files.*the same header"),
        (numbered("excel"), "several workbooks"),
        ({"t1.csv": "user,item\n1,a\n", "t2.csv": "item,title\na,Tea\n"}, "second header"),
    ],
)
def test_files_that_may_not_be_one_table_are_refused(folder_of, files, message):
    with pytest.raises(InputError, match=message):
        load_path(folder_of(files))
