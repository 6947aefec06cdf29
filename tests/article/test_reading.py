"""What the article says of rows that were filtered, left out or doubted."""

from typing import get_args

from msgspec.structs import replace

import recgraph
from article.gallery import findings_of, prose_of
from recgraph.findings.overview import headlines
from recgraph.findings.reading import Doubt, DoubtKind, Filter


def prose_with(left_out=None, **reading):
    """The article on a log of 9,021 events, had it been read in that way."""
    findings = findings_of("tastes")
    left_out = left_out or {}
    return prose_of(
        replace(
            findings,
            dataset=replace(findings.dataset, left_out=left_out),
            reading=replace(findings.reading, rows=9021 + sum(left_out.values()), **reading),
        )
    )


def test_rows_left_out_are_given_with_their_share(tmp_path):
    (tmp_path / "log.csv").write_text("user,item,quantity\nalice,a,1\nalice,b,12\nbob,a,3\nbob,c,-3\n,c,1\n")
    prose = prose_of(recgraph.measure(tmp_path / "log.csv"))
    assert "The graph leaves out 40% of the rows" in prose
    assert "We left out 1 row (20%) with no user." in prose
    assert "We left out 1 row (20%) marking a return." in prose
    assert "We took no weights from “quantity”, since a count is never taken for a rating." in prose
    assert "alice" not in prose


def test_items_that_go_by_rank_are_explained(tmp_path):
    (tmp_path / "log.csv").write_text("user,item\n1,tea\n2,tea\n3,tea\n1,rent for Ann\n")
    prose = prose_of(recgraph.measure(tmp_path / "log.csv"))
    assert "For privacy, some items are shown by id or rank" in prose
    assert "rent for" not in prose


def test_times_that_count_from_the_start_of_the_log_are_used_and_never_dated(tmp_path):
    rows = [
        f"{user},{(user + step * step) % 30},{step * 50_000 + user}\n"
        for user in range(80)
        for step in range(8)
    ]
    (tmp_path / "log.csv").write_text("user,item,time\n" + "".join(rows))
    findings = recgraph.measure(tmp_path / "log.csv")
    said = prose_of(findings) + "".join(headlines(findings))
    assert (findings.claims["auto.reason"], findings.numbers["dates.cut"]) == ("one cut", None)
    assert not [words for words in ("1970", "no times", "n/a", "in UTC") if words in said]


def test_each_filter_is_given_once_with_the_rows_that_it_took():
    filters = (
        Filter("keep", "rating>=4", 500),
        Filter("events", "buy=3", 400),
        Filter("core", "5", 79),
        Filter("hits", "rating=5", 2000),
    )
    prose = prose_with({"not_kept": 500, "other_kind": 400, "outside_core": 79}, filters=filters)
    assert "“rating&#62;=4” left out 500 rows (5%)" in prose
    assert "“buy=3” left out 400 rows (4%)" in prose
    assert "at least 5 edges left out 79 rows (0.8%)" in prose
    assert "“rating=5” barred 2,000 rows (20%) from counting as hits" in prose
    assert "We left out" not in prose


def test_the_opening_does_not_pass_a_filtered_log_for_the_whole():
    assert "Once filtered, this log joins" in prose_with(filters=(Filter("core", "5", 79),))
    assert "This log joins" in prose_with(filters=(Filter("hits", "rating=5", 2000),))


def test_every_kind_of_doubt_has_a_line_of_its_own():
    doubts = tuple(Doubt(kind, "<b>", rows=902, count=3) for kind in get_args(DoubtKind))
    listed = prose_with(doubts=doubts).partition("should check these:\n\n")[2].partition("\n\n")[0]
    assert len(set(listed.splitlines())) == len(doubts)
    assert "902 rows (10%)" in listed
    assert "<b>" not in listed


def test_that_all_kinds_count_alike_is_said_before_the_appendix():
    prose = prose_with(doubts=(Doubt("kinds_alike", "event", count=3),))
    assert "3 kinds of event, and all kinds count alike" in prose.partition("## Appendix")[0]


def test_crawlers_are_counted_in_the_article_and_on_the_terminal():
    findings = findings_of("tastes")
    assert "crawler" not in prose_of(findings) + "".join(headlines(findings))
    crawled = replace(findings, numbers=findings.numbers | {"evaluation.crawlers": 2})
    assert "2 users are taken for crawlers" in prose_of(crawled)
    assert "Left 2 likely crawlers out of the tests and the item network." in headlines(crawled)
