"""How a condition is written, and what a report may say of it."""

import pytest

from recgraph.errors import InputError

LOG = "Customer,SKU,Stars,When,action,Ship To\nann,a,4,2021-10-28,view,Oslo\nbob,b,2,2021-02-03,buy,Rome\n"


@pytest.mark.parametrize(
    "condition", ["Stars>=4", " stars >= 4 ", "3>3", "weight>3.5", "user=ann", "ship_to=Oslo", "event!=buy"]
)
def test_a_column_is_a_name_a_position_or_a_role(read, condition):
    assert read(LOG, keep=(condition,)).log.user_ids.tolist() == ["ann"]


def test_a_name_comes_before_a_role(read):
    loaded = read("user,item,rating,weight\nann,a,5,1\nbob,a,1,5\n", keep=("weight=5",))
    assert loaded.log.user_ids.tolist() == ["bob"]


@pytest.mark.parametrize(
    ("condition", "problem"),
    [
        ("Stars", "is not a condition"),
        (">=4", "is not a condition"),
        ("Stars==4", "is not a condition"),
        ("Stars=>4", "is not a condition"),
        ("Stars<>4", "is not a condition"),
        ("SKU!=<3 values>", "is not a condition"),
        ('SKU="a,b', "has values that are not quoted as in CSV"),
        ("Stars>=", "needs one value"),
        ("Stars>=3,4", "needs one value"),
        ("Stars>=four", "needs a number"),
        ("Stars>=4 or 1", "needs a number"),
        ("When<soon", "needs a time"),
        ("When<01/02/2021", "needs a time"),
        ("price>4", "names no column"),
        ("7>4", "names no column"),
    ],
)
@pytest.mark.parametrize("option", ["keep", "hits"])
def test_a_bad_condition_lists_the_columns(read, option, condition, problem):
    with pytest.raises(InputError, match=f"^--{option} .* {problem}.*columns are: Customer, SKU, Stars"):
        read(LOG, **{option: (condition,)})


@pytest.mark.parametrize(
    ("condition", "published"),
    [
        ("Stars>=4", "Stars>=4"),
        ("4<2022", "4<2022"),
        ("action=view,buy", "action=view,buy"),
        ("user!=bob", "user!=<1 value>"),
        ("1!=bob,cy", "1!=<2 values>"),
        ("SKU<b", "SKU<<1 value>"),
        ('Ship To=Oslo,"Bonn, Germany"', "Ship To=<2 values>"),
    ],
)
def test_only_weights_times_and_kinds_are_published(read, condition, published):
    reading = read(LOG, keep=(condition,), hits=(condition,)).reading
    assert reading.conditions == {"keep": (published,), "hits": (published,)}


def test_the_users_cannot_pass_for_a_public_column(read):
    with pytest.raises(InputError, match="cannot have one column as user and event"):
        read(LOG, user="Customer", event="Customer", events={"ann": 1})


@pytest.mark.parametrize(
    "typed", ["2<rating<5", "2 <= rating <= 5", "item!=a and rating>3", "item!=a && user=u"]
)
def test_two_comparisons_are_not_taken_for_one_with_a_text(read, typed):
    with pytest.raises(InputError, match=r"compares twice\. Repeat --keep"):
        read("user,item,rating\nu,a,1\nu,b,4\n", keep=(typed,))


@pytest.mark.parametrize("value", ["Home > Garden", "/p?a=1&b=2", "salt and pepper", '"age>18"'])
def test_a_value_may_hold_an_operator(read, value):
    assert len(read(f"user,item\nu,{value}\nu,b\n", keep=(f"item={value}",)).log.users) == 1
