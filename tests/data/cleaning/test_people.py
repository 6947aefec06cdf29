"""Logs whose items are people."""

import pytest

from data.helpers import labels
from recgraph.errors import InputError
from recgraph.findings.reading import Doubt

NUMBERS = "1,2\n2,3\n1,3\n3,1\n4,3\n4,2\n"
NAMES = NUMBERS.translate({ord("1"): "ann", ord("2"): "bob", ord("3"): "cy", ord("4"): "dee"})
PEOPLE = {
    "addresses": "user,item\n" + NUMBERS.replace("\n", "@example.org\n"),
    "addresses with names": "user,item\n" + NUMBERS.replace(",", ",Ann <").replace("\n", "@example.org>\n"),
    "names on both sides": "user,item\n" + NAMES,
    "names and no header": NAMES,
    "source and target": "source,target\n" + NUMBERS,
    "source and target with points": "src,dst\n" + NUMBERS.replace("\n", ".0\n"),
    "nodes named in a comment": "# Nodes: 4\n# FromNodeId\tToNodeId\n" + NUMBERS.replace(",", "\t"),
    "symmetric": "% sym unweighted\n" + NUMBERS,
    "directed": "% asym unweighted\n" + NUMBERS,
}


@pytest.mark.parametrize("kind", PEOPLE)
def test_it_is_asked_and_they_are_then_shown_by_rank(read, kind):
    with pytest.raises(InputError, match=r"seem to be people.*pass --item 2"):
        read(PEOPLE[kind])
    loaded = read(PEOPLE[kind], item="2")
    assert loaded.log.items_are_people
    assert list(labels(loaded).values()) == ["item 3", "item 2", "item 1"]
    assert loaded.reading.doubts == (Doubt("people", loaded.reading.columns["item"], rows=6, count=3),)


@pytest.mark.parametrize("name", ["friend_id", "followee", "to_user_id", "user2", "Customer Name"])
def test_a_column_named_like_a_person_holds_people_whatever_its_ids(read, name):
    assert read(f"a,{name}\n1,7\n2,8\n", user="a", item=name).log.items_are_people


@pytest.mark.parametrize(
    "log",
    [
        "user,item\n" + NUMBERS,
        "% bip unweighted\n" + NUMBERS,
        "source,target\n1,7\n2,8\n",
        "user,item\nmuse,muse\nmuse,abba\n",
        "user,item\nann@example.org,lodash@4.17.21\n",
    ],
)
def test_other_logs_are_not_asked_about(read, log):
    assert not read(log).log.items_are_people


def test_a_filter_does_not_disguise_them(read):
    assert read("user,item\n" + NAMES, item="item", keep=("user=dee",)).log.items_are_people


def test_their_names_are_not_taken_for_titles(read):
    loaded = read("user,item\n" + NAMES, item="item", items="item,title,genres\ncy,Cy Young,Pitcher\n")
    assert (labels(loaded)["cy"], loaded.log.genres) == ("item 1", {})
