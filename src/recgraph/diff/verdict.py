"""The few plain lines that open a diff."""

from collections.abc import Callable
from typing import TypeAlias

from recgraph.diff import noise
from recgraph.diff.keys import Value
from recgraph.diff.notation import for_reading, in_full
from recgraph.diff.recorded_models import (
    advised_in,
    has_run,
    is_measurably_behind,
    label_in,
    margin_of,
    name_in,
    ndcg_key,
    replay_advice_in,
)
from recgraph.store.record import Record
from recgraph.text import UNDEFINED, counted, listed

Escape: TypeAlias = Callable[[str], str]  # keeps a name from being taken for markup


def verdict(old: Record, new: Record, escape: Escape = str) -> list[str]:
    """Return a line each on the data, the settings, the version, the headlines and each piece of advice."""

    def shown(value: Value) -> str:
        return "none" if value is None else escape(in_full(value))

    return [
        _on_data(old, new, shown),
        _on_settings(old, new, shown),
        on_version(old, new, escape),
        _on_headlines(old, new, shown),
        _on_advice(old, new, shown),
        *_on_replay(old, new),
    ]


def on_version(old: Record, new: Record, escape: Escape = str) -> str:
    before, after = escape(in_full(old.version)), escape(in_full(new.version))
    return f"Both are by recgraph {after}." if before == after else f"recgraph went from {before} to {after}."


def _on_data(old: Record, new: Record, shown: Callable[[Value], str]) -> str:
    if old.dataset.fingerprint == new.dataset.fingerprint:
        return "The data is the same."
    differences = []
    for noun in ("user", "item", "edge"):
        before, after = old.numbers.get(f"graph.{noun}s"), new.numbers.get(f"graph.{noun}s")
        if before is not None and after is not None and before != after:
            more = "more" if after > before else "fewer"
            differences.append(counted(abs(after - before), f"{more} {noun}"))
    renamed = old.dataset.name != new.dataset.name
    names = f", from {shown(old.dataset.name)} to {shown(new.dataset.name)}" if renamed else ""
    return f"The data changed{names}: {', '.join(differences) or 'other events, with the same counts'}."


def _on_settings(old: Record, new: Record, shown: Callable[[Value], str]) -> str:
    changed = [
        f"{shown(name)} from {shown(old.settings.get(name))} to {shown(new.settings.get(name))}"
        for name in sorted(old.settings | new.settings)
        if old.settings.get(name) != new.settings.get(name)
    ]
    return f"The settings changed: {listed(changed)}." if changed else "The settings are the same."


def _on_headlines(old: Record, new: Record, shown: Callable[[Value], str]) -> str:
    models = [] if noise.unlike_tests(old, new) else noise.headline_models(old, new)
    labels = noise.GRAPH_HEADLINES | {
        ndcg_key(model): f"nDCG of {shown(label_in(new, model))}" for model in models
    }
    labels |= noise.replay_headlines(old, new) if models else {}
    moved = [
        f"{label} from {_estimate(old, key)} to {_estimate(new, key)}"
        for key, label in labels.items()
        if noise.is_beyond_noise(key, old, new)
    ]
    if moved:
        return f"Moved beyond noise: {'; '.join(moved)}."
    return f"No headline number {'' if models else 'of the graph '}moved beyond noise."


def _on_advice(old: Record, new: Record, shown: Callable[[Value], str]) -> str:
    if unlike := noise.unlike_tests(old, new):
        differ = "differs" if len(unlike) == 1 else "differ"
        return f"Models and advice are not compared: {listed(unlike)} {differ}, so they took different tests."
    before, after = advised_in(old), advised_in(new)
    was, now = shown(before and name_in(old, before)), shown(after and name_in(new, after))
    if before == after:
        return f"The advice is still {now}." if after else "Neither report advises a model."
    has_moved, choice = noise.advice_has_moved(old, new), noise.old_choice(old)
    if after is None:
        doubt = "" if has_moved else ", but that is noise: the old one had little more"
        return f"The advice was {was}. The new report has too little evidence to advise any model{doubt}."
    is_behind = choice is not None and is_measurably_behind(new, choice, after)
    if before is None:
        lead = "measurably" if is_behind else "not measurably"
        return f"No model was advised. Now {now} is, and it is {lead} ahead of the old report's plain list."
    if not has_run(new, before):
        return f"The advice went from {was} to {now}. The new report did not run {was}, so cannot judge it."
    if has_moved:
        return f"The advice really changed, from {was} to {now}: {was} is now measurably behind."
    if is_behind:
        return f"The advice went from {was} to {now}, by a lead that refitting on another sample could give."
    return f"The advice went from {was} to {now}, but that is noise: {was} is not measurably behind."


def _on_replay(old: Record, new: Record) -> list[str]:
    """Return a line on the advice for lists that keep up, where either report has any to compare."""
    was, now = (replay_advice_in(record) for record in (old, new))
    if noise.unlike_tests(old, new) or not (was or now):
        return []
    if was == now:
        return [f"For lists that keep up, the advice is still {now}."]
    if not (was and now):
        return [f"Only the {'new' if now else 'old'} report has a replay, which advises {was or now}."]
    doubt = (
        ""
        if noise.replay_advice_has_moved(old, new)
        else ", but that is noise: the blend's lead is much as it was"
    )
    return [f"For lists that keep up, the advice went from {was} to {now}{doubt}."]


def _estimate(record: Record, key: str) -> str:
    value = record.numbers.get(key)
    return UNDEFINED if value is None else for_reading(value, margin_of(record, key))
