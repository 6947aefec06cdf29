"""Parquet files and DataFrames, whose columns have types."""

from datetime import UTC, datetime

import duckdb
import pandas as pd
import pytest

from data.formats.writers import parquet_of
from data.helpers import events, labels
from recgraph.data.load import load
from recgraph.errors import InputError
from recgraph.settings import Settings


def test_typed_columns_and_the_index_of_a_data_frame(write):
    moment = datetime(2021, 10, 28, tzinfo=UTC)
    frame = pd.DataFrame(
        {
            "user": [1, None, 2],
            "item": ["a", "b", 7],
            "rating": pd.array([4, None, 5], "Int64"),
            'time"; --': pd.to_datetime([moment] * 3).tz_convert("Asia/Tokyo"),
        }
    )
    loaded = load(frame.set_index("user"), Settings(items=write("id,name\n7,Seven\n")))
    assert events(loaded) == [("1", "a", 4, moment.timestamp()), ("2", "7", 5, moment.timestamp())]
    assert (loaded.dataset.left_out, labels(loaded)["7"]) == ({"no_user": 1}, "Seven")


def test_ids_rounded_by_float32_are_refused():
    frame = pd.DataFrame({"user": [10**8 + 1, 10**8 + 2], "item": [1, 2]}, dtype="float32")
    with pytest.raises(InputError, match="rounded"):
        load(frame, Settings())


def test_sparse_columns_are_read():
    frame = pd.DataFrame({"user": [0, 1], "item": [2, 0]})
    assert events(load(frame.astype(pd.SparseDtype(int)), Settings())) == [("0", "2"), ("1", "0")]


@pytest.mark.parametrize("user", [2.0**53, 1e16, 1.2345678901234567e18])
def test_ids_rounded_by_a_double_are_refused(read, user):
    with pytest.raises(InputError, match="rounded"):
        read(parquet_of(f"SELECT {user!r}::DOUBLE AS user, 'a' AS item"))
    for dtype in ("float64", "Float64", "object"):
        with pytest.raises(InputError, match="rounded"):
            load(pd.DataFrame({"user": pd.Series([user], dtype=dtype), "item": ["a"]}), Settings())


def test_large_numbers_that_are_exact_or_no_ids_are_read(read):
    query = f"SELECT {2**53 - 1}::DOUBLE AS user, {2**60 + 1}::BIGINT AS item, 1.6e18::DOUBLE AS time"
    assert events(read(parquet_of(query))) == [(str(2**53 - 1), str(2**60 + 1), 1.6e9)]


def test_the_fields_of_a_struct_are_columns(read):
    loaded = read(parquet_of("""SELECT {country: 'fr', "it's": {a: 1}, id: 7} AS user, 'a' AS item"""))
    assert (events(loaded), loaded.reading.columns["user"]) == ([("7", "a")], "user.id")


def test_binary_columns_are_text_where_they_can_be(read):
    query = r"SELECT '\xFF'::BLOB AS picture, '\xFF\x0A'::BLOB AS user, encode('Café') AS item"
    assert events(read(parquet_of(query))) == [("FF0A", "Café")]


def test_an_unused_column_of_long_texts_is_never_read(read, write):
    query = "SELECT repeat(md5(n::VARCHAR), 100) AS page, n AS user, 'a' AS item FROM range(50) AS numbers(n)"
    content = bytearray(parquet_of(query))
    [(start, size)] = duckdb.execute(
        "SELECT data_page_offset, total_compressed_size FROM parquet_metadata(?) WHERE column_id = 0",
        [write(bytes(content), "whole.parquet")],
    ).fetchall()
    content[start : start + size] = b"\xff" * size  # to read it would now be an error
    assert len(events(read(bytes(content)))) == 50
    with pytest.raises(InputError, match="damaged"):
        read(bytes(content), item="page")


def test_a_description_that_is_long_on_average_is_not_read_for_titles(read):
    text = "CASE WHEN n % 3 THEN 'ok' ELSE repeat(md5(n::VARCHAR), 40) END"
    query = f"SELECT n AS user, n AS item, {text} AS description FROM range(60) AS numbers(n)"
    loaded = read(parquet_of(query))
    assert (len(events(loaded)), loaded.log.titles, loaded.reading.doubts) == (60, {}, ())
