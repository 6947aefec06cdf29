import pytest

import recgraph
from article.gallery import prose_of, rated, with_tastes
from recgraph import catalogue


@pytest.fixture
def models():
    """The catalogue, to change. It gets back its rows, in their order."""
    rows = dict(catalogue.MODELS)
    yield catalogue.MODELS
    catalogue.MODELS.clear()
    catalogue.MODELS.update(rows)


@pytest.mark.parametrize(("family", "side"), [("learned", "learned"), ("walk", "heuristic")])
def test_a_module_and_a_row_put_a_model_in_every_table_figure_and_contest(models, family, side):
    for key in [*catalogue.models_of("learned"), "adamic_adar", "rp3"]:  # so that it leads its side
        del models[key]
    toy = catalogue.Model("toy", "Toy ridge", family, "models.toy", grid={"power": (-3, 2)})
    models["toy"] = toy
    findings = recgraph.measure(rated(with_tastes()), threshold=1000)  # which silences SAR

    assert findings.numbers["tuned.toy.power"] == 2
    assert findings.numbers["at_random.toy.ndcg"] > findings.numbers["at_random.popularity.ndcg"]
    assert findings.claims[f"segments.overall.{side}"] == "toy"
    assert "toy" in findings.model_table().index
    tables = [block for block in prose_of(findings).split("\n\n") if "| Model |" in block]
    assert len(tables) >= 3
    assert all("Toy ridge" in table for table in tables)
    assert all("Toy ridge" in findings.figures[name].svg for name in ("tradeoff", "segments", "splits"))
    assert recgraph.recommend(rated(with_tastes()), model="toy").attrs["parameters"] == {"power": 2}


def test_a_model_that_is_not_in_the_table_is_an_error():
    assert catalogue.label_of("mine", outside=["mine"]) == "mine"
    with pytest.raises(KeyError):
        catalogue.label_of("mine")
