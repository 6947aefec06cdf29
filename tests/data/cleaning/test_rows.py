"""Which rows become events, and what their ids are."""

import tracemalloc

import numpy as np
import pytest

from data.helpers import events, labels
from recgraph.data.inspection import report, summary
from recgraph.errors import InputError

HEADER = "user,item,rating,time\n"
ROWS = "u,a,1,10\nu,b,2,20\nv,a,3,30\n"
EVENTS = [("u", "a", 1, 10), ("u", "b", 2, 20), ("v", "a", 3, 30)]


def test_a_repeated_pair_is_two_events_and_one_edge(read):
    loaded = read("u,a,2,20\nu,a,1,10\n")
    assert events(loaded) == [("u", "a", 1, 10), ("u", "a", 2, 20)]
    assert loaded.log.user_items.toarray().tolist() == [[1]]


def test_events_are_sorted_by_user_item_time_and_weight(read):
    log = read(HEADER + "9,a,1,5\n10,b,1,5\n10,a,3,7\n10,a,2,7\n10,a,5,6\n").log
    assert (log.user_ids.tolist(), log.weights.tolist()) == (["10", "9"], [5, 2, 3, 1, 1])
    assert (log.users.dtype, log.items.dtype, log.times.dtype) == (np.int32, np.int32, np.float64)


def test_ids_are_text(read):
    ids = ["007", "7", "7.0", "None", "NA", "null", "nan", "true", "1e3", "1000", "a", "A", "1.5", "9" * 30]
    assert read("user,item\n" + "".join(f"u,{text}\n" for text in ids)).log.item_ids.tolist() == sorted(ids)


def test_late_values_keep_their_spelling(read):
    loaded = read("user,item,rating\n" + "1,7,3\n" * 30_000 + "1,007,3.5\n")
    assert events(loaded)[:2] == [("1", "007", 3.5), ("1", "7", 3)]


def test_ids_that_may_be_slips_are_pointed_out(read):
    text = summary(read("user,item\n-1,7\n-1,7.0\n1,7\n"))
    assert "On 2 rows the user looks like a gap, but is read as an id" in text
    assert "2 items, on 3 rows, differ only in case or by a final .0" in text


@pytest.mark.parametrize("mark", [",", ".", "\u202f"])
def test_thousands_marks_in_ids_are_dropped(read, mark):
    loaded = read(f"user;item\n1;1\n1;1{mark}000\n1;1{mark}050{mark}003\n", items="1000,Thousand\n")
    assert labels(loaded) == {"1": "1", "1000": "Thousand", "1050003": "1050003"}


@pytest.mark.parametrize(
    ("cells", "respelled", "merged"),
    [
        (["100.200", "100.200"], "1 item id", "none"),
        (["7.0", "8.0"], "2 item ids", "none"),
        (["tea", "tea ", " jam"], "2 item ids", "1"),
        (["caf\u00e9", "cafe\u0301"], "1 item id", "1"),
    ],
)
def test_the_terminal_says_when_ids_are_respelled_or_merged(read, cells, respelled, merged):
    loaded = read("user,item\n" + "".join(f'ann,"{cell}"\n' for cell in cells))
    [line] = [line for line in summary(loaded).splitlines() if line.startswith("Respelled")]
    assert line.startswith(f"Respelled {respelled} of log.csv")
    assert line.endswith(f"That merged {merged}.")
    assert loaded.reading.doubts == ()  # so the article is that of a clean file


def test_only_inspect_shows_a_respelled_id(read):
    loaded = read("user,item\nann,100.200\nbob,100.200\n")
    assert "'100.200' is read as '100200'" in report(loaded)
    assert "200" not in summary(loaded)
    assert "Respelled" not in summary(read("user,item\nann,100.2\nbob,tea\n"))


def test_an_empty_column_of_times_is_no_column(read):
    loaded = read("user,item,date\n1,a,\n")
    assert (events(loaded), list(loaded.reading.columns)) == ([("1", "a")], ["user", "item"])


def test_a_no_break_space_is_a_space(read):
    assert list(read("user,item\n1,whole milk\n2,whole\xa0milk\n").log.item_ids) == ["whole milk"]


def test_accents_match_however_they_are_stored(read):
    assert read("user,item\n1,caf\u00e9\n2,cafe\u0301\n").log.shape == (2, 1)


@pytest.mark.parametrize(("in_log", "elsewhere"), [(".0", ""), ("", ".0"), (".00", ".0")])
def test_whole_ids_match_with_or_without_a_point(read, in_log, elsewhere):
    loaded = read(
        f"user,item\n17850{in_log},5{in_log}\n2{in_log},6{in_log}\n",
        items=f"item,title\n5{elsewhere},Five\n",
        test=f"user,item\n17850{elsewhere},6{elsewhere}\n",
    )
    assert events(loaded) == [("17850", "5"), ("17850", "6"), ("2", "6")]
    assert labels(loaded)["5"] == "Five"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",c,1,10", "no_user"),
        ('"  ",c,1,10', "no_user"),
        ("\\N,c,1,10", "no_user"),
        ("w,,1,10", "no_item"),
        ("w,#N/A,1,10", "no_item"),
        ("", "blank"),
        ("   ", "blank"),
        (",,,", "blank"),
        ("w", "short_row"),
        ("w,c", "short_row"),
        ("(3 rows)", "short_row"),
        ("w,c,3,5,10", "long_row"),
        ("w,c,1,", "no_time"),
        ("w,c,1,soon", "no_time"),
        ("# checked, by, hand, 1", "comment"),
        ("Total,,6,", "totals"),
        ("Grand total,3,60,60", "totals"),
        (",,6,", "no_user"),
        ("user,item,rating,time", "repeated_header"),
        ("\ufeffuser,item,rating,time", "repeated_header"),
        ('"User ID","movieId","stars","date"', "repeated_header"),
    ],
)
def test_an_unusable_row_is_left_out_and_counted(read, row, reason):
    loaded = read(f"{HEADER}{ROWS}{row}\n")
    assert events(loaded) == EVENTS
    assert loaded.dataset.left_out == {reason: 1}
    assert "(line 5)" in summary(loaded)


def test_totals_labelled_in_a_column_that_is_not_read(read):
    assert read("order,user,item\n1,1,5\n2,2,6\nTOTAL,2,2\n").dataset.left_out == {"totals": 1}


@pytest.mark.parametrize(
    "top", ["user,item,rating,time\nid,id,stars,s", "Rows,3,of,3\n" + HEADER[:-1], "0,1,2,3"]
)
def test_labels_at_the_top_are_not_events(read, top):
    loaded = read(f"{top}\n1,5,4,978300760\n2,5,3,978300761\n")
    assert loaded.log.user_ids.tolist() == ["1", "2"]
    assert loaded.dataset.left_out == {"heading": 1}


def test_lists_of_items_in_a_cell_are_refused(read):
    with pytest.raises(InputError, match=r'holds lists, such as "\[2, 3\]"'):
        read('{"user": 1, "items": [2, 3]}\n{"user": 2, "items": [2]}\n')


def test_line_numbers_count_titles_blank_lines_and_cells_of_many_lines(read):
    loaded = read('Export\n\nuser,item,note\n\n\n1,a,"one\n\ntwo"\n,b,\n2,b,\n3,c,\n,c,\n')
    assert "2 rows with no text (lines 4, 5); 2 rows with no user (lines 9, 12)" in summary(loaded)


def test_line_numbers_hold_far_into_a_file(read):
    plain, quoted = "1,abcdef\n\n" * 40_000, '2,"a\nb"\n' * 30_000
    assert "no user (line 140002)" in summary(read(f"user,item\n{plain}{quoted},c\n"))


def test_joined_exports_where_the_first_has_no_header(read):
    loaded = read(f"{ROWS}{HEADER}w,c,4,40\n")
    assert events(loaded) == [*EVENTS, ("w", "c", 4, 40)]


def test_joined_exports_with_columns_in_another_order_are_refused(read):
    with pytest.raises(InputError, match=r"Line 5 .* second header"):
        read(f"{HEADER}{ROWS}item,user,rating,time\nc,w,4,40\n")


def test_names_that_are_also_column_names_or_totals_stay(read):
    loaded = read("user,item\nuser,milk\nTotal,milk\nann,item\nann,Total\nTotal,tea\n")
    assert (len(events(loaded)), loaded.dataset.left_out) == (5, {})


def test_a_row_may_lack_cells_that_are_not_needed(read):
    assert len(events(read("user,item,comment\n1,a,good\n1,b\n"))) == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("u,,1,1\nv,,1,1\nu,a,1,1\n", r"\(2 of 3\): 2 with no item, the first on line 2.*--item"),
        ("u,a,3,5,1\nu,b,4,5,1\n", "too many cells"),
        ("u,a,1,3 mai 2021\n", '"3 mai 2021".*--time'),
    ],
)
def test_a_file_of_mostly_unusable_rows_is_refused(read, rows, message):
    with pytest.raises(InputError, match=message):
        read(HEADER + rows)


@pytest.mark.parametrize("values", [("1", "12", "-3"), ("0", "5", "7"), ("1", "2", "10.5"), ("1", "", "n/a")])
def test_a_found_column_unlike_ratings_is_not_used(read, values):
    loaded = read("user,item,score\n" + "".join(f"u,{at},{value}\n" for at, value in enumerate(values)))
    assert (loaded.log.weights, loaded.reading.weights, len(events(loaded))) == (None, "ignored", 3)
    assert "Each event weighs 1" in summary(loaded)


def test_a_named_weight_is_used_as_it_is(read):
    loaded = read("user,item,quantity\nu,a,1\nu,b,12\nu,c,-3\nu,d,0\nu,e,inf\nu,f,\n", weight="quantity")
    assert (loaded.log.weights.tolist(), loaded.reading.weights) == ([1, 12, -3, 0], "named")
    assert loaded.dataset.left_out == {"no_weight": 2}


def test_the_fingerprint_follows_the_events_as_used(read):
    def fingerprint(rows, **options):
        return read(HEADER + rows, **options).dataset.fingerprint

    assert fingerprint(ROWS) == fingerprint("v,a,3.0,30\n\nu,b,2,20\nu,a,1,10", items="a,Apple\nb,Bean\n")
    changes = [("v", "w"), ("b", "c"), (",3,", ",4,"), ("30", "31")]
    others = [fingerprint(ROWS.replace(*change)) for change in changes]
    others += [fingerprint(ROWS, weight="none"), fingerprint(ROWS[:18], test=HEADER + ROWS[18:])]
    assert len({fingerprint(ROWS), *others}) == 7


def test_memory_follows_the_rows_where_each_is_a_new_user_and_item(read):
    rows = "".join(f"u{row},i{row}\n" for row in range(73_000))
    tracemalloc.start()
    shape = read("user,item\n" + rows).log.shape
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert shape == (73_000, 73_000)
    assert peak < 100e6
