"""A marker in every user's id and every cell of free text reaches nothing that a build writes."""

import csv
import json
import random
from pathlib import Path

import duckdb
import msgspec
import pandas as pd
import pytest

from data.helpers import labels, load_path, workbook
from recgraph.data.inspection import as_json, summary
from recgraph.store.settings_file import FILE_NAME

MARKER = "zq_xj"  # the underscore keeps it from turning up by chance in a picture's base64


def shop_rows(chance):
    """A header and rows, with slips that the reader remarks on, in a random order of columns."""
    rows = []
    for number in range(400):
        user, item = f"{MARKER}{chance.randrange(50)}", int(40 * chance.random() ** 2)
        rows.append(
            {
                "user": user.upper() if number % 50 == 0 else user,
                "item": f"i{item}",
                "rating": f"ask {MARKER}" if number == 7 else str(chance.randint(1, 5)),
                "time": f"{MARKER} knows" if number == 9 else str(1_600_000_000 + chance.randrange(10**7)),
                "title": "Five Stars" if chance.random() < 0.7 else f"{MARKER} likes it {number}",
                "description": f'Ring "{MARKER}",\n{MARKER} Street {number}' if number % 30 == 0 else "",
                "action": chance.choice(["view", f"sent to {MARKER}"]),
                "email": f"{user}@example.org",
            }
        )
    header = chance.sample(list(rows[0]), len(rows[0]))
    return [header, *([row[name] for name in header] for row in rows)]


def friend_rows(chance):
    return [[f"{MARKER}{int(50 * chance.random() ** 2)}" for _ in range(2)] for _ in range(400)]


def gift_rows(chance):
    """Popular items whose name is each buyer's own, in rows that stand twice."""
    rows = [["customer_id", "sku", "product_name"]]
    for number in range(300):
        item = int(40 * chance.random() ** 2)
        name = f"Gift card for {MARKER} {number}" if item < 3 else f"Tea {item}"
        rows += [[f"{MARKER}{chance.randrange(50)}", f"S{item}", name]] * 2
    return rows


def page_rows(chance):
    """Users' own pages, links with an address, and users' ids, each opened by many."""
    pages = [f"/users/{MARKER}.0", f"/stop?e={MARKER}%40example.com", f"{MARKER}.1", *map(str, range(30))]
    rows = [[f"{MARKER}.{chance.randrange(50)}", pages[int(33 * chance.random() ** 2)]] for _ in range(400)]
    return [["user_id", "page"], [f"{MARKER}.0", pages[0]], [f"{MARKER}.1", pages[3]], *rows]


def bank_rows(chance):
    """A few shops that everyone pays, and payees of one or two customers."""
    payees = [(user, f"Rent to {MARKER} {user // 2}") for user in range(50) for _ in range(3)]
    payees += [(chance.randrange(50), f"Shop {chance.choice('ABCDEF')}") for _ in range(200)]
    rows = [[user, f"2021-03-{chance.randint(1, 28):02}", payee, "-9.50"] for user, payee in payees]
    return [["customer_id", "date", "description", "amount"], *rows]


def save_delimited(rows, separator=","):
    with Path("ratings.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)


def save_json_lines(rows):
    lines = (json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])
    Path("ratings.csv").write_text("\n".join(lines))


def save_parquet(rows):
    duckdb.from_df(pd.DataFrame(rows[1:], columns=rows[0])).write_parquet("ratings.csv")


def save_with_test_and_titles(rows):
    save_delimited([rows[0], *rows[300:]])
    Path("ratings.csv").rename("held-out.csv")
    Path("items.csv").write_text(f"id,name\n{MARKER}1,{MARKER} one\n")
    save_delimited(rows[:300])


PRIVATE_FILTERS = {
    "keep": (f"user!={MARKER}3", f"email!={MARKER}4@example.org"),
    "hits": (f"title!={MARKER}",),
}
# The rows, how they are saved, and the settings.
LAYOUTS = {
    "commas": (shop_rows, save_delimited, {}),
    "semicolons, filtered": (
        shop_rows,
        lambda rows: save_delimited(rows, ";"),
        PRIVATE_FILTERS | {"core": 2},
    ),
    "JSON Lines": (shop_rows, save_json_lines, {"events": {"view": 2}}),
    "Parquet": (shop_rows, save_parquet, {}),
    "workbook": (shop_rows, lambda rows: Path("ratings.csv").write_bytes(workbook(Log=rows)), {}),
    "test file": (shop_rows, save_with_test_and_titles, {"test": "held-out.csv"}),
    "sides swapped": (shop_rows, save_delimited, {"user": "item", "item": "user"}),
    "addresses as items": (shop_rows, save_delimited, {"item": "email"}),
    "gift cards": (gift_rows, save_delimited, {}),
    "pages": (page_rows, save_delimited, {}),
    "payees": (bank_rows, save_delimited, {}),
    "friends": (friend_rows, lambda rows: save_delimited(rows, "\t"), {"item": "2"}),
    "friends with names": (
        lambda chance: [["source", "target"], *friend_rows(chance)],
        save_with_test_and_titles,
        {"item": "target", "items": "items.csv", "test": "held-out.csv"},
    ),
}


def saved(layout, seed):
    """Save a log in the working folder, and return its settings."""
    rows_of, save, settings = LAYOUTS[layout]
    save(rows_of(random.Random(seed)))
    return settings


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_reader_hands_on_no_marker(workspace, layout, seed):
    loaded = load_path("ratings.csv", **saved(layout, seed))
    handed_on = (
        loaded.dataset,
        loaded.reading,
        list(labels(loaded).values()),
        summary(loaded),
        as_json(loaded),
    )
    assert MARKER in "".join([*loaded.log.user_ids, *loaded.log.item_ids])
    assert MARKER.encode() not in msgspec.json.encode(handed_on).lower()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_report_figure_or_cache_entry_holds_a_marker(workspace, run, bytes_under, monkeypatch, layout):
    monkeypatch.setenv("RECGRAPH_CACHE", str(workspace / "made" / "cache"))
    settings = saved(layout, seed=3)
    lines = (f"{name} = {json.dumps(value, separators=(',', '='))}\n" for name, value in settings.items())
    Path(FILE_NAME).write_text("".join(lines))
    assert run("build", "ratings.csv", "--out", "made").status == 0
    files = bytes_under("made")
    assert {Path(name).suffix for name in files} >= {".html", ".md", ".json", ".svg", ".png", ".recgraph"}
    assert [name for name, content in files.items() if MARKER.encode() in content.lower()] == []
