"""How the models stand in one record, whichever version of recgraph wrote it."""

import math

from recgraph.catalogue import BLEND, FRESH, MODELS, name_of
from recgraph.store.record import Record


def margin_of(record: Record, key: str) -> float | None:
    """Return half the width of a number's interval, where it has one."""
    return record.numbers.get(f"{key}_margin")


def ndcg_key(model: str) -> str:
    return f"models.{model}.ndcg"


def has_run(record: Record, model: object) -> bool:
    return isinstance(model, str) and record.numbers.get(ndcg_key(model)) is not None


def advised_in(record: Record) -> str | None:
    """Return the model that the report advises, if any."""
    model = record.claims.get("advice.start_with")
    return model if isinstance(model, str) else None


def replay_advice_in(record: Record) -> str | None:
    """Return the name of what the report advises for lists that keep up, if anything."""
    advised = record.claims.get("replay.start_with")
    return name_of(str(advised)) if advised in (BLEND, FRESH) else None


def plain_list_in(record: Record) -> str | None:
    """Return the list that the report would show everyone. The first version had only popularity."""
    return (
        str(record.claims.get("advice.plain_list", "popularity")) if has_run(record, "popularity") else None
    )


def label_in(record: Record, model: str) -> str:
    """Return the model's label. The user's own lists, and a later version's models, go by their keys."""
    return MODELS[model].label if is_built_in(record, model) else model


def name_in(record: Record, model: str) -> str:
    """Return the model's label as it stands in a sentence."""
    return name_of(model) if is_built_in(record, model) else model


def is_measurably_behind(record: Record, model: str, rival: str) -> bool:
    """Return whether `model` has a lower nDCG than `rival`, by more than the margin of the difference."""
    gain = f"filled.{model}.gain_on_advised"
    if rival == advised_in(record) and (margin := margin_of(record, gain)) is not None:
        return (record.numbers[gain] or 0) < -margin  # the advice rests on the filled lists
    own, rivals = record.numbers.get(ndcg_key(model)), record.numbers.get(ndcg_key(rival))
    if own is None or rivals is None:
        return False
    return rivals - own > _margin_between(record, model, rival)


def _margin_between(record: Record, first: str, second: str) -> float:
    """Return the margin of the difference in nDCG between two models.

    A report has paired margins only against the leader, the plain list and popularity. For any other two
    models, their own margins are combined.
    """
    paired_with = {
        "gap_to_leader": record.claims.get("leader"),
        "gain_on_plain": plain_list_in(record),
        "gain_on_popularity": "popularity",
    }
    for model, other in ((first, second), (second, first)):
        for difference, reference in paired_with.items():
            margin = margin_of(record, f"models.{model}.{difference}")
            if other == reference and margin is not None:
                return margin
    return math.hypot(*(margin_of(record, ndcg_key(model)) or 0 for model in (first, second)))


def is_built_in(record: Record, model: str) -> bool:
    """Return whether the model is built in. An old report's own lists may share a newer model's name."""
    return model in MODELS and not any(key.startswith(f"recs.{model}.") for key in record.numbers)
