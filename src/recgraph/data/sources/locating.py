"""From what the user typed to the files to read. Every cached rebuild runs this, so it imports little."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Literal, TypeVar

from recgraph.data.sources.editions import EDITION_OF_FOLDER, EDITIONS, Unavailable, find_edition
from recgraph.errors import InputError
from recgraph.progress import Progress
from recgraph.settings import Settings
from recgraph.text import first_few, one_line

__all__ = [
    "EDITIONS",
    "Source",
    "Unavailable",
    "choose_log",
    "companions",
    "existing_file",
    "locate",
    "twin_of",
]

SAMPLE = Path(__file__).parents[1] / "sample"
MOVIELENS_LOGS = ("ratings.dat", "ratings.csv", "u.data")
LOG_STEMS = ("ratings", "interactions", "events", "transactions", "user_artists", "u")
TITLE_STEMS = ("movies", "items", "products", "books", "artists", "titles")
_ENDINGS = re.compile(
    r"(\.(csv|tsv|txt|dat|data|inter|item|jsonl?|ndjson|parquet|xls[xmb]?|ods|tar|tgz|zip|gz|bz2|xz))+$", re.I
)
_NOT_DATA = re.compile(r"^(\.|~\$|readme|licen[cs]e|notice|checksums|meta\.)|\.(md|pdf|py|sh|pl|toml)$", re.I)

AnyPath = TypeVar("AnyPath", bound=PurePath)


@dataclass(frozen=True)
class Source:
    name: str  # for the article and its folder: never a path
    origin: Literal["movielens", "sample", "own"]
    log: Path  # a file, or an archive that holds the log and perhaps its titles
    twin: Path | None = None  # a file of titles found beside the log
    items: Path | None = None
    test: Path | None = None

    @property
    def files(self) -> tuple[Path, ...]:
        """Every file whose bytes can bear on the result."""
        return tuple(path for path in (self.log, self.twin, self.items, self.test) if path)


def locate(settings: Settings, progress: Progress | None = None) -> Source:
    """The files behind `settings.data`, which is ML-1M by default. An edition is downloaded if need be."""
    items, test = companions(settings)
    data = "ml-1m" if settings.data is None else settings.data
    path = _resolve(data, progress or Progress())
    try:
        log = choose_log(_files_in(path), str(path)) if path.is_dir() else existing_file(str(path), "DATA")
        twin = None if items else twin_of(log, _files_in(log.parent))
    except OSError as error:
        raise InputError(f"Cannot list {one_line(error.filename)}: {error.strerror}.") from error
    if path == SAMPLE:
        return Source("sample", "sample", log, twin, items, test)
    holder = log.resolve().parent.name if log.name in MOVIELENS_LOGS else log.name.removesuffix(".zip")
    if edition := data if data in EDITIONS else EDITION_OF_FOLDER.get(holder):
        return Source(edition, "movielens", log, twin, items, test)
    name = path.resolve().name if path.is_dir() else stem(path).removeprefix("out.")
    return Source(one_line(name).strip(".") or "log", "own", log, twin, items, test)


def companions(settings: Settings) -> tuple[Path | None, Path | None]:
    """The files of --items and --test."""
    items = existing_file(settings.items, "--items") if settings.items else None
    return items, existing_file(settings.test, "--test") if settings.test else None


def existing_file(name: str, option: str) -> Path:
    path = Path(name).expanduser()
    try:
        if path.is_file():
            return path
        problem = "is not a regular file" if path.exists() else "does not exist"
    except OSError as error:
        problem = f"cannot be opened ({error.strerror})"
    names = f", a folder, or one of sample, {', '.join(EDITIONS)}" if option == "DATA" else ""
    raise InputError(f"{one_line(name)} {problem}. {option} takes a file{names}.")


def stem(path: PurePath) -> str:
    """The name without the endings that give its format: log.2024.csv.gz is log.2024."""
    return _ENDINGS.sub("", path.name)


def choose_log(files: Sequence[AnyPath], holder: str) -> AnyPath:
    """The log among the files of a folder or an archive."""
    data = [file for file in files if not _NOT_DATA.search(file.name) and "__MACOSX" not in file.parts]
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
        raise InputError(f"{one_line(holder)} holds no data file. Name the file that holds the log.")
    raise InputError(
        f"{one_line(holder)} holds several files that could be the log: "
        f"{first_few(file.name for file in data)}. "
        "Name one of them, after unpacking it if it is in an archive."
    )


def twin_of(log: AnyPath, files: Sequence[AnyPath]) -> AnyPath | None:
    """The file of titles that by convention goes with the log: u.item with u.data, movies with ratings."""
    beside = [file for file in files if file != log and file.parent == log.parent and _holds_titles(file)]
    twins = [file for file in beside if stem(file) == stem(log)]
    if not twins and stem(log).lower() in LOG_STEMS:
        twins = [file for file in beside if file.suffix == log.suffix]
    return twins[0] if len(twins) == 1 else None


def _holds_titles(file: PurePath) -> bool:
    return file.suffix == ".item" or stem(file).lower() in TITLE_STEMS


def _resolve(data: str, progress: Progress) -> Path:
    if data == "sample":
        return SAMPLE
    if data in EDITIONS:
        # An edition unpacked in the working folder saves a download.
        here = Path(data)
        return (
            here if any((here / name).is_file() for name in MOVIELENS_LOGS) else find_edition(data, progress)
        )
    if not data.strip():
        raise InputError("DATA is empty. Name a file, a folder, sample or a MovieLens edition.")
    return Path(data).expanduser()


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())
