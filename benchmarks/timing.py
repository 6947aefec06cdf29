"""Running a command in a process of its own, and printing Markdown tables."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "out" / "benchmarks"


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    gigabytes: float
    output: str


def run(*command: object, **variables: object) -> Run:
    """Run a command in the work folder, with these environment variables. A failure ends the benchmark."""
    start = time.perf_counter()
    environment = os.environ | {"RECGRAPH_CACHE": str(WORK / "cache")}
    environment |= {name: str(value) for name, value in variables.items()}
    with (WORK / "last.log").open("w+") as output:
        process = subprocess.Popen(
            list(map(str, command)), cwd=WORK, env=environment, stdout=output, stderr=output
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{output.read()}")
        peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak_bytes / 1e9, output.read())


def environment_with(name: str, *requirements: object) -> Path:
    """The Python of an environment that holds exactly those packages."""
    python = WORK / name / "bin" / "python"
    if not python.exists():
        run(sys.executable, "-m", "venv", WORK / name)
    run(python, "-m", "pip", "install", "--no-deps", *requirements)
    return python


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")
