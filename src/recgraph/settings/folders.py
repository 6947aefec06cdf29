"""Where recgraph keeps files between runs."""

import os
from pathlib import Path


def kept_folder(variable: str, name: str) -> Path:
    """Return the folder that an environment variable names, or else `name` in the user's cache folder."""
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("recgraph", appauthor=False) / name
