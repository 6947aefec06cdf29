"""The commands that read a log and write no report."""

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from recgraph import pipeline
from recgraph.catalogue import require_model
from recgraph.cli import options
from recgraph.cli.process import DONE
from recgraph.cli.stages import shown_progress
from recgraph.cli.terminal import say, tell
from recgraph.data.sources.locating import locate
from recgraph.errors import InputError
from recgraph.settings import Settings
from recgraph.spreadsheet import guarded
from recgraph.store import settings_file
from recgraph.store.recommendations_file import (
    Written,
    is_csv,
    require_room_for_recommendations,
    write_recommendations,
)
from recgraph.store.writing import require_writable, write_all
from recgraph.text import counted, listed

if TYPE_CHECKING:
    from recgraph.data.interactions import Interactions


def inspect(arguments: Namespace) -> int:
    """Say how a log is read, and its counts."""
    from recgraph.data import inspection, load

    settings = _settings(arguments)
    loaded = load.load(locate(settings, shown_progress()), settings)
    say(json.dumps(inspection.as_json(loaded), indent=1) if arguments.json else inspection.report(loaded))
    return DONE


def split(arguments: Namespace) -> int:
    """Write the training and held-out files that a build with the same settings uses."""
    settings = _settings(arguments)
    out = Path(str(settings.out))
    require_writable(out)
    progress = shown_progress()
    loaded = pipeline.read(locate(settings, progress), settings, progress, "recgraph.evaluation.split_files")
    from recgraph.evaluation.split_files import split_files

    files = {out / name: chunks for name, chunks in split_files(loaded.log, settings).items()}
    # Replace nothing: a train.csv that is already there may be someone's only copy.
    write_all(files, may_replace=lambda path: False)
    _tell_of_crawlers(loaded.log, "Both files leave out")
    _tell_of_guarded_ids(loaded.log)
    say(f"Wrote {listed(map(str, files))}.")
    return DONE


def recommend(arguments: Namespace) -> int:
    """Write lists from the advised model, or from the one asked for."""
    settings, progress, audience = _settings(arguments), shown_progress(), arguments.audience
    if not settings.plugins:  # with plugins, the models are not known until the plugins are loaded
        require_model(arguments.model)
    file, source = Path(str(settings.out)), locate(settings, progress)
    require_room_for_recommendations(file, inputs=source.files)
    log = pipeline.read(source, settings, progress, "recgraph.pipeline.recommending").log
    if settings.recs:
        tell("The lists of --recs are left aside, since a file cannot be fitted on the whole log.")
    from recgraph.pipeline.recommending import recommendations

    # Commas separate the ids, unless the whole text is the id of an item.
    exclude = [
        item.strip()
        for text in arguments.exclude
        for item in ([text] if text in log.item_ids else text.split(","))
    ]
    with recommendations(
        log, settings, progress, arguments.model, audience, list(filter(None, exclude))
    ) as found:
        written = write_recommendations(file, found.batches)
    if audience != "again":
        _tell_of_crawlers(log, "The model learned nothing from")
    if is_csv(file):
        _tell_of_guarded_ids(log)
    say(found.choice.description)
    if audience == "items" and found.choice.is_plain:
        say(
            "That is in effect a plain list, so these lists are all alike but for leaving out the given item."
        )
    say(f"Wrote {file}, with {_size_in_words(written, audience, settings.k)}.")
    return DONE


def _size_in_words(written: Written, audience: str, k: int) -> str:
    if audience == "newcomers":
        return f"one list of {counted(written.rows, 'item')}"
    each = ("" if written.rows == written.lists * k else "up to ") + counted(k, "item")
    return f"{each} each for {counted(written.lists, 'given item' if audience == 'items' else 'user')}"


def _tell_of_crawlers(log: "Interactions", what_befell: str) -> None:
    from recgraph.graph.crawlers import crawlers_in

    if count := int(crawlers_in(log).sum()):
        tell(f"{what_befell} {counted(count, 'crawler')}, so busy as to make everything co-occur.")


def _tell_of_guarded_ids(log: "Interactions") -> None:
    ids = (*log.user_ids.tolist(), *log.item_ids.tolist())
    if changed := sum(guarded(text) != text for text in ids):
        tell(
            f"An apostrophe goes before {counted(changed, 'id')} that a spreadsheet would run as a formula. "
            "recgraph drops it when it reads the file."
        )


def _settings(arguments: Namespace) -> Settings:
    given = options.given_settings(arguments)
    settings = settings_file.settings_from(Path(settings_file.FILE_NAME), given, tell)
    if settings.data is None:
        raise InputError(f"{arguments.command} needs DATA. Name the log, here or in recgraph.toml.")
    return settings
