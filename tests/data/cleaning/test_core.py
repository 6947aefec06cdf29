import random

import networkx as nx
import pytest

from data.helpers import events, labels
from recgraph.errors import InputError
from recgraph.findings.reading import Filter

SQUARE = "user,item\nu,a\nu,b\nv,a\nv,b\n"


def test_dropping_one_user_can_drop_an_item_and_then_another_user(read):
    loaded = read(SQUARE + "w,b\nw,c\nx,c\nx,c\n", core=2, items="item,title\nc,Cy\nb,Bea\n")
    assert events(loaded) == [("u", "a"), ("u", "b"), ("v", "a"), ("v", "b")]
    assert (loaded.reading.filters, loaded.reading.rows) == ((Filter("core", "2", 4),), 8)
    assert (loaded.dataset.left_out, labels(loaded)) == ({"outside_core": 4}, {"a": "item 1", "b": "Bea"})


@pytest.mark.parametrize("seed", range(4))
def test_it_is_the_core_that_networkx_finds(read, seed):
    chance = random.Random(seed)
    pairs = [(f"u{chance.randrange(30)}", f"i{chance.randrange(25)}") for _ in range(130)]
    core = nx.k_core(nx.Graph(pairs), 3)
    loaded = read("user,item\n" + "".join(f"{user},{item}\n" for user, item in pairs), core=3)
    assert events(loaded) == sorted(pair for pair in pairs if core.has_edge(*pair))


def test_it_comes_after_keep_and_counts_the_edges_of_both_files(read):
    assert len(events(read("user,item\nu,a\nv,b\n", test="user,item\nu,b\nv,a\nw,a\n", core=2))) == 4
    with pytest.raises(InputError, match="--core 2 leaves nothing:"):
        read(SQUARE, keep=("user=u",), core=2)
    with pytest.raises(InputError, match="--core 2 leaves nothing of one of the two files"):
        read(SQUARE, test="user,item\nw,a\n", core=2)
