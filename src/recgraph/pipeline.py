"""The whole build: read, measure and draw, render, write.

The science stack and the template engine are imported only where the cache has no answer, which is what
makes a rebuild quick.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from recgraph import inputs
from recgraph.cache import remembered
from recgraph.command import call_for, command_for
from recgraph.data.sources import Source
from recgraph.findings import Findings
from recgraph.output import out_folder, write_report
from recgraph.record import record_of, to_json
from recgraph.settings import Settings
from recgraph.terminal import Progress

if TYPE_CHECKING:
    from pandas import DataFrame


def build(data: "Source | DataFrame", settings: Settings, progress: Progress) -> Findings:
    templates = inputs.own_templates(settings)
    findings = measure(data, settings, progress)
    numbers_json = to_json(record_of(findings))
    render = partial(_render, findings, numbers_json, templates, progress)
    if settings.cache and isinstance(data, Source):
        html, markdown = remembered(tuple[str, str], render, partial(inputs.of_rendering, findings, settings))
    else:
        html, markdown = render()
    out = out_folder(settings.out, findings.dataset.name)
    write_report(out, html, markdown, numbers_json, findings.figures)
    return findings


def measure(data: "Source | DataFrame", settings: Settings, progress: Progress) -> Findings:
    work = partial(_read_and_measure, data, settings, progress)
    if settings.cache and isinstance(data, Source):
        findings, summary = remembered(
            tuple[Findings, str], work, partial(inputs.of_measuring, data, settings)
        )
    else:
        findings, summary = work()
    progress.note(summary)
    command = command_for(data, settings) if isinstance(data, Source) else call_for(settings)
    # These are set after the cache, so that a new title costs no measuring.
    return replace(findings, command=command, title=settings.title, author=settings.author, url=settings.url)


def _read_and_measure(
    data: "Source | DataFrame", settings: Settings, progress: Progress
) -> tuple[Findings, str]:
    with progress.stage("reading"):
        from recgraph.data import inspection, load

        loaded = load.load(data, settings)
    with progress.stage("loading the models"):
        from recgraph.measuring import findings_of
    return findings_of(loaded, settings, progress.stage), inspection.summary(loaded)


def _render(
    findings: Findings, numbers_json: str, templates: Path | None, progress: Progress
) -> tuple[str, str]:
    with progress.stage("rendering"):
        from recgraph.article import render

        article = render(findings, numbers_json, templates)
    return article.html, article.markdown
