"""A record as one flat table of keys, and the choice among them by --only."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from typing import TypeAlias

from recgraph.errors import InputError
from recgraph.store.record import Record

Value: TypeAlias = bool | int | float | str | None


def flat(record: Record) -> dict[str, Value]:
    """Return every value of the record but its version. Numbers keep their keys; the rest get a prefix."""
    dataset = record.dataset
    sections: dict[str, Mapping[str, Value]] = {
        "dataset.": {"name": dataset.name, "fingerprint": dataset.fingerprint},
        "dataset.left_out.": dataset.left_out,
        "settings.": record.settings,
        "claims.": record.claims,
        "": record.numbers,
    }
    return {prefix + key: value for prefix, values in sections.items() for key, value in values.items()}


def dated(key: str, value: Value) -> Value | datetime:
    """Return a date under `dates.` as the time that it stands for, and any other value as it is."""
    if (
        key.startswith("dates.")
        and key != "dates.span"
        and isinstance(value, int | float)
        and not isinstance(value, bool)
    ):
        with suppress(OverflowError):
            return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=value)
    return value


def matching(keys: Iterable[str], patterns: Sequence[str]) -> list[str]:
    """Return the keys that match a pattern or lie below a match, in the order of the patterns.

    A claim matches with or without `claims.`.
    """
    in_order = sorted(keys)
    chosen: list[str] = []
    for pattern in patterns:
        globs = [pattern, f"{pattern}.*", f"claims.{pattern}", f"claims.{pattern}.*"]
        matches = [key for key in in_order if any(fnmatchcase(key, glob) for glob in globs)]
        if not matches:  # otherwise a mistyped pattern would report that nothing changed
            raise InputError(f"No key matches {pattern!r}. Try a pattern such as 'graph' or 'models.*.ndcg'.")
        chosen += matches
    return list(dict.fromkeys(chosen))
