import pytest

from data.helpers import events, labels
from recgraph.data.inspection import report, summary
from recgraph.errors import InputError


@pytest.mark.parametrize(
    ("user", "item"),
    [
        ("user", "item"),
        ("User ID", "Movie ID"),
        ("customer_id", "ISBN"),
        ("visitorid", "itemid"),
        ("reviewerID", "asin"),
        ("USER-ID", "Stock Code"),
        ("id_user", "id_product"),
        ("user_id:token", "item_id:token"),
        ("hashed_customer_id", "track_name"),
        ("session_id", "sku"),
        ("source", "target"),
    ],
)
def test_found_by_name_in_any_order_among_other_columns(read, user, item):
    loaded = read(f",country,{item},price,{user}\n0,fr,7,2.5,1\n1,de,8,3.5,2\n")
    assert events(loaded) == [("1", "7"), ("2", "8")]
    assert loaded.reading.columns == {"user": user, "item": item}


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        ("session_id,user_id,movie,movie_id", ["user_id", "movie_id"]),
        ("user_name,user,item_name,item", ["user", "item"]),
        ("user,item,avg_rating,Book-Rating", ["user", "item", "Book-Rating"]),
        ("user,item,quantity,rating", ["user", "item", "rating"]),
        ("user,item,watch_time,release_date", ["user", "item"]),
    ],
)
def test_the_better_name_wins(read, header, chosen):
    assert list(read(f"{header}\n1,2,3,4\n").reading.columns.values()) == chosen


@pytest.mark.parametrize(
    ("header", "option"),
    [
        ("user_id,customer_id,item", "--user"),
        ("user,user,item", "--user"),
        ("source,email,target", "--user"),
        ("customer_id,customer_unique_id,product_id", "--user"),
        ("user_pseudo_id,user_id,item_id", "--user"),
        ("user,item_id,global_item_id", "--item"),
        ("user,item_id,product_id", "--item"),
        ("user,colour,size", "--item"),
        ("foo,bar,baz", "--user and --item"),
    ],
)
def test_two_equal_candidates_or_none_list_the_columns(read, header, option):
    with pytest.raises(InputError, match=f"columns are: {header.replace(',', ', ')}. Choose with {option}:"):
        read(f"{header}\n1,2,3\n4,5,6\n")


@pytest.mark.parametrize(
    ("header", "option"),
    [
        ("endTime,artistName,trackName,msPlayed", "--user"),
        ("session_id,event_ts,event_type", "--item"),
        ("user_id,friend_id,created_at", "--item"),
        ("thing,rating,user", "--item"),
        ("user,review", "--item"),
        ("Name,Lineitem name,Source", "--user"),
    ],
)
def test_under_a_header_a_leftover_column_gets_no_role(read, header, option):
    row = ",".join(
        "2021-10-28" if name.endswith(("Time", "_ts", "_at")) else "4" for name in header.split(",")
    )
    with pytest.raises(InputError, match=f"no column named like.*Choose with {option}:"):
        read(f"{header}\n{row}\n")


def test_names_with_a_prefix_or_cut_short(read):
    places = read("User_Id,Place_Id,Place_Ratings\n1,7,4\n")
    assert (events(places), places.reading.weights) == ([("1", "7", 4)], "ratings")
    assert read("item_id,shop,usr_id\n7,x,1\n").reading.columns == {"user": "usr_id", "item": "item_id"}


@pytest.mark.parametrize(("user", "item"), [("wer", "was"), ("WER ", "Was"), ("2", "1")])
def test_options_take_a_name_or_a_position(read, user, item):
    loaded = read("was,wer,rating,time\nmilk,ann,4,10\n", user=user, item=item, weight="none", time="None")
    assert events(loaded) == [("ann", "milk")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"user": "who"}, 'no column called "who". Its columns are: user, item'),
        ({"item": "3"}, 'no column called "3"'),
        ({"item": "0"}, 'no column called "0"'),
        ({"user": "1", "item": "user"}, "cannot have one column as user and item"),
    ],
)
def test_options_that_fit_no_column(read, options, message):
    with pytest.raises(InputError, match=message):
        read("user,item\n1,2\n", **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ann,milk\nbob,tea\n", [("ann", "milk"), ("bob", "tea")]),
        ("user1,item1\nuser2,item2\n", [("user1", "item1"), ("user2", "item2")]),
        ("1,a,5\n", [("1", "a", 5)]),
        ("1,a,978300760\n", [("1", "a", 978300760)]),
        ("1,a,978300760,4\n", [("1", "a", 4, 978300760)]),
        ("1970-01-02,1,a,4\n", [("1", "a", 4, 86_400)]),
        ("1,a,view,4,978300760\n", [("1", "a", 4, 978300760)]),
        ("1,a,2,9.99\n", [("1", "a", 2)]),
        (",1,a\n,2,b\n", [("1", "a"), ("2", "b")]),
    ],
)
def test_with_no_header_content_and_position_decide(read, text, expected):
    assert events(read(text)) == expected


@pytest.mark.parametrize(
    "row",
    [
        "{n},u{n},i{n}",
        "97830{n:04},u{n},i{n}",
        "u{n},{stars},i{n}",
        "{n}" + ",i{n}" * 9,
        "u{n},2010-10-19,30.2{n}3,-97.79,A",
    ],
)
def test_with_no_header_an_unusual_order_is_not_guessed(read, row):
    with pytest.raises(InputError, match=r"no header.*--user and --item"):
        read("".join(row.format(n=n, stars=n % 5 + 1) + "\n" for n in range(40)))


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("user,item,when\n1,a,1970-01-02\n", 86_400),
        ("user,item,created_at\n1,a,978300760\n", 978300760),
        ("user,item,t\n1,a,1687541000\n", 1687541000),
        ("user,item,Paid at,Created at\n1,a,44929,44927.5\n", 1672574400),
        ("user,item,signup_date,order_date\n1,a,1970-01-01,1970-01-02\n", 86_400),
        ("user,item,Date,Time\n1,a,1970-01-02,01:30\n", 86_400 + 5_400),
    ],
)
def test_the_time_is_found_under_other_names(read, text, time):
    assert events(read(text)) == [("1", "a", time)]


@pytest.mark.parametrize(
    "test",
    [
        "item,user,rating,time\nb,1,2,20\n",
        "b,1,2,20\n",
        "time,userId,stars,movieId\n20,1,2,b\n",
        "item;user;rating;time\nb;1;2,0;20\n",
    ],
)
def test_a_test_file_has_its_own_header_or_the_columns_of_the_log(read, test):
    loaded = read("item,user,rating,time\na,1,1,10\n", test=test)
    assert events(loaded) == [("1", "a", 1, 10), ("1", "b", 2, 20)]
    assert loaded.log.in_test_file.tolist() == [False, True]


def test_a_test_file_may_have_only_pairs_and_new_users(read):
    loaded = read("user,item,rating,time\n1,a,4,10\n", test="user,item\n1,a\n0,b\n")
    assert events(loaded) == [("0", "b", 1, 10), ("1", "a", 1, 10), ("1", "a", 4, 10)]
    assert loaded.log.in_test_file.tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("log", "options", "is_said"),
    [
        ("user,item,day,month,year\n1,10,3,4,2021\n", {}, True),
        ("user,item,t\n1,10,1\n", {}, True),
        ("user,item,day,month,year\n1,10,3,4,2021\n", {"time": "none"}, False),
        ("user,item,rating\n1,10,3\n", {}, False),
    ],
)
def test_no_time_beside_unused_columns_is_pointed_out(read, log, options, is_said):
    loaded = read(log, **options)
    assert loaded.log.times is None
    assert ("--time" in summary(loaded)) == ("--time" in report(loaded)) == is_said


def shopify(rows_without_sku):
    """An export of 1,200 rows, the last of which have no SKU."""
    header = "Name,Email,Paid at,Created at,Lineitem quantity,Lineitem name,Lineitem sku,Tags,Source\n"
    return header + "".join(
        f"#{row},c{row % 7}@example.com,1999-01-05 10:00:00 +0000,1999-01-02 00:00:00 +0000,1,"
        f"Tea {row % 3},{f'T-{row % 3}' if row < 1200 - rows_without_sku else ''},vip,web\n"
        for row in range(1200)
    )


@pytest.mark.parametrize(
    ("rows_without_sku", "item", "left_out"),
    [(0, "sku", {}), (20, "sku", {"no_item": 20}), (200, "name", {}), (1200, "name", {})],
)
def test_a_shop_export_needs_no_option(read, rows_without_sku, item, left_out):
    loaded = read(shopify(rows_without_sku))
    assert loaded.reading.columns == {"user": "Email", "item": f"Lineitem {item}", "time": "Created at"}
    assert (loaded.dataset.left_out, loaded.reading.doubts) == (left_out, ())
    assert list(labels(loaded).values()) == ["Tea 0", "Tea 1", "Tea 2"]


def test_a_test_file_has_its_items_by_name_if_the_log_has(read):
    assert read(shopify(200), test=shopify(0)).log.item_ids.tolist() == ["Tea 0", "Tea 1", "Tea 2"]


def test_a_column_of_items_that_was_asked_for_stays_however_empty(read):
    assert read(shopify(200), item="Lineitem sku").dataset.left_out == {"no_item": 200}


def test_two_dates_of_which_neither_is_a_later_stage_are_asked_about(read):
    with pytest.raises(InputError, match="could be the time: created_at and viewed_at"):
        read("user,item,created_at,viewed_at\n1,a,2021-01-02,2021-01-03\n")
