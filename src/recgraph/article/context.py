"""What templates see: `Findings`, made easy to write with."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from jinja2 import StrictUndefined
from msgspec.structs import asdict

from recgraph.article import formats
from recgraph.findings import Findings, Number
from recgraph.names import model_label


class Keys:
    """Dotted keys as a tree: `numbers.items.gini`, `numbers["items.gini"]`, `numbers.models[name].ndcg`."""

    def __init__(self, kind: str, values: Mapping[str, object], prefix: str = "") -> None:
        self._kind, self._values, self._prefix = kind, values, prefix

    def __getitem__(self, name: str) -> object:
        key = f"{self._prefix}{name}"
        if key in self._values:
            return self._values[key]
        below = {each: value for each, value in self._values.items() if each.startswith(f"{key}.")}
        if not below:
            return StrictUndefined(hint=f"there is no {self._kind} {key!r} for this log")
        return Keys(self._kind, below, f"{key}.")

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({key.removeprefix(self._prefix).split(".")[0] for key in self._values}))


def variables_of(findings: Findings) -> dict[str, Any]:
    orders: dict[str, dict[str, int]] = defaultdict(dict)

    def number_of(kind: str, name: str) -> int:
        """Figures and tables are numbered in the order of their first mention."""
        return orders[kind].setdefault(name, len(orders[kind]) + 1)

    return {
        **asdict(findings),
        **asdict(findings.nouns),
        "numbers": Keys("number", findings.numbers),
        "claims": Keys("claim", findings.claims),
        "titles": Keys("title", findings.titles),
        "number_of": number_of,
    }


def filters_of(findings: Findings) -> dict[str, Callable[..., object]]:
    nouns = findings.nouns
    plurals = {nouns.user: nouns.users, nouns.item: nouns.items, nouns.interaction: nouns.interactions}

    def counted(value: Number, noun: str) -> str:
        written = formats.count(value)
        return f"{written} {noun if written == '1' else plurals.get(noun, f'{noun}s')}"

    numeric = (
        formats.with_margin,
        formats.count,
        formats.plain,
        formats.fixed,
        formats.significant,
        formats.score,
        formats.percent,
    )
    others = (
        formats.mean_degree,
        formats.listed,
        formats.shortened,
        formats.upper_first,
        model_label,
        counted,
    )
    return {function.__name__: function for function in (*numeric, *others)} | {"a": formats.with_article}
