"""Public logs built whole, with what their owners would type."""

import json

import pytest

from recgraph.cli.commands import main

# Users, items, edges, components and the items' Gini.
BUILDS = {
    "ml-1m": (6_040, 3_706, 1_000_209, 1, 0.633562),
    "ml-100k": (943, 1_682, 100_000, 1, 0.629000),
    "ml-latest-small": (610, 9_724, 100_836, 1, 0.716280),
    "recbole/ml-100k.inter": (943, 1_682, 100_000, 1, 0.629000),
    "lastfm/user_artists.dat --items lastfm/artists.dat": (1_892, 17_632, 92_834, 8, 0.730100),
    "filmtrust/ratings.txt": (1_508, 2_071, 35_494, 3, 0.877270),
    "amazon-electronics/ratings_Electronics.csv": (46_562, 3_446, 50_009, 2_001, 0.799895),
    "book-crossing/BX-Book-Ratings.csv": (4_287, 29_248, 39_268, 1_881, 0.232130),
    "groceries/Groceries_dataset.csv": (3_898, 166, 34_721, 1, 0.631176),
    "ciaodvd/out.librec-ciaodvd-movie_ratings": (17_615, 16_121, 72_345, 677, 0.654544),
    "online-retail/online-retail.csv.gz": (4_339, 3_665, 266_802, 1, 0.591256),
    "amazon-book/train.txt --test amazon-book/test.txt": (70_679, 24_915, 846_434, 1, 0.603419),
    "sar/demoUsage.csv": (2_343, 101, 7_189, 1, 0.509827),
}
KEYS = ("graph.users", "graph.items", "graph.edges", "graph.components", "items.gini")


@pytest.mark.parametrize("arguments", BUILDS)
def test_a_public_log_builds_and_gives_its_counts(real_data, tmp_path, arguments):
    words = [word if word.startswith("--") else str(real_data(word)) for word in arguments.split()]
    assert main(["build", *words, "--out", str(tmp_path)]) == 0
    numbers = json.loads((tmp_path / "report" / "numbers.json").read_text("utf-8"))["numbers"]
    assert [numbers[key] for key in KEYS] == pytest.approx(BUILDS[arguments], rel=0, abs=1e-6)
    page = (tmp_path / "report" / "index.html").read_text("utf-8")
    assert len(page.encode()) < 1_500_000
    assert words[0] not in page


def test_a_log_in_which_each_row_is_a_new_item_builds(tmp_path):
    (tmp_path / "log.csv").write_text(
        "user,item\n" + "".join(f"u{row % 3},i{row}\n" for row in range(73_000))
    )
    assert main(["build", str(tmp_path / "log.csv"), "--out", str(tmp_path)]) == 0
    assert "No model found any hidden edge" in (tmp_path / "report" / "article.md").read_text("utf-8")
