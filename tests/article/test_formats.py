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
