"""The commands: what each does, prints and exits with."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from recgraph import pipeline
from recgraph.cli import options, process
from recgraph.cli.process import BAD_INPUT, CHANGED, DONE, INTERRUPTED, PIPE_CLOSED
from recgraph.cli.terminal import ShownProgress, say, tell
from recgraph.data.sources.locating import Source, Unavailable, locate
from recgraph.diff import printing, sides, tolerances
from recgraph.diff.changes import changes_between
from recgraph.errors import InputError
from recgraph.findings import Findings
from recgraph.overview import headlines
from recgraph.settings import Settings, names_in
from recgraph.store import settings_file
from recgraph.store.record import Record, record_of
from recgraph.store.report_files import NUMBERS, PAGE, out_folder
from recgraph.store.writing import write_all

if TYPE_CHECKING:
    from recgraph.data.load import Loaded

MOVES_AFTER_A_BUILD = 5


def main(argv: Sequence[str] | None = None, launcher: Path | None = None) -> int:
    """Returns the exit status. `launcher` is a checkout's build.py, where that is what was run."""
    if argv is None:
        process.prepare()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        arguments = options.parser().parse_args(["build", *words] if launcher else words or ["--help"])
        if arguments.command == "build":
            return _build(arguments, words, launcher)
        return {"inspect": _inspect, "diff": _diff, "split": _split}[arguments.command](arguments)
    except InputError as error:
        tell(f"recgraph: {error}")
    except BrokenPipeError:  # as under `| head`. Python would try to flush once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        tell(f"recgraph: {error}. Check that path, its permissions and the disk.")
    except MemoryError:
        tell("recgraph: Out of memory. Try a smaller --eval-users, or a part of the log.")
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT


def _build(arguments: Namespace, words: list[str], launcher: Path | None) -> int:
    given = options.given_settings(arguments)
    # Any other build goes elsewhere, so that a trial or a private log never lands in the committed report.
    own_report = launcher and not given.keys() & {"out", *names_in("data", "reading", "measuring")}
    home = _shortest(launcher.parent) if launcher and own_report else Path()
    if arguments.watch:
        from recgraph.cli.watching import watch

        program = [str(launcher)] if launcher else ["-P", "-m", "recgraph"]
        watch([sys.executable, *program, *(word for word in words if word != "--watch")], home, given)

    settings = settings_file.settings_from(home / settings_file.FILE_NAME, given)
    if own_report:
        settings = replace(settings, out=settings.out or str(home))
    if arguments.check:
        return _check(settings)
    try:
        source = locate(settings)
    except Unavailable as error:
        if settings.data is not None:
            raise
        tell(f"{error}\nBuilding the bundled sample instead.")
        settings = replace(settings, data="sample", out=given.get("out", str(home / "out" / "sample")))
        source = locate(settings)
    _build_and_sum_up(source, settings)
    return DONE


def _build_and_sum_up(source: Source, settings: Settings) -> None:
    start = time.perf_counter()
    out = out_folder(settings.out, source.name)
    previous = None
    with suppress(InputError):
        previous = sides.read_report(out / NUMBERS)
    findings = pipeline.build(source, settings, ShownProgress())
    say("\n".join(headlines(findings)))
    if previous:
        say(_since(previous, findings))
    say(f"Built {out / PAGE} in {time.perf_counter() - start:.1f} s.")


def _since(previous: Record, findings: Findings) -> str:
    if previous == (record := record_of(findings)):
        return "No number has moved since the last build."
    changes = changes_between(previous, record, tolerances.within(0, 0))
    moves = printing.as_text(changes, most=MOVES_AFTER_A_BUILD, most_claims=MOVES_AFTER_A_BUILD)
    return f"\nSince the last build:\n\n{moves}\n"


def _check(settings: Settings) -> int:
    source = locate(settings)
    file = out_folder(settings.out, source.name) / NUMBERS
    if not file.exists():
        raise InputError(
            f"There is no {file} to check. Build the report first, or name its folder with --out."
        )
    committed = sides.read_report(file)
    findings = pipeline.measure(source, replace(settings, cache=False), ShownProgress())
    if changes := changes_between(committed, record_of(findings), tolerances.across_machines):
        say(f"{printing.as_text(changes)}\n\n{file} is out of date. Build again without --check to renew it.")
        return CHANGED
    say(f"{file} follows from the data and the code.")
    return DONE


def _diff(arguments: Namespace) -> int:
    agree = tolerances.within(arguments.rtol, arguments.atol)
    new = arguments.new
    if new is None:
        new = str(sides.current_report())
        tell(f"Comparing {arguments.old} with {new}.")
    changes = changes_between(*sides.read_sides(arguments.old, new), agree, arguments.only)
    say(printing.FORMATS[arguments.format](changes, None if arguments.all else printing.MOST_NUMBERS))
    return CHANGED if changes else DONE


def _inspect(arguments: Namespace) -> int:
    from recgraph.data import inspection

    loaded, _ = _load(arguments)
    say(json.dumps(inspection.as_json(loaded), indent=1) if arguments.json else inspection.report(loaded))
    return DONE


def _split(arguments: Namespace) -> int:
    from recgraph.data import inspection
    from recgraph.evaluation.split_files import split_files

    loaded, settings = _load(arguments)
    tell(inspection.summary(loaded))
    out = Path(str(settings.out))
    files = {out / name: chunks for name, chunks in split_files(loaded.log, settings).items()}
    # A CSV file has no room for a mark, and a train.csv that is already there may be someone's only copy.
    write_all(files, may_replace=lambda path: False)
    say(f"Wrote {' and '.join(map(str, files))}.")
    return DONE


def _load(arguments: Namespace) -> "tuple[Loaded, Settings]":
    from recgraph.data.load import load

    settings = settings_file.settings_from(Path(settings_file.FILE_NAME), options.given_settings(arguments))
    if settings.data is None:
        raise InputError(f"{arguments.command} needs DATA. Name the log, here or in recgraph.toml.")
    return load(locate(settings), settings), settings


def _shortest(folder: Path) -> Path:
    """Relative where it is inside the working folder, which reads better in messages."""
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
