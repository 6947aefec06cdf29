import numpy as np
import pytest

from recgraph.data.list_files import read_lists
from recgraph.errors import InputError


@pytest.fixture
def lists_from(read, write):
    log = read("user,item\n1,a\n1,b\n2,c\n").log
    return lambda text: read_lists(write(text, "recs.csv"), log)


@pytest.mark.parametrize(
    "text",
    [
        "user,item,rank\n1,a,2\n1,c,1\n1,b,3\n",
        "item;score;user\na;0,5;1.0\nc;0,9;1.0\nb;-2;1.0\n",
        "user,item,score,rank\n1,a,9,2\n1,c,9,1\n1,b,9,3\n",
        "user,item,als,model\n1,c,0.9,x\n1,a,0.5,x\n1,b,0.1,x\n",
        "user,item,rn,als_score\n1,a,2,0.5\n1,c,1,0.9\n1,b,3,0.1\n",
        ",user,item\n7,1,c\n2,1,a\n5,1,b\n",
        "1,c,1\n1,a,2\n1,b,3\n",
        "1,c,3\n1,a,2\n1,b,1\n",
    ],
)
def test_by_rank_score_or_file_order(lists_from, text):
    rows = lists_from(text)
    assert (rows.users.tolist(), rows.items[np.argsort(rows.order)].tolist()) == ([0, 0, 0], [2, 0, 1])


def test_unknown_ids_and_repeats_are_kept_and_unusable_rows_counted(lists_from):
    rows = lists_from("user,item,rank\n9,a,1\n2,z,1\n2,a,2\n2,a,3\n2,b,\n")
    assert (rows.users.tolist(), rows.items.tolist()) == ([-1, 1, 1, 1], [0, -1, 0, 0])
    assert (rows.users.dtype, rows.order.dtype, rows.left_out) == (np.int32, np.float64, {"no_order": 1})


@pytest.mark.parametrize(
    "text",
    [
        "1,a,2\n1,c,1\n1,b,3\n",
        "foo,bar,rank\n1,a,1\n",
        "1 a b c\n2 a b c\n",
        "user,item,distance\n1,c,0.1\n1,a,0.5\n",
        "user,item,als\n1,a,0.5\n1,c,0.9\n1,b,0.1\n",
        "user,item,rn,x\n1,a,2,7\n1,c,1,8\n",
    ],
)
def test_unclear_columns_ask_for_a_header(lists_from, text):
    with pytest.raises(InputError, match=r"recs.csv.*Give it the header user,item,rank"):
        lists_from(text)
