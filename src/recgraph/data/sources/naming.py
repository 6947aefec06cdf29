"""What files' names say: which is the log, which has its titles, and which are parts of one table."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import TypeVar

from recgraph.errors import InputError
from recgraph.text import first_few, one_line

MOVIELENS_LOGS = ("ratings.dat", "ratings.csv", "u.data")
LOG_STEMS = ("ratings", "interactions", "events", "transactions", "user_artists", "u")
TITLE_STEMS = ("movies", "items", "products", "books", "artists", "titles")
ALL_PARTS_WRITTEN = "_SUCCESS"  # the empty file that Spark and Hadoop write last
SPARK_PART = "part-"
_NUMBER_OR_MONTH = re.compile(r"\d+|(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*", re.I)
# Numbered so, files hold the same rows over again.
_VERSION = re.compile(r"(?<![a-z])(v|ver|version|rev|copy|backup|fold|seed|sample)[ _-]?\d|\(\d+\)", re.I)
_ENDINGS = re.compile(
    r"(\.(csv|tsv|txt|dat|data|inter|item|jsonl?|ndjson|parquet|xls[xmb]?|ods|tar|tgz|zip|gz|bz2|xz))+$", re.I
)
_NOT_DATA = re.compile(
    r"^(\.|~\$|_SUCCESS|readme|licen[cs]e|notice|checksums|meta\.)|\.(md|pdf|py|sh|pl|toml)$", re.I
)

AnyPath = TypeVar("AnyPath", bound=PurePath)


def stem(path: PurePath) -> str:
    """Return the name without the endings that give its format: log.2024.csv.gz is log.2024."""
    return _ENDINGS.sub("", path.name)


def parts_among(files: Sequence[AnyPath]) -> list[AnyPath]:
    """Return the parts of one table: those that Spark wrote, or all data files if they are numbered."""
    if any(file.name.startswith(SPARK_PART) for file in files):
        finished = [file.parent for file in files if file.name == ALL_PARTS_WRITTEN]
        return [file for file in files if file.name.startswith(SPARK_PART) and [file.parent] == finished]
    logs = [file for file in _data_among(files) if not _holds_titles(file)]
    patterns = {(file.parent, _NUMBER_OR_MONTH.sub("0", stem(file))) for file in logs}
    are_parts = len(patterns) == 1 and 1 < len(logs) == len(set(map(stem, logs)))
    return logs if are_parts and not _VERSION.search(logs[0].name) else []


def choose_log(files: Sequence[AnyPath], holder: str) -> AnyPath:
    """Return the log among the files of a folder or an archive, which messages call `holder`."""
    data = _data_among(files)
    rest = [file for file in data if not _holds_titles(file)]
    for candidates in (
        [file for file in rest if file.name in MOVIELENS_LOGS],
        [file for file in rest if file.suffix == ".inter" or file.name.startswith("out.")],
        [file for file in rest if stem(file).lower() in LOG_STEMS],
        rest,
        data,
    ):
        if len(candidates) == 1:
            return candidates[0]
    if not data and any(file.name == ALL_PARTS_WRITTEN for file in files):
        raise InputError(
            f"{one_line(holder)} holds no parts of its own. If they are in folders such as day=1, a column "
            "is only in those names: write the table again without partitionBy."
        )
    if not data:
        raise InputError(f"{one_line(holder)} holds no data file. Name the file that holds the log.")
    way_out = "Unpack and name one of them or, if they make up one table, call them log_1, log_2 and so on."
    if all(file.name.startswith(SPARK_PART) for file in data):
        way_out = f"If they make up one table, put an empty file named {ALL_PARTS_WRITTEN} with them."
    raise InputError(
        f"{one_line(holder)} holds several files that could be the log: "
        f"{first_few(file.name for file in data)}. {way_out}"
    )


def twin_of(log: AnyPath, files: Sequence[AnyPath]) -> AnyPath | None:
    """Return the file of titles that by convention goes with the log: u.item with u.data, say."""
    beside = [file for file in files if file != log and file.parent == log.parent and _holds_titles(file)]
    twins = [file for file in beside if stem(file) == stem(log)]
    if not twins and stem(log).lower() in LOG_STEMS:
        twins = [file for file in beside if file.suffix == log.suffix]
    return twins[0] if len(twins) == 1 else None


def _data_among(files: Sequence[AnyPath]) -> list[AnyPath]:
    return [file for file in files if not _NOT_DATA.search(file.name) and "__MACOSX" not in file.parts]


def _holds_titles(file: PurePath) -> bool:
    return file.suffix == ".item" or stem(file).lower() in TITLE_STEMS
