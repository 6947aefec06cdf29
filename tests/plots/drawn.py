"""Figures for the tests to look at."""

from contextlib import contextmanager
from functools import cache
from xml.etree import ElementTree

import numpy as np

from graph.logs import DEGENERATE, clustered, log_of, read
from recgraph.catalogue import MODELS, REPLAY_STEPS, SWEEP
from recgraph.graph.structure import structure_of
from recgraph.plots.drawing import model_panels, structure_panels
from recgraph.plots.kit.panel import sheet_of
from recgraph.plots.kit.rendering import render
from recgraph.plots.kit.style import styled
from recgraph.settings import Nouns

SHAPE = {"graph.fill": "sparse", "top15.contrast": "wide"}
FITTED = SHAPE | {"users.power_law": "plausible", "items.power_law": "plausible"}
JUDGED = {"evaluation.basis": "enough", "advice.start_with": "rp3", "advice.plain_list": "popularity"}
JUDGED |= {
    "advice.follows_replay": False,
    "at_random.verdict": "agrees",
    "sweep.most_accurate": "alpha_025",
    "sweep.widest": "alpha_075",
    "sweep.wider_step": "alpha_062",
}
TWIN = {
    "top20.close_pairs": (190, 72),
    "graph.assortativity": (-0.21, -0.19),
    "neighbors.jaccard.modularity": (0.71, 0.25),
    "models.sar_counts.gini": (0.995, 0.997),
    "models.popularity.ndcg": (0.23, 0.22),
    "models.sar_cosine.ndcg": (0.37, 0.21),
}
AWKWARD_TITLES = (
    "</script>",
    "<img src=x>",
    "M*A*S*H",
    "Ba$$in",
    "a|b",
    "{{ 7*7 }}",
    "_x",
    "千と千尋",
    "W" * 500,
    "&amp; #0072b2",
    "two\nlines\x00",
    "千と千尋の神隠し" * 9,
    r"$5 and $\frac{",
    "مرحبا 🎬",
)
LONG_NOUNS = Nouns(*(f"{noun} of the northern warehouses" for noun in Nouns.__struct_fields__))


def model_numbers(models, spread=1.0, groups=4, seed=0):
    """Seeded results. With no spread, all the models coincide."""
    random = np.random.default_rng(seed)
    sizes = {"ndcg": 0.3, "coverage": 0.5, "arp": 1500, "head_recall": 0.2, "tail_recall": 0.02}
    sizes |= {f"by_activity.q{n}.ndcg": 0.1 * n for n in range(1, groups + 1)}
    sizes |= {"ratio_to_popularity": 1.5, "gain_on_popularity": 0.1}
    again = [model for model in models if model in ("popularity", "sar_cosine", "rp3", "svd", "ease")]
    numbers = {"twin.moved_share": 0.7, "twin.top20.pairs": 190}
    for key, (real, twin) in TWIN.items():
        numbers |= {f"twin.real.{key}": real, f"twin.{key}": twin}
        if key.endswith("ndcg"):
            numbers |= {f"twin.real.{key}_margin": 0.01, f"twin.{key}_margin": 0.01}
    for prefix in [*SWEEP, *(f"models.{key}" for key in models), *(f"at_random.{key}" for key in again)]:
        for metric, size in sizes.items():
            numbers[f"{prefix}.{metric}"] = size * (1 + spread * random.uniform(-1, 1))
            numbers[f"{prefix}.{metric}_margin"] = size / 20
    for metric, gain in (("ndcg", "gain"), ("hit_share", "hit_gain")):
        values = 0.3 * (1 + spread * random.uniform(-1, 1, len(REPLAY_STEPS)))
        for step, value, added in zip(REPLAY_STEPS, values, np.diff(values, prepend=0), strict=True):
            numbers |= {f"replay.{step}.{metric}": value, f"replay.{step}.{metric}_margin": 0.01}
            numbers |= {f"replay.{step}.{gain}": added, f"replay.{step}.{gain}_margin": 0.005}
    for n in range(1, groups + 1):
        facts = {"users": 100, "min": 8 ** (n - 1), "max": 8**n - 1}
        numbers |= {f"evaluation.by_activity.q{n}.{key}": value for key, value in facts.items()}
    return numbers


def of_log(log, claims=FITTED, nouns=Nouns()):  # noqa: B008
    return structure_panels(structure_of(log, seed=0), claims, nouns)


def of_models(own=(), nouns=Nouns(), advised="rp3", **options):  # noqa: B008
    models = (*MODELS, *own)
    return model_panels(
        model_numbers(models, **options), JUDGED | {"advice.start_with": advised}, models, nouns
    )


CASES = {
    "sample": lambda: of_log(read("sample")),
    "awkward titles": lambda: of_log(clustered(titles=dict(enumerate(AWKWARD_TITLES)))),
    "long nouns": lambda: of_log(clustered(), nouns=LONG_NOUNS) | of_models(nouns=LONG_NOUNS),
    **{name: lambda pairs=pairs: of_log(log_of(pairs)) for name, pairs in DEGENERATE.items()},
    "models apart": lambda: of_models(own=("ALS",)),
    "models close": lambda: of_models(own=("ALS", "BPR"), spread=0.08),
    "models equal": lambda: of_models(own=("ALS",), spread=0, groups=2),
    "many own models": lambda: of_models(own=AWKWARD_TITLES),
}


@cache
def panels_of(case):
    return {name: panels for name, panels in CASES[case]().items() if panels}


@cache
def drawn(case, name):
    return rendered(panels_of(case), name)


def rendered(figures, name):
    return render({name: figures[name]})[name]


@contextmanager
def laid_out(panels):
    """Gives the subfigure of each panel, in the house style, where a display unit is one of the panel's."""
    with styled({}):
        sheet = sheet_of(panels)
        sheet.draw_without_rendering()
        yield sheet.subfigs


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]
