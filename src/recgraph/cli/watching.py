"""--watch: run the build again whenever something that it is made from changes.

Each build is a new process, so an edit to the code takes effect and no error ends the watching. The
inputs are looked up anew on every round: a change of settings changes which files they are, and a file
may not exist yet. There are about a hundred, so polling costs little, and it works on any file system.
"""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from recgraph.cli.terminal import tell
from recgraph.data.sources.locating import locate
from recgraph.errors import InputError
from recgraph.settings.validation import Values
from recgraph.store import cache, ingredients, settings_file

POLL_SECONDS = 0.25


def watch(command: list[str], home: Path, given: Values) -> NoReturn:
    """Run `command` now, and again after each change to the inputs of the build that it makes."""
    environment = dict(os.environ)
    # Only the build may download. This process also locates the data, and must not start a download.
    os.environ["RECGRAPH_OFFLINE"] = "1"
    built = state_of_inputs(home, given)
    while True:
        _run_to_its_end(command, environment)
        tell("Watching for changes. Press Ctrl+C to stop.")
        built = _next_state(built, home, given)
        tell("\nRebuilding.")


def _run_to_its_end(command: list[str], environment: dict[str, str]) -> None:
    build = subprocess.Popen(command, env=environment)
    try:
        build.wait()
    finally:
        build.terminate()  # subprocess.run would kill it, and leave its copy of the log behind
        build.wait()


def _next_state(built: list[object], home: Path, given: Values) -> list[object]:
    """Wait for a change, and then for a quiet round, so that a file being saved is not read half way."""
    previous = built
    while (state := state_of_inputs(home, given)) == built or state != previous:
        previous = state
        time.sleep(POLL_SECONDS)
    return state


def state_of_inputs(home: Path, given: Values) -> list[object]:
    """Return a value that differs once any file that the build reads has been changed."""
    state: list[object] = []
    try:
        for path in _inputs(home / settings_file.FILE_NAME, given):
            with suppress(OSError):
                status = path.stat()
                state.append((path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    except (InputError, OSError) as error:  # the build reports the error, and mending it changes the state
        state.append(str(error))
    return state


def _inputs(toml: Path, given: Values) -> Iterator[Path]:
    yield from (toml, *cache.source_files())
    settings = settings_file.settings_from(toml, given)
    yield from ingredients.template_files(settings)
    yield from ingredients.style_files(settings)
    yield from ingredients.data_files(locate(settings), settings)
