"""What each step of a build is made from: what the cache hashes, and what --watch watches."""

import hashlib
from pathlib import Path

import msgspec

from recgraph.article import BUILT_IN_TEMPLATES
from recgraph.data.sources.locating import Source, existing_file, files_of
from recgraph.errors import InputError
from recgraph.findings import Findings
from recgraph.settings import Settings
from recgraph.store.cache import digests
from recgraph.store.rebuild_command import chosen_settings
from recgraph.store.writing import files_under


def of_measuring(source: Source, settings: Settings) -> object:
    """Return everything that the findings depend on, apart from the code."""
    files = digests(data_files(source, settings))
    drawing = digests(style_files(settings)), "pdf" in settings.figures
    return source.name, source.origin, files, chosen_settings(settings), settings.nouns, drawing


def of_rendering(findings: Findings, settings: Settings) -> object:
    """Return everything that the article depends on, apart from the code."""
    templates = template_files(settings)  # whole paths, since a template's subfolder matters too
    return (
        hashlib.sha256(msgspec.json.encode(findings)).hexdigest(),
        settings.templates,
        templates,
        digests(templates),
    )


def data_files(source: Source, settings: Settings) -> list[Path]:
    lists = [existing_file(name, "--recs") for name in settings.recs.values()]
    return [*source.files, *(file for path in lists for file in files_of(path)), *map(Path, settings.plugins)]


def style_files(settings: Settings) -> list[Path]:
    return [Path(settings.style)] if settings.style else []


def template_files(settings: Settings) -> list[Path]:
    own = own_templates(settings)
    return files_under(BUILT_IN_TEMPLATES) + (files_under(own) if own else [])


def own_templates(settings: Settings) -> Path | None:
    """Return the folder of --templates, if one was given."""
    if settings.templates is None:
        return None
    if not Path(settings.templates).is_dir():
        raise InputError(f"{settings.templates} is not a folder. --templates takes a folder of templates.")
    return Path(settings.templates)
