"""What templates see: `Findings`, made easy to write with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup
from msgspec.structs import asdict

from recgraph import text
from recgraph.article import filters
from recgraph.article.selections import Selections
from recgraph.article.tables import ranked_table
from recgraph.catalogue import MODELS, label_of
from recgraph.findings import Findings, Number
from recgraph.findings.overview import own_names
from recgraph.findings.reasons import REASONS


class Keys:
    """Dotted keys as a tree: `numbers.items.gini`, `numbers["items.gini"]`, `numbers.models[name].ndcg`."""

    def __init__(self, kind: str, values: Mapping[str, object], prefix: str = "") -> None:
        self._kind, self._prefix = kind, prefix
        groups: dict[str, dict[str, object]] = defaultdict(dict)
        for key, value in values.items():
            name, _, rest = key.partition(".")
            groups[name][rest] = value
        self._children = {
            name: group[""] if "" in group else Keys(kind, group, f"{prefix}{name}.")
            for name, group in sorted(groups.items())
        }

    def __getitem__(self, key: str) -> object:
        name, _, rest = key.partition(".")
        child = self._children.get(name)
        if name not in self._children or (rest and not isinstance(child, Keys)):
            return StrictUndefined(hint=f"there is no {self._kind} {self._prefix + key!r} for this log")
        return child[rest] if rest and isinstance(child, Keys) else child

    def __iter__(self) -> Iterator[str]:
        return iter(self._children)

    def __str__(self) -> str:
        keys = ", ".join(self._prefix + name for name in self)
        raise TypeError(f"a group was printed in place of a {self._kind}. It has {keys}")


def variables_of(findings: Findings) -> dict[str, Any]:
    """The names that every template can use. docs/templates.md lists them."""
    orders: dict[str, dict[str, int]] = defaultdict(dict)

    def number_of(kind: str, name: str) -> int:
        """The number of a figure or a table, in the order of first mention."""
        return orders[kind].setdefault(name, len(orders[kind]) + 1)

    return {
        **asdict(findings),
        **asdict(findings.nouns),
        "numbers": Keys("number", findings.numbers),
        "claims": Keys("claim", findings.claims),
        "titles": Keys("title", findings.titles),
        "own_names": own_names(findings),
        "selected": Selections(findings),
        "ranked_table": partial(ranked_table, findings.numbers),
        "number_of": number_of,
    }


@pass_context
def counted(context: Context, value: Number, noun: str) -> str:
    """Write a count with its noun, and the article's own nouns with their own plurals: `3,706 movies`."""
    plurals = {context[one]: context[f"{one}s"] for one in ("user", "item", "interaction")}
    return text.counted(value, noun, plurals.get(noun))


@pass_context
def model_label(context: Context, model: str) -> str:
    """A model's label. The reader's own lists keep their names."""
    return label_of(model, context["own_names"])


def family(model: str) -> str:
    """A model's family in the catalogue, or "own" for the reader's own lists."""
    return MODELS[model].family if model in MODELS else "own"


def each(values: Iterable[object], macro: Callable[[object], Markup]) -> list[Markup]:
    """Put each value through a macro, which Jinja's `map` cannot do."""
    return [macro(value).strip() for value in values]


FILTERS: dict[str, Callable[..., object]] = {
    "a": text.with_article,
    "count": text.count,
    "counted": counted,
    "date": text.date,
    "duration": filters.duration,
    "each": each,
    "family": family,
    "fixed": text.fixed,
    "listed": filters.listed,
    "mean_degree": text.mean_degree,
    "model_label": model_label,
    "pair_per_hundred": filters.pair_per_hundred,
    "per_hundred": filters.per_hundred,
    "percent": text.percent,
    "plain": text.plain,
    "range_per_hundred": filters.range_per_hundred,
    "reason_label": REASONS.__getitem__,
    "score": text.score,
    "shortened": filters.shortened,
    "significant": text.significant,
    "titled": filters.titled,
    "truncated": text.truncated,
    "upper_first": filters.upper_first,
    "with_margin": text.with_margin,
}
