"""From a loaded log to `Findings`. The models run on other threads while the graph is measured and drawn."""

from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_limits

from recgraph.claims import claims_of, shape_claims_of
from recgraph.claims.rules import QUOTED
from recgraph.data.load import Loaded
from recgraph.evaluation.contest import Stage, evaluation_of
from recgraph.findings import Findings
from recgraph.numbers import prefixed, rounded
from recgraph.settings import Nouns, Settings

MOVIE_NOUNS = Nouns(item="movie", items="movies", interaction="rating", interactions="ratings")


def findings_of(loaded: Loaded, settings: Settings, stage: Stage) -> Findings:
    log = loaded.log
    nouns = settings.nouns or (Nouns() if loaded.reading.origin == "own" else MOVIE_NOUNS)
    # One BLAS thread: its sums then keep their order, and the cores are busy with blocks anyway.
    with threadpool_limits(1), ThreadPoolExecutor(1) as aside:
        evaluating = aside.submit(evaluation_of, log, settings, stage)
        # These imports take a second, which the models put to use.
        with stage("measuring the graph"):
            from recgraph.graph.structure import structure_of

            structure = structure_of(log, settings.seed)
        with stage("drawing the graph"):
            from recgraph.plots import draw_models, draw_structure

            figures = draw_structure(structure, shape_claims_of(rounded(structure.numbers)), nouns)
        evaluation = evaluating.result()
    numbers = rounded(structure.numbers | evaluation.numbers | prefixed("rules", dict(QUOTED)))
    claims = claims_of(numbers)
    if claims["evaluation.basis"] == "enough":
        with stage("drawing the models"):
            figures |= draw_models(numbers, evaluation.models, nouns)
    return Findings(
        dataset=loaded.dataset,
        settings={
            "k": settings.k,
            "half_life": settings.half_life,
            "threshold": settings.threshold,
            "split": evaluation.method,
            "seed": settings.seed,
            "eval_users": settings.eval_users,
        },
        numbers=numbers,
        claims=claims,
        titles=structure.titles,
        models=evaluation.models,
        reading=loaded.reading,
        nouns=nouns,
        figures=figures,
    )
