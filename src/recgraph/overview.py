"""`Findings` at a glance: the lines that end a build, and what a notebook shows."""

from html import escape
from typing import TYPE_CHECKING

from recgraph.catalogue import label_of
from recgraph.findings import Claim, Findings, Numbers

if TYPE_CHECKING:
    from pandas import DataFrame

NOTEBOOK_METRICS = ("ndcg", "precision", "recall", "map", "arp", "aplt", "gini", "coverage")
REFUSALS: dict[Claim, str] = {
    "saw held-out edges": "trained on the held-out edges",
    "avoids held-out edges": "trained on the held-out edges, and to leave them out as seen",
    "other split": "made on another split",
}


def headlines(findings: Findings) -> list[str]:
    nouns = findings.nouns

    def count(key: str, one: str, many: str) -> str:
        number = findings.numbers[key]
        return f"{number:,} {one if number == 1 else many}"

    def shown(number: float | None) -> str:
        return "undefined" if number is None else f"{number:#.3g}"

    lines = [
        f"{findings.dataset.name}: {count('graph.users', nouns.user, nouns.users)}, "
        f"{count('graph.items', nouns.item, nouns.items)}, {count('graph.edges', 'edge', 'edges')}, "
        f"{count('graph.components', 'component', 'components')}, "
        f"density {shown(findings.numbers['graph.density'])}",
        f"Gini: {shown(findings.numbers['users.gini'])} for {nouns.users}, "
        f"{shown(findings.numbers['items.gini'])} for {nouns.items}",
    ]
    if isinstance(advised := findings.claims.get("advice.start_with"), str):
        outside = own_names(findings)
        scores = (
            f"{shown(metrics_of(findings, model).get('ndcg'))} for {label_of(model, outside)}"
            for model in dict.fromkeys((advised, "popularity"))
        )
        lines.append(
            f"Start with {label_of(advised, outside)}. nDCG@{findings.settings['k']}: {', '.join(scores)}"
        )
    elif findings.claims.get("evaluation.basis") != "enough":
        lines.append(
            "No model is advised: this log gives too little to compare them on. The article says why."
        )
    for key, verdict in findings.claims.items():
        if key.startswith("recs.") and verdict in REFUSALS:
            lines.append(
                f"{key.split('.')[1]} has no row: it appears to have been {REFUSALS[verdict]}. "
                "Train it on the train.csv of `recgraph split`, and leave seen items out of its lists."
            )
    return lines


def own_names(findings: Findings) -> list[str]:
    """The names of the reader's own lists, those that were refused a row included."""
    return [key.split(".")[1] for key in findings.claims if key.startswith("recs.")]


def metrics_of(findings: Findings, model: str) -> Numbers:
    prefix = f"models.{model}."
    own = {
        key.removeprefix(prefix): value for key, value in findings.numbers.items() if key.startswith(prefix)
    }
    return {metric: value for metric, value in own.items() if "." not in metric}


def model_table(findings: Findings) -> "DataFrame":
    import pandas as pd

    rows = [metrics_of(findings, model) for model in findings.models]
    return pd.DataFrame(rows, index=pd.Index(findings.models, name="model"), dtype=float)


def as_html(findings: Findings) -> str:
    html = f"<p>{'<br>'.join(map(escape, headlines(findings)))}</p>"
    if findings.models:
        table = model_table(findings).filter(NOTEBOOK_METRICS)
        html += table.to_html(
            float_format=lambda number: f"{number:,.{0 if number >= 100 else 4}f}", na_rep="–"
        )
    # These two classes keep a notebook from reading the $ of a name as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
