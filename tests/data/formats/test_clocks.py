"""Times of day that do not exist give no time, in whichever spelling of the date."""

import pytest

from data.helpers import events

MIDNIGHT = 1_635_379_200  # at the start of 28 October 2021


@pytest.mark.parametrize("day", ["2021-10-28", "28.10.2021", "Oct 28, 2021"])
@pytest.mark.parametrize(
    "clock", ["15:04:99", "15:60", "24:30:00", "25:04 PM", "15:04:05+99:00", "15:04:05+02:99"]
)
def test_an_impossible_time_of_day_is_left_out(read, day, clock):
    loaded = read(f"user;item;time\n1;a;{day} 00:01\n2;a;{day} 00:02\n3;a;{day} {clock}\n")
    assert events(loaded) == [("1", "a", MIDNIGHT + 60), ("2", "a", MIDNIGHT + 120)]
    assert loaded.dataset.left_out == {"no_time": 1}


@pytest.mark.parametrize(
    ("clock", "seconds"),
    [
        ("24:00:00", 86_400),
        ("12:30 AM", 1_800),
        ("13:00 PM", 46_800),
        ("0:00:01,5", 1.5),
        ("1:00 -3:30", 16_200),
    ],
)
def test_unusual_times_of_day_that_exist(read, clock, seconds):
    assert events(read(f"user;item;time\n1;a;28.10.2021 {clock}\n")) == [("1", "a", MIDNIGHT + seconds)]
