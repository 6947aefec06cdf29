import pytest

import recgraph
from article.gallery import rated, with_tastes
from recgraph import catalogue


def test_a_module_and_a_row_put_a_model_in_every_table_figure_and_contest(monkeypatch):
    toy = catalogue.Model("toy", "Toy walker", "learned", "models.toy", grid={"power": (1.0,)})
    monkeypatch.setitem(catalogue.MODELS, "toy", toy)
    for rival in ("svd", "ease"):
        monkeypatch.delitem(catalogue.MODELS, rival)
    findings = recgraph.measure(rated(with_tastes()))
    assert findings.numbers["models.toy.ndcg"] > findings.numbers["models.popularity.ndcg"]
    assert findings.claims["segments.overall.learned"] == "toy"


def test_a_model_that_is_not_in_the_table_is_an_error():
    assert catalogue.label_of("mine", outside=["mine"]) == "mine"
    with pytest.raises(KeyError):
        catalogue.label_of("mine")
