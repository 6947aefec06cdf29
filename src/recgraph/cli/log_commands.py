"""The commands that read a log and write no report."""

import json
from argparse import Namespace
from pathlib import Path

from recgraph import pipeline
from recgraph.cli import options
from recgraph.cli.process import DONE
from recgraph.cli.stages import shown_progress
from recgraph.cli.terminal import say, tell
from recgraph.data.sources.locating import locate
from recgraph.errors import InputError
from recgraph.settings import Settings
from recgraph.store import settings_file
from recgraph.store.writing import require_writable, write_all


def inspect(arguments: Namespace) -> int:
    """Say how a log is read, and its counts."""
    from recgraph.data import inspection, load

    settings = _settings(arguments)
    loaded = load.load(locate(settings), settings)
    say(json.dumps(inspection.as_json(loaded), indent=1) if arguments.json else inspection.report(loaded))
    return DONE


def split(arguments: Namespace) -> int:
    """Write the training and held-out files that a build with the same settings uses."""
    settings = _settings(arguments)
    out = Path(str(settings.out))
    require_writable(out)
    loaded = pipeline.read(locate(settings), settings, shown_progress(), "recgraph.evaluation.split_files")
    from recgraph.evaluation.split_files import split_files

    files = {out / name: chunks for name, chunks in split_files(loaded.log, settings).items()}
    # A train.csv that is already there may be someone's only copy.
    write_all(files, may_replace=lambda path: False)
    say(f"Wrote {' and '.join(map(str, files))}.")
    return DONE


def _settings(arguments: Namespace) -> Settings:
    given = options.given_settings(arguments)
    settings = settings_file.settings_from(Path(settings_file.FILE_NAME), given, tell)
    if settings.data is None:
        raise InputError(f"{arguments.command} needs DATA. Name the log, here or in recgraph.toml.")
    return settings
