"""Which models the figures show, and what they print of them."""

import re

import pytest

from plots.drawn import JUDGED, drawn, model_numbers, of_models, texts
from recgraph.catalogue import MODELS, Model
from recgraph.plots import draw_models
from recgraph.plots.kit.panel import Areas, Lines
from recgraph.plots.kit.style import INK, RED
from recgraph.plots.lineup import lineup_of
from recgraph.plots.splits_figure import BARS_LEFT, split_panels
from recgraph.settings import Nouns

OF_MODELS = "tradeoff", "splits", "segments"
FEW = "popularity", "sar_mi", "svd"
FEW_JUDGED = JUDGED | {"advice.start_with": "svd"}


def is_in_every_panel(label, figure):
    return all(label in " ".join(texts(panel)) for panel in figure.panels)


def test_of_a_methods_untuned_variants_only_the_best_and_the_advised_are_featured():
    scores = {"popularity": 1, "sar_counts": 2, "sar_lift": 3, "sar_cosine": 5, "svd": 0, "mine": 4}
    numbers = {f"models.{key}.ndcg": score for key, score in scores.items()}
    lineup = lineup_of(numbers, {"advice.start_with": "sar_counts"}, tuple(scores))
    assert [(each.key, each.kind) for each in lineup if each.is_featured] == [
        ("sar_cosine", "heuristic"),
        ("mine", "yours"),
        ("sar_counts", "advised"),
        ("popularity", "baseline"),
        ("svd", "learned"),
    ]


@pytest.mark.parametrize("advised", ["popularity", "trending", "sar_mi_decay", "sar_cosine", "adamic_adar"])
def test_the_advised_model_is_in_every_panel_in_its_own_colour(advised):
    figures = of_models(advised=advised)
    for name in OF_MODELS:
        for panel in figures[name].panels:
            assert re.search(f"<text[^>]*{RED}[^>]*>{MODELS[advised].label}", panel)


@pytest.mark.parametrize("family", ["plain", "chance", "sar", "link", "walk", "learned"])
def test_a_new_model_of_any_family_is_shown_however_it_scores(monkeypatch, family):
    monkeypatch.setitem(MODELS, "toy", Model("toy", "the toy", family, "toy_module"))
    numbers = model_numbers(MODELS) | {"models.toy.ndcg": 0.0}
    figures = draw_models(numbers, JUDGED, tuple(MODELS), Nouns())
    assert is_in_every_panel("the toy", figures["tradeoff"])
    assert is_in_every_panel("the toy", figures["segments"])


def test_the_readers_own_models_are_in_every_panel_of_the_main_split():
    assert is_in_every_panel("ALS", drawn("models apart")["tradeoff"])
    assert is_in_every_panel("ALS", drawn("models apart")["segments"])


def test_the_steps_that_the_claims_name_are_labelled_however_crowded():
    for label in ("α = 0.25", "α = 0.75"):
        assert is_in_every_panel(label, drawn("models close")["tradeoff"])


def test_a_figure_says_how_many_of_the_models_it_shows():
    assert is_in_every_panel(f"5 of {len(MODELS) + 1} models", drawn("models apart")["splits"])
    assert is_in_every_panel(f"10 of {len(MODELS) + 1} models", drawn("models apart")["segments"])
    few = draw_models(model_numbers(FEW), FEW_JUDGED, FEW, Nouns())
    assert is_in_every_panel("for every model", few["tradeoff"])


def test_models_are_not_drawn_where_the_test_is_too_thin():
    claims = {"evaluation.basis": "thin", "advice.start_with": None}
    assert draw_models(model_numbers(FEW), claims, FEW, Nouns()).keys() == {"twin"}


@pytest.mark.parametrize("value", [None, 0])
def test_models_without_results_are_not_drawn(value):
    numbers = model_numbers(FEW)
    numbers |= {key: value for key in numbers if "ndcg" in key or "recall" in key}
    assert draw_models(numbers, FEW_JUDGED, FEW, Nouns()).keys() == {"twin"}


@pytest.mark.filterwarnings("error")
def test_what_is_undefined_is_left_out():
    numbers = model_numbers(FEW, groups=1)
    undefined = "_margin", "tail_recall", "sar_mi.arp", "twin.graph.assortativity"
    numbers |= {key: None for key in numbers if key.endswith(undefined)}
    figures = draw_models(numbers, FEW_JUDGED, FEW, Nouns())
    assert ["MI" in " ".join(texts(panel)) for panel in figures["tradeoff"].panels] == [True, False]
    (by_popularity,) = figures["segments"].panels
    assert texts(by_popularity).count("n/a") == len(FEW)
    assert "Correlation" not in figures["twin"].svg


def test_the_twin_prints_both_sides_of_each_measure():
    of_graph, of_models = (texts(panel) for panel in drawn("models apart")["twin"].panels)
    assert {"real 190", "twin 72", "real −0.21", "twin −0.19", "real 0.71", "twin 0.25"} <= set(of_graph)
    assert {"real 0.995", "twin 0.997", "real 0.370", "twin 0.210"} <= set(of_models)


def test_a_twin_that_is_the_log_itself_is_not_drawn():
    numbers = model_numbers(FEW) | {"twin.moved_share": 0.0}
    assert "twin" not in draw_models(numbers, FEW_JUDGED, FEW, Nouns())


def test_the_splits_share_a_scale_on_which_popularity_is_one():
    numbers = {}
    for split, popularity, svd, margin in (("models", 0.2, 0.3, 0.02), ("at_random", 0.1, 0.4, 0.05)):
        for model, ndcg in (("popularity", popularity), ("svd", svd)):
            numbers[f"{split}.{model}.ndcg"] = ndcg
            numbers[f"{split}.{model}.ratio_to_popularity"] = ndcg / popularity
            numbers[f"{split}.{model}.gain_on_popularity_margin"] = margin if model == "svd" else 0
    lengths = []
    for panel in split_panels(numbers, lineup_of(numbers, FEW_JUDGED, ("popularity", "svd"))):
        svd, popularity = (each.points[..., 0].max() for each in panel.shapes if isinstance(each, Areas))
        (interval,) = (each for each in panel.shapes if isinstance(each, Lines) and each.color == INK)
        lengths += [end - BARS_LEFT for end in (popularity, svd, *interval.points[0, :, 0])]
    assert [length / lengths[0] for length in lengths] == pytest.approx([1, 1.5, 1.4, 1.6, 1, 4, 3.5, 4.5])


def test_splits_are_not_compared_where_there_was_one():
    numbers = {key: value for key, value in model_numbers(FEW).items() if not key.startswith("at_random")}
    assert "splits" not in draw_models(numbers, FEW_JUDGED, FEW, Nouns())
