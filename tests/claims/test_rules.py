"""Rules on either side of their thresholds, on numbers made by hand."""

import pytest

from recgraph.claims import advice, effects, shape, standings
from recgraph.claims.rules import Facts, decided


def with_models(*, hit=100, **ndcgs):
    """Each difference between two models has a margin of 0.01."""
    numbers = {
        "evaluation.users": 200,
        "evaluation.leader_users_hit": hit,
        "graph.edges": 10,
        "graph.users": 200,
        "graph.items": 9,
        "graph.density": 0.01,
    }
    ndcgs = {"popularity": 0.1, "random": 0.0} | ndcgs
    for model, ndcg in ndcgs.items():
        own = {
            "ndcg": ndcg,
            "gap_to_leader_margin": 0.01,
            "gain_on_popularity_margin": 0.01,
        }
        own |= {"gap_to_leader": max(ndcgs.values()) - ndcg, "gain_on_popularity": ndcg - ndcgs["popularity"]}
        numbers |= {f"models.{model}.{key}": value for key, value in own.items()}
    return numbers


def tail(span=20, lognormal=(0.5, 0.6), exponential=(3, 0.01)):
    rivals = {"lognormal": lognormal, "exponential": exponential}
    tests = {
        f"tail.{name}.{key}": value
        for name, pair in rivals.items()
        for key, value in zip("zp", pair, strict=True)
    }
    return {"tail.alpha": 2.5, "tail.span": span, **tests}


def decay(gain, hit=100):
    return {
        "models.sar_jaccard_decay.ndcg": 0.1,
        "decay.half_lives": 5,
        "decay.users_hit": hit,
        "decay.gain": gain,
        "decay.gain_margin": 0.01,
    }


def sweep(ndcg, coverage):
    """Counts score 0.2 and cover 0.1."""
    numbers = with_models()
    for step, (accuracy, reach) in {"alpha_000": (0.2, 0.1), "alpha_050": (ndcg, coverage)}.items():
        own = {
            "ndcg": accuracy,
            "coverage": reach,
            "gain_on_counts": accuracy - 0.2,
            "gain_on_counts_margin": 0.01,
        }
        numbers |= {f"sweep.{step}.{key}": value for key, value in own.items()}
    return numbers


def links(hub_share, modularity):
    numbers = {"neighbors.size": 1000, "top20.size": 20, "neighbors.counts.links": 10_000}
    for name, pair in {
        "counts": (0.6, 0.3),
        "jaccard": (hub_share, modularity),
        "lift": (hub_share, 0.7),
    }.items():
        numbers |= {f"neighbors.{name}.hub_share": pair[0], f"neighbors.{name}.modularity": pair[1]}
    return numbers


@pytest.mark.parametrize(
    ("rule", "numbers", "outcome"),
    [
        (shape.is_heavy_tailed, {"max": 100, "median": 10, "dispersion": 1.26}, True),
        (shape.is_heavy_tailed, {"max": 99, "median": 10, "dispersion": 9}, False),
        (shape.is_heavy_tailed, {"max": 100, "median": 10, "dispersion": 1.25}, False),
        (shape.is_heavy_tailed, {"max": 5, "median": 5, "dispersion": None}, False),
        (shape.power_law, tail(span=10), "plausible"),
        (shape.power_law, tail(span=9.9), "unsupported"),
        (shape.power_law, tail(lognormal=(-1, 0.3)), "plausible"),
        (shape.tail_objection, tail(lognormal=(-2, 0.05)), "lognormal"),
        (shape.tail_objection, tail(exponential=(-2, 0.05)), "exponential"),
        (shape.power_law, {"tail.alpha": None}, "too little data"),
        (shape.giant_component, {"graph.giant_share": 0.95}, "nearly all"),
        (shape.giant_component, {"graph.giant_share": 0.5}, "minority"),
        (shape.mixing, {"graph.assortativity": None}, None),
        (shape.more_unequal_side, {"items.gini": 0.51, "users.gini": 0.5}, "neither"),
        (shape.more_unequal_side, {"items.gini": 0.4, "users.gini": 0.5}, "users"),
        (shape.is_nearly_clique, {"top20.pairs": 190, "top20.close_pairs": 171}, True),
        (shape.is_nearly_clique, {"top20.pairs": 190, "top20.close_pairs": 170}, False),
        (shape.normalising, links(0.3, 0.5), "dissolves"),
        (shape.normalising, links(0.3, 0.35), "loosens"),
        (shape.normalising, links(0.31, 0.7), "keeps"),
        (standings.clear_winner, with_models(ease=0.3, sar_cosine=0.28), "ease"),
        (standings.clear_winner, with_models(ease=0.3, sar_cosine=0.295), None),
        (standings.clear_winner, with_models(ease=0.3, hit=30), "ease"),
        (standings.clear_winner, with_models(ease=0.3, hit=29), None),
        (advice.start_with, with_models(ease=0.3, sar_cosine=0.295), "sar_cosine"),
        (advice.start_with, with_models(sar_jaccard_decay=0.3, sar_cosine=0.295), "sar_cosine"),
        (advice.start_with, with_models(mine=0.3, ease=0.295), "ease"),
        (advice.start_with, with_models(ease=0.105), "popularity"),
        (advice.start_with, with_models(ease=0.105, random=0.1), None),
        (
            advice.start_with,
            with_models(ease=0.11) | {"models.ease.gain_on_popularity_margin": 0.005},
            "ease",
        ),
        (effects.decay_effect, {}, "no times"),
        (effects.decay_effect, decay(0.5, hit=29), "too little data"),
        (effects.decay_effect, decay(0.5) | {"decay.half_lives": 0.09}, "too brief"),
        (effects.decay_effect, decay(0.011), "helps"),
        (effects.decay_effect, decay(0.01), "no different"),
        (effects.decay_effect, decay(-0.011), "hurts"),
        (effects.correction, sweep(0.25, 0.2), "improves both"),
        (effects.correction, sweep(0.25, 0.1), "improves accuracy"),
        (effects.correction, sweep(0.195, 0.2), "free reach"),
        (effects.correction, sweep(0.15, 0.2), "trade-off"),
        (effects.correction, sweep(0.15, 0.105), "no gain"),
    ],
)
def test_a_rule_decides_as_the_docs_say(rule, numbers, outcome):
    assert decided(rule, Facts(numbers)) == outcome
