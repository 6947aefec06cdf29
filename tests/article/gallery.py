"""Logs of many shapes, each measured once."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import recgraph
from recgraph.article import BUILT_IN_TEMPLATES, render
from recgraph.article.templating import markdown_of, templates_in
from recgraph.store.record import record_of, to_json

DAY = 86_400
MOST_WORDS = 2800
TEMPLATES = templates_in([BUILT_IN_TEMPLATES])


def frame(pairs):
    return pd.DataFrame([(f"u{user}", f"i{item}") for user, item in pairs], columns=["user", "item"])


def with_tastes(users=500, items=200, first=0):
    """Each user keeps mostly to one of five tastes, and within it to the first items."""
    rng = np.random.default_rng(first)
    pairs = []
    for user in range(users):
        size = int(rng.lognormal(2.6, 0.7)) + 2
        tastes = np.where(rng.random(size) < 0.8, user % 5, rng.integers(5, size=size))
        places = (rng.random(size) ** 4 * (items // 5)).astype(int)
        pairs += [(first + user, first + item) for item in places * 5 + tastes]
    return frame(pairs)


def rated(log):
    rng = np.random.default_rng(0)
    return log.assign(rating=rng.integers(1, 6, len(log)), time=10**9 + rng.integers(10**8, size=len(log)))


def uniform():
    rng = np.random.default_rng(0)
    return frame((user, item) for user in range(400) for item in rng.choice(150, 16, replace=False))


def mostly_single():
    items = (np.random.default_rng(0).random(3000) ** 3 * 400).astype(int)
    return rated(pd.concat([with_tastes(300), frame(enumerate(items, 1000))], ignore_index=True))


def drifting():
    """Tastes, titles and a catalogue whose hits change. Users come back to a third of their items."""
    log, rng = with_tastes(), np.random.default_rng(1)
    places = log["item"].str[1:].astype(int)
    days = (places // 5 % 4 * 60 + rng.integers(200, size=len(log))).to_numpy()
    log = log.assign(time=10**9 + days * DAY, title="Title " + places.astype(str))
    return pd.concat([log, log[::3].assign(time=log["time"][::3] + 100 * DAY)], ignore_index=True)


def sessions(seconds_apart):
    """No user returns: each has one visit, on a day of its own."""
    log = with_tastes()
    days = log["user"].str[1:].astype(int)
    return log.assign(time=10**9 + days * DAY + seconds_apart * log.groupby("user").cumcount())


def paths(users=600, items=120):
    """Each user has one visit of six clicks, and mostly goes from an item to the one after it."""
    rng, rows = np.random.default_rng(0), []
    for user in range(users):
        walk = rng.integers(items) + np.cumsum(np.where(rng.random(6) < 0.8, 1, rng.integers(2, 9, 6)))
        rows += [
            (f"u{user}", f"i{item % items}", 10**9 + user * DAY + 60 * step) for step, item in enumerate(walk)
        ]
    return pd.DataFrame(rows, columns=["user", "item", "time"])


LOGS = {
    "tastes": lambda: rated(with_tastes()),
    "no times": with_tastes,
    "drifting": drifting,
    "sessions": lambda: sessions(seconds_apart=20),
    "paths": paths,
    "baskets": lambda: sessions(seconds_apart=0),
    "one time": lambda: with_tastes().assign(time=10**9),
    "uniform": uniform,
    "two components": lambda: pd.concat([with_tastes(200, 100), with_tastes(200, 100, first=1000)]),
    "mostly single": mostly_single,
    "degrees 8, 8, 3, 1": lambda: frame(
        (u, item) for item, size in enumerate([8, 8, 3, 1]) for u in range(size)
    ),
    "one row": lambda: frame([(0, 0)]),
    "one user": lambda: rated(frame((0, item) for item in range(30))),
    "one item": lambda: frame((user, 0) for user in range(60)),
    "one edge a user": lambda: rated(frame((user, user % 7 % 4) for user in range(70))),
    "complete": lambda: frame((user, item) for user in range(60) for item in range(25)),
}


@cache
def findings_of(name):
    if name == "own lists":
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "mine.csv")
            frame((user, rank) for user in range(500) for rank in range(10)).to_csv(file, index=False)
            return recgraph.measure(drifting(), recs={"mine": file})
    if name == "random split":
        return recgraph.measure(LOGS["tastes"](), split="random")
    return recgraph.measure("sample" if name == "sample" else LOGS[name]())


def prose_of(findings):
    return markdown_of(TEMPLATES, findings)


def words_before_appendix(markdown):
    """Of prose, headings and captions. Tables and pictures do not count."""
    body, heading, _ = markdown.partition("## Appendix")
    assert heading
    return sum(
        len(line.split()) for line in body.splitlines() if not line.startswith("|") and "![" not in line
    )


def article_of(findings, templates=None):
    return render(findings, to_json(record_of(findings)), templates)
