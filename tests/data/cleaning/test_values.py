"""Times and numbers in their many spellings."""

from datetime import UTC, datetime, timedelta, timezone

import pandas as pd
import pytest

from recgraph.data.inspection import report, summary
from recgraph.data.load import load
from recgraph.errors import InputError
from recgraph.findings.reading import Doubt
from recgraph.settings import Settings

MOMENTS = [datetime(2021, 10, 28, 15, 4, 5, tzinfo=UTC), datetime(2021, 2, 3, 0, 30, tzinfo=UTC)]
DAYS = [moment.replace(hour=0, minute=0, second=0) for moment in MOMENTS]


@pytest.fixture
def times_of(read):
    def seconds(cells, **options):
        rows = "".join(f'u,{at},"{cell}"\n' for at, cell in enumerate(cells))
        return read("user,item,time\n" + rows, **options).log.times.tolist()

    return seconds


@pytest.fixture
def weights_of(read):
    def weights(cells, separator="\t"):
        rows = [("user", "item", "w"), *(("u", str(at), cell) for at, cell in enumerate(cells))]
        return read("\n".join(map(separator.join, rows)), weight="w").log.weights.tolist()

    return weights


def stamps(moments):
    return [moment.timestamp() for moment in moments]


@pytest.mark.parametrize("zeros", ["", ".0", ",0", "000", "000000", "000000000"])
def test_seconds_and_their_fractions(times_of, zeros):
    assert times_of(f"{stamp:.0f}{zeros}" for stamp in stamps(MOMENTS)) == stamps(MOMENTS)


def test_joined_exports_may_differ_in_unit_and_spelling(times_of):
    assert times_of(["1635433445", "1635433445000", "2021-10-28T15:04:05Z"]) == [1635433445] * 3


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d %H:%M:%S",
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%Y/%m/%dT%H:%M:%S",
        "%Y-%m-%d %H:%M:%S UTC",
        "%Y-%m-%d %I:%M:%S %p",
        "%Y%m%d%H%M%S",
        "%Y%m%dT%H%M%SZ",
        "%d.%m.%Y %H:%M:%S",
        "%m/%d/%y %I:%M:%S %p",
        "%a, %d %b %Y %H:%M:%S GMT",
        "%B %d, %Y at %I:%M:%S%p",
    ],
)
def test_dates_with_a_time_of_day(times_of, form):
    assert times_of(moment.strftime(form) for moment in MOMENTS) == stamps(MOMENTS)


@pytest.mark.parametrize("minutes", [120, -210])
@pytest.mark.parametrize(
    "form", [None, "%Y-%m-%d %H:%M:%S %z", "%d/%b/%Y:%H:%M:%S %z", "%a %b %d %H:%M:%S %z %Y"]
)
def test_zones(times_of, minutes, form):
    local = [moment.astimezone(timezone(timedelta(minutes=minutes))) for moment in MOMENTS]
    assert times_of(moment.strftime(form) if form else moment.isoformat() for moment in local) == stamps(
        MOMENTS
    )


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%Y%m%d", "%Y.%m.%d", "%d-%m-%Y", "%m/%d/%Y", "%d-%b-%y", "%b %d, %Y"]
)
def test_dates_alone(times_of, form):
    assert times_of(day.strftime(form) for day in DAYS) == stamps(DAYS)


@pytest.mark.parametrize("cells", [["2010", "2019"], ["201001", "201901"]])
def test_years_and_months_stand_for_their_first_days(times_of, cells):
    assert times_of(cells) == times_of(["2010-01-01", "2019-01-01"])


def test_spreadsheet_days(times_of):
    assert times_of(["44497.62783564815", "44230.020833333336"]) == stamps(MOMENTS)


@pytest.mark.parametrize(
    "cell",
    [
        "2021-10-28 15:04:05 +0000 UTC",
        "2021-10-28 17:04:05.000 +0200 CEST m=+0.001",
        "2021-10-28 18:04:05 +0300 +03",
        "Thu Oct 28 2021 17:04:05 GMT+0200 (Central European Summer Time)",
        "2021-10-28T17:04:05+02:00[Europe/Paris]",
    ],
)
def test_a_zone_may_be_named_after_its_offset(times_of, cell):
    assert times_of([cell]) == stamps(MOMENTS[:1])


@pytest.mark.parametrize(
    ("cells", "stray"),
    [
        (["2021-10-28", "2021-02-03"], "81"),
        (["28.10.2021", "03.02.2021"], "44000"),
        (["1635379200", "1612310400"], "0"),
        (["1635379200000", "1612310400000"], "-1"),
        (["44497", "44230"], "0"),
        (["44497,0", "44230,0"], "72686"),
        (["20211028", "20210203"], "99999999"),
        (["20211028", "20210203"], "20210229"),
    ],
)
@pytest.mark.parametrize("copies", [1, 100])
def test_a_stray_number_has_no_time_and_no_say_in_the_unit(times_of, cells, stray, copies):
    assert times_of([stray] * copies + cells * copies).count(DAYS[0].timestamp()) == copies
    assert set(times_of(cells * copies + [stray])) == set(stamps(DAYS))


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (["0", "81", "2000", "45000"], [0, 81, 2000, 45000]),
        (["-300000000", "86400", "150000000", "978300760"], [-3e8, 86400, 1.5e8, 978300760]),
        (["1970-01-01 10:00", "1970-01-01 12:00"], [36000, 43200]),
        (["44497", "44230", "1970-01-02"], [*stamps(DAYS), 86400]),
    ],
)
def test_steps_and_early_times_are_no_strays(times_of, cells, seconds):
    assert times_of(cells) == seconds


@pytest.mark.parametrize(
    ("cells", "are_dates"),
    [
        (["0", "81", "500000"], False),
        (["-30", "-2", "0"], False),
        (["1970-01-01 00:00:07", "1972-12-30"], False),
        (["12", "50000001", "150000001", "2500000001"], False),  # a month in milliseconds
        (["1970-01-01", "1975-06-01", "2020-01-01"], True),
        (["1970-01-01", "2021-02-03 10:00", "2021-10-28 11:00"], True),
        (["1955-03-01", "1971-01-01"], True),
    ],
)
def test_times_that_count_from_the_start_of_the_log_are_no_dates(read, cells, are_dates):
    loaded = read("user,item,time\n" + "".join(f"u,{at},{cell}\n" for at, cell in enumerate(cells)))
    assert loaded.log.times.argsort().tolist() == list(range(len(cells)))
    assert loaded.log.times_are_dates == are_dates
    assert ("no date is given" in summary(loaded)) != are_dates
    assert (" UTC" in report(loaded)) == are_dates


def test_a_test_file_counts_on_from_its_log(times_of):
    assert times_of(["5", "900"], test="user,item,time\nv,1,2021\nv,2,2050\n") == [5, 900, 2021, 2050]


@pytest.mark.parametrize("times", [[5, 500_000], pd.to_datetime([5, 500_000], unit="s")])
def test_such_times_in_a_data_frame_are_no_dates_either(times):
    log = load(pd.DataFrame({"user": [1, 2], "item": [7, 8], "time": times}), Settings()).log
    assert (log.times.tolist(), log.times_are_dates) == ([5, 500_000], False)


@pytest.mark.parametrize("cell", ["Weekend", "09:30"])
def test_a_column_that_is_only_named_like_a_time_gives_a_note(read, cell):
    log = f"userid,itemid,rating,Time\nu1,a,2,{cell}\n"
    loaded = read(log, keep=(f"Time={cell}",))
    assert (loaded.log.times, loaded.reading.doubts) == (None, (Doubt("not_times", "Time", rows=1),))
    with pytest.raises(InputError, match="no readable time"):
        read(log, time="Time")


def test_dates_that_read_both_ways_need_the_option(times_of):
    cells = ["01/01/2021", "03/02/2021"]
    with pytest.raises(InputError, match=r'day-first and month-first.*"03/02/2021" \(line 3.*--dates dmy'):
        times_of(cells)
    assert times_of(cells, dates="dmy")[1] == DAYS[1].timestamp()
    assert times_of(cells, dates="mdy")[1] == datetime(2021, 3, 2, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y"])
def test_one_late_date_above_the_twelfth_settles_the_file_and_its_test_file(times_of, form):
    settling, open_date = (day.strftime(form) for day in DAYS)
    times = times_of([open_date] * 5_000 + [settling], test=f"user,item,time\nv,1,{open_date}\n")
    assert set(times) == set(stamps(DAYS))


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["13/01/2021", "01/13/2021"], {}, r"line 2.* day first, but .*line 3.* month first"),
        (["01/02/2021", "01/13/2021"], {"dates": "dmy"}, r"--dates says dmy, but .*line 3"),
    ],
)
def test_dates_that_contradict(times_of, cells, options, message):
    with pytest.raises(InputError, match=message):
        times_of(cells, **options)


@pytest.mark.parametrize(
    "cell",
    ["2021-02-30", "0000-00-00 00:00:00", "2021-10-28 25:61", "9999-12-31", "21-10-28", "1e300", "inf"],
)
def test_an_impossible_or_unclear_time_is_left_out(times_of, cell):
    assert times_of(["2021-10-28", "2021-02-03", cell]) == stamps(DAYS)


@pytest.mark.parametrize("cell", ["21-10-28T15:04", "1.2.3", "28/10", "Oct-21", "28 octobre 2021"])
def test_a_date_with_no_clear_year_or_month_is_not_guessed(times_of, cell):
    assert times_of(["28.10.2021", "03.02.2021", cell]) == stamps(DAYS)


def test_one_column_may_mix_spellings_of_dates(times_of):
    cells = ["28 October 2021 3:04:05 PM", "Sept 3rd, 2021", "13/10/21", "2021-02-03 00:30", "28OCT2021"]
    days = [datetime(2021, 9, 3, tzinfo=UTC), datetime(2021, 10, 13, tzinfo=UTC)]
    assert times_of(cells) == stamps([MOMENTS[0], *days, MOMENTS[1], DAYS[0]])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["3,5", "4", ",5"], [3.5, 4, 0.5]),
        (["3,5", "1,234", "1.234,5", "2.000"], [3.5, 1.234, 1234.5, 2000]),
        (["3.5", "1,234", "1.234"], [3.5, 1234, 1.234]),
        (["1,234,567", "1,234", "1 234", "1'234"], [1234567, 1234, 1234, 1234]),
        (["3.500", "4.000"], [3.5, 4]),
        (["3,5", "4.5"], [3.5, 4.5]),
        ([" 2 ", "+3", "1e2", "\u22124", "\uff15"], [2, 3, 100, -4, 5]),
    ],
)
def test_numbers(weights_of, cells, expected):
    assert weights_of(cells) == expected


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1.234", ";")])
def test_a_mark_that_nothing_settles_is_refused(weights_of, cell, separator):
    with pytest.raises(InputError, match=rf'"{cell}" \(line 3.*fraction or a number in the thousands'):
        weights_of(["56", cell], separator)


def test_an_unsettled_mark_does_not_matter_in_a_column_that_is_not_used(read):
    assert read("user;item;score\nu;a;56\nu;b;1.234\n").reading.weights == "ignored"


@pytest.mark.parametrize("name", ["quantity", "Qty", "play_count", "views"])
def test_small_counts_are_no_ratings(read, name):
    log = f"user,item,{name}\nu,a,1\nu,b,3\n"
    found = read(log)
    assert (found.log.weights, found.reading.doubts) == (None, (Doubt("counts_unused", name),))
    assert read(log, weight=name).log.weights.tolist() == [1, 3]
