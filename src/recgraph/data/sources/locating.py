"""From what the user typed to the files to read, going by their names.

Every cached rebuild runs this, so it imports little.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal, TypeVar

from recgraph.data import limits
from recgraph.data.sources.editions import EDITION_OF_FOLDER, EDITIONS, find_edition
from recgraph.errors import InputError
from recgraph.progress import Progress
from recgraph.settings import InMemory, Settings
from recgraph.text import first_few, one_line

SAMPLE = Path(__file__).parents[1] / "sample"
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


@dataclass(frozen=True)
class Source:
    """Where a log is. Each path is a file, an archive, or a folder of the parts of one table."""

    name: str  # for the article and its folder: never a path
    origin: Literal["movielens", "sample", "own"]
    log: Path  # an archive may hold its titles too
    twin: Path | None = None  # a file of titles found beside the log
    items: Path | None = None
    test: Path | None = None

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file whose bytes can bear on the result."""
        paths = filter(None, (self.log, self.twin, self.items, self.test))
        return tuple(file for path in paths for file in files_of(path))


def locate(settings: Settings, progress: Progress | None = None) -> Source:
    """Find the files behind `settings.data`, which is ML-1M by default. Download an edition if need be."""
    items, test = companions(settings)
    data = "ml-1m" if settings.data is None else settings.data
    path = _path_of(data, progress or Progress())
    try:
        holds_several = path.is_dir() and not _parts_in(path)
        log = existing_file(str(choose_log(_files_in(path), str(path)) if holds_several else path), "DATA")
        twin = None if items else twin_of(log, _files_in(log.parent))
    except OSError as error:
        raise InputError(f"Cannot list {one_line(error.filename)}: {error.strerror}.") from error
    if twin and _is_too_large(twin):  # no one asked for it, so it cannot fail the build
        twin = None
    if path == SAMPLE:
        return Source("sample", "sample", log, twin, items, test)
    # An edition is also known by the name of its folder or its zip.
    holder = log.resolve().parent.name if log.name in MOVIELENS_LOGS else log.name.removesuffix(".zip")
    if edition := data if data in EDITIONS else EDITION_OF_FOLDER.get(holder):
        return Source(edition, "movielens", log, twin, items, test)
    name = path.resolve().name if holds_several else stem(path.absolute()).removeprefix("out.")
    return Source(one_line(name).strip(".") or "log", "own", log, twin, items, test)


def companions(settings: Settings) -> tuple[Path | None, Path | None]:
    """Return the files of --items and --test."""
    items = existing_file(settings.items, "--items") if settings.items else None
    is_file = settings.test and not isinstance(settings.test, InMemory)
    test = existing_file(str(settings.test), "--test") if is_file else None
    return items, test


def existing_file(name: str, option: str) -> Path:
    """Return the path that was given to an option, if it is a file or a folder of parts within the limit."""
    path = Path(name).expanduser()
    try:
        if path.is_file() or _parts_in(path):
            if _is_too_large(path):
                limit = limits.size_text(limits.MAX_FILE_BYTES)
                raise InputError(
                    f"{one_line(name)} is larger than the limit of {limit}. "
                    "Export fewer columns, or a sample of the users."
                )
            return path
        problem = "is not a regular file" if path.exists() else "does not exist"
    except OSError as error:
        problem = f"cannot be opened ({error.strerror})"
    names = f", a folder, or one of sample, {', '.join(EDITIONS)}" if option == "DATA" else ""
    raise InputError(f"{one_line(name)} {problem}. {option} takes a file{names}.")


def files_of(path: Path) -> list[Path]:
    """Return the parts in a folder of them, or else the path alone."""
    return _parts_in(path) or [path]


def _path_of(data: str, progress: Progress) -> Path:
    if data == "sample":
        return SAMPLE
    if data in EDITIONS:
        # An edition unpacked in the working folder saves a download.
        here = Path(data)
        is_here = any((here / name).is_file() for name in MOVIELENS_LOGS)
        return here if is_here else find_edition(data, progress)
    if not data.strip():
        raise InputError("DATA is empty. Name a file, a folder, sample or a MovieLens edition.")
    return Path(data).expanduser()


def _is_too_large(path: Path) -> bool:
    return sum(file.stat().st_size for file in files_of(path)) > limits.MAX_FILE_BYTES


def _parts_in(path: Path) -> list[Path]:
    return parts_among(_files_in(path)) if path.is_dir() else []


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())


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
    if not data:
        raise InputError(
            f"{one_line(holder)} holds no data file. Name the file that holds the log. If Spark wrote it in "
            "folders such as day=1, a column is only in those names: write it again without partitionBy."
        )
    raise InputError(
        f"{one_line(holder)} holds several files that could be the log: "
        f"{first_few(file.name for file in data)}. Unpack and name one or, if they make up one table, "
        f"call them log_1, log_2 and so on. Spark's parts need their {ALL_PARTS_WRITTEN} file beside them."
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
