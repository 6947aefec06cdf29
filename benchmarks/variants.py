"""Each SAR variant, beside the libraries that also have it."""

import csv
import json
import shutil
import sys
from collections import defaultdict
from pathlib import Path

from timing import HERE, WORK, row, run, table

from recgraph.catalogue import models_of

VARIANTS = [key.removeprefix("sar_") for key in models_of("sar")]
OF_SIMILARIPY = ["counts", "jaccard", "cosine", "lift"]
DEFINED_OTHERWISE = ("mi", "lmi")  # by Recommenders: see docs/models.md
SCORE_TOLERANCE = 1e-4


def lists_in(file: Path) -> dict[str, dict[str, float]]:
    lists: dict[str, dict[str, float]] = defaultdict(dict)
    for user, item, score in list(csv.reader(file.read_text().splitlines()))[1:]:
        lists[user][item] = float(score)
    return lists


def same_picks(split: Path, peer: str, variant: str) -> float:
    """The share of our picks that the peer also makes. Ties may differ, but scores may not."""
    ours, theirs = (lists_in(split / f"{name}-{variant}.csv") for name in ("recgraph", peer))
    for user in ours.keys() | theirs.keys():
        mine, other = (sorted(each[user].values(), reverse=True) for each in (ours, theirs))
        if len(mine) != len(other) or any(
            abs(a / mine[0] - b / other[0]) > SCORE_TOLERANCE for a, b in zip(mine, other, strict=True)
        ):
            sys.exit(f"Under {variant}, the list of user {user} differs from that of {peer}.")
    return sum(len(ours[user].keys() & theirs[user].keys()) for user in ours) / sum(map(len, ours.values()))


def time_variants(python: Path) -> None:
    """Print each variant's times beside those of the peers, which `python` has."""
    split = WORK / "split"
    shutil.rmtree(split, ignore_errors=True)
    run(sys.executable, "-m", "recgraph", "split", "ml-1m", "--split", "random", "--out", split)
    runs = {
        "recgraph": run(sys.executable, HERE / "contenders.py", "recgraph", split, 3, *VARIANTS),
        "similaripy": run(python, HERE / "contenders.py", "similaripy", split, 3, *OF_SIMILARIPY),
        "recommenders": run(python, HERE / "contenders.py", "recommenders", split, 1, *VARIANTS),
    }
    times = {name: json.loads((split / f"{name}.json").read_text()) for name in runs}

    table("Variant", "Fit and rank", "similaripy", "With metrics", "Recommenders", "Same picks")
    for variant in VARIANTS:
        cells, shares = [], []
        for peer, step in (("similaripy", "ranked"), ("recommenders", "scored")):
            ours, theirs = times["recgraph"][variant][step], times[peer].get(variant, {}).get(step)
            cells += [f"{ours:.2f} s", f"{theirs:.1f} s, {theirs / ours:.1f}×" if theirs else ""]
            if theirs and variant.removesuffix("_decay") not in DEFINED_OTHERWISE:
                shares.append(same_picks(split, peer, variant))
        row(variant, *cells, f"{min(shares):.2%}" if shares else "")
    memory = {name: f"{each.gigabytes:.2f} GB" for name, each in runs.items()}
    row(
        "peak memory",
        memory["recgraph"],
        memory["similaripy"],
        memory["recgraph"],
        memory["recommenders"],
        "",
    )
