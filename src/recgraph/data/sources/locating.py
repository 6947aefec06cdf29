"""From what the user typed to the files to read. Every cached rebuild runs this, so it imports little."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from recgraph.data import limits
from recgraph.data.sources.editions import EDITION_OF_FOLDER, EDITIONS, find_edition
from recgraph.data.sources.naming import MOVIELENS_LOGS, choose_log, parts_among, stem, twin_of
from recgraph.errors import InputError
from recgraph.progress import Progress
from recgraph.settings import InMemory, Settings
from recgraph.text import one_line

SAMPLE = Path(__file__).parents[1] / "sample"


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
    if edition := data if data in EDITIONS else _edition_of(log):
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


def _edition_of(log: Path) -> str | None:
    """Return the edition that a log belongs to, by the name of its folder or its zip."""
    holder = log.resolve().parent.name if log.name in MOVIELENS_LOGS else log.name.removesuffix(".zip")
    return EDITION_OF_FOLDER.get(holder)


def _is_too_large(path: Path) -> bool:
    return sum(file.stat().st_size for file in files_of(path)) > limits.MAX_FILE_BYTES


def _parts_in(path: Path) -> list[Path]:
    return parts_among(_files_in(path)) if path.is_dir() else []


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.is_file())
