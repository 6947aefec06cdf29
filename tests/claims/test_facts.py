"""How rules read the numbers: a null is an answer, and a missing key is a fault."""

import pytest

from article.gallery import findings_of
from claims.by_hand import MARGIN, MORE, paired, scoring
from recgraph.claims import advised, claims_of
from recgraph.claims.rules import Facts, is_clearly_more


@pytest.mark.parametrize(
    "key",
    ["items.dispersion", "users.tail.alpha", "models.ease.ndcg", "dates.first", "twin.top20.close_pairs"],
)
def test_a_rule_that_reads_a_missing_key_is_an_error(key):
    numbers = dict(findings_of("drifting").numbers)
    numbers[f"{key}_renamed"] = numbers.pop(key)
    with pytest.raises(KeyError, match=key):
        claims_of(numbers)


def test_a_null_number_makes_only_its_own_claim_null():
    findings = findings_of("drifting")
    assert findings.claims["items.heavy_tailed"] is not None
    claims = claims_of(findings.numbers | {"items.dispersion": None})
    assert claims == findings.claims | {"items.heavy_tailed": None}


@pytest.mark.parametrize(
    ("gain", "comparison"),
    [
        (MARGIN + MORE, "better"),
        (MARGIN, "no different"),
        (-MARGIN, "no different"),
        (-MARGIN - MORE, "worse"),
    ],
)
def test_a_gain_counts_only_where_its_interval_excludes_zero(gain, comparison):
    assert Facts(paired("gain", gain)).compared("gain") == comparison


def test_clearly_more_is_a_tenth_more():
    assert [is_clearly_more(*pair) for pair in ((1.1, 1), (1.099, 1), (0, 0))] == [True, False, False]


def test_the_advice_needs_only_the_scores():
    numbers = scoring(trending=0.25, rp3=0.5)
    assert advised(numbers) == "rp3"
