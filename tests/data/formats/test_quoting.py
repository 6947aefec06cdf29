"""Valid CSV is read as CSV. Other quoting holds for the whole file, or the file is refused."""

import csv
import io
import random

import pytest

from data.helpers import events
from recgraph.data.inspection import summary
from recgraph.errors import InputError

AWKWARD = ['"', '""', ",", ";", "|", "\t", "::", "\n", "\n\n", "\\", '\\"', "'", " ", "é", "a", "7"]


def random_cell(chance, ends):
    """Awkward text between ends that keep it from being padding, a number or another column's id."""
    return ends + "".join(chance.choices(AWKWARD, k=chance.randrange(5))) + ends


@pytest.mark.parametrize("separator", [",", ";", "|", "\t"])
@pytest.mark.parametrize("seed", range(8))
def test_random_tables_of_the_csv_module_give_exactly_their_events(read, separator, seed):
    chance = random.Random(f"{separator}{seed}")
    names = chance.sample(["user", "item", "rating", "review"], 4)
    records = [
        {
            "user": random_cell(chance, "x"),
            "item": random_cell(chance, "y"),
            "rating": chance.randint(1, 5),
            "review": random_cell(chance, ""),
        }
        for _ in range(chance.randint(1, 60))
    ]
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
    line_end = chance.choice(["\n", "\r\n"])
    writer = csv.DictWriter(text, names, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writeheader()
    writer.writerows(records)
    loaded = read(text.getvalue())
    assert sorted(events(loaded)) == sorted((row["user"], row["item"], row["rating"]) for row in records)
    assert loaded.dataset.left_out == {}


@pytest.mark.parametrize("separator", [",", ";", "|"])
@pytest.mark.parametrize("rows_above", [0, 1_500], ids=["among the first rows", "below them"])
def test_the_second_line_of_a_review_is_no_event(read, separator, rows_above):
    rows = "1,10,ok\n" * rows_above + '2,11,"Great.\nThanks, A Name, A Town"\n3,10,fine\n'
    loaded = read(f"user,item,review\n{rows}".replace(",", separator))
    assert events(loaded)[rows_above:] == [("2", "11"), ("3", "10")]


@pytest.mark.parametrize("separator", ["\t", "::"])
@pytest.mark.parametrize(
    "items",
    [
        ['"Heroes', "Low", "5'9\""],  # valid CSV, of one row
        ['"Weird Al" Yankovic', 'The "K"', '"never closed', "Last"],
    ],
)
def test_quotes_are_text_where_tabs_or_colons_separate_lines_of_one_width(read, separator, items):
    loaded = read(
        f"user{separator}item\n" + "".join(f"{at}{separator}{item}\n" for at, item in enumerate(items))
    )
    assert [item for _, item in events(loaded)] == items


def test_a_cell_spans_lines_between_tabs_too(read):
    assert events(read('user\titem\treview\n1\ta\t"Good.\nA Name\tA Town"\n')) == [("1", "a")]


def test_backslashes_escape_where_the_file_is_not_valid_csv(read):
    loaded = read('user;item\n"1";"\\"a\\""\n"2";"C:\\\\"\n\\N;"b"\n')
    assert (events(loaded), loaded.dataset.left_out) == ([("1", '"a"'), ("2", "C:\\")], {"no_user": 1})


def test_backslashes_are_text_in_valid_csv(read):
    assert events(read('user;item\n"1";"C:\\"\n"2";"a\\b"\n')) == [("1", "C:\\"), ("2", "a\\b")]


@pytest.mark.parametrize("rows_above", [1, 1_500])
@pytest.mark.parametrize("row", ['2,"never closed', '2,"Weird Al" Yankovic', '"2" ,b'])
def test_broken_quotes_are_refused_with_their_line(read, row, rows_above):
    with pytest.raises(InputError, match=f"Line {rows_above + 2} of log.csv is not valid CSV"):
        read("user,item\n" + "1,a\n" * rows_above + f"{row}\n3,c\n")


def test_the_line_named_is_the_one_that_breaks_the_file_s_own_quoting(read):
    with pytest.raises(InputError, match="Line 4 "):
        read('user,item\n1,"\\"a\\""\n2,"b"\n3,"cut o')


@pytest.mark.parametrize("piece", ["x", "x,y\n"])
def test_a_long_cell_is_one_row_and_the_host_s_limit_stays(read, piece):
    limit = csv.field_size_limit()
    loaded = read(f'user,item,review\n1,a,"{piece * (200_000 // len(piece))}"\n2,b,\n')
    assert (events(loaded), loaded.dataset.left_out) == ([("1", "a"), ("2", "b")], {})
    assert csv.field_size_limit() == limit < 200_000


def test_a_row_of_several_long_cells_is_refused(read):
    cell = '"' + "word\n" * 500_000 + '"'
    with pytest.raises(InputError, match=r"Line 2 .* the limit on a row's length"):
        read(f"user,item,review,reply\n1,a,{cell},{cell}\n")


@pytest.mark.parametrize("quote", ["", '"'])
def test_control_characters_shift_no_cells(read, quote):
    loaded = read(f"review,user,item\n{quote}a\x1fb\x1ec{quote},1,x\n")
    assert events(loaded) == [("1", "x")]


def test_a_separator_within_quotes_is_not_the_file_s(read):
    assert events(read('1,"a;b"\n2,"c;d"\n')) == [("1", "a;b"), ("2", "c;d")]
    assert events(read('1\ta\tx,"y"\n2\tb\tx,"y"\n')) == [("1", "a"), ("2", "b")]
    assert events(read('1::"a::b"\n2::c\n')) == [("1", "a::b"), ("2", "c")]


@pytest.mark.parametrize("last", ["4::d", '"4"::"d"'], ids=["no quotes", "quotes"])
def test_single_colons_stay_in_their_cells(read, last):
    loaded = read(f"1::a:b\n2:::c\n\n3\n{last}\n")
    assert events(loaded) == [("1", "a:b"), ("2", ":c"), ("4", "d")]
    assert loaded.dataset.left_out == {"blank": 1, "short_row": 1}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "header", ['"Customer\nID",Product', 'Customer,"Product\r\nID"', '"Customer\n\nID","Product\nID"']
)
@pytest.mark.parametrize("title", ["", '"Sales\nof May"\n'])
def test_a_wrapped_heading_is_no_event(read, separator, header, title):
    loaded = read(f"{title}{header}\nann,tea\nbob,tea\n".replace(",", separator))
    assert events(loaded) == [("ann", "tea"), ("bob", "tea")]
    assert loaded.dataset.left_out == ({"heading": 1} if title else {})


def test_wrapped_units_are_no_event_and_lines_keep_their_numbers(read):
    loaded = read('user,item,"rating\n(stars)"\nid,id,"out of\nfive"\n1,7,4\n2,7,5\n,7,3\n')
    assert events(loaded) == [("1", "7", 4), ("2", "7", 5)]
    assert "no user (line 7)" in summary(loaded)


@pytest.mark.parametrize("last_row", ['3,"never closed', '3,"never closed\n', '3,c,,,,"broken"x\n'])
def test_broken_quotes_at_the_very_end_are_refused(read, last_row):
    with pytest.raises(InputError, match="Line 5 "):
        read(f'user,item\n1,"a\nb"\n\n{last_row}')


def test_a_quote_that_stays_open_for_megabytes_is_refused(read):
    with pytest.raises(InputError, match="Line 3 "):
        read('user,item\n1,a\n2,"b\n' + "3,abcdefghijklmnopq\n" * 500_000)


def test_rows_of_any_width_keep_their_places_among_quoted_ones(read):
    loaded = read('user,item\n1,"a"\n2,b,,,,\n3,c,x,y,z\n4\n5,e\n')
    assert events(loaded) == [("1", "a"), ("2", "b"), ("5", "e")]
    assert "cut short (line 5); 1 row with too many cells (line 4)" in summary(loaded)


def test_quoted_cells_may_be_aligned(read):
    loaded = read('user,item\n  "ann",   "tea, ""green"""\n  "bob",   ""\n')
    assert (events(loaded), loaded.dataset.left_out) == ([("ann", 'tea, "green"')], {"no_item": 1})


def test_a_colon_after_a_quote_is_not_half_a_separator(read):
    assert events(read('1::"Heroes": Live\n2::Low\n')) == [("1", '"Heroes": Live'), ("2", "Low")]
