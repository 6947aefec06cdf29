"""The whole build: read the log, measure it and draw, render the article, write the files.

The science stack and the template engine are imported only where the cache has no answer, which is what
makes a rebuild quick.
"""

from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from recgraph.article import Article, render
from recgraph.data.sources.locating import Source
from recgraph.findings import Findings
from recgraph.progress import Progress
from recgraph.settings import Settings, publishable
from recgraph.store import ingredients
from recgraph.store.cached_steps import cached_step
from recgraph.store.rebuild_command import arguments_for, command_for
from recgraph.store.record import Record, record_of, to_json
from recgraph.store.report_files import out_folder, require_room_for_report, write_report

if TYPE_CHECKING:
    from pandas import DataFrame

    from recgraph.data.load import Loaded

Data: TypeAlias = "Source | DataFrame"


def build(data: Data, settings: Settings, progress: Progress) -> Findings:
    """Measure a log and write its report. What can be refused at once is refused before the long work."""
    out = out_folder(settings.out, data.name if isinstance(data, Source) else "data")
    require_room_for_report(out)
    ingredients.own_templates(settings)  # refuses what is not a folder

    findings = measure(data, settings, progress)
    article = _render(findings, settings, progress)
    write_report(out, article, to_json(record_of(findings)), findings.figures)
    return findings


def measure(data: Data, settings: Settings, progress: Progress) -> Findings:
    """Return the findings on a log, with their figures."""
    findings = _measure_and_draw(data, settings, progress)
    # These are set outside the cached step, so that a new title costs no measuring.
    public = publishable(settings, findings.reading.conditions)
    source = data if isinstance(data, Source) else None
    return replace(
        findings,
        command=command_for(source, public),
        arguments=arguments_for(source, public),
        title=settings.title,
        author=settings.author,
        url=settings.url,
    )


def measure_afresh(data: Data, settings: Settings, progress: Progress) -> Record:
    """Return what numbers.json would hold, without drawing and without the cache."""
    loaded = read(data, settings, progress, next_step="recgraph.pipeline.measuring")
    from recgraph.pipeline.measuring import findings_of

    return record_of(findings_of(loaded, settings, progress, draws=False))


def read(data: Data, settings: Settings, progress: Progress, next_step: str) -> "Loaded":
    """Read the log and say how it was read. The module `next_step` is imported on the core left idle."""
    with progress.stage("reading"):
        from recgraph.data import inspection, load
        from recgraph.pipeline.importing import importing_meanwhile

        with importing_meanwhile(next_step):
            loaded = load.load(data, settings)
    progress.note(inspection.summary(loaded))
    return loaded


@cached_step(Findings, made_from=ingredients.of_measuring)
def _measure_and_draw(data: Data, settings: Settings, progress: Progress) -> Findings:
    loaded = read(data, settings, progress, next_step="recgraph.pipeline.measuring")
    from recgraph.pipeline.measuring import findings_of

    return findings_of(loaded, settings, progress)


@cached_step(Article, made_from=ingredients.of_rendering)
def _render(findings: Findings, settings: Settings, progress: Progress) -> Article:
    with progress.stage("rendering"):
        return render(findings, to_json(record_of(findings)), ingredients.own_templates(settings))
