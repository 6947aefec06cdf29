"""What is often said of ML-1M, against the committed article, which `make check` ties to the data."""

import json
from pathlib import Path

import pytest

from article.gallery import MOST_WORDS, words_before_appendix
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
        "sweep.widest": "alpha_075",
        "sweep.overshoots": True,
        "neighbors.normalising": "dissolves",
        "decay.effect": "no different",
        "advice.start_with": "blend",
        "advice.runner_up": "rp3",
        "replay.start_with": "blend",
        "replay.pays_most": "blend",
        "replay.within_visit.lead": "better",
        "replay.on_return.lead": "worse",
        "advice.plain_list": "trending",
        "at_random.verdict": "flatters",
        "segments.tail.winner": "chance",
        "twin.has_taste": True,
        "twin.overlap": "survives",
        "twin.mixing": "survives",
        "twin.bias": "survives",
        "twin.communities": "fades",
        "twin.gain": "fades",
    }
    assert {name: record["claims"][name] for name in expected} == expected


@pytest.fixture(scope="module")
def markdown(record):
    return (REPORT / "article.md").read_text("utf-8")


def test_the_known_figures_are_in_the_body(markdown):
    body = markdown.partition("## Appendix")[0]
    counts = ["6,040 users", "3,706 movies", "9,746", "1,000,209 edges", "0.0447", "one connected component"]
    degrees = ["−0.93 for users", "−0.45 for movies", "96 movies", "123.5 users", "2,314", "3,428", "−0.77"]
    others = ["American Beauty", "0.529", "0.634", "7.6%", "1,121 users", "25 April 2000", "28 February 2003"]
    assert [words for words in counts + degrees + others if words not in body] == []


def test_the_fitted_tails_are_in_the_appendix(markdown):
    appendix = markdown.partition("## Appendix")[2]
    assert "top 111" in appendix
    assert "top 245" in appendix


def test_the_article_keeps_to_its_length(markdown):
    assert words_before_appendix(markdown) <= MOST_WORDS
