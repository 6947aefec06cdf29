import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recgraph.article import formats
from recgraph.article.markup import body_of


@pytest.mark.parametrize(
    ("write", "value", "written"),
    [
        (formats.count, 1_000_209, "1,000,209"),
        (formats.count, 123.5, "123.5"),
        (formats.count, 96.0, "96"),
        (formats.count, None, "n/a"),
        (formats.significant, 0.04468, "0.0447"),
        (formats.significant, 0.09999, "0.100"),
        (formats.significant, 12_345, "12,345"),
        (formats.score, 0.3414, "0.341"),
        (formats.score, 0.00041, "0.0004"),
        (formats.score, 0.00002, "0.00002"),
        (formats.percent, 0, "0%"),
        (formats.percent, 0.00002, "0.002%"),
        (formats.percent, 0.0763, "7.6%"),
        (formats.percent, 0.4445, "44%"),
        (formats.percent, 0.996, "99.6%"),
        (formats.percent, 0.99998, "99.998%"),
        (formats.percent, 1, "100%"),
        (formats.with_article, "item", "an item"),
        (formats.with_article, "user", "a user"),
    ],
)
def test_values_are_written_as_a_person_would(write, value, written):
    assert write(value) == written


def test_a_minus_sign_is_a_minus_sign_and_zero_has_none():
    assert [formats.fixed(-0.929, 2), formats.fixed(-0.001, 2)] == ["−0.93", "0.00"]


def test_a_margin_shares_its_values_decimals():
    assert formats.with_margin(0.1381, 0.0049) == "0.138 ± 0.005"
    assert formats.with_margin(0.1381, 0.0002) == "0.1381 ± 0.0002"


def test_lists_read_as_sentences():
    assert [formats.listed(each) for each in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert formats.listed(["Matrix, The", "b", "c"]) == "Matrix, The; b and c"


@pytest.mark.parametrize(
    "to_html", [lambda text: body_of(text, {}).html, MarkdownIt().render], ids=["ours", "gfm"]
)
@given(st.lists(st.sampled_from([*"\\`*_{}[]()<>&|$~#!\"'=+-.:;a1千", " x", "&amp;", "<b>"]), min_size=1))
def test_any_text_comes_through_markdown_as_it_is(to_html, parts):
    text = "".join(parts).strip()
    inside = re.fullmatch(r"<p>([^<>]*)</p>\s*", to_html(formats.text(text)))
    assert html.unescape(inside[1]) == text
