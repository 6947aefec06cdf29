"""The split that a build, `split` and `recommend` all use, and what is reported of it."""

from dataclasses import dataclass

from recgraph.data.interactions import Interactions
from recgraph.errors import InputError
from recgraph.evaluation.splits import Split, split_of
from recgraph.findings import Numbers
from recgraph.graph.crawlers import crawlers_in
from recgraph.settings import Settings
from recgraph.settings.validation import seconds_at
from recgraph.text import date

LEAST_USERS = 50  # that a split by time must leave to evaluate, for `auto` to take it


@dataclass(frozen=True)
class MainSplit:
    split: Split  # of the log without its crawlers
    numbers: Numbers  # on how it was chosen


def main_split(log: Interactions, settings: Settings) -> MainSplit:
    """Set crawlers aside, then split as the settings say. `auto` takes the most realistic that is usable."""
    is_crawler = crawlers_in(log)
    if is_crawler.any():
        log = log.subset(~is_crawler[log.users])
    is_auto = settings.split == "auto" and log.in_test_file is None and settings.cut is None
    numbers: Numbers = {
        "evaluation.crawlers": int(is_crawler.sum()),
        "auto.asked": int(is_auto),
        "auto.global_time_users": None,
        "auto.user_time_users": None,
        "rules.least_auto_users": LEAST_USERS,
    }
    if settings.cut is not None:
        return MainSplit(split_of(log, "global-time", settings.seed, _cut_within(log, settings.cut)), numbers)
    if is_auto and log.times is not None:
        for method in ("global-time", "user-time"):
            split = split_of(log, method, settings.seed)
            numbers[f"auto.{method.replace('-', '_')}_users"] = len(split.eligible_users)
            if len(split.eligible_users) >= LEAST_USERS:
                return MainSplit(split, numbers)
    return MainSplit(split_of(log, "random" if is_auto else settings.split, settings.seed), numbers)


def _cut_within(log: Interactions, day: str) -> float:
    """The time that --cut names, which must leave an edge on each side."""
    if log.times is None or not log.times_are_dates:
        raise InputError("--cut needs dates, and this log has none. Name their column with --time.")
    cut, edge_times = seconds_at(day), log.times[log.starts_edge]
    if not edge_times.min() < cut <= edge_times.max():
        first, last = date(edge_times.min()), date(edge_times.max())
        raise InputError(
            f"--cut {day} is outside the log, whose edges run from {first} to {last}. "
            "Choose a day that leaves some on each side."
        )
    return cut
