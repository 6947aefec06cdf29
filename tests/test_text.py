import pytest
from hypothesis import given
from hypothesis import strategies as st

from recgraph import text


@pytest.mark.parametrize(
    ("write", "value", "written"),
    [
        (text.count, 1_000_209, "1,000,209"),
        (text.count, 123.5, "123.5"),
        (text.count, 96.0, "96"),
        (text.count, None, "n/a"),
        (text.significant, 0.04468, "0.0447"),
        (text.significant, 0.09999, "0.100"),
        (text.significant, 12_345, "12,345"),
        (text.brief, 0.30000000000000004, "0.3"),
        (text.brief, 2.5e-5, "0.000025"),
        (text.brief, 100.0, "100"),
        (text.brief, 1957.3, "1,957"),
        (text.score, 0.3414, "0.341"),
        (text.score, 0.00041, "0.0004"),
        (text.score, 0.00002, "0.00002"),
        (text.percent, 0, "0%"),
        (text.percent, 0.00002, "0.002%"),
        (text.percent, 0.0763, "7.6%"),
        (text.percent, 0.4445, "44%"),
        (text.percent, 0.996, "99.6%"),
        (text.percent, 0.99998, "99.998%"),
        (text.percent, 1, "100%"),
        (text.date, 956_703_932, "25 April 2000"),
        (text.date, -1, "31 December 1969"),
        (text.with_article, "item", "an item"),
        (text.with_article, "user", "a user"),
    ],
)
def test_values_are_written_as_a_person_would(write, value, written):
    assert write(value) == written


def test_a_minus_sign_is_a_minus_sign_and_zero_has_none():
    assert [text.fixed(-0.929, 2), text.fixed(-0.001, 2)] == ["−0.93", "0.00"]


def test_a_margin_shares_its_values_decimals():
    assert text.with_margin(0.1381, 0.0049) == "0.138 ± 0.005"
    assert text.with_margin(0.1381, 0.0002) == "0.1381 ± 0.0002"


def test_a_value_close_to_its_margin_gets_a_decimal_more():
    assert text.with_margin(0.0104, 0.0101) == "0.0104 ± 0.0101"


@given(st.floats(1e-9, 1 - 1e-9))
def test_only_nothing_is_0_percent_and_only_all_is_100(share):
    assert 0 < float(text.percent(share).removesuffix("%")) < 100


def test_a_noun_agrees_with_its_count():
    assert [text.counted(1, "row"), text.counted(3706, "row")] == ["1 row", "3,706 rows"]
    assert text.counted(2, "person", "people") == "2 people"


def test_a_shortened_title_is_one_line_within_its_width():
    assert text.shortened("The\nGood, the Bad", 11) == "The Good,…"
