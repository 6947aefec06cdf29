"""`Findings` at a glance: the lines that end a build, and what a notebook shows."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

from recgraph import text
from recgraph.catalogue import MODELS, REPLAY_STEPS, name_of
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
    """What the log is, which model to start from and on what test, and what had to be set aside."""
    advice = [] if findings.claims["advice.follows_replay"] else _advice_lines(findings)
    return [*_size_lines(findings), *advice, *_replay_lines(findings), *_warning_lines(findings)]


def _size_lines(findings: Findings) -> Iterator[str]:
    numbers, nouns = findings.numbers, findings.nouns
    sizes = [
        text.counted(numbers["graph.users"], nouns.user, nouns.users),
        text.counted(numbers["graph.items"], nouns.item, nouns.items),
        text.counted(numbers["graph.edges"], "edge"),
        text.counted(numbers["graph.components"], "component"),
        f"density {text.significant(numbers['graph.density'])}",
    ]
    yield f"{findings.dataset.name}: {', '.join(sizes)}"
    of_users, of_items = text.fixed(numbers["users.gini"], 3), text.fixed(numbers["items.gini"], 3)
    yield f"Gini: {of_users} for {nouns.users}, {of_items} for {nouns.items}"


def _advice_lines(findings: Findings) -> Iterator[str]:
    numbers, claims, nouns = findings.numbers, findings.claims, findings.nouns
    if claims["advice.start_with"] is None:
        yield "No model is advised: this log gives too little to compare them on. The article says why."
        return
    advised, top, plain = (
        str(claims[f"advice.{name}"]) for name in ("start_with", "top_scorer", "plain_list")
    )
    rival = top if advised == plain else advised
    labels = {model: name_of(model, own_names(findings)) for model in (rival, plain)}
    scores = [f"{text.score(numbers[f'filled.{model}.ndcg'])} for {labels[model]}" for model in labels]
    lead, margin = numbers[f"filled.{rival}.gain_on_plain"], numbers[f"filled.{rival}.gain_on_plain_margin"]
    if lead and margin is not None:
        doubt = "" if advised == rival else " that could be noise"
        scores.append(f"a lead of {text.with_margin(lead, margin)}{doubt}")
    use = " for lists that are made once" if claims["replay.start_with"] else ""
    yield f"Start with {labels[advised]}{use}. nDCG@{findings.settings['k']}: {', '.join(scores)}"

    tested = text.counted(numbers["evaluation.users"], nouns.user, nouns.users)
    cut = "" if numbers["dates.cut"] is None else f", cut on {text.date(numbers['dates.cut'])}"
    yield f"Tested on {tested} (split: {findings.settings['split']}{cut})"


def _replay_lines(findings: Findings) -> Iterator[str]:
    numbers, claims, nouns = findings.numbers, findings.claims, findings.nouns
    lead, margin = numbers["replay.blend.gain_on_fresh"], numbers.get("replay.blend.gain_on_fresh_margin")
    if claims["replay.start_with"] is None or lead is None or margin is None:
        return
    advised = str(claims["replay.start_with"])
    use = "" if claims["advice.follows_replay"] else " for lists that keep up"
    steps = ", ".join(f"{text.score(numbers[f'replay.{step}.ndcg'])} {step}" for step in REPLAY_STEPS)
    yield f"Start with {name_of(advised)}{use}. nDCG@{findings.settings['k']}: {steps}"

    doubt = ", which could be noise" if abs(lead) <= margin else ""
    asked = text.counted(numbers["replay.users"], nouns.user, nouns.users)
    yield f"Replayed for {asked}: the blend differs from fresh by {text.with_margin(lead, margin)}{doubt}"
    if claims["advice.follows_replay"]:
        yield f"Too few {nouns.users} span one cut in time to test lists that are made once."


def _warning_lines(findings: Findings) -> Iterator[str]:
    if crawlers := findings.numbers["evaluation.crawlers"]:
        yield f"Left {text.counted(crawlers, 'likely crawler')} out of the tests and the item network."
    for name in own_names(findings):
        if refusal := REFUSALS.get(findings.claims.get(f"recs.{name}.verdict")):
            yield (
                f"{name} has no row: it appears to have been {refusal}. "
                "Train it on the train.csv of `recgraph split`, and leave seen items out of its lists."
            )


def own_names(findings: Findings) -> list[str]:
    """The names of the reader's own models and lists, those lists that were refused a row included."""
    of_files = [key.split(".")[1] for key in findings.claims if key.startswith("recs.")]
    return [model for model in findings.models if model not in MODELS and model not in of_files] + of_files


def metrics_of(findings: Findings, model: str) -> Numbers:
    """The model's own numbers, without those by group."""
    prefix = f"models.{model}."
    own = {
        key.removeprefix(prefix): value for key, value in findings.numbers.items() if key.startswith(prefix)
    }
    return {metric: value for metric, value in own.items() if "." not in metric}


def model_table(findings: Findings) -> "DataFrame":
    """A row for each model that ran, and a column for each metric."""
    import pandas as pd

    rows = [metrics_of(findings, model) for model in findings.models]
    return pd.DataFrame(rows, index=pd.Index(findings.models, name="model"), dtype=float)


def as_html(findings: Findings) -> str:
    """The headlines and the main metrics, for a notebook."""
    html = f"<p>{'<br>'.join(map(escape, headlines(findings)))}</p>"
    if findings.models:
        table = model_table(findings).filter(NOTEBOOK_METRICS)
        html += table.to_html(
            float_format=lambda number: text.fixed(number, 0 if number >= 100 else 4), na_rep="–"
        )
    # These two classes keep a notebook from reading the $ of a name as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
