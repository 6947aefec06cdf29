"""Rows that were shown and not chosen, and returns."""

import pytest

from data.helpers import events
from recgraph.errors import InputError

CHOSEN = [("u1", "a"), ("u2", "c")]
RETURNS = "user,item,quantity\nu,a,12\nu,b,-3\nu,c,0\n"


def flagged(name, yes="1", no="0"):
    return f"user_id,item_id,{name}\nu1,a,{yes}\nu1,b,{no}\nu2,a,{no}\nu2,c,{yes}\n"


@pytest.mark.parametrize("name", ["label", "click", "clicked", "is_click", "clicks", "label:float"])
@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("1.0", "-1.0"), ("True", "False"), ("yes", "no")])
def test_rows_that_were_not_chosen_are_left_out(read, name, yes, no):
    loaded = read(flagged(name, yes, no))
    assert (events(loaded), loaded.dataset.left_out) == (CHOSEN, {"not_chosen": 2})


@pytest.mark.parametrize(
    "log", [flagged("is_weekend"), flagged("label", yes="4"), flagged("label", "EMI", "No")]
)
def test_other_columns_of_noughts_mark_nothing(read, log):
    assert len(events(read(log))) == 4


def test_a_test_file_may_be_the_only_one_with_labels(read):
    loaded = read("user_id,item_id\nu3,a\n", test=flagged("label"))
    assert events(loaded) == [*CHOSEN, ("u3", "a")]


@pytest.mark.parametrize(
    ("log", "name"),
    [(flagged("purchased"), "purchased"), (flagged("click,label", "1,1", "0,0"), "click")],
)
def test_where_a_no_may_still_be_an_event_the_user_says(read, log, name):
    with pytest.raises(InputError, match=f'Column {name} .* "0" on 2 rows.* --keep "{name}!=0"'):
        read(log)
    assert events(read(log, keep=(f"{name}!=0",))) == CHOSEN


def test_an_outcome_beside_ratings_is_a_detail(read):
    assert len(events(read(flagged("rating,liked", "5,1", "2,0")))) == 4


def test_a_log_of_nothing_but_noes_says_how_to_use_them(read):
    with pytest.raises(InputError, match=r"4 marked as not chosen.*--keep"):
        read(flagged("label", yes="0"))


@pytest.mark.parametrize("name", ["Quantity", "qty", "units"])
@pytest.mark.parametrize("negative", ["-3", "-0.5", "−3", "(3)", "3-"])
def test_returns_are_left_out(read, name, negative):
    loaded = read(RETURNS.replace("quantity", name).replace("-3", negative))
    assert (events(loaded), loaded.dataset.left_out) == ([("u", "a"), ("u", "c")], {"returned": 1})


@pytest.mark.parametrize("options", [{}, {"weight": "none"}, {"weight": "rating"}, {"keep": ("rating>1",)}])
def test_a_quantity_need_not_be_the_weight(read, options):
    assert read("user,item,rating,quantity\nu,a,4,1\nu,b,4,-1\n", **options).log.item_ids.tolist() == ["a"]


def test_a_removed_edge_of_a_dynamic_network_is_a_return(read):
    rows = "1 1 +1 978300760\n1 2 +1 978300761\n1 1 -1 978300762\n"
    loaded = read("% bip dynamic\n" + rows, name="out.net")
    assert events(loaded) == [("1", "1", 978300760), ("1", "2", 978300761)]
    assert loaded.dataset.left_out == {"returned": 1}
    assert len(events(read("% bip signed\n" + rows, name="out.net"))) == 3


@pytest.mark.parametrize(("log", "name"), [(flagged("label"), "label"), (RETURNS, "quantity")])
def test_a_column_that_the_user_names_means_what_they_say(read, log, name):
    for options in ({"weight": name}, {"keep": (f"{name}!=",)}, {"hits": (f"{name}>0",)}):
        assert read(log, **options).dataset.left_out == {}


@pytest.mark.parametrize(
    "name", ["recommend", "is_recommended", "voted_up", "would_buy_again", "reaction", "rating", "score"]
)
@pytest.mark.parametrize(
    ("yes", "no"),
    [("True", "False"), ("1", "-1"), ("+1", "−1"), ("1", "0"), ("up", "down"), ("liked", "disliked")],
)
def test_a_verdict_of_yes_or_no_is_asked_about(read, name, yes, no):
    with pytest.raises(InputError, match=f'Column {name} .* "{no}" on 2 rows.* --keep "{name}!={no}"'):
        read(flagged(name, yes, no))
    assert [event[:2] for event in events(read(flagged(name, yes, no), keep=(f"{name}!={no}",)))] == CHOSEN


def test_ratings_of_yes_and_no_need_no_header_and_may_all_be_used(read):
    log = "1,10,1\n1,11,-1\n2,12,0\n"
    with pytest.raises(InputError, match=r'"-1" or "0" on 2 rows.* --keep "3!=-1,0".* --weight none'):
        read(log)
    assert len(events(read(log, weight="none"))) == 3


@pytest.mark.parametrize("name", ["rating", "value", "plays"])
@pytest.mark.parametrize("blank", ["", "NA", "0"])
def test_the_blanks_of_a_melted_matrix_are_asked_about(read, name, blank):
    log = f"user,item,{name}\n1,10,5\n1,11,{blank}\n2,10,{blank}\n2,11,4\n"
    with pytest.raises(InputError, match=f'on 2 rows.* --keep "{name}!={blank}".* --weight none'):
        read(log)
    assert [event[:2] for event in events(read(log, keep=(f"{name}!={blank}",)))] == [
        ("1", "10"),
        ("2", "11"),
    ]
    assert len(events(read(log, weight="none"))) == 4


@pytest.mark.parametrize(
    "rows",
    ["1,10,5\n1,11,\n2,10,\n2,10,4\n", "1,10,\n1,11,\n2,10,\n2,11,\n", "1,10,0\n2,11,0\n1,11,0\n3,9,0\n"],
)
def test_other_missing_ratings_are_events(read, rows):
    assert len(events(read("user,item,rating\n" + rows))) == 4
