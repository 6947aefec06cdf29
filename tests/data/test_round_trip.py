"""The files that recgraph writes read back as they were written."""

import csv
import random

import pytest

from data.helpers import events, load_path
from recgraph.data.list_files import read_lists
from recgraph.errors import InputError

AWKWARD = [
    "=1+1",
    "'=1+1",
    "''@x",
    "'Tis",
    "-5",
    "'-5",
    "+44 20",
    "---",
    "a,b",
    'a"b',
    "007",
    "7",
    "7.0",
    "0",
]


@pytest.fixture
def awkward_log(workspace):
    """A log as its owner would have it, with an id that starts with `'=` behind one more apostrophe."""
    chance = random.Random(0)
    cells = [f"'{text}" if text in ("'=1+1", "''@x", "---") else text for text in AWKWARD]
    users, items = cells + [f"u{n}" for n in range(20)], cells + [f"i{n}" for n in range(20)]
    rows = [
        (user, item, chance.choice([-1, 0, 0.125, 1000]), 1.6e9 + chance.randrange(10**7) / 4)
        for user in users
        for item in chance.sample(items, 8)
    ]
    with (workspace / "log.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("user", "item", "quantity", "time"), *rows])
    loaded = load_path("log.csv", weight="quantity")
    assert set(AWKWARD) == set(loaded.log.user_ids) & set(loaded.log.item_ids)
    return loaded


def test_a_split_is_the_same_log(awkward_log, run):
    assert run("split", "log.csv", "--weight", "quantity", "--split", "random", "--out", ".").status == 0
    both = load_path("train.csv", test="test.csv", weight="weight")
    assert (events(both), both.dataset.left_out) == (events(awkward_log), {})
    assert load_path("train.csv").dataset.left_out == {}


def test_recommended_lists_name_the_users_and_items_of_the_log(awkward_log, run):
    assert run("recommend", "log.csv", "--weight", "quantity", "--out", "lists.csv").status == 0
    rows = read_lists("lists.csv", awkward_log.log)
    assert (rows.left_out, rows.is_known.all()) == ({}, True)
    assert set(rows.users.tolist()) == set(range(awkward_log.log.shape[0]))


def split_of(workspace, run, header, rows, *options):
    (workspace / "log.csv").write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    assert run("split", "log.csv", *options, "--out", ".").status == 0
    return (workspace / "train.csv").read_text().splitlines()[0]


PAIRS = [(user, (user * 7 + step * step) % 30) for user in range(30) for step in range(8)]


def test_the_items_of_a_split_are_still_people(workspace, run):
    assert split_of(workspace, run, "source,target", PAIRS, "--item", "2") == "user,item,item_is_person"
    for name in ("train.csv", "test.csv"):
        with pytest.raises(InputError, match="seem to be people"):
            load_path(name)
    assert load_path("train.csv", test="test.csv", item="item").log.items_are_people


@pytest.mark.parametrize(
    ("times", "header"),
    [
        ([f"2021-10-{1 + row % 28:02}" for row in range(240)], "user,item,time"),
        (["1970-01-02", *(f"2021-10-{1 + row % 28:02}" for row in range(239))], "user,item,time,datetime"),
        # The last of these steps, by themselves, look like a spreadsheet's days.
        ([row % 8 * 6_000 + row for row in range(240)], "user,item,time,datetime"),
    ],
)
def test_a_split_keeps_times_near_1970(workspace, run, times, header):
    rows = [(*pair, time) for pair, time in zip(PAIRS, times, strict=True)]
    assert split_of(workspace, run, "user,item,time", rows, "--split", "user-time") == header
    both = load_path("train.csv", test="test.csv")
    assert (events(both), both.dataset.left_out) == (events(load_path("log.csv")), {})
