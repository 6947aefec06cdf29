"""Telling change from noise. docs/diff.md states these rules."""

import math
import re

from recgraph.diff.recorded_models import (
    advised_in,
    has_run,
    is_measurably_behind,
    margin_of,
    ndcg_key,
    plain_list_in,
)
from recgraph.store.record import Record

NOISE_SHARE = 0.02  # of its old value, for a number that has no margin
ADVICE = "advice.start_with"
GRAPH_HEADLINES = {
    "graph.users": "users",
    "graph.items": "items",
    "graph.edges": "edges",
    "graph.density": "density",
    "users.gini": "user Gini",
    "items.gini": "item Gini",
}
TEST_SETTINGS = ("split", "k", "hits")  # scores under different values of these answer different questions

_OF_A_SEGMENT = re.compile(r"segments\.(head|tail|q\d+)\.|.*\.by_activity\.")
_OF_A_TIE = re.compile(r"models\.[^.]+\.keeps_up")


def is_beyond_noise(key: str, old: Record, new: Record) -> bool:
    """Return whether a number moved by more than √(old margin² + new margin²), or by 2% if it has none."""
    before, after = old.numbers.get(key), new.numbers.get(key)
    if before is None or after is None:
        return before != after
    old_margin, new_margin = margin_of(old, key), margin_of(new, key)
    if old_margin is None or new_margin is None:
        return abs(after - before) > NOISE_SHARE * abs(before)
    return abs(after - before) > math.hypot(old_margin, new_margin)


def unlike_tests(*records: Record) -> list[str]:
    """Return the settings whose change keeps the reports' models from being compared."""
    return [name for name in TEST_SETTINGS if len({record.settings.get(name) for record in records}) > 1]


def headline_models(old: Record, new: Record) -> list[str]:
    """Return popularity and each side's advised model, as far as they can be compared."""
    if unlike_tests(old, new):
        return []
    models = dict.fromkeys(["popularity", advised_in(old), advised_in(new)])
    return [model for model in models if model and has_run(old, model) and has_run(new, model)]


def advice_has_moved(old: Record, new: Record) -> bool:
    """Return whether, in the new report, the old choice is measurably behind the new one.

    A report that advises no model offers its plain list, which is then the old choice.
    """
    before, after = advised_in(old) or plain_list_in(old), advised_in(new)
    if unlike_tests(old, new) or before is None or after is None:
        return False
    return is_measurably_behind(new, before, after)


def significant_keys(old: Record, new: Record) -> set[str]:
    """Return the headlines that moved beyond noise. Among all the numbers, some always would."""
    headlines = [*GRAPH_HEADLINES, *map(ndcg_key, headline_models(old, new))]
    moved = {key for key in headlines if is_beyond_noise(key, old, new)}
    return moved | {f"claims.{ADVICE}"} if advice_has_moved(old, new) else moved


def is_of_a_segment(key: str) -> bool:
    """Return whether a number or a claim is about one slice of the users or the items."""
    return bool(_OF_A_SEGMENT.match(key))


def is_flip_among_tied(claim: str, old: Record, new: Record) -> bool:
    """Return whether a claim flipped between models that one of the reports cannot tell apart."""
    before, after = old.claims.get(claim), new.claims.get(claim)
    if has_run(new, before) and has_run(new, after):
        first, second = str(before), str(after)
        if claim == ADVICE:  # as the verdict has it
            return not is_measurably_behind(new, first, second)
        return not (is_measurably_behind(new, first, second) or is_measurably_behind(new, second, first))
    # `best` is null on the side where the lead is shared.
    return bool(_OF_A_TIE.match(claim)) or (claim == "best" and None in (before, after))
