import json
from typing import get_args

from recgraph.data.inspection import DOUBTS, as_json, report, summary
from recgraph.findings.reading import DoubtKind

LOG = "Customer;Note;SKU;Stars;Date\nann;x;a;4,5;28.10.2021\n;x;a;1;28.10.2021\nann;x;a;2;03.02.2021\n"


def test_summary(read):
    assert summary(read(LOG)).splitlines() == [
        "Read 2 events from log.csv (user: Customer, item: SKU, weight: Stars, time: Date).",
        "Left out 1 row with no user (line 3).",
    ]


def test_report(read):
    lines = [" ".join(line.split()) for line in report(read(LOG, item="3")).splitlines()]
    assert set(lines) >= {
        "log.csv: semicolon-separated text, with a header",
        "user Customer by its name",
        "item SKU as asked",
        "time Date by its name, read as dates, day first",
        "Not used: Note",
        "4 ann a 2 2021-02-03 00:00:00",
        "1 row with no user (line 3)",
        "edges 1",
    }


def test_an_encoding_other_than_utf_8_is_named(read):
    loaded = read("user,item\nann,чай\n".encode("cp1251"), encoding="cp1251")
    for text in (summary(loaded), report(loaded)):
        assert "as cp1251, which --encoding can change" in text.splitlines()[0]


def test_json_has_the_counts_and_no_row(read):
    found = as_json(read(LOG))
    assert [found[f"graph.{key}"] for key in ("users", "items", "edges", "events")] == [1, 1, 1, 2]
    assert (found["left_out"], found["weights"]) == ({"no_user": 1}, "ratings")
    assert "ann" not in json.dumps(found)


def test_the_summary_quotes_no_cell_since_it_is_cached(read, write):
    write("item,title\nsecret,Ex\n", "items.csv")
    text = summary(read("user,item,rating\nSecret,a,secret\nsecret,a,1\n", name="ratings.csv"))
    assert len(text.splitlines()) == 5
    assert "secret" not in text.lower()


def test_inspect_says_all_that_the_summary_says_of_filters_and_doubts(read):
    log = "user,item,event,plays,time\nu,a,view,50,Noon\nU,a,buy,1,Dusk\nu,b,view,1,Noon\n"
    loaded = read(log, keep=("item=a",), hits=("event=buy",))
    said = summary(loaded).splitlines()[1:-1]
    assert said[:2] == [
        "--keep item=<1 value> leaves out 1 row (33%).",
        "--hits event=buy bars 1 row (33%) from counting as hits.",
    ]
    assert len(said) == 6
    assert set(said) <= {line.strip() for line in report(loaded).splitlines()}
    assert [doubt["kind"] for doubt in as_json(loaded)["doubts"]] == [
        "not_times",
        "counts_unused",
        "respelled_users",
        "kinds_alike",
    ]


def test_every_kind_of_doubt_has_its_words():
    assert set(DOUBTS) == set(get_args(DoubtKind))
