"""The same events, however they are saved."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.formats.writers import HEADER, WRITERS
from data.helpers import events, load_path
from recgraph.data.formats import decoding
from recgraph.data.load import load
from recgraph.settings import Settings

IDS = st.integers(0, 30).map("{:02}".format) | st.from_regex(
    r"[a-cé千][a-c0-9é千 ,;|\"']{0,5}[a-c]", fullmatch=True
)
LOGS = st.lists(
    st.tuples(IDS, IDS, st.integers(1, 10).map(lambda halves: halves / 2), st.integers(10**9, 2 * 10**9)),
    min_size=1,
    max_size=12,
)


@pytest.mark.parametrize("form", WRITERS)
@settings(max_examples=8)
@given(rows=LOGS)
def test_random_logs_come_back_from_every_format(tmp_path_factory, form, rows):
    content = WRITERS[form](rows)
    path = tmp_path_factory.mktemp("log") / "data"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    item = "2"  # named, since the same ids may come up as users and as items
    assert sorted(events(load_path(path, item=item))) == sorted(rows)


@settings(max_examples=8)
@given(rows=LOGS, dtype=st.sampled_from(["object", "string", "category"]))
def test_random_logs_come_back_from_a_data_frame(rows, dtype):
    frame = pd.DataFrame(rows, columns=HEADER).astype({"user": dtype, "item": dtype})
    assert sorted(events(load(frame, Settings(item="item")))) == sorted(rows)


CLEAN = "user,item,rating,time\n1,Café,3.5,10\n1,Tea,4,20\n2,Café,2,30\n"
CLEAN_EVENTS = [("1", "Café", 3.5, 10), ("1", "Tea", 4, 20), ("2", "Café", 2, 30)]
SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows encoding": CLEAN.encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("3.5", '"3,5"'),
    "capitals": CLEAN.replace("user,item,rating,time", "USER,Item,RATING,Time"),
    "padding": CLEAN.replace(",", " ,  "),
    "a space before a quote": CLEAN.replace("Café", ' "Café"'),
    "aligned columns": " " + CLEAN.replace(",", "   ").replace("\n", " \n "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "empty rows": ",,,\n" + CLEAN.replace("20\n", "20\n,,,\n\n"),
    "title": "User ratings, by item\n\n" + CLEAN,
    "padded title": "Ratings 2021,,,\nExported,2021-10-28,,\n,,,\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "header as a comment": "# " + CLEAN.replace(",", " "),
    "Markdown": "|"
    + CLEAN.replace(",", "|").replace("\n", "|\n|").replace("time|\n", "time|\n|---|---|---|---|\n"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_log_as_people_save_it(read, way):
    assert events(read(SAVED[way])) == CLEAN_EVENTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("item", ["€5", "ÀÉÎ", "½ ©"])
def test_the_first_accent_may_come_late(read, encoding, item):
    text = "user,item\n" + "1,abcdefgh\n" * 30_000 + f"2,{item}\n"
    assert read(text.encode(encoding)).log.item_ids[1] == item


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8", "\r"), ("utf-16", "\n")])
@pytest.mark.parametrize("shift", range(4))
def test_a_block_may_end_within_a_character(read, monkeypatch, encoding, line_end, shift):
    monkeypatch.setattr(decoding, "BLOCK_SIZE", 64)
    lines = ["user,item" + " " * shift, *["1,千😀千😀"] * 30]
    assert events(read(line_end.join(lines).encode(encoding))) == [("1", "千😀千😀")] * 30


def test_decimal_commas_between_spaces(read):
    assert events(read("1 2 3,5\n1 3 4,0\n")) == [("1", "2", 3.5), ("1", "3", 4)]
