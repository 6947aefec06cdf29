import json

from recgraph.data.inspection import as_json, report, summary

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
