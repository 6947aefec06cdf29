"""Every outcome of every claim has prose of its own, and every shape of log gets a sound article."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace

import recgraph
from article.gallery import LOGS, MOST_WORDS, article_of, findings_of, prose_of, words_before_appendix
from recgraph.catalogue import name_of
from recgraph.claims import claims_of, questions

DOCS = (Path(__file__).parents[2] / "docs" / "claims.md").read_text("utf-8")

# Other claims that must hold for the article to come to this one.
SETTING = {
    "graph.giant": {"connected": False},
    "users.tail_objection": {"users.power_law": "unsupported"},
    "items.tail_objection": {"items.power_law": "unsupported"},
    "jaccard.popularity": {"jaccard.bias": "cured"},
    "at_random.against_popularity": {"at_random.verdict": None},
    "twin.cosine_trails": {"twin.gain": "absent"},
    "decay.effect": {"decay.table_misjudges": False},
    "decay.minority": {"decay.effect": "helps"},
    "decay.table_effect": {"decay.effect": "helps", "decay.table_misjudges": True},
    "models.sar_mi.against_popularity": {"sar.leader": "sar_mi"},
    "models.sar_mi.against_plain": {"sar.leader": "sar_mi"},
    "models.sar_mi.keeps_up_in_sar": {"sar.leader": "sar_lift"},
    "sweep.widest": {"sweep.overshoots": True},
    "sweep.wider_step": {"sweep.correction": "trade-off"},
    "advice.top_scorer": {"advice.personalises": False},
    "blend.uses_history": {"advice.start_with": "blend"},
}
# Claims that only some kinds of log have.
LOG_OF_CLAIM = {
    "decay.minority": "random split",
    "decay.table_effect": "random split",
    "replay.within_visit.lead": "sample",
    "replay.on_return.lead": "sample",
}
# Of the claims that every model has, the article speaks of a few.
ON_ONE_MODEL = (
    "models.svd.keeps_up",
    "models.sar_mi.against_popularity",
    "models.sar_mi.against_plain",
    "models.sar_mi.keeps_up_in_sar",
    "models.mine.keeps_up",
    "models.mine.against_popularity",
    "models.mine.against_plain",
)


def sections_of(findings):
    return dict(section.split("\n", 1) for section in prose_of(findings).split("\n## ")[1:])


def returned_by(rule):
    return get_type_hints(getattr(rule, "func", rule))["return"]


def outcomes_of(claim, rule):
    returned = returned_by(rule)
    if claim == "jaccard.popularity":
        return ("neutral", "reduces")  # where it amplifies, `jaccard.bias` says so
    if returned is bool:
        return (True, False)
    if returned in (str, str | None):
        return ("alpha_025", "alpha_075") if claim.startswith("sweep.") else ("sar_counts", "ease")
    return get_args(returned)


def test_each_outcome_of_each_claim_has_its_own_prose():
    alike = []
    for claim, rule, _ in questions(findings_of("own lists").numbers):
        if claim.startswith("models.") and claim not in ON_ONE_MODEL:
            continue
        if claim.endswith(".status"):  # the article repeats the reason that the model itself gives
            continue
        findings = findings_of(LOG_OF_CLAIM.get(claim, "own lists"))
        outcomes, claims = outcomes_of(claim, rule), findings.claims | SETTING.get(claim, {})
        assert len(outcomes) > 1, claim
        texts = {prose_of(replace(findings, claims=claims | {claim: outcome})) for outcome in outcomes}
        if len(texts) < len(outcomes):
            alike.append(claim)
    assert alike == []


def test_the_docs_give_each_claim_and_its_outcomes():
    for name, rule, _ in questions(findings_of("own lists").numbers):
        general = re.sub(r"^(models|recs|segments)\.\w+\.", r"\1.*.", name)
        rows = [line for line in DOCS.splitlines() if f"`{general}`" in line.rpartition(" | ")[0]]
        assert len(rows) == 1, name
        outcomes = [outcome for outcome in get_args(returned_by(rule)) if isinstance(outcome, str)]
        assert [outcome for outcome in outcomes if f"`{outcome}`" not in rows[0]] == [], name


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


def test_the_article_on_a_shop_keeps_to_its_length(real_data):
    findings = recgraph.measure(real_data("online-retail"))
    assert findings.claims["again.against_advised"] == "better"
    assert words_before_appendix(prose_of(findings)) <= MOST_WORDS


@pytest.mark.parametrize(
    ("name", "claims", "words"),
    [
        (
            "uniform",
            {"items.heavy_tailed": False, "advice.start_with": "popularity", "twin.has_taste": False},
            "not measurably ahead of one drawn at random",
        ),
        ("two components", {"connected": False}, "**2 components**"),
        ("drifting", {"auto.reason": "one cut", "twin.has_taste": True}, "no model sees the future"),
        ("sessions", {"auto.reason": "a cut for each user"}, "the latest quarter of each user’s edges"),
        ("paths", {"replay.sessions": True, "replay.start_with": "blend"}, "It is a log of sessions"),
        ("baskets", {"auto.reason": "too few by time"}, "would leave fewer than 50 users"),
        (
            "one time",
            {"auto.reason": "one time", "decay.effect": "too brief"},
            "All of it is dated 9 September 2001",
        ),
        ("no times", {"auto.reason": "no times", "decay.effect": "no times"}, "It has no dates"),
        ("mostly single", {"evaluation.minority": True}, "of users who can be tested"),
        (
            "degrees 8, 8, 3, 1",
            {"advice.start_with": None},
            "The safe start is to show everyone the most popular items",
        ),
        ("sample", {"auto.reason": "a cut for each user"}, "**671 users** to **9,066 movies**"),
    ],
)
def test_the_article_follows_the_log(name, claims, words):
    findings = findings_of(name)
    assert {claim: findings.claims[claim] for claim in claims} == claims
    assert words in prose_of(findings)


@pytest.mark.parametrize("name", ["no times", "one time", "baskets", "random split"])
def test_a_random_split_is_never_called_a_forecast(name):
    prose = prose_of(findings_of(name))
    assert "## Predicting hidden edges" in prose
    before_replay = re.split("## The graph has a direction|## What to do", prose)[0]
    assert not re.search("trending|Predicting the future|chose next|eventually", before_replay)


@pytest.mark.parametrize("name", ["no times", "one time", "baskets"])
def test_a_log_without_a_replay_says_so_once_and_never_leans_on_it(name):
    opening, *rest = prose_of(findings_of(name)).split("\n## ")[1:]
    assert "we could not test lists that keep up" in opening
    assert not re.search(r"(?i)replay|keep up|recgraph\.fit|the blend\b(?! was not run)", "".join(rest))


@pytest.mark.parametrize("name", ["paths", "sample"])
def test_where_the_advice_follows_the_replay_no_other_model_is_advised(name):
    findings = findings_of(name)
    sections = sections_of(findings)
    assert "use the blend" in sections["In short"]
    assert name_of(findings.claims["advice.start_with"]) not in sections["In short"] + sections["What to do"]
    assert "only a study" in sections["Predicting the future"]
    assert not re.search(r"^\| \*\*|our advice", prose_of(findings), re.M)


@pytest.mark.parametrize("name", [*LOGS, "sample", "own lists", "random split"])
def test_the_opening_and_the_advice_use_no_term_of_the_method(name):
    sections = sections_of(findings_of(name))
    words = re.sub(r"\]\(.*?\)|```.*?```", "", sections["In short"] + sections["What to do"], flags=re.S)
    assert not re.findall(
        r"(?i)±|\b(?:nDCG|edges?|degrees?|training|split|interval|hits?|ARP|long tail)\b", words
    )


def test_methods_give_only_what_applied():
    findings = findings_of("drifting")
    applied = {"ease.rough_items": 50, "trend.steering_users": 2, "at_random.edges": 70}
    for numbers, has_applied in (({}, False), (applied, True)):
        appendix = sections_of(replace(findings, numbers=findings.numbers | numbers))["Appendix"]
        assert ("most popular items alone" in appendix) == has_applied
        assert ("only the 70 edges of a sample" in appendix) == has_applied
        assert ("2 users who made a large part" in appendix) == has_applied


def test_a_head_that_is_every_item_leaves_no_long_tail():
    findings = findings_of("drifting")
    prose = prose_of(replace(findings, claims=findings.claims | {"evaluation.has_tail": False}))
    assert "no *long tail* can be set apart" in prose
    assert "APLT" not in prose.partition("## Appendix")[0]


def test_the_opening_gives_both_uses_as_counts_and_says_how_sure_they_are():
    findings = findings_of("drifting")
    numbers = {"reach.hit_share": 0.556, "reach.plain_hit_share": 0.446}
    numbers |= {"reach.hit_gain": 0.11, "reach.hit_gain_margin": 0.026}
    numbers |= {"replay.blend.hit_share": 0.65, "replay.fresh.hit_share": 0.638}
    numbers |= {"replay.blend.hit_gain_on_fresh": 0.012, "replay.blend.hit_gain_on_fresh_margin": 0.007}
    claims = {"advice.start_with": "rp3", "advice.runner_up": "ease", "reach.by_hits": "better"}
    claims |= {"replay.start_with": "blend", "replay.by_hits": "better", "again.against_advised": "better"}
    sections = sections_of(
        replace(findings, numbers=findings.numbers | numbers, claims=findings.claims | claims)
    )
    expected = [
        "made from 28 April 2002 onward",
        "use RP3β**",
        "Of 100 returning users, **56** eventually chose something on their list, against **45**",
        "the gain is 8 to 14 in 100.",
        "EASE, does about as well",
        "**65** times in 100, against **64**",
        "the gain is 0.5 to 1.9 in 100.",
        "Reminding beats recommending",
        "not sales added",
        "(#table-contest)",
        "(#what-to-do)",
    ]
    assert [words for words in expected if words not in sections["In short"]] == []
    assert "a choice for 8 to 14 more" in sections["What to do"]
    assert "0.5 to 1.9 more times in 100" in sections["What to do"]


def test_a_stray_date_does_not_pass_for_the_period_of_the_log():
    findings = findings_of("drifting")
    assert "nearly all of it falls" not in prose_of(findings)
    numbers = findings.numbers | {"dates.first": 0}
    with_stray = replace(findings, numbers=numbers, claims=claims_of(numbers))
    assert "from 1 January 1970 to 31 December 2002, though nearly all of it falls" in prose_of(with_stray)


def test_the_advised_model_is_not_passed_off_as_the_top_scorer():
    findings = findings_of("drifting")
    claims = {"advice.top_scorer": "ease", "advice.start_with": "blend", "advice.personalises": True}
    numbers = {"filled.blend.gain_on_plain": 0.25, "filled.blend.gain_on_plain_margin": 0.125}
    prose = prose_of(replace(findings, claims=findings.claims | claims, numbers=findings.numbers | numbers))
    assert (
        "The blend leads the trending list by 0.250 ± 0.125, and is our advice.\nEASE scores higher" in prose
    )


def test_a_twin_without_taste_contradicts_neither_itself_nor_the_advice():
    findings = findings_of("drifting")
    claims = findings.claims | {"twin.has_taste": False, "twin.mixing": "fades"}
    for personalises, at_random in ((True, "no different"), (False, "better"), (False, "no different")):
        others = {"advice.personalises": personalises, "at_random.against_popularity": at_random}
        others |= {"replay.start_with": "fresh"}
        prose = prose_of(replace(findings, claims=claims | others))
        assert "we call that taste" not in prose
        assert ("little to find" in prose) == (not personalises and at_random != "better")
    with_blend = claims | others | {"replay.start_with": "blend", "replay.uses_history": True}
    assert "little to find" not in prose_of(replace(findings, claims=with_blend))


def test_a_span_is_rounded_but_never_up_to_the_limit_that_it_is_under():
    findings = findings_of("drifting")
    numbers = findings.numbers | {"top15.counts.span": 1.857, "top15.jaccard.span": 1.999}
    prose = prose_of(
        replace(findings, numbers=numbers, claims=findings.claims | {"top15.contrast": "narrow"})
    )
    assert "1.86 times the weakest under counts, 1.99 times under Jaccard" in prose


def test_a_log_without_times_gives_its_edges_none():
    assert "UTC" in prose_of(findings_of("tastes"))
    assert "UTC" not in prose_of(findings_of("no times"))


def test_a_log_without_times_is_spared_the_formula_of_decay():
    assert "*time decay*" in prose_of(findings_of("tastes"))
    assert "*time decay*" not in prose_of(findings_of("no times"))


def test_a_lead_on_a_random_split_is_set_against_a_loss_by_time():
    findings = findings_of("drifting")
    claims = {"at_random.leader": "ease", "at_random.verdict": None, "at_random.against_popularity": "better"}
    for by_time in ("worse", "no different"):
        changed = findings.claims | claims | {"models.ease.against_plain": by_time}
        assert ("by time, it loses to" in prose_of(replace(findings, claims=changed))) == (by_time == "worse")


def test_advice_to_stay_fresh_has_its_ground_in_the_replay():
    findings = findings_of("drifting")
    for in_ndcg in ("no different", "better"):
        claims = findings.claims | {"replay.fresh.by_hits": "better", "replay.fresh.verdict": in_ndcg}
        prose = prose_of(replace(findings, claims=claims))
        assert "Update it as often as you can" in prose
        assert ("Freshness does make a hit more likely" in prose) == (in_ndcg != "better")


def test_items_without_titles_are_never_listed_by_id():
    assert not re.search(r"\bi\d+\b", prose_of(findings_of("tastes")))
