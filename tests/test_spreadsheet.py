import pytest
from hypothesis import given
from hypothesis import strategies as st

from recgraph.spreadsheet import guarded, unguarded


@pytest.mark.parametrize("text", ["=1+1", "+44 20", "-", "-2+3", "@ann", "\t=A1", "'=A1", "-1\n"])
def test_what_could_be_a_formula_goes_behind_an_apostrophe(text):
    assert guarded(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "-1", "+3.5", "-1e-05", "a=b", "'Til Tuesday", "'-1", "'"])
def test_numbers_and_other_text_stay_as_they_are(text):
    assert guarded(text) == unguarded(text) == text


@given(st.lists(st.text("'=+-@ 1.ea", max_size=4), min_size=30))
def test_every_text_comes_back(texts):
    assert [unguarded(guarded(text)) for text in texts] == texts
