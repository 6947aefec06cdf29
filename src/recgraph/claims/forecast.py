"""Claims that a split by time makes possible: on a random split's errors, on newcomers and on repeats."""

from typing import Literal

from recgraph.claims.grounds import require_enough
from recgraph.claims.rules import QUOTED, Comparison, Facts, Rule, UndefinedError, is_clearly_more
from recgraph.claims.standings import in_catalogue_order


def leader_at_random(facts: Facts) -> str:
    """The personalised model that scores highest on the random split, where enough users bear it out."""
    ran = facts.names_under("at_random")  # none, where the main split is itself random
    personalised = [model for model in in_catalogue_order(ran) if model != "popularity"]
    leader = max(personalised, key=lambda model: facts[f"at_random.{model}.ndcg"], default=None)
    if leader is None or facts[f"at_random.{leader}.users_hit"] < QUOTED["least_users_hit"]:
        raise UndefinedError
    return leader


def against_popularity_at_random(facts: Facts) -> Comparison:
    return facts.compared(f"at_random.{leader_at_random(facts)}.gain_on_popularity")


def error_of_random_split(facts: Facts) -> Literal["flatters", "agrees", "understates"]:
    """How the random split misjudges its own leader. The splits test different users, so ratios compare."""
    require_enough(facts)
    leader = leader_at_random(facts)
    if (
        min(facts[f"{split}.popularity.users_hit"] for split in ("models", "at_random"))
        < QUOTED["least_users_hit"]
    ):
        raise UndefinedError  # a multiple of a score that rests on a few hits could be anything
    at_random = facts[f"at_random.{leader}.ratio_to_popularity"]
    by_time = facts[f"models.{leader}.ratio_to_popularity"]
    if is_clearly_more(at_random, by_time):
        return "flatters"
    return "understates" if is_clearly_more(by_time, at_random) else "agrees"


def has_many_newcomers(facts: Facts) -> bool:
    return facts["reach.newcomer_share"] >= 0.1


def own_items_against_advised(facts: Facts) -> Comparison:
    """How a list of each user's own items compares with the advised one, when repeats count as hits."""
    return facts.compared("again.gain")


def advised_by_hits(facts: Facts) -> Comparison:
    """How the advised lists compare with the plain list, by the share of users with a hit."""
    return facts.compared("reach.hit_gain")


def own_items_by_hits(facts: Facts) -> Comparison:
    return facts.compared("again.hit_gain")


RULES: dict[str, Rule] = {
    "at_random.leader": leader_at_random,
    "at_random.against_popularity": against_popularity_at_random,
    "at_random.verdict": error_of_random_split,
    "reach.many_newcomers": has_many_newcomers,
    "reach.by_hits": advised_by_hits,
    "again.against_advised": own_items_against_advised,
    "again.by_hits": own_items_by_hits,
}
