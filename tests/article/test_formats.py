import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recgraph.article import filters
from recgraph.article.markup import body_of


@pytest.mark.parametrize(
    ("write", "value", "written"),
    [
        (filters.count, 1_000_209, "1,000,209"),
        (filters.count, 123.5, "123.5"),
        (filters.count, 96.0, "96"),
        (filters.count, None, "n/a"),
        (filters.significant, 0.04468, "0.0447"),
        (filters.significant, 0.09999, "0.100"),
        (filters.significant, 12_345, "12,345"),
        (filters.score, 0.3414, "0.341"),
        (filters.score, 0.00041, "0.0004"),
        (filters.score, 0.00002, "0.00002"),
        (filters.percent, 0, "0%"),
        (filters.percent, 0.00002, "0.002%"),
        (filters.percent, 0.0763, "7.6%"),
        (filters.percent, 0.4445, "44%"),
        (filters.percent, 0.996, "99.6%"),
        (filters.percent, 0.99998, "99.998%"),
        (filters.percent, 1, "100%"),
        (filters.with_article, "item", "an item"),
        (filters.with_article, "user", "a user"),
    ],
)
def test_values_are_written_as_a_person_would(write, value, written):
    assert write(value) == written


def test_a_minus_sign_is_a_minus_sign_and_zero_has_none():
    assert [filters.fixed(-0.929, 2), filters.fixed(-0.001, 2)] == ["−0.93", "0.00"]


def test_a_margin_shares_its_values_decimals():
    assert filters.with_margin(0.1381, 0.0049) == "0.138 ± 0.005"
    assert filters.with_margin(0.1381, 0.0002) == "0.1381 ± 0.0002"


def test_lists_read_as_sentences():
    assert [filters.listed(each) for each in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert filters.listed(["Matrix, The", "b", "c"]) == "Matrix, The; b and c"


@pytest.mark.parametrize(
    "to_html", [lambda text: body_of(text, {}).html, MarkdownIt().render], ids=["ours", "gfm"]
)
@given(st.lists(st.sampled_from([*"\\`*_{}[]()<>&|$~#!\"'=+-.:;a1千", " x", "&amp;", "<b>"]), min_size=1))
def test_any_text_comes_through_markdown_as_it_is(to_html, parts):
    text = "".join(parts).strip()
    inside = re.fullmatch(r"<p>([^<>]*)</p>\s*", to_html(filters.text(text)))
    assert html.unescape(inside[1]) == text
