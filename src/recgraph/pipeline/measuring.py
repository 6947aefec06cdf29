"""From a loaded log to `Findings`. The models run on other threads while the graph is measured and drawn."""

from contextlib import nullcontext
from pathlib import Path

from recgraph.claims import claims_of, shape_claims_of
from recgraph.claims.rules import QUOTED
from recgraph.data.load import Loaded
from recgraph.evaluation.experiment import Bench
from recgraph.evaluation.main_split import main_split
from recgraph.evaluation.outside_lists import matching_rows
from recgraph.evaluation.tuning import candidates_for
from recgraph.findings import Findings
from recgraph.findings.numbers import prefixed, rounded
from recgraph.graph.structure import structure_of
from recgraph.pipeline.evaluating import evaluation_of
from recgraph.plugins.loading import load_plugins
from recgraph.plugins.measuring import own_figures, own_numbers
from recgraph.progress import Progress
from recgraph.ranking.workers import open_workers, result_of, thread_pool
from recgraph.settings import Nouns, Settings, recorded

MOVIE_NOUNS = Nouns(item="movie", items="movies", interaction="rating", interactions="ratings")


def findings_of(loaded: Loaded, settings: Settings, progress: Progress, draws: bool = True) -> Findings:
    """Measure the log, judge the numbers and, if it `draws`, draw the figures."""
    log, figures = loaded.log, {}
    nouns = settings.nouns or (Nouns() if loaded.reading.origin == "own" else MOVIE_NOUNS)
    plugins, style = load_plugins(settings), None
    if draws and settings.style:  # otherwise matplotlib is imported once the models have started
        from recgraph.plots.kit.style_file import read_style

        style = read_style(Path(settings.style))
    with open_workers(settings.scheduler) as workers, thread_pool(2) as aside:
        measuring = aside.submit(structure_of, log, settings.seed)
        with progress.stage("splitting"):
            # Whatever can be refused is refused here, before the long work.
            main = main_split(log, settings)
            candidates = candidates_for(main.split.training, settings, plugins.models)
            outside = {
                name: matching_rows(name, path, main.split.log, settings.encoding)
                for name, path in settings.recs.items()
            }
        bench = Bench(settings, workers, progress, plugins.models)
        evaluating = aside.submit(evaluation_of, main.split, candidates, outside, bench)
        with progress.stage("running the plugins") if settings.plugins else nullcontext():
            own = own_numbers(plugins.measurements, log, settings.seed)
            if draws:
                figures = own_figures(plugins.figures, log, settings.seed, style, settings.figures)
        with progress.stage("measuring the graph"):
            structure = result_of(measuring)
        if draws:
            with progress.stage("drawing the graph"):
                from recgraph.plots.drawing import model_panels, structure_panels
                from recgraph.plots.kit.rendering import render

                panels = structure_panels(structure, shape_claims_of(rounded(structure.numbers)), nouns)
                figures |= render(panels, style, settings.figures)
        evaluation = result_of(evaluating)
        measured = structure.numbers | main.numbers | own | evaluation.numbers
    numbers = rounded(measured | prefixed("rules", dict(QUOTED)))
    claims = claims_of(numbers)
    if draws:
        with progress.stage("drawing the models"):
            panels = model_panels(numbers, claims, evaluation.models, nouns)
            figures |= render(panels, style, settings.figures)
    return Findings(
        dataset=loaded.dataset,
        settings=recorded(settings, loaded.reading.conditions) | {"split": main.split.method},
        numbers=numbers,
        claims=claims,
        titles=structure.titles | evaluation.titles,
        models=evaluation.models,
        stood_aside=evaluation.stood_aside,
        reading=loaded.reading,
        nouns=nouns,
        figures=figures,
    )
