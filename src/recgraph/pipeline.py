"""The whole build: read, measure and draw, render, write.

The science stack and the template engine are imported only where the cache has no answer, which is what
makes a rebuild quick.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec.structs import replace

from recgraph.article import Article, render
from recgraph.data.sources.locating import Source
from recgraph.findings import Findings
from recgraph.progress import Progress
from recgraph.settings import Settings, publishable
from recgraph.store import ingredients
from recgraph.store.cache import remembered
from recgraph.store.rebuild_command import call_for, command_for
from recgraph.store.record import record_of, to_json
from recgraph.store.report_files import out_folder, write_report

if TYPE_CHECKING:
    from pandas import DataFrame


def build(data: "Source | DataFrame", settings: Settings, progress: Progress) -> Findings:
    templates = ingredients.own_templates(settings)
    findings = measure(data, settings, progress)
    numbers_json = to_json(record_of(findings))

    def render_afresh() -> Article:
        with progress.stage("rendering"):
            return render(findings, numbers_json, templates)

    if settings.cache and isinstance(data, Source):
        article = remembered(Article, render_afresh, lambda: ingredients.of_rendering(findings, settings))
    else:
        article = render_afresh()
    write_report(out_folder(settings.out, findings.dataset.name), article, numbers_json, findings.figures)
    return findings


def measure(data: "Source | DataFrame", settings: Settings, progress: Progress) -> Findings:
    note_once = cache(progress.note)  # how the log was read is said as soon as it is known

    def measure_afresh() -> tuple[Findings, str]:
        with ThreadPoolExecutor(1) as aside:
            with progress.stage("reading"):
                from recgraph.data import inspection, load

                aside.submit(import_module, "recgraph.measuring")  # reading leaves a core half idle
                loaded = load.load(data, settings)
            note_once(summary := inspection.summary(loaded))
            from recgraph.measuring import findings_of

            return findings_of(loaded, settings, progress), summary

    if settings.cache and isinstance(data, Source):
        findings, summary = remembered(
            tuple[Findings, str], measure_afresh, lambda: ingredients.of_measuring(data, settings)
        )
    else:
        findings, summary = measure_afresh()
    note_once(summary)
    public = publishable(settings, {})
    command = command_for(data, public) if isinstance(data, Source) else call_for(public)
    # These are set after the cache, so that a new title costs no measuring.
    return replace(findings, command=command, title=settings.title, author=settings.author, url=settings.url)
