"""Every judgement that the article makes, as a pure function of the numbers."""

from collections.abc import Iterator
from functools import partial
from typing import TypeAlias

from recgraph.claims import contests, effects, leakage, shape
from recgraph.claims.rules import Facts, Rule, decided
from recgraph.findings import Claims, Numbers

Questions: TypeAlias = Iterator[tuple[str, Rule, Facts]]  # a claim's name, its rule and what that reads


def claims_of(numbers: Numbers) -> Claims:
    """A claim is None where a number that its rule needs is undefined."""
    return {name: decided(rule, facts) for name, rule, facts in questions(numbers)}


def shape_claims_of(numbers: Numbers) -> Claims:
    """Those that need no model to have run."""
    return {name: decided(rule, facts) for name, rule, facts in _shape_questions(numbers)}


def questions(numbers: Numbers) -> Questions:
    yield from _shape_questions(numbers)
    rules = contests.RULES | effects.RULES
    for model in contests.LEARNED:
        rules[f"{model}.status"] = partial(contests.status, model=model)
    for segment, metric in contests.SEGMENTS.items():
        rules[f"segments.{segment}.winner"] = partial(contests.learning_pays, metric=metric)
        for family, models in (("learned", contests.LEARNED), ("heuristic", contests.HEURISTICS)):
            rules[f"segments.{segment}.{family}"] = partial(contests.champion, models=models, metric=metric)
    yield from _asked(rules, Facts(numbers))
    for model in contests.models_in(numbers):
        among_sar = contests.SAR_RULES if model in contests.SAR else {}
        yield from _asked(contests.MODEL_RULES | among_sar, Facts(numbers, f"models.{model}."))
    for name in sorted({key.split(".")[1] for key in numbers if key.startswith("recs.")}):
        yield from _asked({"verdict": leakage.verdict}, Facts(numbers, f"recs.{name}."))


def _shape_questions(numbers: Numbers) -> Questions:
    yield from _asked(shape.RULES, Facts(numbers))
    for side in ("users.", "items."):
        yield from _asked(shape.SIDE_RULES, Facts(numbers, side))


def _asked(rules: dict[str, Rule], facts: Facts) -> Questions:
    return ((facts.prefix + name, rule, facts) for name, rule in rules.items())
