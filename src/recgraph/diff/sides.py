"""Finding the numbers behind a side of a diff or a table: a file, a folder, a page or a git revision."""

import os
import re
from pathlib import Path

from recgraph.errors import InputError, reading
from recgraph.store import settings_file
from recgraph.store.record import Record, from_json
from recgraph.store.report_files import NUMBERS

_EMBEDDED = re.compile(rb'<script [^>]*\bid="?numbers\b[^>]*>(.*?)</script>', re.DOTALL)


def read_sides(*sides: Record | str) -> list[Record]:
    """Read each side.

    A git revision with no path means another side's file at that revision or, failing that, the current
    report's.
    """
    files = [numbers_in(Path(side)) for side in sides if isinstance(side, str) and os.path.lexists(side)]
    return [_read_side(side, files) for side in sides]


def read_report(path: Path) -> Record:
    """Read a numbers.json, a page, or a folder that holds a report."""
    file = numbers_in(path)
    with reading(file):
        return _parse(file.read_bytes(), str(file))


def numbers_in(path: Path) -> Path:
    """Return the file that holds the numbers: the path itself, unless it is a folder."""
    if not path.is_dir():
        return path
    return path / NUMBERS.name if (path / NUMBERS.name).exists() else path / NUMBERS


def current_report() -> Path:
    """Return the numbers.json of the working folder's report, where there is just one."""
    reports = _reports_here()
    if len(reports) == 1:
        return reports[0]
    if reports:
        raise InputError(f"There are several reports here: {', '.join(map(str, reports))}. Name one as NEW.")
    raise InputError(f"There is no {NUMBERS} here or under out/. Build a report, or name one as NEW.")


def _reports_here() -> list[Path]:
    own = Path(settings_file.settings_from(Path(settings_file.FILE_NAME), {}).out or ".") / NUMBERS
    return [own] if own.exists() else sorted(Path("out").glob(f"*/{NUMBERS.as_posix()}"))


def _read_side(side: Record | str, files: list[Path]) -> Record:
    if isinstance(side, Record):
        return side
    if os.path.lexists(side):
        return read_report(Path(side))
    return _read_revision(side, files)


def _read_revision(side: str, files: list[Path]) -> Record:
    revision, _, path = side.partition(":")
    if not revision or _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}") is None:
        raise InputError(
            f"{side} is neither a file, a folder nor a git revision. "
            "Name a numbers.json, a report's folder, its index.html, or a revision such as HEAD."
        )
    if path:
        names = [side, f"{side}/{NUMBERS.name}", f"{side}/{NUMBERS.as_posix()}"]
    else:
        reports = _reports_here()
        places = [*files, reports[0] if len(reports) == 1 else NUMBERS]
        names = [f"{revision}:./{Path(os.path.relpath(place)).as_posix()}" for place in places]
    for name in names:
        if (text := _git("cat-file", "--end-of-options", "blob", name)) is not None:
            return _parse(text, name)
    raise InputError(f"git has no {names[0]}. Commit the report, or name its file as REVISION:PATH.")


def _parse(text: bytes, name: str) -> Record:
    embedded = _EMBEDDED.search(text) if text.lstrip().startswith(b"<") else None
    return from_json(embedded[1] if embedded else text, name)


def _git(*arguments: str) -> bytes | None:
    """Return what git prints, or None where it fails or is not installed."""
    import subprocess

    try:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None
