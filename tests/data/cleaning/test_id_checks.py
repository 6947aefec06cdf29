"""Columns whose cells are not one id each."""

import pytest

from recgraph.errors import InputError


def log_of(name, cells):
    return f"user_id,{name}\n" + "".join(f'u{row},"{cell}"\n' for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("items", ["537,505", "17,4,1203", "88"]),
        ("item", ["537,505", "17,4,1203", "88"]),
        ("items", ["537,505", "88"]),
        ("item_ids", ["1|2", "3|4"]),
        ("item", ["N12 N7 N90", "N7"]),
        ("item", ["{1,2}", "{3}"]),
        ("item", ["85123A; 71053", "22752"]),
        ("products", ["milk,bread", "jam,tea", "tea"]),
        ("item", ["['a', 'b']", "[]"]),
    ],
)
def test_cells_that_hold_lists_are_refused(read, name, cells):
    with pytest.raises(InputError, match=f"Column {name} of log.csv holds lists"):
        read(log_of(name, cells))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("movies", ["Birds, The", "Heat", "[REC]"]),
        ("item", ["12|3", "12|4"]),
        ("item", ["Boeing 747", "2001"]),
        ("item", ["1,000", "2.000", *map(str, range(20))]),
    ],
)
def test_ids_with_marks_in_them_stay_as_they_are(read, name, cells):
    assert read(log_of(name, cells)).log.item_ids.tolist() == sorted(cells)


@pytest.mark.parametrize("cell", ["9.78044E+12", "9007199254740994.0", "1.234567890123456800e+17"])
def test_a_rounded_id_is_refused(read, cell):
    with pytest.raises(InputError, match=r"Line 3 .* rounded"):
        read(log_of("item", ["7", cell]))


def test_an_id_written_in_full_with_an_exponent_is_exact(read):
    cells = ["1.010000000000000000e+02", "0.000000000000000000e+00"]
    assert read(log_of("item", cells)).log.item_ids.tolist() == ["0", "101"]


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ("{kind},u{n},i{n},2022-06-24", {"user": "2", "item": "3"}),
        ("u{n},{kind},i{n}", {"item": "3"}),
    ],
)
def test_with_no_header_a_few_words_on_many_rows_are_not_taken_for_ids(read, row, options):
    rows = [row.format(kind=("star", "read")[n % 2], n=n) + "\n" for n in range(200)]
    with pytest.raises(InputError, match=r"only a few words .* \(read, star\).*--user and --item"):
        read("".join(rows))
    assert read("".join(rows), **options).log.shape == (200, 200)
    assert 2 in read("".join(rows[1:])).log.shape


def test_a_few_items_with_nothing_beside_them_are_items(read):
    assert read("".join(f"u{n},{('milk', 'tea')[n % 2]},4\n" for n in range(200))).log.shape == (200, 2)


def test_a_first_event_that_passes_for_a_header_does_not_name_a_column(read):
    with pytest.raises(InputError, match='"ann" is also one of its users'):
        read("ann,tea\nbob,tea7\nann,jam2\n", user="1", item="2")


def test_spaced_lists_after_a_comma_are_no_decimal_commas(read):
    with pytest.raises(InputError, match="holds lists"):
        read("user_id,item_ids\n1,5 19 28\n2,7 3 4\n3,8 5 19\n")
