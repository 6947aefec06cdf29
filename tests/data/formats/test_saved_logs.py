"""The same events, however they are saved."""

import bz2
import csv
import gzip
import io
import json
import lzma
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.helpers import events, labels, load_path, tarred, workbook, zipped
from recgraph.data.load import load
from recgraph.errors import InputError
from recgraph.settings import Settings

HEADER = ("user", "item", "rating", "time")


def delimited(rows, separator=",", header=HEADER, quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows([header, *rows] if header else rows)
    return text.getvalue()


def parquet(rows):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "log.parquet")
        duckdb.from_df(
            pd.DataFrame(rows, columns=HEADER).astype({"user": object, "item": object})
        ).write_parquet(str(path))
        return path.read_bytes()


def objects(rows):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


WRITERS = {
    "comma": delimited,
    "semicolon": lambda rows: delimited(rows, ";", quoting=csv.QUOTE_ALL),
    "tab": lambda rows: delimited(rows, "\t"),
    "pipe": lambda rows: delimited(rows, "|"),
    "space": lambda rows: delimited(rows, " "),
    "no header": lambda rows: delimited(rows, header=None),
    "colons": lambda rows: delimited(rows, "\x02", header=None, quoting=csv.QUOTE_ALL).replace("\x02", "::"),
    "recbole": lambda rows: delimited(
        rows, "\t", ("user_id:token", "item_id:token", "rating:float", "time:float")
    ),
    "konect": lambda rows: "% bip weighted\n% 9 3 3\n" + delimited(rows, "\t", header=None),
    "utf-16": lambda rows: delimited(rows).encode("utf-16"),
    "gzip": lambda rows: gzip.compress(delimited(rows).encode()),
    "bzip2": lambda rows: bz2.compress(delimited(rows).encode()),
    "xz": lambda rows: lzma.compress(delimited(rows).encode()),
    "zip": lambda rows: zipped({"a/README": "Hello", "a/x.csv": delimited(rows), "__MACOSX/a/._x.csv": "?"}),
    "tar": lambda rows: tarred({"x.csv": delimited(rows)}, "w"),
    "tar.gz": lambda rows: tarred({"./a/x.csv": delimited(rows)}),
    "parquet": parquet,
    "json lines": lambda rows: "\n".join(map(json.dumps, objects(rows))),
    "json": lambda rows: json.dumps({"count": len(rows), "data": objects(rows)}, indent=2),
    "excel": lambda rows: workbook(Notes=[["About"]], Log=[["Our ratings"], [], HEADER, *rows]),
}
IDS = st.integers(0, 30).map("{:02}".format) | st.from_regex(
    r"[a-cé千][a-c0-9é千 ,;|\"']{0,5}[a-c]", fullmatch=True
)
LOGS = st.lists(
    st.tuples(IDS, IDS, st.integers(1, 10).map(lambda halves: halves / 2), st.integers(10**9, 2 * 10**9)),
    min_size=1,
    max_size=12,
)


@pytest.mark.parametrize("form", WRITERS)
@settings(max_examples=8)
@given(rows=LOGS)
def test_random_logs_come_back_from_every_format(tmp_path_factory, form, rows):
    content = WRITERS[form](rows)
    path = tmp_path_factory.mktemp("log") / "data"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert sorted(events(load_path(path))) == sorted(rows)


@settings(max_examples=8)
@given(rows=LOGS, dtype=st.sampled_from(["object", "string", "category"]))
def test_random_logs_come_back_from_a_data_frame(rows, dtype):
    frame = pd.DataFrame(rows, columns=HEADER).astype({"user": dtype, "item": dtype})
    assert sorted(events(load(frame, Settings()))) == sorted(rows)


CLEAN = "user,item,rating,time\n1,Café,3.5,10\n1,Tea,4,20\n2,Café,2,30\n"
CLEAN_EVENTS = [("1", "Café", 3.5, 10), ("1", "Tea", 4, 20), ("2", "Café", 2, 30)]
SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows encoding": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("3.5", '"3,5"'),
    "capitals": CLEAN.replace("user,item,rating,time", "USER,Item,RATING,Time"),
    "padding": CLEAN.replace(",", " ,  "),
    "padded quotes": CLEAN.replace("Café", ' "Café" '),
    "aligned columns": " " + CLEAN.replace(",", "   ").replace("\n", " \n "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "empty rows": ",,,\n" + CLEAN.replace("20\n", "20\n,,,\n\n"),
    "title": "User ratings, by item\n\n" + CLEAN,
    "padded title": "Ratings 2021,,,\nExported,2021-10-28,,\n,,,\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header as a comment": "# " + CLEAN.replace(",", " "),
    "Markdown": "|"
    + CLEAN.replace(",", "|").replace("\n", "|\n|").replace("time|\n", "time|\n|---|---|---|---|\n"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_log_as_people_save_it(read, way):
    assert events(read(SAVED[way])) == CLEAN_EVENTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("item", ["€5", "ÀÉÎ", "½ ©"])
def test_the_first_accent_may_come_late(read, encoding, item):
    text = "user,item\n" + "1,abcdefgh\n" * 30_000 + f"2,{item}\n"
    assert read(text.encode(encoding)).log.item_ids[1] == item


def test_decimal_commas_between_spaces(read):
    assert events(read("1 2 3,5\n1 3 4,0\n")) == [("1", "2", 3.5), ("1", "3", 4)]


def test_stray_quotes_swallow_no_rows(read):
    items = ['"Heroes', "Low", "5'9\"", '"Weird Al" Yankovic', 'The "K"', '"never closed', "Last"]
    loaded = read("user\titem\n" + "".join(f"{user}\t{item}\n" for user, item in enumerate(items)))
    assert [item for _, item in events(loaded)] == items


def test_backslash_escapes_and_paths(read):
    assert events(read('user;item\n"1";"\\"a\\""\n"2";"C:\\"\n')) == [("1", '"a"'), ("2", "C:\\")]


def test_json_lines_with_nesting_gaps_and_a_cut_off_end(read):
    lines = [
        '{"user": {"id": 1}, "item": 1.10}',
        '{"item": "b", "user": {"id": 2}, "x": NaN},',
        '{"item": null}',
        '{"us',
    ]
    loaded = read("\n".join(lines))
    assert events(loaded) == [("1", "1.10"), ("2", "b")]
    assert loaded.dataset.left_out == {"blank": 1, "short_row": 1}


def test_typed_cells_of_a_workbook(read):
    assert events(read(workbook(Log=[HEADER, (1, 7, 4, datetime(1970, 1, 2, 1))]))) == [("1", "7", 4, 90_000)]


def test_a_log_over_two_sheets_is_not_read_by_half(read):
    with pytest.raises(InputError, match="several sheets that could be the log: Old, New"):
        read(workbook(Old=[HEADER, (1, 7, 4, 1)], New=[HEADER, (1, 8, 4, 2)]))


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


@pytest.mark.parametrize(
    ("text", "layout", "edges"),
    [
        ("0 1 2 3\n1 2\n2 1 3\n", None, "01 02 03 12 21 23"),
        ("0 1\n1 2\n2 1\n", None, "01 12 21"),
        ("0 1 5\n0 2 3\n1 1 4\n", None, "01 02 11"),
        ("0 1 5\n1 2 3\n", "table", "01 12"),
        ("0 1 5\n1 2 3\n", "lists", "01 05 12 13"),
        ("u,a,b\nv,c\n", "lists", "ua ub vc"),
    ],
)
def test_adjacency_lists_or_a_table(read, text, layout, edges):
    assert [event[0] + event[1] for event in events(read(text, layout=layout))] == edges.split()


@pytest.mark.parametrize("text", ["0 1 5\n1 2 3\n", "0 1 2 3\n0 2\n2 1 3\n", "u\ta\tb\tc\nv\ta\nw\tb\tc\n"])
def test_an_unclear_layout_is_not_guessed(read, text):
    with pytest.raises(InputError, match="--layout"):
        read(text)


def test_a_test_file_has_the_layout_of_its_log(read):
    loaded = read("0 1 2 3\n1 2\n", test="0 4 5\n1 4 5\n2\n")
    assert (int(loaded.log.in_test_file.sum()), loaded.dataset.left_out) == (4, {"no_item": 1})


def test_ids_rounded_by_float32_are_refused():
    frame = pd.DataFrame({"user": [10**8 + 1, 10**8 + 2], "item": [1, 2]}, dtype="float32")
    with pytest.raises(InputError, match="rounded"):
        load(frame, Settings())


def test_sparse_columns_are_read():
    frame = pd.DataFrame({"user": [0, 1], "item": [2, 0]})
    assert events(load(frame.astype(pd.SparseDtype(int)), Settings())) == [("0", "2"), ("1", "0")]


@pytest.mark.parametrize("last", ["4::d", '"4"::"d"'], ids=["no quotes", "quotes"])
def test_single_colons_stay_in_their_cells(read, last):
    loaded = read(f"1::a:b\n2:::c\n\n3\n{last}\n")
    assert events(loaded) == [("1", "a:b"), ("2", ":c"), ("4", "d")]
    assert loaded.dataset.left_out == {"blank": 1, "short_row": 1}
