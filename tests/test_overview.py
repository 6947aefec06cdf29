from msgspec.structs import replace

from article.gallery import findings_of
from recgraph.catalogue import REPLAY_STEPS
from recgraph.findings.overview import headlines


def advice_line(advised, top):
    findings = findings_of("drifting")
    claims = {"advice.start_with": advised, "advice.top_scorer": top, "advice.plain_list": "trending"}
    claims["replay.start_with"] = None
    numbers = {
        "filled.trending.ndcg": 0.25,
        "filled.ease.ndcg": 0.3,
        "filled.ease.gain_on_plain": 0.05,
        "filled.ease.gain_on_plain_margin": 0.02,
        "filled.trending.gain_on_plain": 0.0,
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


def test_the_replay_gives_its_four_steps_and_leads_where_few_users_span_the_cut():
    steps = {f"replay.{step}.ndcg": (place + 1) / 10 for place, step in enumerate(REPLAY_STEPS)}
    numbers = steps | {
        "replay.blend.gain_on_fresh": 0.2,
        "replay.blend.gain_on_fresh_margin": 0.05,
        "replay.users": 70,
    }
    scores = "nDCG@10: 0.100 stale, 0.200 fresh, 0.300 taste, 0.400 blend"
    lines = {}
    for name in ("drifting", "sessions"):
        findings = findings_of(name)
        claims = findings.claims | {"replay.start_with": "blend"}
        lines[name] = headlines(replace(findings, numbers=findings.numbers | numbers, claims=claims))
    assert "for lists that are made once" in lines["drifting"][2]
    assert lines["drifting"][4] == f"Start with the blend for lists that keep up. {scores}"
    assert lines["sessions"][2:4] == [
        f"Start with the blend. {scores}",
        "Replayed for 70 users: the blend differs from fresh by 0.200 ± 0.050",
    ]
