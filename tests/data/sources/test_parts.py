"""A folder of parts, as Spark writes it, is one table."""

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
