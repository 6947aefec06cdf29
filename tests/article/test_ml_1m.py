"""What is often said of ML-1M, against the committed article, which `make check` ties to the data."""

import json
from pathlib import Path

import pytest

from recgraph.claims import claims_of

REPORT = Path(__file__).parents[2] / "report"


@pytest.fixture(scope="module")
def record():
    record = json.loads((REPORT / "numbers.json").read_text("utf-8"))
    if record["dataset"]["name"] != "ml-1m":
        pytest.skip("recgraph.toml points this checkout's report at other data")
    return record


def test_the_claims_follow_from_the_published_numbers_alone(record):
    assert claims_of(record["numbers"]) == record["claims"]


def test_the_verdicts(record):
    expected = {
        "connected": True,
        "users.heavy_tailed": True,
        "items.heavy_tailed": True,
        "users.power_law": "unsupported",
        "items.power_law": "unsupported",
        "slopes_mislead": True,
        "top15.contrast": "narrow",
        "top20.nearly_clique": True,
        "lift.accuracy": "collapses",
        "lift.with_threshold": "better",
        "jaccard.bias": "eased",
        "sweep.correction": "improves both",
        "sweep.widest": "alpha_075",
        "sweep.overshoots": True,
        "neighbors.normalising": "dissolves",
        "decay.effect": "no different",
    }
    assert {name: record["claims"][name] for name in expected} == expected


@pytest.mark.usefixtures("record")
@pytest.mark.parametrize("file", ["article.md", "index.html"])
def test_the_known_figures_are_printed(file):
    text = (REPORT / file).read_text("utf-8")
    counts = ["6,040 users", "3,706 movies", "9,746", "1,000,209 edges", "0.0447", "one connected component"]
    degrees = [
        "−0.93 for users",
        "−0.45 for movies",
        "96 movies",
        "123.5 users",
        "2,314",
        "3,428",
        "American Beauty",
    ]
    others = ["0.529", "0.634", "7.6%", "−0.77", "top 111", "top 245", "1,121 users", "0.1717", "0.1722"]
    assert [words for words in counts + degrees + others if words not in text] == []
