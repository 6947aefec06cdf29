"""Adjacency lists, the formats of graphs and matrices, and layouts that are refused."""

import csv
import random

import pandas as pd
import pytest

from data.formats.writers import delimited
from data.helpers import events, workbook
from recgraph.data.inspection import summary
from recgraph.data.load import load
from recgraph.errors import InputError
from recgraph.settings import Settings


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


@pytest.mark.parametrize("first_line", ["% bip unweighted", "% a comment"])
def test_konect_mixes_spaces_and_tabs(read, first_line):
    loaded = read(f"{first_line}\n% 2 2 2\n25 49\t1\t978300760\n25 50 \t2\t978300761\n")
    assert events(loaded) == [("25", "49", 1, 978300760), ("25", "50", 2, 978300761)]


def test_konect_s_first_line_is_passed_on(table_of):
    assert table_of("% sym unweighted\n1 2\n").konect == {"sym", "unweighted"}
    assert table_of("% symbols\n1 2\n").konect == set()


def test_the_size_of_a_matrix_market_file_is_no_event(read):
    loaded = read("%%MatrixMarket matrix coordinate real general\n% by hand\n40 50 2\n1 7 4.5\n40 50 2\n")
    assert (events(loaded), loaded.dataset.left_out) == ([("1", "7", 4.5), ("40", "50", 2)], {"heading": 1})


RATINGS = [(101, 537, 4), (101, 505, 2), (102, 537, 5)]
RATED = [("101", "505", 2), ("101", "537", 4), ("102", "537", 5)]


@pytest.mark.parametrize(
    "content",
    [
        delimited(RATINGS, header=(0, 1, 2)),
        delimited(RATINGS, "\t", (0, 1, 2), csv.QUOTE_ALL),
        workbook(Log=[(0, 1, 2), *RATINGS]),
    ],
    ids=["commas", "quotes", "workbook"],
)
def test_the_column_numbers_of_pandas_are_no_event(read, content):
    loaded = read(content)
    assert (events(loaded), loaded.dataset.left_out) == (RATED, {"heading": 1})


def test_column_numbers_after_an_index(read):
    loaded = read(pd.DataFrame(RATINGS).to_csv(), user="2", item="3", weight="4")
    assert (events(loaded), loaded.dataset.left_out) == (RATED, {"heading": 1})


def test_0_1_2_is_an_event_where_user_0_has_another_however_late(read):
    loaded = read("0,1,2\n" + "101,537,4\n" * 1_500 + "0,5,3\n")
    assert (events(loaded)[:2], loaded.dataset.left_out) == ([("0", "1", 2), ("0", "5", 3)], {})


def test_lines_keep_their_numbers_below_column_numbers(read):
    assert "(line 4)" in summary(read("0,1,2\n101,537,4\n102,537,4\n,537,4\n"))


def baskets(separator, padded=False):
    chance, stock = random.Random(0), ["milk", "tea", "brown bread", "jam", "eggs", "soft cheese"]
    lines = [chance.sample(stock, chance.choice([1, 1, 2, 3, 4])) for _ in range(200)]
    return "".join(separator.join(line + [""] * (4 - len(line)) * padded) + "\n" for line in lines)


OTHER_LAYOUTS = {
    "Netflix": ("1:\n70,3,2005-09-06\n71,5,2005-05-13\n2:\n70,3,2005-10-19\n", "Netflix Prize"),
    "Netflix, padded": ("\n1:,,\n70,3,2005-09-06\n", "Netflix Prize"),
    "matrix of flags": ("user,abba,air,muse\nu1,0,1,1\nu2,1,0,1\n", "matrix.*melt"),
    "flags under a usual name": (
        "user,milk,book\n" + "".join(f"u{at},{at % 3 // 2},{at % 2}\n" for at in range(40)),
        "matrix",
    ),
    "flags alone": ("0,1,1,0\n1,0,0,1\n" * 20, "matrix.*melt"),
    "matrix of counts": ("film;ann;bob;cy\nHeat;0;120;0\nEmma;31;0;0\n", "matrix.*melt"),
    "matrix under numbers": ("userId,1,2,3\n1,4.0,,3.5\n2,,5.0,\n", "matrix.*melt"),
    "dense Matrix Market": ("%%MatrixMarket matrix array real general\n2 1\n1\n0\n", "dense matrix"),
    "two baskets": ("milk,tea\nbread,jam,milk\n", "basket"),
    "baskets": (baskets(","), "basket"),
    "padded baskets": (baskets(";", padded=True), "basket"),
    "baskets of numbers": ("39,48\n39,41,48\n32,39,41,48\n41,48,50,51,52\n", "basket"),
    "counts, then items": ("2 10 11\n3 10 12 13\n", "a count and then"),
}


@pytest.mark.parametrize("kind", OTHER_LAYOUTS)
def test_another_layout_is_refused_by_its_name(read, kind):
    text, cause = OTHER_LAYOUTS[kind]
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_log_that_starts_with_the_clicks_on_item_1_is_no_matrix(read):
    assert len(events(read("user,item,seen\n" + "".join(f"u{at},1,{at % 2}\n" for at in range(40))))) == 40


def test_a_pivoted_data_frame_is_refused():
    frame = pd.DataFrame([*RATINGS, (103, 7, 1)], columns=["user", "item", "rating"])
    with pytest.raises(InputError, match=r"matrix.*melt"):
        load(frame.pivot_table(index="user", columns="item", values="rating"), Settings())


def test_a_small_log_that_looks_like_a_matrix_is_read_once_its_columns_are_named(read):
    assert events(read("a,b,c,d\n1,7,0,1\n2,8,1,0\n", user="a", item="b")) == [("1", "7"), ("2", "8")]
