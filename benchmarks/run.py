"""Times recgraph beside its peers and its last release, and prints the tables of docs/speed.md."""

import argparse
import sys

from builds import (
    baseline_python,
    time_harder_work,
    time_idle_plugin,
    time_interfaces,
    time_lists,
    time_shapes,
)
from timing import HERE, WORK, environment_with, run
from variants import time_variants

USUAL_LOGS = ["wide", "square", "sessions", "sparse", "25m"]
LOGS_TO_LIST = ("ml-1m", "sessions", "sparse", "25m")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*", default=USUAL_LOGS, help="shapes from logs.py")
    parser.add_argument("--no-peers", action="store_true", help="time only the builds")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)

    run(sys.executable, "-m", "compileall", "-q", HERE.parent / "src")  # as installing does for the baseline
    baseline = baseline_python()
    build_seconds = time_interfaces(baseline)
    if not arguments.no_peers:
        peers = environment_with("peers", "-r", HERE / "peers.txt")
        time_variants(peers)
        searches = [run(peers, HERE / "grid_search.py", WORK / "split").output for _ in range(3)]
        seconds = min(float(output.split()[-1]) for output in searches)
        print(f"\nRecTools' grid search takes {seconds:.1f} s, {seconds / build_seconds:.2f} times a build.")
        print("\n" + run(sys.executable, HERE / "reading.py", WORK).output.strip())
    seconds_of_builds = time_shapes(["ml-1m", "ml-100k", "300k", *arguments.logs], baseline)
    time_harder_work(baseline)
    time_idle_plugin()
    time_lists({log: seconds for log, seconds in seconds_of_builds.items() if log in LOGS_TO_LIST})


if __name__ == "__main__":
    main()
