"""The command that an article gives for rebuilding it. Articles are published, so it names no folder."""

import shlex
from pathlib import Path

from msgspec.structs import asdict

from recgraph.data.sources.locating import Source
from recgraph.settings import DEFAULTS, Settings, names_in, option_of, option_texts
from recgraph.settings.validation import Values, with_paths
from recgraph.text import printable


def chosen_settings(settings: Settings) -> Values:
    """Return the settings that bear on the numbers and are not at their defaults, paths cut to names."""
    values = asdict(settings)
    changed = {
        name: values[name] for name in names_in("reading", "measuring") if values[name] != DEFAULTS[name]
    }
    return with_paths(changed, lambda path: Path(path).name)


def command_for(source: Source, settings: Settings) -> str:
    """Return the `recgraph build` command that gives these numbers."""
    data = source.name
    if source.origin == "own":
        path = Path(settings.data or "")
        data = (path.resolve() if path.is_dir() else path).name
    words = ["recgraph", "build", f"./{data}" if data.startswith("-") else data]
    for name, value in chosen_settings(settings).items():
        for text in option_texts(name, value):
            words += [f"{option_of(name)}={text}"] if text.startswith("-") else [option_of(name), text]
    return printable(shlex.join(words))  # a file's name can hold any bytes


def call_for(settings: Settings) -> str:
    """Return the library call that gives these numbers, which is the only way to pass a DataFrame."""
    arguments = "".join(f", {name}={value!r}" for name, value in chosen_settings(settings).items())
    return f"recgraph.build(data{arguments})"
