"""Times recgraph beside its peers, and through each interface, and prints the tables of docs/speed.md."""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from recgraph.article import BUILT_IN_TEMPLATES
from recgraph.catalogue import SIMILARITY_LABELS

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "out" / "benchmarks"

VARIANTS = [name + suffix for name in SIMILARITY_LABELS for suffix in ("", "_decay")]
OF_SIMILARIPY = ["counts", "jaccard", "cosine", "lift"]
DEFINED_OTHERWISE = ("mi", "lmi")  # by Recommenders: see docs/models.md
SCORE_TOLERANCE = 1e-4
QUICK_LOGS = ("ml-1m", "small")
LIBRARY_CALL = "import sys, recgraph; recgraph.build(sys.argv[1], out=sys.argv[3])"
INTERFACES: dict[str, list[object]] = {
    "build.py": [sys.executable, HERE.parent / "build.py"],
    "command": [Path(sys.executable).with_name("recgraph"), "build"],
    "library": [sys.executable, "-c", LIBRARY_CALL],
}


@dataclass(frozen=True)
class Run:
    seconds: float
    gigabytes: float
    output: str


def run(*command: object) -> Run:
    start = time.perf_counter()
    environment = os.environ | {"RECGRAPH_CACHE": str(WORK / "cache")}
    with (WORK / "last.log").open("w+") as output:
        process = subprocess.Popen(
            list(map(str, command)), cwd=WORK, env=environment, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{output.read()}")
        return Run(
            seconds, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e9 / 1024), output.read()
        )


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def peers_python() -> Path:
    python = WORK / "peers" / "bin" / "python"
    if not python.exists():
        run(sys.executable, "-m", "venv", WORK / "peers")
    run(python, "-m", "pip", "install", "--no-deps", "-r", HERE / "peers.txt")
    return python


def lists_in(file: Path) -> dict[str, dict[str, float]]:
    lists: dict[str, dict[str, float]] = defaultdict(dict)
    for user, item, score in list(csv.reader(file.read_text().splitlines()))[1:]:
        lists[user][item] = float(score)
    return lists


def same_picks(split: Path, peer: str, variant: str) -> float:
    """Libraries break ties differently, so items may differ. Scores, relative to the user's best, may not."""
    ours, theirs = (lists_in(split / f"{name}-{variant}.csv") for name in ("recgraph", peer))
    for user in ours.keys() | theirs.keys():
        mine, other = (sorted(each[user].values(), reverse=True) for each in (ours, theirs))
        if len(mine) != len(other) or any(
            abs(a / mine[0] - b / other[0]) > SCORE_TOLERANCE for a, b in zip(mine, other, strict=True)
        ):
            sys.exit(f"Under {variant}, the list of user {user} differs from that of {peer}.")
    return sum(len(ours[user].keys() & theirs[user].keys()) for user in ours) / sum(map(len, ours.values()))


def compare_with_peers() -> float:
    """Returns the seconds that Recommenders takes for all its variants."""
    split, python = WORK / "split", peers_python()
    shutil.rmtree(split, ignore_errors=True)
    run(sys.executable, "-m", "recgraph", "split", "ml-1m", "--out", split)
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
    return sum(float(each["scored"]) for each in times["recommenders"].values())


def time_builds(logs: list[str]) -> float:
    """Returns the seconds of a cold build of ML-1M, by build.py."""
    table("Log", "Through", "Cold", "Against ML-1M", "Peak memory", "Unchanged", "Template edited")
    yardstick = 0.0
    for log in ["ml-1m", *logs]:
        # In a process of its own, since a child's peak memory starts from its parent's.
        data = log if log == "ml-1m" else run(sys.executable, HERE / "logs.py", log, WORK).output.strip()
        for interface, program in list(INTERFACES.items())[: None if log in QUICK_LOGS else 1]:
            build = [*program, data, "--out", WORK / "built"]
            colds = []
            for _ in range(3 if log in QUICK_LOGS else 1):
                shutil.rmtree(WORK / "cache", ignore_errors=True)
                colds.append(run(*build))
            cold, warm = min(colds, key=lambda each: each.seconds), run(*build)
            (WORK / f"stages-{log}-{interface}.log").write_text(cold.output)
            yardstick = yardstick or cold.seconds
            edited = (
                ""
                if interface == "library"
                else f"{run(*build, '--templates', edited_templates()).seconds:.2f} s"
            )
            ratio, memory = f"{cold.seconds / yardstick:.1f}×", f"{cold.gigabytes:.2f} GB"
            row(log, interface, f"{cold.seconds:.1f} s", ratio, memory, f"{warm.seconds:.2f} s", edited)
    return yardstick


def edited_templates() -> Path:
    folder = WORK / "templates"
    folder.mkdir(exist_ok=True)
    (folder / "article.md").write_text((BUILT_IN_TEMPLATES / "article.md").read_text() + "Edited.\n")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", default=["small", "25m", "sparse"], help="shapes from logs.py")
    parser.add_argument("--no-peers", action="store_true", help="time only the builds")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    peers_seconds = None if arguments.no_peers else compare_with_peers()
    build_seconds = time_builds(arguments.logs)
    if peers_seconds:
        print("\n" + run(sys.executable, HERE / "reading.py", WORK).output.strip())
        print(
            f"\nRecommenders takes {peers_seconds:.0f} s for its {len(VARIANTS)} variants, "
            f"{peers_seconds / build_seconds:.1f} times the whole cold build of ML-1M."
        )


if __name__ == "__main__":
    main()
