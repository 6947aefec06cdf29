"""The commands that read a log and write no report."""

import json
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from recgraph import pipeline
from recgraph.catalogue import label_of
from recgraph.cli import options
from recgraph.cli.process import DONE
from recgraph.cli.stages import shown_progress
from recgraph.cli.terminal import say, tell
from recgraph.data.sources.locating import locate
from recgraph.errors import InputError
from recgraph.settings import Settings
from recgraph.spreadsheet import guarded
from recgraph.store import settings_file
from recgraph.store.recommendations_file import require_room_for_recommendations, write_recommendations
from recgraph.store.writing import require_writable, write_all
from recgraph.text import counted, listed, plain

if TYPE_CHECKING:
    from recgraph.data.interactions import Interactions
    from recgraph.pipeline.recommending import Recommendations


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
    # A train.csv that is already there may be someone's only copy.
    write_all(files, may_replace=lambda path: False)
    _tell_of_crawlers(loaded.log, "Both files leave out")
    _tell_of_guarded_ids(loaded.log)
    say(f"Wrote {listed(map(str, files))}.")
    return DONE


def recommend(arguments: Namespace) -> int:
    """Write every user's list from the advised model, or from the one asked for."""
    settings = _settings(arguments)
    file = Path(str(settings.out))
    require_room_for_recommendations(file)
    progress = shown_progress()
    loaded = pipeline.read(locate(settings, progress), settings, progress, "recgraph.pipeline.recommending")
    if settings.recs:
        tell("The lists of --recs are left aside: recommend goes by the built-in models alone.")
    from recgraph.pipeline.recommending import recommendations

    chosen = recommendations(loaded.log, settings, progress, arguments.model)
    write_recommendations(file, chosen.batches)
    _tell_of_crawlers(loaded.log, "The model learned nothing from")
    _tell_of_guarded_ids(loaded.log)
    say(_choice_in_words(chosen, was_asked_for=arguments.model is not None))
    users = counted(loaded.log.shape[0], "user")
    say(f"Wrote {file}, with up to {counted(settings.k, 'item')} each for {users}.")
    return DONE


def _choice_in_words(chosen: "Recommendations", was_asked_for: bool) -> str:
    values = ", ".join(f"{name} {plain(value)}" for name, value in chosen.parameters.items())
    model = label_of(chosen.model) + (f" ({values})" if values else "")
    if was_asked_for:
        return f"The lists are from {model}."
    if chosen.is_advised:
        return f"The lists are from {model}, which is the advised model."
    return f"No model is advised: the log gives too little to compare them on. The lists are from {model}."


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
