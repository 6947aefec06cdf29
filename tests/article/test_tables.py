import re

import pytest
from msgspec.structs import replace

from article.gallery import findings_of, prose_of
from recgraph.article.tables import ranked_table


def table_of(**columns):
    """Each metric is given as the values of the models a, b, c and d. nDCG has a margin of 0.01."""
    numbers = {f"models.{model}.ndcg_margin": 0.01 for model in "abcd"}
    for metric, values in columns.items():
        numbers |= {f"models.{model}.{metric}": value for model, value in zip("abcd", values, strict=True)}
    return ranked_table(numbers, "abcd", list(columns))


def marked(table):
    return {
        metric: "".join(model for model, cells in table.rows.items() if cells[place].is_best)
        for place, metric in enumerate(table.columns)
    }


def test_rows_are_sorted_by_the_first_metric_with_ties_in_order_and_gaps_last():
    assert list(table_of(ndcg=[None, 0.1, 0.3, 0.1]).rows) == list("cbda")
    assert list(table_of(arp=[None, 2, 3, 1]).rows) == list("dbca")


def test_the_best_of_a_column_is_its_highest_or_lowest_as_the_metric_has_it():
    table = table_of(ndcg=[0.4, 0.3, 0.2, 0.1], arp=[9, None, 2, 5], coverage=[0.1, 0.501, 0.2, 0.499])
    assert marked(table) == {"ndcg": "a", "arp": "c", "coverage": "bd"}


def test_a_best_that_most_rows_share_is_not_marked():
    assert marked(table_of(ndcg=[0.4, 0.3, 0.2, 0.1], empty_lists=[0, 0, 0, 7]))["empty_lists"] == ""


def test_a_column_of_zeros_is_left_out_unless_it_is_the_one_ranked_by():
    table = table_of(
        ndcg=[0, 0, 0, 0], short_lists=[0, 0, 0, 0], aplt=[0, None, 0, 0], empty_lists=[0, 0, 1, 0]
    )
    assert list(table.columns) == ["ndcg", "empty_lists"]


def test_cells_are_written_as_the_prose_writes_them():
    table = table_of(ndcg=[0.4, 0.3, 0.2, 0.1], coverage=[0.9964, 0, 0, 0], arp=[1951.4, 1, 1, 1])
    assert [cell.text for cell in table.rows["a"]] == ["0.4000 ± 0.0100", "99.6%", "1,951"]


@pytest.mark.parametrize(("short", "empty"), [(0, 0), (3, 0), (0, 3)])
def test_a_caption_explains_only_the_columns_that_are_there(short, empty):
    findings = findings_of("tastes")
    numbers = dict(findings.numbers)
    for model in findings.models:
        numbers |= {f"models.{model}.short_lists": short, f"models.{model}.empty_lists": empty}
    prose = prose_of(replace(findings, numbers=numbers))
    assert (prose.count("Short lists"), prose.count("Empty lists")) == (2 * bool(short), 2 * bool(empty))


def test_the_appendix_says_how_its_tables_are_sorted_and_what_a_dagger_means():
    appendix = prose_of(findings_of("sample")).partition("## Appendix")[2]
    tables = re.findall(r"\*\*Table (.*?)\n\| Model \| (\S+)(.*?)\n\n", appendix, re.DOTALL)
    assert len(tables) == 2
    for caption, first_column, rows in tables:
        assert f"sorted by {first_column}" in caption
        assert "†" in caption
        assert "†" in rows
