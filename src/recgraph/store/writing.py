"""Listing files, and writing them so that none is ever seen half written."""

import filecmp
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from recgraph.errors import InputError

_STAGED = re.compile(r"\.recgraph-(?P<process>\d{1,9})-[0-9a-f]{16}\.part")


def files_under(folder: Path) -> list[Path]:
    """List a folder's files in order, without what editors, git and Python leave around."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__pycache__")
        found += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    return [path for path in found if path.is_file()]


def write_all(contents: Mapping[Path, Iterable[bytes]], may_replace: Callable[[Path], bool]) -> None:
    """Write files together: stage each beside its place, then rename them in the order given.

    So a failure changes nothing, and after a kill each file is wholly old or wholly new. A file that
    already has the right bytes is not touched.
    """
    with ExitStack() as cleanup:
        for folder in dict.fromkeys(path.parent for path in contents):
            with writing(folder):
                _make_folder(folder, cleanup)
                _sweep(folder)
        renames = {}
        for path, chunks in contents.items():
            with writing(path):
                staged = _new_staged_file(path.parent)
                cleanup.callback(staged.unlink, missing_ok=True)
                if _stage(chunks, staged, path):
                    renames[staged] = path
        for path in renames.values():
            require_replaceable(path, may_replace)
        for staged, path in renames.items():
            with writing(path):
                staged.replace(path)


def require_replaceable(path: Path, may_replace: Callable[[Path], bool]) -> None:
    """Raise `InputError` where something that may not be replaced is at `path`."""
    with writing(path):
        if os.path.lexists(path) and not may_replace(path):
            raise InputError(
                f"{path} is in the way, and recgraph cannot tell that it wrote it. "
                "Move it, or choose another place with --out."
            )


def require_writable(folder: Path) -> None:
    """Raise `InputError` if a trial file cannot be made in `folder`. Permissions alone can mislead."""
    with writing(folder):
        nearest = next(level for level in (folder, *folder.parents) if os.path.lexists(level))
        trial = _new_staged_file(nearest)
        trial.touch()
        trial.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Mend that, or choose another place with --out."
        ) from error


def _new_staged_file(folder: Path) -> Path:
    return folder / f".recgraph-{os.getpid()}-{os.urandom(8).hex()}.part"


def _stage(chunks: Iterable[bytes], staged: Path, path: Path) -> bool:
    """Write the staged file, and return whether it differs from the one at `path`."""
    with staged.open("xb") as stream:
        stream.writelines(chunks)
        stream.flush()
        if path.is_file():
            if filecmp.cmp(path, staged, shallow=False):
                return False
            staged.chmod(path.stat().st_mode)  # a report that was made private stays so
        os.fsync(stream.fileno())  # or a power cut could leave the new name with no bytes behind it
        return True


def _make_folder(folder: Path, cleanup: ExitStack) -> None:
    """Make the folder and its parents. `cleanup` removes those that stay empty."""
    for level in (*reversed(folder.parents), folder):
        if not level.is_dir():
            level.mkdir(exist_ok=True)
            cleanup.callback(_remove_if_empty, level)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _sweep(folder: Path) -> None:
    """Remove what killed builds had staged, and nothing of a build that is still running."""
    for path in folder.iterdir():
        if staged := _STAGED.fullmatch(path.name):
            from psutil import pid_exists

            if not pid_exists(int(staged["process"])):
                path.unlink(missing_ok=True)
