"""Public logs, as their owners publish them, and the sample that ships with the package."""

import subprocess
import sys

import pytest

from data.helpers import labels, load_path
from recgraph.data.inspection import as_json
from recgraph.data.sources.locating import SAMPLE

# Users, items, edges, how the weights are used, and whether there are times.
LOGS = {
    "ml-1m": (6_040, 3_706, 1_000_209, "ratings", True),
    "ml-100k": (943, 1_682, 100_000, "ratings", True),
    "ml-latest-small": (610, 9_724, 100_836, "ratings", True),
    "recbole/ml-100k.inter": (943, 1_682, 100_000, "ratings", True),
    "lastfm/user_artists.dat": (1_892, 17_632, 92_834, "ignored", False),
    "filmtrust/ratings.txt": (1_508, 2_071, 35_494, "ratings", False),
    "amazon-electronics/ratings_Electronics.csv": (46_562, 3_446, 50_009, "ratings", True),
    "book-crossing/BX-Book-Ratings.csv": (4_287, 29_248, 39_268, "ignored", False),
    "groceries/Groceries_dataset.csv": (3_898, 166, 34_721, "none", True),
    "ciaodvd/out.librec-ciaodvd-movie_ratings": (17_615, 16_121, 72_345, "ratings", True),
    "online-retail/online-retail.csv.gz": (4_339, 3_665, 266_802, "ignored", True),
    "sar/demoUsage.csv": (2_343, 101, 7_189, "none", True),
}
TITLES = {
    "ml-1m": {"73": "Misérables, Les (1995)", "2858": "American Beauty (1999)"},
    "ml-100k": {"1": "Toy Story (1995)", "246": "Chasing Amy (1997) [246]"},
    "ml-latest-small": {"11": "American President, The (1995)"},
    "recbole/ml-100k.inter": {"2": "GoldenEye"},
    "lastfm/user_artists.dat": {"1686": '"Weird Al" Yankovic', "2906": "Royce da 5'9\""},
    "online-retail/online-retail.csv.gz": {"85123A": "WHITE HANGING HEART T-LIGHT HOLDER"},
}


def counts(loaded):
    return tuple(as_json(loaded)[f"graph.{key}"] for key in ("users", "items", "edges"))


@pytest.mark.parametrize("name", LOGS)
def test_counts_weights_times_and_titles(real_data, name):
    loaded = load_path(real_data(name))
    assert (*counts(loaded), loaded.reading.weights, loaded.log.times is not None) == LOGS[name]
    assert loaded.dataset.left_out == ({"no_user": 135_080, "returned": 8_905} if "retail" in name else {})
    assert labels(loaded).items() >= TITLES.get(name, {}).items()


@pytest.mark.parametrize(("core", "expected"), [(1, (942, 1_447, 55_375)), (5, (938, 1_008, 54_413))])
def test_the_usual_filters_of_ml_100k(real_data, core, expected):
    loaded = load_path(real_data("ml-100k"), keep=("weight>=4",), core=core)
    assert counts(loaded) == expected
    assert sum(each.rows for each in loaded.reading.filters) == 100_000 - expected[2]


def test_online_retail_with_its_returns(real_data):
    assert counts(load_path(real_data("online-retail"), keep=("Quantity!=",))) == (4_372, 3_684, 267_615)


def test_adjacency_lists_with_a_test_file(real_data):
    folder = real_data("amazon-book")
    loaded = load_path(folder / "train.txt", test=str(folder / "test.txt"))
    assert counts(loaded) == (70_679, 24_915, 846_434)
    assert loaded.dataset.left_out == {"no_item": 88}


def test_one_log_in_two_formats_has_one_fingerprint_and_the_same_genres(real_data):
    movielens, recbole = load_path(real_data("ml-100k")), load_path(real_data("recbole"))
    assert movielens.dataset.fingerprint == recbole.dataset.fingerprint
    assert movielens.log.genres[0] == recbole.log.genres[0] == ("Animation", "Children's", "Comedy")
    assert (movielens.reading.origin, recbole.reading.origin) == ("movielens", "own")


def test_sample():
    loaded = load_path("sample")
    log = loaded.log
    assert counts(loaded) == (671, 9_066, 100_004)
    assert (loaded.dataset.name, loaded.reading.origin) == ("sample", "sample")
    assert sum(item not in log.titles for item in log.items.tolist()) == 7
    assert sum(path.stat().st_size for path in SAMPLE.iterdir()) < 1_000_000
    assert "GroupLens" in (SAMPLE / "NOTICE").read_text()


@pytest.mark.parametrize(
    ("work", "unwanted"),
    [
        ("locate(settings)", {"numpy", "pandas", "duckdb", "pooch"}),
        ("from recgraph.data.load import load; load(locate(settings), settings)", {"pandas", "pooch"}),
    ],
)
def test_slow_imports_are_avoided(work, unwanted):
    script = (
        f"import sys; sys.path.insert(0, {str(SAMPLE.parents[2])!r})\n"
        "from recgraph.data.sources.locating import locate; from recgraph.settings import Settings\n"
        f"settings = Settings(data='sample'); {work}; print(*sys.modules)"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not unwanted & set(output.stdout.split())
