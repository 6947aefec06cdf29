"""Which models the figures show, and what they print of them."""

import pytest
from matplotlib.text import Text

from plots.drawn import JUDGED, laid_out, model_numbers, of_models, panels_of
from recgraph.catalogue import MODELS, Model
from recgraph.plots.drawing import model_panels
from recgraph.plots.kit.style import RED
from recgraph.plots.lineup import lineup_of
from recgraph.plots.replay_figure import replay_panels
from recgraph.plots.splits_figure import split_panels
from recgraph.settings import Nouns

OF_MODELS = "tradeoff", "splits", "segments"
FEW = "popularity", "sar_mi", "svd"
FEW_JUDGED = JUDGED | {"advice.start_with": "svd"}


def drawn_for(numbers, claims=FEW_JUDGED, models=FEW):
    return {name: panels for name, panels in model_panels(numbers, claims, models, Nouns()).items() if panels}


def texts_of(panels, color=None):
    """The texts of each panel, or those of one colour."""
    with laid_out(panels) as bodies:
        return [
            [text.get_text() for text in body.findobj(Text) if not color or color == str(text.get_color())]
            for body in bodies
        ]


def is_in_every_panel(label, panels, color=None):
    return all(label in " ".join(texts).replace("\n", " ") for texts in texts_of(panels, color))


def test_of_a_methods_untuned_variants_only_the_best_and_the_advised_are_featured():
    scores = {"popularity": 1, "sar_counts": 2, "sar_lift": 3, "sar_cosine": 5, "svd": 0, "mine": 4}
    numbers = {f"models.{key}.ndcg": score for key, score in scores.items()}
    lineup = lineup_of(numbers, JUDGED | {"advice.start_with": "sar_counts"}, tuple(scores))
    assert [(each.key, each.kind) for each in lineup if each.is_featured] == [
        ("sar_cosine", "heuristic"),
        ("mine", "yours"),
        ("sar_counts", "advised"),
        ("popularity", "plain or random"),
        ("svd", "learned"),
    ]


def test_the_slices_show_a_lesser_variant_where_it_is_the_best_of_its_side_in_one():
    numbers = model_numbers(MODELS) | {"models.sar_lift_decay.ndcg": 0.0}
    for champion, is_shown in (("sar_lift_decay", True), ("rp3", False)):
        figures = drawn_for(numbers, JUDGED | {"segments.tail.heuristic": champion}, tuple(MODELS))
        assert is_in_every_panel("lift with decay", figures["segments"]) == is_shown


@pytest.mark.parametrize("advised", ["popularity", "trending", "sar_mi_decay", "sar_cosine", "adamic_adar"])
def test_the_advised_model_is_in_every_panel_in_its_own_colour(advised):
    figures = of_models(advised=advised)
    for name in OF_MODELS:
        assert is_in_every_panel(MODELS[advised].label, figures[name], RED)


@pytest.mark.parametrize("family", ["plain", "chance", "sar", "link", "walk", "learned"])
def test_a_new_model_of_any_family_is_shown_however_it_scores(monkeypatch, family):
    monkeypatch.setitem(MODELS, "toy", Model("toy", "the toy", family, "toy_module"))
    numbers = model_numbers(MODELS) | {"models.toy.ndcg": 0.0}
    figures = drawn_for(numbers, JUDGED, tuple(MODELS))
    assert is_in_every_panel("the toy", figures["tradeoff"]) == (family == "learned")
    assert is_in_every_panel("the toy", figures["segments"])


def test_the_readers_own_models_are_in_every_panel_of_the_main_split():
    assert is_in_every_panel("ALS", panels_of("models apart")["tradeoff"])
    assert is_in_every_panel("ALS", panels_of("models apart")["segments"])


def test_the_steps_that_the_claims_name_have_labels_of_their_own_however_crowded():
    for texts in texts_of(panels_of("models equal")["tradeoff"]):
        assert {"α = 0.25", "α = 0.625", "α = 0.75"} <= set(texts)


def test_the_trade_off_shows_a_heuristic_off_the_dial_only_where_it_is_one_of_the_best_two():
    for score, is_shown in ((0.9, True), (0.01, False)):
        numbers = model_numbers(MODELS) | {"models.adamic_adar.ndcg": score}
        assert is_in_every_panel("Adamic-Adar", drawn_for(numbers, JUDGED, MODELS)["tradeoff"]) == is_shown


def test_a_figure_says_how_many_of_the_models_it_shows():
    assert is_in_every_panel(f"5 of {len(MODELS) + 1} models", panels_of("models apart")["splits"])
    few = drawn_for(model_numbers(FEW))
    assert is_in_every_panel("for every model", few["segments"])


def test_models_are_not_drawn_where_the_test_is_too_thin():
    claims = {"evaluation.basis": "thin", "advice.start_with": None}
    assert drawn_for(model_numbers(FEW), claims).keys() == {"twin", "replay"}


@pytest.mark.parametrize("value", [None, 0])
def test_models_without_results_are_not_drawn(value):
    numbers = model_numbers(FEW)
    numbers |= {key: value for key in numbers if "ndcg" in key or "recall" in key}
    assert drawn_for(numbers).keys() == {"twin"}


@pytest.mark.filterwarnings("error")
def test_what_is_undefined_is_left_out():
    numbers = model_numbers(FEW, groups=1)
    undefined = "_margin", "tail_recall", "svd.arp", "twin.graph.assortativity"
    numbers |= {key: None for key in numbers if key.endswith(undefined)}
    figures = drawn_for(numbers)
    assert ["SVD" in texts for texts in texts_of(figures["tradeoff"])] == [True, False]
    (by_popularity,) = texts_of(figures["segments"])
    assert by_popularity.count("n/a") == len(FEW)
    assert not is_in_every_panel("Correlation", figures["twin"][:1])


def test_the_twin_prints_both_sides_of_each_measure():
    of_graph, of_models = texts_of(panels_of("models apart")["twin"])
    assert {"real 190", "twin 72", "real −0.21", "twin −0.19", "real 0.71", "twin 0.25"} <= set(of_graph)
    assert {"real 0.995", "twin 0.997", "real 0.370", "twin 0.210"} <= set(of_models)


def test_a_twin_that_is_the_log_itself_is_not_drawn():
    numbers = model_numbers(FEW) | {"twin.moved_share": 0.0}
    assert "twin" not in drawn_for(numbers)


def test_the_splits_share_a_scale_on_which_popularity_is_one():
    numbers = {}
    for split, popularity, svd, margin in (("models", 0.2, 0.3, 0.02), ("at_random", 0.1, 0.4, 0.05)):
        for model, ndcg in (("popularity", popularity), ("svd", svd)):
            numbers[f"{split}.{model}.ndcg"] = ndcg
            numbers[f"{split}.{model}.ratio_to_popularity"] = ndcg / popularity
            numbers[f"{split}.{model}.gain_on_popularity_margin"] = margin if model == "svd" else 0
    ends = []
    with laid_out(split_panels(numbers, lineup_of(numbers, FEW_JUDGED, ("popularity", "svd")))) as bodies:
        by_time, at_random = (body.axes[0] for body in bodies)
        assert by_time.get_xlim() == at_random.get_xlim()
        for axes in by_time, at_random:
            svd, popularity = (bar.vertices[:, 0].max() for bar in axes.collections[0].get_paths())
            ends += [popularity, svd, *axes.patches[0].get_path().vertices[:2, 0]]
    assert ends == pytest.approx([1, 1.5, 1.4, 1.6, 1, 4, 3.5, 4.5])


def test_splits_are_not_compared_where_there_was_one():
    numbers = {key: value for key, value in model_numbers(FEW).items() if not key.startswith("at_random")}
    assert "splits" not in drawn_for(numbers)


def test_no_model_of_the_main_test_is_marked_where_the_advice_follows_the_replay():
    lineup = lineup_of(model_numbers(FEW), FEW_JUDGED | {"advice.follows_replay": True}, FEW)
    assert "advised" not in {entrant.kind for entrant in lineup}


def test_each_rung_of_the_ladder_adds_to_the_one_before():
    numbers = {}
    for metric, gain in (("ndcg", "gain"), ("hit_share", "hit_gain")):
        for step, value, added in (
            ("stale", 0.1, None),
            ("fresh", 0.3, 0.2),
            ("taste", 0.25, -0.05),
            ("blend", 0.5, 0.25),
        ):
            numbers |= {f"replay.{step}.{metric}": value, f"replay.{step}.{metric}_margin": 0.04}
            numbers |= {f"replay.{step}.{gain}": added, f"replay.{step}.{gain}_margin": 0.02}
    in_hits, in_ndcg = texts_of(replay_panels(numbers))
    assert {"10.0", "30.0 (+20.0 ± 2.0)", "25.0 (−5.0 ± 2.0)"} <= set(in_hits)
    assert {"0.100", "0.500 (+0.250 ± 0.020)"} <= set(in_ndcg)
    with laid_out(replay_panels(numbers)) as bodies:
        (axes,) = bodies[1].axes
        ends = [bar.vertices[:, 0].max() for bars in axes.collections for bar in bars.get_paths()]
        lines = [x for line in axes.patches for x in line.get_path().vertices[:, 0]]
    assert ends == pytest.approx([0.1, 0.1, 0.1, 0.3, 0.25, 0.25, 0.25, 0.5])
    assert lines == pytest.approx([0.06, 0.14, 0.28, 0.32, 0.23, 0.27, 0.48, 0.52])
    assert replay_panels({"replay.blend.ndcg": None}) == []
