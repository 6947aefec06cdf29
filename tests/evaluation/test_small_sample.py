"""On a large log, SAR's minor variants are tested on some of the users."""

import numpy as np
import pandas as pd
import pytest

import recgraph
from recgraph.catalogue import MODELS

SMALL = 60
MINOR = [key for key, model in MODELS.items() if model.is_minor and not key.endswith("_decay")]
PINNED = {"sar_tuned.alpha": 0.5, "rp3.beta": 0.3, "svd.rank": 4, "ease.penalty": 125}


def log_with_tastes(popularity):
    """Each of 300 users draws from one of five shelves, whose items grow rarer as steeply as `popularity`."""
    rng = np.random.default_rng(0)
    users, appeal = np.repeat(np.arange(300), 14), np.arange(1.0, 121) ** -popularity
    items = users % 5 + 5 * rng.choice(120, len(users), p=appeal / appeal.sum())
    return pd.DataFrame({"user": users, "item": items})


def pretend_it_is_large(patch):
    patch.setattr("recgraph.evaluation.sampling.MOST_EDGES", 1200)
    patch.setattr("recgraph.evaluation.sampling.SAMPLE_EDGES", 1000)
    patch.setattr("recgraph.evaluation.main_test.LEAST_SMALL_SAMPLE", SMALL)


def numbers_of(log, **settings):
    return recgraph.measure(log, grid=PINNED, cache=False, **settings).numbers


def under(numbers, prefix):
    return {key: value for key, value in numbers.items() if key.startswith(prefix)}


@pytest.fixture(scope="module")
def steep(tmp_path_factory):
    """The numbers of every user, of 60 users, and of the same log taken for a large one, with its article."""
    log, out = log_with_tastes(1.3), tmp_path_factory.mktemp("large")
    whole, few = numbers_of(log), numbers_of(log, eval_users=SMALL)
    with pytest.MonkeyPatch.context() as patch:
        pretend_it_is_large(patch)
        large = recgraph.build(log, grid=PINNED, cache=False, out=out).numbers
    return whole, few, large, (out / "report" / "article.md").read_text()


def test_the_other_models_keep_every_user(steep):
    whole, _, large, _ = steep
    assert (whole["evaluation.small_sample_users"], large["evaluation.small_sample_users"]) == (None, SMALL)
    for model in ("sar_jaccard", "rp3", "ease", "popularity"):
        for metric in ("ndcg", "ndcg_margin", "recall", "arp", "diversity", "gain_on_plain"):
            assert large[f"models.{model}.{metric}"] == whole[f"models.{model}.{metric}"]
        assert under(large, f"filled.{model}.") == under(whole, f"filled.{model}.") != {}


def test_a_variant_that_is_far_behind_scores_as_in_a_test_of_those_users_alone(steep):
    _, few, large, _ = steep
    metrics = (
        "ndcg",
        "ndcg_margin",
        "precision",
        "tail_recall",
        "arp",
        "novelty",
        "serendipity",
        "empty_lists",
    )
    for metric in (*metrics, "gain_on_plain", "gain_on_plain_margin", "ratio_to_popularity"):
        assert large[f"models.sar_lift.{metric}"] == pytest.approx(few[f"models.sar_lift.{metric}"])
    for prefix in ("sweep.", "floored_lift.", "versus.lift_jaccard."):
        assert under(large, prefix) == pytest.approx(under(few, prefix))
    assert not under(large, "filled.sar_lift.")


def test_every_model_is_given_the_coverage_of_the_small_sample(steep):
    whole, few, large, _ = steep
    exposure = [key for key in under(large, "models.") if key.endswith((".coverage", ".gini"))]
    assert (
        [large[key] for key in exposure] == [few[key] for key in exposure] != [whole[key] for key in exposure]
    )


def test_the_article_says_so(steep):
    assert f"on only {SMALL} of the 300 users in the test" in steep[3]


def test_a_variant_that_may_be_the_best_gets_every_user(monkeypatch):
    log = log_with_tastes(0)
    whole = numbers_of(log)
    pretend_it_is_large(monkeypatch)
    large = numbers_of(log)
    assert large["evaluation.small_sample_users"] == SMALL
    for model in MINOR:
        assert large[f"models.{model}.ndcg"] == whole[f"models.{model}.ndcg"]
        assert large[f"filled.{model}.ndcg"] == whole[f"filled.{model}.ndcg"]


def test_asking_for_all_users_gives_every_model_all(monkeypatch, steep):
    pretend_it_is_large(monkeypatch)
    numbers = numbers_of(log_with_tastes(1.3), eval_users="all")
    assert under(numbers, "models.") == under(steep[0], "models.")
