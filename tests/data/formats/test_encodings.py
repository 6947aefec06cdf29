"""Text in other encodings than UTF-8: detected, or named with --encoding."""

import pytest

from data.helpers import events, labels
from recgraph.data.inspection import report, summary
from recgraph.data.list_files import read_lists
from recgraph.errors import InputError

TITLES = [
    ("cp1251", "Война и мир"),
    ("cp1251", "Анна Каренина|Идиот|Мастер и Маргарита"),
    ("koi8-r", "Война и мир|Анна Каренина|Идиот"),
    ("shift_jis", "千と千尋の神隠し"),
    ("shift_jis", "七人の侍|東京物語|羅生門"),
    ("shift_jis", "コーヒー|チョコレートケーキ|メロンパン|おにぎり"),
    ("cp932", "①コーヒー|緑茶"),
    ("euc_jp", "ノルウェイの森|こころ|雪国"),
    ("gbk", "红楼梦|三国演义|西游记|水浒传"),
    ("gbk", "活着|围城"),
    ("big5", "紅樓夢|三國演義|西遊記"),
    ("cp949", "기생충|올드보이|괴물"),
    ("cp1253", "Οδύσσεια|Ιλιάδα"),
    ("cp874", "สี่แผ่นดิน|ข้างหลังภาพ"),
    ("cp1252", "Doragon bôru Z 11: Sûpâ senshi gekiha|Samouraï|Tekkon kinkurîto"),
    ("cp1250", "Masło|Śledź|Mąka|Żurek|Wędlina"),
    ("cp1254", "Yoğurt|Fıstık|Şeker|İncir|Kaşar"),  # noqa: RUF001
    ("utf-16", "Война и мир"),
    ("utf-16-le", "Café"),
    ("utf-32", "Café"),
]
WESTERN = ["£", "£5", "Café crème", "naïve", "CRÈME BRÛLÉE", "Größe", "12 €", "µm", "“Été”", "AÇÚCAR", "¥100"]
WESTERN += [
    "Titãs|Ana Cañas|Týr|Rondò Veneziano",
    "Être et avoir|Topâzu",
]  # the detector alone misreads these


def log_of(items, copies=1):
    return "user,item\n" + "".join(f"{user},{item}\n" for user, item in enumerate(items * copies))


@pytest.mark.parametrize(("encoding", "titles"), [*TITLES, *(("cp1252", text) for text in WESTERN)])
@pytest.mark.parametrize("copies", [1, 100])
def test_the_encoding_is_detected(read, encoding, titles, copies):
    items = titles.split("|")
    assert read(log_of(items, copies).encode(encoding)).log.item_ids.tolist() == sorted(items)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("item", ["tea", "千と千尋 😀, Война"])
def test_a_mark_gives_the_order_of_bytes(read, encoding, item):
    assert events(read(f"\ufeffuser\titem\r\n1\t{item}\r\n".encode(encoding))) == [("1", item)]


def test_an_accent_may_be_the_last_byte(read):
    assert events(read("user,item\n1,Café".encode("cp1252"))) == [("1", "Café")]


def test_each_file_has_its_own_encoding(read):
    loaded = read(log_of(["é1"]), items="item,title\né1,Café crème\n".encode("cp1252"))
    assert labels(loaded) == {"é1": "Café crème"}


def test_the_terminal_names_any_encoding_but_utf_8(read):
    item = "Война и мир"
    log, titles = log_of([item]), f"item,title\n{item},War and Peace\n"
    loaded = read(log.encode("cp1251"), items=titles.encode("utf-16"))
    for text in (summary(loaded).splitlines()[0], report(loaded)):
        assert ", as windows-1251, which --encoding can change" in text
        assert "named-titles.csv, as utf-16, which --encoding can change" in text
    assert "encoding" not in summary(read(log.encode("utf-8-sig"), items=titles))


def test_a_named_encoding_holds_for_the_log_its_test_file_its_titles_and_lists(read, write):
    log, test, titles, lists = (
        text.encode("cp850")
        for text in (log_of(["é1"]), log_of(["ü2"]), "item,title\né1,Thé\n", log_of(["ü2"]))
    )
    loaded = read(log, test=test, items=titles, encoding="cp850")
    assert (loaded.log.item_ids.tolist(), loaded.log.label(0)) == (["é1", "ü2"], "Thé")
    assert read_lists(write(lists, "lists.csv"), loaded.log, "cp850").items.tolist() == [1]


@pytest.mark.parametrize("name", ["UTF8", "utf-8-sig"])
def test_a_mark_is_dropped_where_utf_8_is_named(read, name):
    assert events(read('"1",é\n'.encode("utf-8-sig"), encoding=name)) == [("1", "é")]


@pytest.mark.parametrize("name", ["klingon", "base64", "undefined"])
def test_an_unknown_encoding_is_refused(read, name):
    with pytest.raises(InputError, match=f'--encoding takes a name such as .* not "{name}"'):
        read(log_of(["a"]), encoding=name)


@pytest.mark.parametrize("name", ["utf-8", "utf-16", "ascii"])
def test_bytes_that_are_not_of_the_named_encoding_are_refused(read, name):
    with pytest.raises(InputError, match=f"log.csv is not {name} throughout.*--encoding"):
        read(log_of(["Война и мир"]).encode("cp1251"), encoding=name)
