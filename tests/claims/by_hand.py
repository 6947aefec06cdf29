"""Numbers made by hand, and a way to ask one claim of them."""

import pytest

from recgraph.claims import questions
from recgraph.claims.rules import decided

MARGIN = 1 / 64  # of every paired difference. It is exact in binary, so a case can sit on the very edge.
MORE = 1 / 1024

ENOUGH = {
    "graph.users": 200,
    "graph.items": 90,
    "graph.edges": 1000,
    "evaluation.users": 200,
    "evaluation.leader_users_hit": 30,
}
THIN = {"evaluation.leader_users_hit": 29}


def answer(claim, numbers):
    rule, facts = next((rule, facts) for name, rule, facts in questions(numbers) if name == claim)
    return decided(rule, facts)


def cases(claim, *pairs):
    """A test that each set of numbers gives the claim the outcome beside it."""

    @pytest.mark.parametrize(("numbers", "outcome"), pairs)
    def test(numbers, outcome):
        assert answer(claim, numbers) == outcome

    return test


def under(prefix, **numbers):
    return {f"{prefix}.{key}": value for key, value in numbers.items()}


def paired(key, value):
    return {key: value, f"{key}_margin": MARGIN}


def verdicts(claim, gain, others=None):
    """A test that the claim follows a paired gain, on each side of each end of its interval."""
    outcomes = {
        MARGIN + MORE: "better",
        MARGIN: "no different",
        -MARGIN: "no different",
        -MARGIN - MORE: "worse",
    }
    return cases(claim, *(((others or {}) | paired(gain, value), outcomes[value]) for value in outcomes))


def scoring(**ndcgs):
    """A test with enough hits, in which models have these nDCGs. Popularity has 0.125, and random 0."""
    ndcgs = {"popularity": 0.125, "random": 0.0} | ndcgs
    has_trending = ndcgs.get("trending", -1) >= ndcgs["popularity"] - MARGIN
    plain = ndcgs["trending" if has_trending else "popularity"]
    best_sar = max((ndcg for model, ndcg in ndcgs.items() if model.startswith("sar_")), default=0)
    numbers = dict(ENOUGH)
    for model, ndcg in ndcgs.items():
        numbers |= paired(f"models.{model}.ndcg", ndcg)
        numbers |= paired(f"models.{model}.gap_to_leader", max(ndcgs.values()) - ndcg)
        numbers |= paired(f"models.{model}.gap_to_sar_leader", best_sar - ndcg)
        numbers |= paired(f"models.{model}.gain_on_popularity", ndcg - ndcgs["popularity"])
        numbers |= paired(f"models.{model}.gain_on_plain", ndcg - plain)
        numbers |= paired(f"filled.{model}.ndcg", ndcg) | paired(
            f"filled.{model}.gain_on_plain", ndcg - plain
        )
        numbers |= paired(f"filled.{model}.gain_on_blend", ndcg - ndcgs.get("blend", 0))
    return numbers
