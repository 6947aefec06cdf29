"""Every judgement that the article makes, as a pure function of the numbers. docs/claims.md has the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from recgraph.claims import (
    advice,
    effects,
    forecast,
    grounds,
    leakage,
    learning,
    replay,
    shape,
    standings,
    taste,
)
from recgraph.claims.rules import Facts, Rule, decided
from recgraph.findings import Claims, Numbers


class Question(NamedTuple):
    claim: str
    rule: Rule
    facts: Facts  # what the rule reads


def claims_of(numbers: Numbers) -> Claims:
    """Every claim. One is None where a number that its rule needs is null."""
    return {claim: decided(rule, facts) for claim, rule, facts in questions(numbers)}


def shape_claims_of(numbers: Numbers) -> Claims:
    """The claims that need no model to have run."""
    return {claim: decided(rule, facts) for claim, rule, facts in _shape_questions(Facts(numbers))}


def advised(numbers: Numbers) -> str | None:
    """The claim `advice.start_with`. It reads only the graph's size, `evaluation.*` and the scores."""
    return decided(advice.start_with, Facts(numbers))


def advised_by_replay(numbers: Numbers) -> str | None:
    """The claim `replay.start_with`. It reads only `replay.*`."""
    return decided(replay.start_with, Facts(numbers))


def follows_replay(numbers: Numbers) -> bool:
    """The claim `advice.follows_replay`. It reads only the kind of split and the size of the replay."""
    return replay.leads_the_advice(Facts(numbers))


def leakage_verdict(evidence: Numbers) -> leakage.Verdict:
    """The claim `recs.NAME.verdict`, from the numbers under `recs.NAME` without that prefix."""
    return leakage.verdict(Facts(evidence))


def questions(numbers: Numbers) -> Iterator[Question]:
    """Every claim that these numbers call for, with its rule."""
    facts = Facts(numbers)
    yield from _shape_questions(facts)
    yield from _asked(standings.rules_for(facts), facts)
    for subject in (grounds, advice, replay, effects, learning, forecast, taste):
        yield from _asked(subject.RULES, facts)
    for name in facts.names_under("recs"):
        yield from _asked({"verdict": leakage.verdict}, facts.under(f"recs.{name}"))


def _shape_questions(facts: Facts) -> Iterator[Question]:
    yield from _asked(shape.RULES, facts)
    for side in ("users", "items"):
        yield from _asked(shape.SIDE_RULES, facts.under(side))


def _asked(rules: dict[str, Rule], facts: Facts) -> Iterator[Question]:
    return (Question(facts.prefix + name, rule, facts) for name, rule in rules.items())
