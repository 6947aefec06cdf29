from msgspec.structs import replace

from article.gallery import findings_of
from recgraph.findings.overview import headlines


def advice_line(advised, top):
    findings = findings_of("drifting")
    claims = {"advice.start_with": advised, "advice.top_scorer": top, "advice.plain_list": "trending"}
    numbers = {
        "models.trending.ndcg": 0.25,
        "models.ease.ndcg": 0.3,
        "models.ease.gain_on_plain": 0.05,
        "models.ease.gain_on_plain_margin": 0.02,
        "models.trending.gain_on_plain": 0.0,
    }
    return headlines(replace(findings, claims=findings.claims | claims, numbers=findings.numbers | numbers))[
        2
    ]


def test_the_advice_comes_with_its_lead_and_its_interval():
    scores = "nDCG@10: 0.300 for EASE, 0.250 for trending, a lead of 0.050 ± 0.020"
    assert advice_line("ease", top="ease") == f"Start with EASE. {scores}"
    assert advice_line("trending", top="ease") == f"Start with trending. {scores} that could be noise"
    assert advice_line("trending", top="trending") == "Start with trending. nDCG@10: 0.250 for trending"


def test_the_test_behind_the_advice_is_named():
    assert (
        headlines(findings_of("drifting"))[3]
        == "Tested on 449 users (split: global-time, cut on 28 April 2002)"
    )
    assert headlines(findings_of("no times"))[3] == "Tested on 499 users (split: random)"


def test_a_log_too_small_to_judge_gets_its_size_and_no_advice():
    size, _, advice = headlines(findings_of("one row"))
    assert size == "data: 1 user, 1 item, 1 edge, 1 component, density 1.00"
    assert advice.startswith("No model is advised")
