"""`recgraph build`, with --check and --watch."""

import sys
import time
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from recgraph import pipeline
from recgraph.cli import options
from recgraph.cli.process import CHANGED, DONE
from recgraph.cli.stages import shown_progress
from recgraph.cli.terminal import say, tell
from recgraph.data.sources.editions import Unavailable
from recgraph.data.sources.locating import Source, locate
from recgraph.diff import sides
from recgraph.errors import InputError
from recgraph.findings.overview import headlines
from recgraph.settings import Settings, names_in
from recgraph.settings.validation import Values
from recgraph.store import settings_file
from recgraph.store.record import Record, record_of
from recgraph.store.report_files import NUMBERS, PAGE, out_folder


def build(arguments: Namespace, words: list[str], launcher: Path | None) -> int:
    """Build, check or watch. `words` are the arguments as typed, which --watch runs again."""
    given = options.given_settings(arguments)
    checkout = _checkout_to_rebuild(launcher, given)
    home = checkout or Path()
    if arguments.watch:
        from recgraph.cli.watching import watch

        program = [str(launcher)] if launcher else ["-P", "-m", "recgraph"]
        watch([sys.executable, *program, *(word for word in words if word != "--watch")], home, given)

    settings = settings_file.settings_from(home / settings_file.FILE_NAME, given, tell)
    if checkout and not settings.out:
        settings = replace(settings, out=str(checkout))
    if arguments.check:
        return _check(settings)
    try:
        source = locate(settings, shown_progress())
    except Unavailable as error:
        if settings.data is not None:
            raise
        tell(f"{error}\nBuilding the bundled sample instead.")
        settings = replace(settings, data="sample", out=given.get("out", str(home / "out" / "sample")))
        source = locate(settings, shown_progress())
    _build_and_sum_up(source, settings)
    return DONE


def _checkout_to_rebuild(launcher: Path | None, given: Values) -> Path | None:
    """Return the checkout's folder if its build.py was run with no option that changes the numbers.

    Any other build goes elsewhere, so that a trial or a private log never lands in the committed report.
    """
    if not launcher or given.keys() & {"out", *names_in("data", "reading", "measuring")}:
        return None
    folder, here = launcher.parent, Path.cwd()
    return folder.relative_to(here) if folder.is_relative_to(here) else folder  # shorter in messages


def _build_and_sum_up(source: Source, settings: Settings) -> None:
    start = time.perf_counter()
    out = out_folder(settings.out, source.name)
    previous = None
    with suppress(InputError):
        previous = sides.read_report(out / NUMBERS)
    findings = pipeline.build(source, settings, shown_progress())
    say("\n".join(headlines(findings)))
    if previous:
        say(_what_moved(previous, record_of(findings)))
    say(f"Built {out / PAGE} in {time.perf_counter() - start:.1f} s.")


def _what_moved(previous: Record, record: Record) -> str:
    if replace(previous, version=record.version) == record:
        return "No number has moved since the last build."
    from recgraph.diff.verdict import verdict

    return "\n  ".join(["\nSince the last build:", *verdict(previous, record)]) + "\n"


def _check(settings: Settings) -> int:
    from recgraph.diff import printing, tolerances
    from recgraph.diff.changes import changes_between

    source = locate(settings, shown_progress())
    file = out_folder(settings.out, source.name) / NUMBERS
    if not file.exists():
        raise InputError(
            f"There is no {file} to check. Build the report first, or name its folder with --out."
        )
    committed = sides.read_report(file)
    measured = pipeline.measure_afresh(source, settings, shown_progress())
    if changes := changes_between(committed, measured, tolerances.across_machines):
        say(f"{printing.as_text(changes)}\n\n{file} is out of date. Build again without --check to renew it.")
        return CHANGED
    say(f"{file} follows from the data and the code.")
    return DONE
