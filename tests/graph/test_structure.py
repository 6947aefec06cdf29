import json
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given

from graph.logs import DEGENERATE, baskets, clustered, log_of, read, small_logs
from recgraph.graph.structure import structure_of

# For ML-1M and ML-100K, from an independent implementation in float64.
REFERENCE = {
    "graph.assortativity": (-0.205437462, -0.215721218),
    "graph.components": (1, 1),
    "graph.density": (0.0446836256, 0.0630466936),
    "graph.edges": (1000209, 100000),
    "graph.giant_share": (1.0, 1.0),
    "graph.items": (3706, 1682),
    "graph.users": (6040, 943),
    "items.bottom_half_share": (0.0763040525, 0.07299),
    "items.ccdf_slope": (-0.452880824, -0.514660299),
    "items.gini": (0.63356163, 0.628999631),
    "items.max": (3428, 583),
    "items.median": (123.5, 27.0),
    "items.tail.alpha": (3.74969685, 5.30254847),
    "items.tail.size": (245, 52),
    "items.tail.xmin": (925, 275),
    "items.top_tenth_share": (0.444541091, 0.42871),
    "users.bottom_half_share": (0.145566577, 0.16966),
    "users.ccdf_slope": (-0.928922132, -1.02947459),
    "users.gini": (0.528624244, 0.471908505),
    "users.max": (2314, 737),
    "users.median": (96.0, 65.0),
    "users.tail.alpha": (5.79193258, 4.74307438),
    "users.tail.size": (111, 88),
    "users.tail.xmin": (805, 258),
    "users.top_tenth_share": (0.380927386, 0.32189),
}


@pytest.fixture(scope="module")
def ordinary():
    return structure_of(clustered(), seed=0)


@pytest.fixture(scope="module")
def ml_1m(real_data):
    return structure_of(read(real_data("ml-1m")), seed=0)


def assert_well_formed(structure, ordinary):
    assert structure.numbers.keys() == ordinary.numbers.keys()
    assert structure.titles.keys() == ordinary.titles.keys()
    assert {type(value) for value in structure.numbers.values()} <= {int, float, type(None)}
    assert json.loads(json.dumps(structure.numbers, allow_nan=False)) == structure.numbers


def assert_matches_reference(numbers, column):
    for key, values in REFERENCE.items():
        assert numbers[key] == pytest.approx(values[column], abs=1e-3 if "alpha" in key else 1e-6), key


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_logs_give_every_key_and_no_nan(name, ordinary):
    assert_well_formed(structure_of(log_of(DEGENERATE[name]), seed=0), ordinary)


@pytest.mark.filterwarnings("error")
@given(pairs=small_logs)
def test_any_small_log_gives_every_key_and_no_nan(pairs, ordinary):
    assert_well_formed(structure_of(log_of(pairs), seed=0), ordinary)


def test_where_no_items_meet_the_item_network_is_undefined():
    structure = structure_of(baskets("a", "a", "b", "c"), seed=0)
    assert structure.numbers["top20.weakest"] is structure.numbers["nearest.lift.median_degree"] is None
    assert structure.neighbors["lift"].numbers == {
        "links": 0,
        "hub_share": None,
        "communities": 0,
        "modularity": None,
    }
    assert {key for key, titles in structure.titles.items() if titles} == {"items.most_popular"}


def test_the_same_seed_gives_the_same_structure(ordinary):
    again = pickle.loads(pickle.dumps(structure_of(clustered(), seed=0)))
    assert (again.numbers, again.titles) == (ordinary.numbers, ordinary.titles)


def test_the_manual_defines_every_key(ordinary):
    manual = (Path(__file__).parents[2] / "docs" / "graph.md").read_text(encoding="utf-8")
    for key in [*ordinary.numbers, *ordinary.titles]:
        general = re.sub(r"\.(counts|jaccard|lift)\b", ".S", key)
        assert f"`{general}`" in manual or f"`{re.sub('^(users|items)', 'SIDE', key)}`" in manual


def test_ml_100k_matches_the_reference(real_data):
    assert_matches_reference(structure_of(read(real_data("ml-100k")), seed=0).numbers, 1)


def test_ml_1m_matches_the_reference(ml_1m):
    assert_matches_reference(ml_1m.numbers, 0)
    assert ml_1m.titles["items.most_popular"] == ("American Beauty (1999)",)
    assert len(pickle.dumps(ml_1m)) < 1_000_000


def test_what_is_known_of_ml_1m(ml_1m):
    numbers = ml_1m.numbers

    def by_similarity(key):
        return [numbers[key.format(name)] for name in ("counts", "jaccard", "lift")]

    assert max(numbers["users.tail.span"], numbers["items.tail.span"]) < 10
    assert round(numbers["items.ccdf_slope_matched"], 2) == -0.77
    assert [round(span, 1) for span in by_similarity("top15.{}.span")] == [1.9, 1.9, 1.7]
    clique = [numbers[f"top20.{key}"] for key in ("threshold", "edges", "weakest", "close_pairs")]
    assert clique == [500, 190, 1121, 190]
    assert by_similarity("neighbors.{}.modularity") == pytest.approx([0.33, 0.71, 0.72], abs=0.01)
    assert by_similarity("neighbors.{}.hub_share") == pytest.approx([0.72, 0.04, 0], abs=0.01)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("lastfm/user_artists.dat", {"graph.components": 8, "top20.threshold": 50, "top20.edges": 151}),
        (
            "ciaodvd/out.librec-ciaodvd-movie_ratings",
            {"graph.components": 677, "top20.threshold": 5, "top20.edges": 137, "top20.close_pairs": 0},
        ),
        ("online-retail/online-retail.csv.gz", {"graph.components": 1, "top20.close_pairs": 121}),
        ("amazon-electronics/ratings_Electronics.csv", {"graph.components": 2001, "users.median": 1}),
    ],
)
def test_what_is_known_of_other_logs(real_data, path, expected):
    numbers = structure_of(read(real_data(path)), seed=0).numbers
    assert {key: numbers[key] for key in expected} == expected
