"""--keep, --events and --hits."""

import pandas as pd
import pytest

from data.helpers import events
from recgraph.data.inspection import report, summary
from recgraph.data.load import load
from recgraph.errors import InputError
from recgraph.findings.reading import Doubt, Filter
from recgraph.settings import Settings

ORDERS = """user,item,price,date,country,order,joined
007,a,9,28/10/2021 10:00,UK,9007199254740992,2019-05-01
7,b,10.0,01/11/2021 00:00,"Korea, South",9007199254740993,1 Jun 2020
8,c,100,02/11/2021 08:00,,C5,
9,d,,03/02/2022 08:00,it's; --,6,2021-01-01
"""
SHOP = "user,item,event,time\nu,a,view,10\nu,a,buy,20\nu,b,view,30\nv,a,rate,40\n"


@pytest.mark.parametrize(
    ("condition", "items"),
    [
        ("price>=10", "bc"),
        ("price<10", "a"),
        ("price=10,9.00", "ab"),
        ("price!=10", "acd"),
        ("price=", "d"),
        ("price!=,9", "bc"),
        ("date<2021-11-01", "a"),
        ("date<=2021-11-01", "ab"),
        ("time>=02/11/2021", "cd"),
        ("time>=2022", "d"),
        ("time!=2021-11-02", "abd"),
        ("time=02/11/2021,20211028", "ac"),
        ("time<=2021-11-02", "abc"),
        ("time>2021-11-02", "d"),
        ("time<=2021", "abc"),
        ("time>2021", "d"),
        ("time=2021", "abc"),
        ("time=2021-11", "bc"),
        ("time<=202110", "a"),
        ("time!=Nov 2021", "ad"),
        ("time<=2021-11-02 07:59", "ab"),
        ("joined=", "c"),
        ("time>1635724800", "cd"),
        ("date=2021-10-28T12:00+02:00", "a"),
        ("joined>2020-01-01", "bd"),
        ("joined<2020", "a"),
        ("country=UK", "a"),
        ('country!=UK,"Korea, South"', "cd"),
        ("country=it's; --", "d"),
        ("country<L", "b"),
        ("user=7", "b"),
        ("user<=7", "ab"),
        ("order=9007199254740993", "b"),
        ("order=C5,6", "cd"),
    ],
)
def test_numbers_compare_as_numbers_times_as_times_and_the_rest_as_text(read, condition, items):
    loaded = read(ORDERS, keep=(condition,))
    assert "".join(loaded.log.item_ids) == items
    assert loaded.dataset.left_out == {"not_kept": 4 - len(items)}


def test_in_a_column_of_steps_a_number_is_no_year(read):
    assert events(read("user,item,time\nu,a,5\nu,b,2500\n", keep=("time<2000",))) == [("u", "a", 5)]


@pytest.mark.parametrize(
    ("condition", "items"),
    [("zip=01234", "a"), ("zip=1234", "bc"), ("zip!=01234,0", "bc"), ("zip=0", "d"), ("zip>01000", "abc")],
)
def test_a_leading_zero_makes_text(read, condition, items):
    loaded = read("user,item,zip\nu,a,01234\nu,b,1234\nu,c,1234.0\nu,d,0\n", keep=(condition,))
    assert "".join(loaded.log.item_ids) == items


def test_an_id_matches_with_or_without_its_point(read):
    assert events(read("user,item\n1.0,a\n2.0,b\n", keep=("user!=1",))) == [("2", "b")]


def test_a_row_is_counted_under_the_first_condition_that_it_fails(read):
    loaded = read(ORDERS, keep=("price>9", "item!=a,b", "item!=y,z"))
    assert [each.rows for each in loaded.reading.filters] == [2, 1, 0]
    assert (loaded.reading.rows, loaded.dataset.left_out) == (4, {"not_kept": 3})
    for text in (summary(loaded), report(loaded)):
        assert "--keep price><1 value> leaves out 2 rows (50%)." in text


def test_filtering_gives_the_log_that_a_filtered_file_gives(read):
    filtered = read("user,item,rating\nu,a,0\nu,b,8\nv,a,0\n", keep=("rating>0",))
    assert filtered.dataset.fingerprint == read("user,item,rating\nu,b,8\n").dataset.fingerprint
    assert filtered.reading.weights == "ratings"


@pytest.mark.parametrize("options", [{"keep": ("event=buy",)}, {"events": {"buy": 1}}])
def test_unwanted_rows_may_lack_an_item(read, options):
    loaded = read("user,item,event\nu,,login\nu,,login\nu,a,buy\n", **options)
    assert loaded.log.item_ids.tolist() == ["a"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep": ("country=France",)}, '"country=France" leaves nothing: no row meets it.* "UK"'),
        ({"keep": ("price>9", "item=a")}, '"item=a" leaves nothing: no row that the conditions before'),
        ({"hits": ("price>100",)}, "--hits leaves nothing to predict"),
        ({"events": {"view": 1}}, "no column of kinds of event.*Choose with --event"),
    ],
)
def test_a_filter_that_leaves_nothing_says_so(read, options, message):
    with pytest.raises(InputError, match=message):
        read(ORDERS, **options)


def test_kinds_count_alike_unless_they_are_weighed(read):
    loaded = read(SHOP)
    assert (loaded.log.weights, loaded.log.has_named_weights) == (None, False)
    assert loaded.log.kinds.tolist() == [2, 0, 2, 1]
    assert loaded.reading.doubts == (Doubt("kinds_alike", "event", rows=4, count=3),)
    assert "all kinds count alike" in summary(loaded)
    assert "buy, rate, view" in report(loaded)


@pytest.mark.parametrize(
    ("log", "options"),
    [
        (SHOP, {"event": "none"}),
        (SHOP, {"keep": ("event=view",)}),
        ("user,item,type\nu,a,TV\nu,b,Film\n", {}),
    ],
)
def test_with_one_kind_or_none_there_is_nothing_to_say(read, log, options):
    loaded = read(log, **options)
    assert (loaded.log.kinds, loaded.reading.doubts, "event" in loaded.reading.columns) == (None, (), False)


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("user,item,event_type,time\n", {}),
        ("user,item,type,time\n", {}),
        ("user,item,was,time\n", {"event": "was"}),
        ("", {}),
    ],
)
def test_events_weighs_the_named_kinds_and_leaves_out_the_others(read, header, options):
    loaded = read(header + SHOP.partition("\n")[2], events={"view": 1, "buy": 4.5}, **options)
    assert events(loaded) == [("u", "a", 1, 10), ("u", "a", 4.5, 20), ("u", "b", 1, 30)]
    assert (loaded.log.has_named_weights, loaded.reading.weights) == (True, "named")
    assert loaded.reading.filters == (Filter("events", "buy=4.5,view=1", 1),)
    assert (loaded.dataset.left_out, loaded.reading.doubts) == ({"other_kind": 1}, ())


def test_events_replaces_found_ratings_and_multiplies_named_weights(read):
    log = "user,item,behavior_type,rating\nu,a,1,2\nu,b,4.0,3\n"
    assert read(log, events={"1": 1, "4": 10}).log.weights.tolist() == [1, 10]
    assert read(log, events={"1": 1, "4": 10}, weight="rating").log.weights.tolist() == [2, 30]


def test_a_misspelt_kind_is_refused_but_a_merely_absent_one_is_not(read):
    with pytest.raises(InputError, match=r'names "bye".*kinds in column event are: buy, rate, view'):
        read(SHOP, events={"view": 1, "bye": 5})
    assert len(events(read(SHOP, events={"view": 1, "buy": 5, "rate": 2, "share": 3}))) == 4


def test_two_columns_of_kinds_are_asked_about_only_where_it_matters(read):
    log = "user,item,event_type,event_name\nu,a,view,x\n"
    assert events(read(log)) == [("u", "a")]
    with pytest.raises(InputError, match="could be the event: event_type and event_name"):
        read(log, events={"view": 1})


@pytest.mark.parametrize(
    "options", [{"hits": ("event=buy",)}, {"hits": ("weight>2",), "events": {"view": 1, "buy": 5, "rate": 2}}]
)
def test_hits_marks_events_and_removes_none(read, options):
    loaded = read(SHOP, **options)
    assert loaded.log.is_hit.tolist() == [False, True, False, False]
    assert (loaded.reading.filters[-1], loaded.dataset.left_out) == (Filter("hits", *options["hits"], 3), {})


def test_the_fingerprint_follows_the_hits_but_not_the_order_of_rows(read):
    rows = ["u,a,x\n", "u,a,y\n", "u,b,x\n"]

    def fingerprint(lines, *hits):
        return read("user,item,tag_by\n" + "".join(lines), hits=hits).dataset.fingerprint

    assert fingerprint(rows, "tag_by=x") == fingerprint(rows[::-1], "tag_by=x")
    assert len({fingerprint(rows), fingerprint(rows, "tag_by=x"), fingerprint(rows, "tag_by=y")}) == 3


@pytest.mark.parametrize(
    "test",
    [
        "user,item,rating,event,shop\nu,c,5,buy,x\nu,d,1,buy,x\nu,e,4,view,x\nu,f,5,rate,x\nu,g,5,buy,y\n",
        "u,c,5,buy,x\nu,d,1,buy,x\nu,e,4,view,x\nu,f,5,rate,x\nu,g,5,buy,y\n",
        "Shop,event,item,userId,rating\nx,buy,c,u,5\nx,buy,d,u,1\nx,view,e,u,4\nx,rate,f,u,5\ny,buy,g,u,5\n",
    ],
)
def test_filters_apply_to_a_test_file_too(read, test):
    log = "user,item,rating,event,shop\nu,a,5,view,x\nu,b,1,buy,x\n"
    loaded = read(log, test=test, keep=("3>=4", "shop=x"), events={"view": 1, "buy": 2}, hits=("event=buy",))
    assert events(loaded) == [("u", "a", 1), ("u", "c", 2), ("u", "e", 1)]
    assert loaded.log.is_hit.tolist() == [False, True, False]
    assert [each.rows for each in loaded.reading.filters] == [2, 1, 1, 2]


def test_a_test_file_of_bare_pairs_stays_whole_but_cannot_show_hits(read):
    loaded = read(SHOP, test="user,item\nv,b\n", keep=("time<25",), events={"view": 2})
    assert events(loaded) == [("u", "a", 2, 10), ("v", "b", 1, 10)]
    assert loaded.reading.doubts == tuple(Doubt("test_unfiltered", name, 1) for name in ("event", "time"))
    with pytest.raises(InputError, match=r"test file lacks.*columns are: user, item"):
        read(SHOP, test="user,item\nv,b\n", hits=("event=buy",))


def test_filters_apply_to_a_data_frame():
    frame = pd.DataFrame(
        {
            "user": [1, 1, 2, 2],
            "item": list("abcd"),
            "action": pd.Categorical(["view", "buy", "buy", "buy"]),
            "at": pd.to_datetime(["2021-01-01", "2021-01-02", "2021-01-03", "2022-01-01"]),
            "price": [1.5, 20, None, 3],
        }
    )
    loaded = load(frame, Settings(keep=("at<2022-01-01",), events={"buy": 3}, hits=("price>=10",)))
    assert [event[:3] for event in events(loaded)] == [("1", "b", 3), ("2", "c", 3)]
    assert loaded.log.is_hit.tolist() == [True, False]
