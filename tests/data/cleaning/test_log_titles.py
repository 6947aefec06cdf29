"""Titles from a column of the log."""

import random

import pytest

from data.helpers import labels, titles
from recgraph.findings.reading import Doubt


def test_the_commonest_title_in_the_log_wins_and_ties_go_in_text_order(read):
    rows = "u,1,Zed\nv,1,Zed\nw,1,Ann\nu,2,Zoe\nv,2,Bea\nw,2,\nx,3,Cy\ny,3,Cy\n"
    assert titles(read("user,item,description\n" + rows)) == {"1": "Zed", "2": "Bea", "3": "Cy"}


def test_titles_of_reviews_and_names_of_users_are_not_titles(read):
    rows = "".join(f"{row},{row % 3},Person {row % 3},My opinion {row}\n" for row in range(200))
    assert read("user,item,name,title\n" + rows).log.titles == {}


def test_notes_on_rows_are_not_titles_even_where_items_seldom_repeat(read):
    rows = "".join(f"{row},{row % 45},Gift for person {row}\n" for row in range(50))
    assert read("user,item,description\n" + rows).log.titles == {}


def test_a_row_that_stands_twice_is_no_second_witness(read):
    rows = "".join(f"{row},{row % 45},Leave it with neighbour {row}\n" * 3 for row in range(50))
    loaded = read("customer_id,item_id,description\n" + rows)
    assert (loaded.log.titles, set(labels(loaded).values())) == ({}, set(map(str, range(45))))


def log_with(name, cell_of, rows=600):
    """A log with a long tail of items, and a column whose cells `cell_of(chance, row, item)` gives."""
    chance = random.Random(0)
    items = [int(300 * chance.random() ** 3) for _ in range(rows)]
    cells = (f"u{row},{item},{cell_of(chance, row, item)}\n" for row, item in enumerate(items))
    return f"user,item,{name}\n" + "".join(cells)


NOT_TITLES = {
    "rare notes": lambda chance, row, item: f"Note on {item}" if row % 100 == 0 else "",
    "rare notes among nulls": lambda chance, row, item: f"Note {row}" if row % 20 == 0 else "NULL",
    "forms of address": lambda chance, row, item: chance.choice(["Mr", "Ms"]),
    "reviews, some of them stock": lambda chance, row, item: "Five Stars" if chance.random() < 0.4 else row,
    "reviews, most of them stock": lambda chance, row, item: "Five Stars" if chance.random() < 0.9 else row,
    "one text for all": lambda chance, row, item: "Web order",
}


@pytest.mark.parametrize("kind", NOT_TITLES)
def test_a_column_that_does_not_describe_the_items_gives_no_titles(read, kind):
    loaded = read(log_with("title", NOT_TITLES[kind]))
    assert (loaded.log.titles, loaded.reading.doubts) == ({}, (Doubt("not_titles", "title"),))


@pytest.mark.parametrize("name", ["product_name", "description"])
def test_the_column_that_does_is_found_beside_one_that_does_not(read, name):
    loaded = read(
        log_with(f"title,{name}", lambda chance, row, item: f"{chance.choice(['Mr', 'Ms'])},Pot {item}")
    )
    assert (labels(loaded)["0"], loaded.titles_origin, loaded.reading.doubts) == (
        "Pot 0",
        f"column {name}",
        (),
    )


def test_sizes_of_one_product_may_share_its_title(read):
    assert (
        labels(read(log_with("title", lambda chance, row, item: f"Shirt {item // 5}")))["1"] == "Shirt 0 [1]"
    )


def test_a_filter_cannot_hide_that_titles_disagree(read):
    rows = "".join(f"u{row % 4},{row // 4},My opinion {row}\n" for row in range(40))
    assert read("user,item,title\n" + rows, keep=("user=u0",)).log.titles == {}


@pytest.mark.parametrize(
    ("test", "more"), [("user,item\nu,3\n", {}), ("user,item,title\nu,3,Three\nv,2,Deux\n", {"3": "Three"})]
)
def test_titles_stay_beside_a_test_file(read, test, more):
    loaded = read("user,item,title\nu,1.0,One\nv,1.0,One\nu,2.0,Two\n", test=test)
    assert titles(loaded) == {"1": "One", "2": "Two", **more}


def test_long_descriptions_are_not_even_read(read):
    loaded = read(log_with("description", lambda chance, row, item: f"Pot {item} " * 50, rows=40))
    assert (loaded.log.titles, loaded.reading.doubts) == ({}, ())


def test_free_text_is_ruled_out_by_the_first_rows_alone(read, monkeypatch):
    monkeypatch.delattr("recgraph.data.cleaning.titles.as_titles")  # which reads the column whole
    loaded = read("user,item,description\n" + "".join(f"{row},{row % 20},note {row}\n" for row in range(60)))
    assert (loaded.log.titles, [doubt.kind for doubt in loaded.reading.doubts]) == ({}, ["not_titles"])
