import pytest

from data.helpers import labels, load_path, zipped
from recgraph.data.inspection import summary
from recgraph.errors import InputError

LOG = "user,item\nu,1\nu,2\nv,3\n"


@pytest.mark.parametrize(
    "items",
    [
        "item,title\n1,One\n2,Two\n9,Nine\n",
        "description,Name,id\nlong,One,1\nlonger,Two,2\n",
        "id,artist_id,name\n1,8,One\n2,9,Two\n",
        "nr;wort\n1;One\n2;Two\n",
        "1::One::\n2::Two::\n3::::\n",
        "1\t1999\tOne\n2\t2001\tTwo\n",
        '{"item": 1, "title": " One\\n"}\n{"item": 2, "title": "Two"}\n',
    ],
)
def test_titles_from_a_file_and_ids_where_there_is_none(read, items):
    assert labels(read(LOG, items=items)) == {"1": "One", "2": "Two", "3": "3"}


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (("Emma", "Emma", "Heat"), ["Emma [1]", "Emma [2]", "Heat"]),
        (("A  B", "A\tB", "a b"), ["A B [1]", "A B [2]", "a b"]),
        (("3", "Heat", ""), ["3 [1]", "Heat", "3"]),
    ],
)
def test_items_with_one_label_are_told_apart(read, titles, expected):
    items = "item,title\n" + "".join(f"{item},{title}\n" for item, title in enumerate(titles, 1))
    assert list(labels(read(LOG, items=items)).values()) == expected


@pytest.mark.parametrize(
    "title", ["</script>", "M*A*S*H", "a|b", "{{ 7*7 }}", "&#8230;", "千と千尋", "x" * 500]
)
def test_titles_stay_as_they_are(read, title):
    assert labels(read(LOG, items=f"item,title\n1,{title}\n"))["1"] == title


def test_a_twin_in_a_folder_or_an_archive_and_items_before_it(write, tmp_path):
    files = {
        "shop/ratings.csv": LOG,
        "shop/movies.csv": "movieId,title,genres\n1,One,War|Noir\n",
        "shop/tags.csv": "x",
    }
    for name, content in files.items():
        write(content, name)
    for path in (tmp_path / "shop", tmp_path / "shop/ratings.csv", write(zipped(files), "shop.zip")):
        log = load_path(path).log
        assert (log.titles, log.genres) == ({0: "One"}, {0: ("War", "Noir")})
        assert load_path(path, items=write("2,Two\n", "mine.csv")).log.titles == {1: "Two"}


@pytest.mark.parametrize("genres", ['"War|Noir"', '["War", "Noir"]', "\"['War', 'Noir']\""])
def test_genres(read, genres):
    assert read(LOG, items=f'{{"id": 1, "title": "One", "genres": {genres}}}').log.genres == {
        0: ("War", "Noir")
    }


def test_titles_of_other_items_are_refused_if_named_and_passed_over_if_found(read, write):
    with pytest.raises(InputError, match=r'such as "x", is an item of the log, such as "1"'):
        read(LOG, items="item,title\nx,Ex\n")
    write("item,title\nx,Ex\n", "items.csv")
    assert "Titles were not taken" in summary(read(LOG, name="ratings.csv"))


@pytest.mark.parametrize(
    ("cells", "genres"),
    [
        (["Action & Adventure, Kids' TV", "Film Noir"], [("Action & Adventure", "Kids' TV"), ("Film Noir",)]),
        (["'Books', 'Arts, Crafts'", "'Books'"], [("Books", "Arts, Crafts"), ("Books",)]),
        (["Comedy Children's", "R & B Soul"], [("Comedy", "Children's"), ("R & B", "Soul")]),
    ],
)
def test_genres_as_recbole_has_them(read, cells, genres):
    rows = "".join(f"{item}\tTitle {item}\t{cell}\n" for item, cell in enumerate(cells, 1))
    loaded = read(LOG, items="item_id:token\ttitle:token_seq\tcategories:token_seq\n" + rows)
    assert list(loaded.log.genres.values()) == genres


def test_a_title_is_seen_through_the_apostrophe_that_guards_it(read):
    found = labels(read(LOG, items="item,title\n1,'@ Home\n2,'Til Tuesday\n"))
    assert (found["1"], found["2"]) == ("@ Home", "'Til Tuesday")
