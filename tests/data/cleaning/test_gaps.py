"""Ids that stand for no one, or for nothing."""

import pytest

from recgraph.errors import InputError

EMPTY_UUID = "00000000-0000-0000-0000-000000000000"


def log_with(suspect, rows, busiest, side="user"):
    """A log in which one id has `rows` rows, and the next busiest has `busiest`."""
    header = "user,item\n" if side == "user" else "item,user\n"
    ids = [suspect] * rows + ["7"] * busiest + [str(other) for other in range(100, 200)]
    return header + "".join(f"{text},x{row}\n" for row, text in enumerate(ids))


@pytest.mark.parametrize("word", ["NA", "NULL", "null", "None", "nan", "(not set)", "guest", "Anonymous"])
def test_a_word_for_a_gap_is_never_a_user(read, word):
    assert read(log_with(word, 1, 3)).dataset.left_out == {"no_user": 1}


@pytest.mark.parametrize("name", ["Nan", "Na", "guest7", "nullify"])
def test_a_name_that_resembles_one_is_a_user(read, name):
    assert read(log_with(name, 100, 3)).dataset.left_out == {}


@pytest.mark.parametrize(
    ("side", "suspect"),
    [("user", "0"), ("user", "-1"), ("user", "-1.0"), ("user", EMPTY_UUID), ("item", "0"), ("item", "NULL")],
)
@pytest.mark.parametrize(("rows", "busiest", "is_gap"), [(100, 20, True), (99, 2, False), (104, 21, False)])
def test_others_need_a_hundred_rows_and_five_times_the_next(read, side, suspect, rows, busiest, is_gap):
    assert read(log_with(suspect, rows, busiest, side)).dataset.left_out == (
        {f"no_{side}": rows} if is_gap else {}
    )


def test_two_kinds_of_gap_do_not_hide_each_other(read):
    assert read(log_with("0", 100, 3) + "-1,a\n" * 100 + "guest,a\n" * 50).dataset.left_out == {
        "no_user": 250
    }


def test_a_test_file_follows_its_log(read):
    assert read(log_with("0", 100, 3), test="user,item\n0,a\n7,a\n").dataset.left_out == {"no_user": 101}
    assert read(log_with("0", 2, 3), test=log_with("0", 100, 3)).dataset.left_out == {}
    assert read("user,item\n7,a\n", test=log_with("0", 100, 3)).dataset.left_out == {"no_user": 100}


def test_rows_with_no_user_may_be_most_of_a_file_but_not_all(read):
    assert read(log_with("", 500, 1)).dataset.left_out == {"no_user": 500}
    with pytest.raises(InputError, match=r"No row .* 2 with no user.*--user"):
        read("user,item\n,a\nguest,b\n")


def test_where_they_are_most_and_there_are_sessions_the_user_says(read):
    log = "user_id,session_id,item\n,s1,a\nNULL,s2,a\n7,s3,b\n"
    with pytest.raises(InputError, match=r"no user_id on most rows \(2\), so session_id could be.*--user"):
        read(log)
    assert [read(log, user=name).log.shape[0] for name in ("user_id", "session_id")] == [1, 3]
    assert read(log + "8,s4,b\n").log.shape[0] == 2
