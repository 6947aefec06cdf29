import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recgraph.stats.gini import gini


@pytest.mark.parametrize(
    ("values", "expected"),
    [([1, 1, 1, 1], 0), ([4, 0, 0, 0], 0.75), ([2, 2, 0, 0], 0.5), ([7], 0), ([0, 0, 0], None), ([], None)],
)
def test_gini_by_hand(values, expected):
    assert gini(np.array(values)) == expected


@given(st.lists(st.integers(0, 2**31 - 1), min_size=1).filter(any))
def test_gini_is_half_the_relative_mean_difference(values):
    differences = sum(abs(a - b) for a in values for b in values)
    assert gini(np.array(values, np.int32)) == pytest.approx(differences / (2 * len(values) * sum(values)))
