"""Every outcome of every claim has prose of its own, and every shape of log gets a sound article."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace

import recgraph
from article.gallery import LOGS, article_of, findings_of, prose_of
from recgraph.claims import questions

DOCS = (Path(__file__).parents[2] / "docs" / "claims.md").read_text("utf-8")
PLAIN = ("sar_counts", "sar_jaccard", "ease")

# Other claims that must hold for the article to come to this one, and the log to show it on.
SETTING = {
    "graph.giant": {"connected": False},
    "users.tail_objection": {"users.power_law": "unsupported"},
    "items.tail_objection": {"items.power_law": "unsupported"},
    "top15.contrast": {"top15.reordered": True},
    "sweep.overshoots": {"sweep.correction": "improves both"},
    "advice.wider_choice": {"advice.start_with": "sar_lmi"},
    "leader": {"best": None, "models.mine.keeps_up": False},
}


def outcomes_of(name, rule):
    returned = get_type_hints(getattr(rule, "func", rule))["return"]
    if returned is bool:
        return (True, False)
    if name.startswith("sweep.") and returned is str:
        return ("alpha_025", "alpha_075")
    if returned == str | None:  # a model's name
        is_optional = name in ("best", "advice.start_with", "advice.wider_choice")
        return (*PLAIN, "popularity", *[None] * is_optional)
    return (True, False) if returned == bool | None else get_args(returned)


def setting_for(name):
    """Claims on one model are spoken where it is the one advised, or leads SAR, or is the reader's."""
    match name.split("."):
        case ["models", model, "amplifies"]:
            return {"advice.start_with": model}
        case ["models", "mine", "against_popularity"]:
            return {"best": None, "models.mine.keeps_up": False}
        case ["models", "mine", _]:
            return {"best": None}
        case ["models", model, "keeps_up_in_sar"]:
            others = (key for key in findings_of("own lists").claims if key.endswith("keeps_up_in_sar"))
            return dict.fromkeys(others, False) | {
                "sar.leader": "sar_lift" if "lift" not in model else "sar_mi"
            }
        case ["models", model, _]:
            better = {f"models.{model}.against_popularity": "better"}
            return {"sar.leader": model, "advice.start_with": "svd" if model == "ease" else "ease", **better}
    return SETTING.get(name, {})


def test_each_outcome_of_each_claim_has_its_own_prose():
    findings = findings_of("own lists")
    alike = []
    for name, rule, _ in questions(findings.numbers):
        outcomes = outcomes_of(name, rule)
        assert len(outcomes) > 1, name
        claims = findings.claims | setting_for(name)
        texts = {prose_of(replace(findings, claims=claims | {name: outcome})) for outcome in outcomes}
        if len(texts) < len(outcomes):
            alike.append(name)
    assert alike == []


def test_the_docs_give_each_claim_and_its_outcomes():
    for name, rule, _ in questions(findings_of("own lists").numbers):
        general = re.sub(r"^(models|recs|segments)\.\w+\.", r"\1.*.", name)
        rows = [line for line in DOCS.splitlines() if f"`{general}`" in line.rpartition(" | ")[0]]
        assert len(rows) == 1, name
        returned = get_type_hints(getattr(rule, "func", rule))["return"]
        assert all(f"`{outcome}`" in rows[0] for outcome in get_args(returned) if isinstance(outcome, str)), (
            name
        )


@pytest.mark.parametrize("name", [*LOGS, "sample"])
def test_the_article_has_no_hole_and_shows_what_was_drawn(name):
    findings = findings_of(name)
    article = article_of(findings)
    prose = "\n".join(line for line in article.markdown.splitlines() if not line.startswith("|"))
    assert not re.search(
        r"\b(nan|inf|n/a)\b|None\b(?! [a-z])|\{\{|\{%|&#| [,.;]|\b1 (user|item|edge|pair)s\b", prose
    )
    assert re.findall(r"figures/(\w+)\.png", article.markdown) == [
        figure for figure in re.findall(r'id="figure-(\w+)"', article.html) if figure in findings.figures
    ]
    numbers = re.findall(r"\*\*Figure (\d+)\.", article.markdown)
    assert numbers == [str(number + 1) for number in range(len(findings.figures))]
    assert set(re.findall(r"Figure (\d+)", article.markdown)) == set(numbers)


@pytest.mark.parametrize("name", ["one row", "one user", "one item", "one edge a user", "complete"])
def test_a_log_with_nothing_to_compare_gets_a_short_article(name):
    prose = prose_of(findings_of(name))
    assert len(prose.split()) < 900
    assert "cannot choose a recommender" in prose
    assert "|:--" not in prose


@pytest.mark.parametrize(
    ("name", "claims", "words"),
    [
        (
            "uniform",
            {"items.heavy_tailed": False, "advice.start_with": None},
            "not measurably ahead of a list drawn at random",
        ),
        ("two components", {"connected": False}, "**2 components**"),
        ("no times", {"decay.effect": "no times"}, "The log has no times"),
        ("mostly single", {"evaluation.minority": True}, "Most users cannot be tested"),
        ("degrees 8, 8, 3, 1", {"items.power_law": "too little data", "best": None}, "too little data"),
        ("sample", {"connected": True, "items.heavy_tailed": True}, "**671 users** to **9,066 movies**"),
    ],
)
def test_the_article_follows_the_log(name, claims, words):
    findings = findings_of(name)
    assert {claim: findings.claims[claim] for claim in claims} == claims
    assert words in prose_of(findings)


def test_the_article_says_what_was_left_out_and_that_quantities_are_no_weights(tmp_path):
    (tmp_path / "log.csv").write_text("user,item,quantity\nalice,a,1\nalice,b,12\n\nbob,a,-3\n,c,1\n")
    prose = prose_of(recgraph.measure(tmp_path / "log.csv"))
    assert (
        "“quantity” is not used, since not all its values look like ratings, so each event weighs 1" in prose
    )
    assert "We left out 1 row with no text and 1 row with no user." in prose
    assert "alice" not in prose
