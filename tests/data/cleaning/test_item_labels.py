"""What a report may call an item."""

import numpy as np
import pytest

from data.helpers import labels, titles

GIFT_CARDS = """customer_id,sku,product_name
1,G,Gift card for A B a@example.com
2,G,Gift card for C D c@example.com
1,T,Tea
2,T,Tea
3,M,Mug
4,M,Mug
"""


def log_of(item, users, header="user,item"):
    """A log in which these users have the item, beside the more popular item P1."""
    others = "".join(f"{user},P1\n" for user in ("ab.cd", "help", "Ann Lee", "u7", "42", "8"))
    return f"{header}\n{others}" + "".join(f'{user},"{item}"\n' for user in users)


def test_delivery_notes_are_not_shown_though_their_rows_stand_twice(read):
    rows = "".join(f"{row},S{row},Leave it with the neighbour at no. {row}\n" * 2 for row in range(20))
    loaded = read("customer_id,item_id,description\n" + rows)
    assert labels(loaded) == {f"S{row}": f"S{row}" for row in range(20)}


def test_a_title_from_the_log_needs_three_users_but_is_kept_as_read(read):
    loaded = read(GIFT_CARDS)
    assert labels(loaded) == {"G": "item 1", "M": "item 2", "T": "item 3"}
    assert titles(loaded) == {"G": "Gift card for A B a@example.com", "M": "Mug", "T": "Tea"}
    assert not any(map(loaded.log.has_name, range(3)))
    assert labels(read(GIFT_CARDS + "3,T,Tea\n")) == {"G": "item 2", "M": "item 3", "T": "Tea"}


@pytest.mark.parametrize(
    ("rows", "options", "label"),
    [
        ("1,J1,Jam\n2,J1,Jam\n3,J1,Jam\n", {}, "Jam"),
        ("1,J1,Jam\n2,J1,Jam\n2,J1,Jam\n2,J1, Jam\n", {}, "J1"),
        ("1,J1,Jam\n2,J1,Jam\n3,J1,Jam for Ann\n4,J1,\n", {}, "J1"),
        ("1,J1,Jam\n2,J1,Jam\n3,K1,Jam\n", {}, "J1"),
        ("1,J1,Jam\n2,J1,Jam\n3,J1,Jam\n", {"keep": ("user!=3",)}, "J1"),
        ("1,J1,a@example.com\n2,J1,a@example.com\n3,J1,a@example.com\n", {}, "J1"),
    ],
)
def test_the_three_are_different_users_with_that_very_text_for_that_item(read, rows, options, label):
    others = "".join(f"{user},{item},Pot {item}\n" for user in (1, 2) for item in range(5))
    assert labels(read("user,item,title\n" + others + rows, **options))["J1"] == label


@pytest.mark.parametrize(
    ("item", "is_code"),
    [
        ("7", True),
        ("85123A", True),
        ("TEA-01_b.2", True),
        ("1" * 20, True),
        ("1" * 21, False),
        ("tea", False),
        ("RENT FLAT 2", False),
        ("/reset/a1b2", False),
    ],
)
def test_an_id_needs_three_users_unless_it_is_a_plain_code(read, item, is_code):
    assert labels(read(log_of(item, ["42", "8", "8"])))[item] == (item if is_code else "item 2")
    assert labels(read(log_of(item, ["42", "8", "u7"])))[item] == item


@pytest.mark.parametrize(
    "item",
    [
        "ab.cd",
        "AB.CD",
        "u7",
        "Refund to x@example.com",
        "/stop?e=ab%40example.com",
        "/go?to=%2Fstop%3Fe%3Dab%2540example.com",
        "/users/ab.cd",
        "https://example.com/users/AB.CD/likes",
        "GET /users/ab.cd HTTP/1.1",
        "/profile?id=42&tab=1",
        "/help/today",
        "/@ab.cd",
        "/people/ab.cd.html",
        "/people/Ann%20Lee",
        "C:\\Users\\ab.cd\\notes",
    ],
)
def test_text_that_names_a_person_is_never_shown(read, item):
    loaded = read(log_of(item, ["ab.cd", "help", "42", "u7"]))
    assert labels(loaded) == {"P1": "P1", item: "item 2"}


@pytest.mark.parametrize(
    "item", ["42", "/help/today", "/users/ab.cde", "/product/8", "/u/7", "lodash@4.17.21"]
)
def test_a_number_or_the_name_of_someone_who_never_came_names_no_one(read, item):
    assert labels(read(log_of(item, ["ab.cd", "42", "u7"])))[item] == item


@pytest.mark.parametrize("item", ["help", "/users/help"])
def test_a_user_whom_a_filter_took_is_not_named_either(read, item):
    loaded = read(log_of(item, ["help", "42", "u7", "8"]), keep=("user!=help",))
    assert labels(loaded)[item] == "item 2"


def test_a_name_that_is_no_word_is_hidden_in_a_path_whoever_opened_it(read):
    assert labels(read(log_of("/users/ab.cd", ["help", "42", "8"])))["/users/ab.cd"] == "item 2"


def test_a_user_of_the_test_file_is_not_named(read):
    assert labels(read(log_of("zo3", ["8"]), test="user,item\nzo3,P1\n"))["zo3"] == "item 2"


@pytest.mark.parametrize(
    ("title", "label"), [("Rare tea", "Rare tea"), ("ab.cd", "item 2"), ("By x@example.com", "item 2")]
)
def test_a_catalogue_needs_no_count_but_may_name_no_one(read, title, label):
    assert labels(read(log_of("tea", ["8"]), items=f"item,title\ntea,{title}\n"))["tea"] == label


def test_a_hidden_id_does_not_come_back_to_tell_titles_apart(read):
    loaded = read(log_of("/users/ab.cd", ["ab.cd"]), items="item,title\nP1,Home\n/users/ab.cd,Home\n")
    assert list(labels(loaded).values()) == ["Home [item 2]", "Home [P1]"]
    assert set(titles(loaded).values()) == {"Home"}


def test_an_id_with_a_control_character_is_shown_on_one_line_and_told_apart(read):
    rows = "".join(f'{user},"{item}"\n' for user in "abc" for item in ("red\ttea", "red tea"))
    assert list(labels(read("user,item\n" + rows)).values()) == ["red tea [item 1]", "red tea"]


def test_a_part_of_a_log_keeps_its_labels(read):
    log = read(GIFT_CARDS + "3,T,Tea\n").log
    part = log.subset(np.asarray(log.items > 0))
    assert [(part.label(item), part.has_name(item)) for item in range(2)] == [
        ("item 3", False),
        ("Tea", True),
    ]
