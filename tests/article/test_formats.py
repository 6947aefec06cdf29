import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recgraph.article import filters
from recgraph.article.markup import body_of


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


@pytest.mark.parametrize(
    ("share", "written"),
    [(0, "0"), (0.0038, "0.4"), (0.0191, "1.9"), (0.556, "56"), (0.996, "99.6"), (1, "100")],
)
def test_a_count_in_a_hundred_is_never_rounded_to_none_or_all(share, written):
    assert filters.per_hundred(share) == written


@pytest.mark.parametrize(
    ("shares", "written"),
    [
        ((0.084, 0.131), "8 to 13"),
        ((0.008, 0.08), "0.8 to 8.0"),
        ((0.0003, 0.021), "0.03 to 2.10"),
        ((0.97, 0.996), "97.0 to 99.6"),
        ((0, 0.03), "0 to 3"),
        ((0.558, 0.562), "56"),
    ],
)
def test_both_ends_of_a_range_have_the_same_decimals(shares, written):
    assert filters.range_per_hundred(shares) == written


@pytest.mark.parametrize(
    ("shares", "written"),
    [
        ((0.556, 0.446), ["56", "45"]),
        ((0.0663, 0.0549), ["6.6", "5.5"]),
        ((0.7074, 0.7112), ["70.7", "71.1"]),
        ((0.1181, 0.102), ["12", "10"]),
        ((0.1179, 0.102), ["11.8", "10.2"]),
        ((0.61, 0.003), ["61.0", "0.3"]),
        ((0.4, 0.4), ["40", "40"]),
    ],
)
def test_whole_counts_neither_stretch_nor_hide_a_small_gap(shares, written):
    assert filters.pair_per_hundred(shares) == written


@pytest.mark.parametrize(
    ("days", "written"),
    [(5.13, "5 days"), (1.4, "34 hours"), (0.083, "2 hours"), (0.0062, "9 minutes"), (0, "1 second")],
)
def test_a_duration_takes_the_unit_that_suits_it(days, written):
    assert filters.duration(days) == written
