"""Whole builds: through each interface, and on each shape of log beside the last release."""

import shutil
import sys
from pathlib import Path

from timing import HERE, WORK, Run, environment_with, row, run, table

from recgraph.article import BUILT_IN_TEMPLATES

BASELINE, RELEASE = "ced7967", "0.2.0"  # which has no blend and no replay, and draws without matplotlib
REPEATS = 3
MOST_SECONDS_TO_REPEAT = 15
LIBRARY_CALL = "import sys, recgraph; recgraph.build(sys.argv[1], out=sys.argv[3])"
INTERFACES: dict[str, list[object]] = {
    "build.py": [sys.executable, HERE.parent / "build.py"],
    "command": [sys.executable, "-m", "recgraph", "build"],
    "library": [sys.executable, "-c", LIBRARY_CALL],
}
OUT = ("--out", WORK / "built")


def baseline_python() -> Path:
    source = WORK / f"source-{RELEASE}"
    if not source.exists():
        run("git", "clone", "--quiet", HERE.parent, source)
        run("git", "-C", source, "checkout", "--quiet", BASELINE)
    return environment_with(f"release-{RELEASE}", "-r", source / "requirements.txt", source)


def data_of(log: str) -> str:
    """What to pass as DATA. A made-up log is written by another process, so as not to raise our memory."""
    return log if log.startswith("ml-") else run(sys.executable, HERE / "logs.py", log, WORK).output.strip()


def cold(*commands: list[object], compiles: bool = False) -> list[Run]:
    """Each command's best run with an empty cache. They take turns, and quick ones are repeated."""
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(REPEATS):
        for command, its_runs in zip(commands, runs, strict=True):
            for folder in ("cache", "compiled", "built"):
                shutil.rmtree(WORK / folder, ignore_errors=True)
            its_runs.append(run(*command, **({"NUMBA_CACHE_DIR": WORK / "compiled"} if compiles else {})))
        if runs[-1][0].seconds > MOST_SECONDS_TO_REPEAT:
            break
    return [min(its_runs, key=lambda each: each.seconds) for its_runs in runs]


def time_interfaces(baseline: Path) -> float:
    """Print ML-1M's times through each interface, and return the command's cold one."""
    table("ML-1M, through", "Cold", "First after installing", "Unchanged", "Template edited")
    edited = WORK / "templates"
    edited.mkdir(exist_ok=True)
    (edited / "article.md").write_text((BUILT_IN_TEMPLATES / "article.md").read_text() + "Edited.\n")
    seconds = {}
    for name, program in {
        **INTERFACES,
        f"command of {RELEASE}": [baseline, "-m", "recgraph", "build"],
    }.items():
        build = [*program, "ml-1m", *OUT]
        (first,), (later,) = cold(build, compiles=True), cold(build)
        unchanged = min(run(*build).seconds for _ in range(REPEATS))
        rendered = "" if name == "library" else f"{run(*build, '--templates', edited).seconds:.2f} s"
        compiling = f"{first.seconds:.1f} s, {first.seconds / later.seconds:.2f}×"
        row(name, f"{later.seconds:.1f} s", compiling, f"{unchanged:.2f} s", rendered)
        seconds[name] = later.seconds
    return seconds["command"]


def time_shapes(logs: list[str], baseline: Path) -> dict[str, float]:
    """Print each log's cold build beside the last release's, and return its seconds."""
    seconds = {}
    table("Log", "Cold", "CPU", "Peak memory", RELEASE, f"Against {RELEASE}")
    for log in logs:
        words = ["-m", "recgraph", "build", data_of(log), *OUT]
        old, new = cold([baseline, *words], [sys.executable, *words])
        (WORK / f"stages-{log}.log").write_text(new.output)
        usage = f"{new.seconds:.1f} s", f"{new.cpu_seconds:.0f} s", f"{new.gigabytes:.2f} GB"
        row(log, *usage, f"{old.seconds:.1f} s", f"{new.seconds / old.seconds:.2f}×")
        seconds[log] = new.seconds
    return seconds


def time_harder_work(baseline: Path) -> None:
    """Print what a crawler and long lists cost, beside the last release."""
    work = {
        "`200k`": [data_of("200k")],
        "`200k` with one user of 200,000 items": [data_of("crawled")],
        "`300k` with `--k 1000`": [data_of("300k"), "--k", "1000"],
    }
    table("Build", "Time", "Peak memory", RELEASE, f"Against {RELEASE}")
    for name, options in work.items():
        words = ["-m", "recgraph", "build", *options, *OUT]
        old, new = cold([baseline, *words], [sys.executable, *words])
        usage = f"{new.seconds:.1f} s", f"{new.gigabytes:.2f} GB"
        row(name, *usage, f"{old.seconds:.1f} s", f"{new.seconds / old.seconds:.2f}×")


def time_idle_plugin() -> None:
    """Print what a plugin that declares nothing adds to a cold build."""
    plugin = WORK / "idle.py"
    plugin.write_text("import recgraph\n")
    build = [*INTERFACES["command"], "ml-1m", *OUT]
    without, with_it = cold(build, [*build, "--plugin", plugin])
    print(f"\nML-1M takes {with_it.seconds:.1f} s with an idle plugin, and {without.seconds:.1f} s without.")


def time_lists(build_seconds: dict[str, float]) -> None:
    """Print what `recommend` and `fit` take on each log, and how quickly the fitted model answers."""
    headings = "`--for users`", "`--for items`", "`fit`", "A user's list", "1 to 2,000 items", "`observe`"
    table("Log", "Build", *headings)
    for log, seconds in build_seconds.items():
        recommend = [
            sys.executable,
            "-m",
            "recgraph",
            "recommend",
            data_of(log),
            "--out",
            WORK / "lists.parquet",
        ]
        listings = [f"{run(*recommend, '--for', audience).seconds:.1f} s" for audience in ("users", "items")]
        serving = run(sys.executable, HERE / "serving.py", data_of(log)).output.strip().splitlines()
        row(log, f"{seconds:.1f} s", *listings, *serving)
